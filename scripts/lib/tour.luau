--!strict
-- Getting about a game's screens as a player does, for `shots.luau` and for tests.
local gfx = require("@engine/gfx")
local player = require("@engine/player")
local run = require("@engine/run")
local test = require("@engine/test")

local bindings = require("./bindings")
local compact = require("./compact")
local screens = require("./screens")
local settings = require("./settings")
local targets = require("./widgets/targets")

--- "touch" is a finger on the on-screen pad.
export type Device = "keys" | "pad" | "touch"

--- A window's size in pixels, and an option of the setting `text_size`.
export type Look = { width: number, height: number, text: string }

-- Long enough for a screen to arrive.
local SETTLE_SECONDS = 0.4
local TOOLTIP_SECONDS = 0.8
local LONGEST_WAIT_SECONDS = 300
local MOST_PRESSES = 80
local LOOKS: { Look } = {
	{ width = 1280, height = 720, text = "largest" },
	{ width = 900, height = 1200, text = "largest" },
	{ width = 2560, height = 1080, text = "normal" },
	{ width = 1280, height = 720, text = "normal" },
}

local tour = {}

function tour.settle()
	player.frames(2, SETTLE_SECONDS / 2)
end

--- Clicks labels in turn, and lets each screen arrive.
function tour.click(...: string)
	for _, label in { ... } do
		player.click(label)
		tour.settle()
	end
end

--- Taps labels in turn, and lets each screen arrive.
function tour.tap(...: string)
	for _, label in { ... } do
		player.tap(label)
		tour.settle()
	end
end

--- Presses keys in turn, and lets each screen arrive.
function tour.press(...: string)
	for _, key in { ... } do
		player.press(key)
		tour.settle()
	end
end

--- Presses the first key, or pad button, of each action in turn. It does not wait for screens to arrive.
function tour.act(device: Device, ...: string)
	for _, name in { ... } do
		local button = bindings.buttons(name, if device == "keys" then "keys" else "pad")[1]
			or error(`the action "{name}" has no {device}`, 2)
		if device == "touch" then
			player.tap(`pad.{button}`)
		elseif device == "pad" then
			player.pad(button)
		else
			player.press(button)
		end
	end
end

--- Presses a direction until the widget with this id has the focus.
function tour.reach(device: Device, id: string, direction: string)
	for _ = 1, MOST_PRESSES do
		if screens.focused() == id then
			return
		end
		tour.act(device, direction)
	end
	error(`"{direction}" never reached "{id}" on the screen "{screens.top()}"`, 2)
end

local function absent(words: string): string
	local shown = {}
	for index, found in player.texts() do
		shown[index] = found.text
	end
	return `"{words}" is not on the screen "{screens.top()}", which reads: {table.concat(shown, " | ")}`
end

--- Fails unless all of these are on screen, and then says what is.
function tour.see(...: string)
	for _, words in { ... } do
		if not player.sees(words) then
			error(absent(words), 2)
		end
	end
end

--- Fails if this is on screen.
function tour.miss(words: string)
	if player.sees(words) then
		error(`"{words}" should not be on the screen "{screens.top()}"`, 2)
	end
end

--- Fails unless this is the top screen.
function tour.at(screen: string)
	if screens.top() ~= screen then
		error(`the top screen is "{screens.top()}", and not "{screen}"`, 2)
	end
end

--- The middle of a label. It fails if there is none.
function tour.find(label: string): (number, number)
	local x, y = player.find(label)
	if x and y then
		return x, y
	end
	error(absent(label), 2)
end

--- Rests the pointer on a label until its tooltip shows.
function tour.hover(label: string)
	player.point(tour.find(label))
	player.wait(TOOLTIP_SECONDS)
end

--- Whether a sound or a piece of music has been started since anyone last asked.
function tour.heard(name: string): boolean
	return table.find(player.heard(), name) ~= nil
end

--- The text faults of the screen under each look, each named after `place`. The default looks are a small, a tall and
--- a wide window. It ends with the text size that it found, in the window that it found.
function tour.text_faults(place: string, looks: { Look }?): { string }
	local faults, size = {}, settings.get("text_size")
	local width, height = gfx.window()
	local function show(look: Look)
		settings.set("text_size", look.text)
		player.resize(look.width, look.height)
		player.frames(2, 0)
	end
	for _, look in looks or LOOKS do
		show(look)
		for _, fault in player.text_faults() do
			table.insert(faults, `{place}, {look.text} text, {look.width} x {look.height}: {fault}`)
		end
	end
	show({ width = math.round(width), height = math.round(height), text = size })
	return faults
end

--- Makes the window a phone's, of 844 x 390.
function tour.phone()
	player.resize(844, 390)
	tour.settle()
end

--- What would trouble a phone's player in the window as it is: the text faults, text under 12 points, and live widgets
--- under 44 points either way, unless they are `small`.
function tour.phone_faults(): { string }
	local widgets = targets.collect(function()
		player.frames(1, 0)
	end)
	local faults, scale = player.text_faults(), gfx.window() / gfx.size()
	for _, found in player.texts() do
		if found.size * scale < compact.TEXT - 0.01 then
			table.insert(faults, string.format('the text "%s" is %.1f points', found.text, found.size * scale))
		end
	end
	for _, widget in widgets do
		local width, height = widget.area.width * scale, widget.area.height * scale
		if math.min(width, height) < compact.TARGET - 0.01 then
			table.insert(faults, string.format('the widget "%s" is %.1f x %.1f points', widget.name, width, height))
		end
	end
	return faults
end

--- Drags from one point to another, and keeps the button down.
function tour.carry(from_x: number, from_y: number, x: number, y: number)
	player.point(from_x, from_y)
	player.button(true)
	player.point(x, y)
	player.frames(2)
end

function tour.let_go()
	player.button(false)
	tour.settle()
end

--- Lets time pass on screen until something holds. It fails after five minutes of the game's time.
function tour.wait_for(holds: () -> boolean)
	for _ = 1, LONGEST_WAIT_SECONDS * 10 do
		if holds() then
			return
		end
		player.wait(0.1)
	end
	error(`gave up waiting, on the screen "{screens.top()}"`, 2)
end

--- Runs ticks, ten at a time and without frames, until something holds. The screens hear of it on their next frame.
function tour.step_until(holds: () -> boolean)
	while not holds() do
		if run.step(10) == 0 then
			error("the run stands still", 2)
		end
	end
end

--- Hands the run to the game's best bot until `stop` holds or the run ends. The screens hear nothing of that time.
function tour.skip(stop: () -> boolean)
	test.play({ stop = stop })
	run.events()
end

--- As if the process had been killed and started again.
function tour.restart()
	test.restart()
	tour.settle()
end

--- As on a machine that has never run the game.
function tour.start_afresh()
	for _, path in test.files() do
		test.write(path, nil)
	end
	test.restart()
	player.point(0, 0)
	tour.settle()
end

return table.freeze(tour)
