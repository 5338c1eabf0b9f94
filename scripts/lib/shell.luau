--!strict
-- A game's frame: the clock, input, the screen stack and what lies over it.
local app = require("@engine/app")
local audio = require("@engine/audio")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local replays = require("@engine/replays")
local run = require("@engine/run")

local bindings = require("./bindings")
local clock = require("./clock")
local compact = require("./compact")
local controls = require("./controls")
local focus = require("./widgets/focus")
local lobby = require("./lobby")
local notify = require("./notify")
local play = require("./play")
local playfield = require("./playfield")
local pointer = require("./widgets/pointer")
local rect = require("./rect")
local screens = require("./screens")
local settings = require("./settings")
local slots = require("./slots")
local theme = require("./theme")
local tooltip = require("./widgets/tooltip")
local touch_pad = require("./touch_pad")
local tween = require("./tween")
local viewer = require("./viewer")

require("./settings_screen")

export type Game = {
	--- The screen to open with, and whenever the stack is empty.
	first: string,
	--- The screen to open with if there already is a run, as in the replay viewer, or when the last one goes on.
	playing: string?,
	--- An id of the content kind `themes`.
	theme: string?,
	--- False for a game that is played by keys and pad alone.
	mouse: boolean?,
	--- True for a game whose screens have layouts for a phone, which they pick with `compact.on`.
	compact: boolean?,
	--- The buttons of a pad that is drawn while the player is touching, and is then all that a finger works. It is for a
	--- game without `compact`.
	pad: touch_pad.Layout?,
	--- Runs before the screens on every frame: the place to make the stack follow the world.
	before: ((dt: number) -> ())?,
	--- While it returns true, a replay waits for the screens to catch up.
	busy: (() -> boolean)?,
}

local state = app.state("ui.shell", { started = false })

local shell = {}

local function prepare(game: Game, dt: number, shows_pad: boolean)
	local is_first_frame = not state().started
	if is_first_frame then
		state().started = true
		settings.apply(true)
	end
	if game.compact then
		compact.follow_window()
	end
	bindings.apply()
	theme.begin()
	tween.advance(dt)
	clock.begin()
	screens.prune()
	if not screens.top() then
		screens.push(if run.active() then game.playing or game.first else game.first)
	end
	if is_first_frame and game.playing and not run.active() then
		slots.offer_last_run(game.playing)
	end
	slots.follow_reloads()
	for _, notice in app.notices() do
		notify.toast(notice, "bad")
		theme.sound("notice")
	end
	controls.begin(not shows_pad and (game.mouse ~= false or replays.watching() ~= nil), shows_pad)
	controls.set_live(true)
	pointer.begin()
end

local function follow_music()
	local music, resumes = screens.music()
	if music then
		audio.music(music, { resume = resumes })
	end
end

local function run_screens(game: Game, dt: number)
	local replay = replays.watching()
	if replay and not screens.modal() then
		viewer.read_keys(replay.position, replay.length)
	end
	play.deliver()
	if game.before then
		game.before(dt)
	end
	lobby.follow(game.first, game.playing)
	screens.prune()
	gfx.clear(theme.color("background"))
	gfx.group({ layer = screens.draw() }, function()
		focus.begin("ui", false)
		if replay then
			viewer.draw(replay.position, replay.length, game.busy ~= nil and game.busy())
		end
		playfield.draw_touch_bar()
		lobby.draw_wait()
		notify.draw()
		tooltip.draw()
	end)
end

local function frame(game: Game, dt: number)
	local shows_pad = game.pad ~= nil and touch_pad.make_room()
	prepare(game, dt, shows_pad)
	if shows_pad then
		local room = rect.move(rect.window(), (gfx.size() - rect.size()) / 2, 0)
		gfx.group({ x = room.x, clip = room }, function()
			run_screens(game, dt)
		end)
	else
		run_screens(game, dt)
	end
	if game.pad then
		touch_pad.draw(game.pad, shows_pad)
	end
	pointer.finish()
	follow_music()
	if not input.held("click") then
		settings.store()
	end
end

--- Makes the kit run the game's screens. Call it once, from `app.luau`.
function shell.start(game: Game)
	if game.pad and game.compact then
		error("a game takes either `pad` or `compact`, since each sets the window's units", 2)
	end
	theme.use(game.theme or "ui.default")
	app.define(function(dt: number)
		frame(game, dt)
	end)
end

return table.freeze(shell)
