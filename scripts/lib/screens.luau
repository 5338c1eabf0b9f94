--!strict
-- The stack of screens. Screens are registered by name, so the stack is plain data and a mod can add to any of them.
local app = require("@engine/app")
local data = require("@engine/data")
local gfx = require("@engine/gfx")

local controls = require("./controls")
local ease = require("./ease")
local focus = require("./widgets/focus")
local paint = require("./widgets/paint")
local rect = require("./rect")
local settings = require("./settings")
local theme = require("./theme")
local tween = require("./tween")

--- How a screen arrives. A side names the edge that it slides in from.
export type Transition = "fade" | "pop" | "left" | "right" | "top" | "bottom" | "none"

export type Screen = {
	--- Reads input and draws. `args` is the table that the screen was opened with, and it may keep its state there.
	draw: (args: any, dt: number) -> (),
	--- Draws what is behind the screen, and stays put while it moves.
	backdrop: (() -> ())?,
	--- Draws over the screen below it, which gets no input: a modal.
	overlay: boolean?,
	--- Marks an overlay that the run opens and closes, and not the player. The replay viewer keeps its keys over it.
	automatic: boolean?,
	--- Marks an overlay that fills the window, so that what is below need not be drawn once it has arrived.
	opaque: boolean?,
	--- How far an overlay darkens what is below it, from 0 to 1 (the default).
	dim: number?,
	--- The default is "pop" for an overlay, and "fade" for the others.
	transition: Transition?,
	--- Plays the transition backwards on leaving, so `draw` must still work for a moment after that.
	lingers: boolean?,
	--- False keeps the focus off its widgets, which frees the direction keys and "confirm".
	navigable: boolean?,
	--- How long the transition takes.
	seconds: number?,
	--- The piece to play while this is the highest screen that names one, or a function that picks it.
	music: (string | () -> string?)?,
	--- Whether that piece goes on from where it was last left, and does not start again.
	resumes_music: boolean?,
}

--- A line of a menu. `disabled` is the reason that it cannot be chosen.
export type MenuEntry = { label: string, choose: () -> (), icon: string?, danger: boolean?, disabled: string? }

type Layer = { name: string, key: string, args: any, opened: number, closed: number?, returned: boolean? }
type State = { stack: { Layer }, leaving: { Layer }, serial: number }

local SECONDS = 0.22
local SLIDE = 140
-- Each screen draws this many `gfx` layers above the one below it.
local LAYERS = 100
local SIDES: { [string]: { number } } = { left = { -1, 0 }, right = { 1, 0 }, top = { 0, -1 }, bottom = { 0, 1 } }

local definitions: { [string]: Screen } = {}
local extensions: { [string]: { (args: any, dt: number) -> () } } = {}
local menus: { [string]: { MenuEntry } } = { main = {}, pause = {}, settings = {} }
local state = app.state("ui.screens", { stack = {}, leaving = {}, serial = 0 } :: State)

local screens = {}

--- Registers a screen. A later one of the same name takes its place.
function screens.define(name: string, screen: Screen)
	if typeof(screen) ~= "table" or typeof(screen.draw) ~= "function" then
		error(`the screen "{name}" needs a table with a function "draw"`, 2)
	end
	definitions[name] = screen
end

local function names_in(named: { [string]: any }): string
	return table.concat(data.keys(named), ", ")
end

--- The names of all screens, in order.
function screens.names(): { string }
	return data.keys(definitions)
end

local function definition(name: string): Screen
	return definitions[name] or error(`there is no screen "{name}"; the screens are {names_in(definitions)}`, 3)
end

--- Draws more on a screen, after the screen itself: a mod's HUD element.
function screens.extend(name: string, draw: (args: any, dt: number) -> ())
	definition(name)
	extensions[name] = extensions[name] or {}
	table.insert(extensions[name], draw)
end

--- Opens a screen over the others. `args` must be plain data.
function screens.push(name: string, args: any?)
	definition(name)
	local current = state()
	local below = current.stack[#current.stack]
	if below and not definitions[name].overlay and SIDES[definitions[name].transition or ""] then
		-- The screen that is covered slides away too, if it can be drawn while it leaves.
		local ghost = table.clone(below)
		ghost.key, ghost.closed, ghost.returned = `{below.key}'`, tween.now(), true
		ghost.args = data.copy(below.args)
		table.insert(current.leaving, ghost)
	end
	current.serial += 1
	table.insert(current.stack, { name = name, key = `#{current.serial}`, args = args or {}, opened = tween.now() })
	controls.set_live(false)
end

--- Adds a line to a menu. Games show "main" and "pause", and the settings screen shows "settings".
function screens.add_entry(menu: string, entry: MenuEntry)
	if not menus[menu] then
		error(`there is no menu "{menu}"; the menus are {names_in(menus)}`, 2)
	elseif typeof(entry) ~= "table" or typeof(entry.label) ~= "string" or typeof(entry.choose) ~= "function" then
		error('a menu entry needs a string "label" and a function "choose"', 2)
	end
	table.insert(menus[menu], entry)
end

--- Every line that mods have added to a menu.
function screens.entries(menu: string): { MenuEntry }
	return menus[menu] or {}
end

--- Closes the top screen.
function screens.pop()
	local current = state()
	local layer = table.remove(current.stack)
	if layer then
		layer.closed, layer.returned = tween.now(), false
		table.insert(current.leaving, layer)
		local below = current.stack[#current.stack]
		if below and definitions[layer.name] and not definitions[layer.name].overlay then
			below.opened, below.returned = tween.now(), true
		end
	end
	controls.set_live(false)
end

--- Puts a screen in the place of the top one.
function screens.replace(name: string, args: any?)
	screens.pop()
	screens.push(name, args)
end

--- Closes every screen at once and opens one.
function screens.reset(name: string, args: any?)
	local current = state()
	for _, layers in { current.stack, current.leaving } do
		for _, layer in layers do
			focus.forget(layer.key)
		end
	end
	current.stack, current.leaving = {}, {}
	screens.push(name, args)
end

--- The top screen's name and arguments.
function screens.top(): (string?, any)
	local stack = state().stack
	local layer = stack[#stack]
	if layer then
		return layer.name, layer.args
	end
	return nil, nil
end

--- The id of the top screen's focused widget.
function screens.focused(): string?
	local stack = state().stack
	return if #stack > 0 then focus.of(stack[#stack].key) else nil
end

--- Whether a screen is anywhere on the stack.
function screens.has(name: string): boolean
	for _, layer in state().stack do
		if layer.name == name then
			return true
		end
	end
	return false
end

--- Closes the screens above the named one, if it is on the stack.
function screens.pop_to(name: string)
	while screens.has(name) and screens.top() ~= name do
		screens.pop()
	end
end

--- Whether the top screen is an overlay that the player opened.
function screens.modal(): boolean
	local name = screens.top()
	return name ~= nil and definitions[name].overlay == true and not definitions[name].automatic
end

--- The music of the highest screen that names any, and whether it resumes.
function screens.music(): (string?, boolean)
	local music: string? = nil
	local resumes = false
	for _, layer in state().stack do
		local named = definitions[layer.name].music
		local piece = if type(named) == "function" then named() else named
		if piece then
			music, resumes = piece, definitions[layer.name].resumes_music == true
		end
	end
	return music, resumes
end

--- Drops the screens that have finished leaving, and those that a reload took away.
function screens.prune()
	local current = state()
	for _, layers in { current.stack, current.leaving } do
		for index = #layers, 1, -1 do
			local layer = layers[index]
			local screen, closed = definitions[layer.name], layer.closed
			if
				not screen or (closed and (not screen.lingers or tween.now() - closed >= (screen.seconds or SECONDS)))
			then
				focus.forget(layer.key)
				table.remove(layers, index)
			end
		end
	end
end

-- A screen that is uncovered again comes back from the other side.
local function placement(screen: Screen, shown: number, returned: boolean?): gfx.Group
	local transition = screen.transition or (if screen.overlay then "pop" else "fade")
	local side, window = SIDES[transition], rect.window()
	if transition == "none" or shown >= 1 then
		return {}
	elseif transition == "fade" or settings.calm() then
		return { alpha = shown }
	elseif side then
		local distance = (if returned then -SLIDE else SLIDE) * (1 - shown)
		return { alpha = shown, x = side[1] * distance, y = side[2] * distance }
	end
	local shrink = 0.05 * (1 - shown)
	return { alpha = shown, scale = 1 - shrink, x = window.width * shrink / 2, y = window.height * shrink / 2 }
end

local function draw_layer(layer: Layer, level: number, live: boolean)
	local screen, closed = definitions[layer.name], layer.closed
	local progress = (tween.now() - (closed or layer.opened)) / (screen.seconds or SECONDS)
	local shown = math.max(if closed then 1 - ease.out(progress) else ease.out(progress), 0.02)
	controls.set_live(live)
	focus.begin(layer.key, screen.navigable ~= false)
	gfx.group({ layer = level * LAYERS }, function()
		if screen.overlay and screen.dim ~= 0 then
			paint.box(rect.window(), { fill = theme.color("scrim"), alpha = shown * (screen.dim or 1) })
		end
		if screen.backdrop and not closed then
			screen.backdrop()
		end
		gfx.group(placement(screen, shown, layer.returned), function()
			screen.draw(layer.args, tween.dt())
			local extras = extensions[layer.name]
			if extras and table.find(state().stack, layer) then
				for _, draw in extras do
					draw(layer.args, tween.dt())
				end
			end
		end)
	end)
	if controls.live() then
		focus.finish()
	end
end

local function shows_through(layer: Layer): boolean
	local screen = definitions[layer.name]
	local covers = screen.opaque == true and tween.now() - layer.opened >= (screen.seconds or SECONDS)
	return screen.overlay == true and not covers
end

--- Draws the screens that show, and gives the top one the input. Returns the first `gfx` layer above them all.
function screens.draw(): number
	local stack, leaving = table.clone(state().stack), table.clone(state().leaving)
	local lowest = #stack
	while lowest > 1 and shows_through(stack[lowest]) do
		lowest -= 1
	end
	for index = lowest, #stack do
		if table.find(state().stack, stack[index]) then
			draw_layer(stack[index], index - lowest, index == #stack and state().stack[#state().stack] == stack[index])
		end
	end
	local live = controls.live()
	for _, layer in leaving do
		if table.find(state().leaving, layer) then
			draw_layer(layer, #stack - lowest + 1, false)
		end
	end
	controls.set_live(live)
	return (#stack - lowest + 2) * LAYERS
end

return table.freeze(screens)
