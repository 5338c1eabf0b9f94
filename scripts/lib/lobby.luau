--!strict
-- Online play's screens, for any game: the screen "lobby", and what lies over a run while it waits and once it is over.
local app = require("@engine/app")
local game = require("@engine/game")
local online = require("@engine/online")
local replays = require("@engine/replays")
local run = require("@engine/run")

local compact = require("./compact")
local dialog = require("./dialog")
local door = require("./lobby_door")
local notify = require("./notify")
local rect = require("./rect")
local room = require("./lobby_room")
local screens = require("./screens")
local text = require("./text")
local ui = require("./ui")

export type Lobby = {
	--- What the player enters a run with, such as a deck. The default is an empty table.
	entry: (() -> any)?,
	--- Draws the controls that choose the entry, in a strip of the room that is 60 high on a phone and 104 elsewhere.
	picker: room.Picker?,
	--- Draws what is behind the lobby. The default is `ui.backdrop`.
	backdrop: (() -> ())?,
	--- True for a game that shows the result itself, and offers `lobby.rematch` there. The kit's overlay is then only for
	--- a run that has none.
	shows_result: boolean?,
}

local defined: Lobby? = nil
local state = app.state("ui.lobby", { has_started = false })

local lobby = {}

--- How the run ended for the player at this screen, or nil.
function lobby.outcome(): game.Outcome?
	local outcome = run.outcome()
	if run.player() == 1 or not outcome or outcome == "draw" then
		return outcome
	end
	return if outcome == "win" then "loss" else "win"
end

--- Whether the run is an online one whose result is still to be agreed, or will never be.
function lobby.is_unsettled(): boolean
	local status = online.status()
	return status ~= nil and status.ending ~= "finished" and status.ending ~= "conceded"
end

local function enter()
	local entry = defined and defined.entry
	local is_ready, refusal = online.ready(if entry then entry() else {})
	if not is_ready then
		notify.refuse(refusal)
	end
end

--- Puts away a run that is over, and enters for another. The lobby shows until the other player has too.
function lobby.rematch()
	run.stop()
	enter()
end

--- Leaves the room, which gives up a run that is under way, and puts the run away.
function lobby.leave()
	online.leave()
	run.stop()
end

--- What there is to say once a run is over: why it ended early, and what the other player has done since.
function lobby.news(): string?
	local status = online.status()
	if not status or status.stage == "failed" or status.ending == "void" then
		return status and status.message
	elseif status.is_other_ready then
		return text("ui.online.rematch.offered")
	end
	return status.message or (if status.is_together then nil else text("ui.online.gone"))
end

local function draw_ending()
	local status = online.status()
	local outcome: string? = if lobby.is_unsettled() then nil else lobby.outcome()
	local news = lobby.news()
	local height = compact.pick(104, 156) + (if news then 84 else 0)
	local buttons, words = rect.bottom(dialog.frame(text(`ui.online.{outcome or "void"}`), 540, height), 46, 8)
	local cells = rect.columns(buttons, 2, 12)
	if news then
		ui.paragraph(news, words, { size = compact.pick(15, 17) })
	end
	local rematch: ui.Options = { style = "primary", first = true, icon = "ui/restart" }
	if status and status.stage == "over" and ui.button(text("ui.online.rematch"), cells[1], rematch) then
		lobby.rematch()
	elseif ui.button(text("ui.online.leave"), cells[2], { icon = "ui/exit" }) then
		lobby.leave()
	end
end

local function draw_lobby(args: { door: door.Door?, is_inside: boolean? })
	local status = online.status()
	local is_inside = status ~= nil and status.stage ~= "failed"
	if is_inside ~= args.is_inside then
		-- Each part opens on its own first widget, as a screen would.
		args.is_inside = is_inside
		ui.focus(nil)
	end
	if not status then
		args.door = args.door or door.open()
		return door.draw(args.door :: door.Door)
	elseif status.stage ~= "asking" and args.door then
		-- What was typed stays, so that a slip can be mended, but the way back to a run works only once.
		args.door.interrupted = nil
	end
	if room.draw(status, defined and defined.picker) then
		enter()
	end
end

--- Takes the game's screens online, and defines "lobby", which a line of its menu should open. Call it once, while the
--- screens load. The game's `shell.start` must name its `playing` screen.
function lobby.define(own: Lobby)
	defined = own
	screens.define("lobby", { backdrop = own.backdrop or ui.backdrop, draw = draw_lobby })
	screens.define("lobby.ending", { overlay = true, dim = 0.5, draw = draw_ending })
end

local function follow_run(own: Lobby, status: online.Status, playing: string)
	if screens.has("lobby") or not screens.has(playing) then
		screens.reset(playing)
	end
	for _, refusal in online.refusals() do
		notify.refuse(refusal)
	end
	local has_ended = status.stage == "over" or status.stage == "failed"
	local shows_ending = has_ended and (lobby.is_unsettled() or not own.shows_result)
	if shows_ending and not screens.has("lobby.ending") then
		screens.pop_to(playing)
		screens.push("lobby.ending")
	end
end

--- Keeps the stack true to the room, which can also be entered from outside the game. The shell calls this.
function lobby.follow(first: string, playing: string?)
	local own, status = defined, online.status()
	if not own or replays.watching() then
		return
	end
	local may_rejoin = not state().has_started and not run.active() and online.interrupted() ~= nil
	local run_screen = playing or error("a game with a lobby must give shell.start its `playing` screen", 0)
	state().has_started = true
	if status and run.active() then
		return follow_run(own, status, run_screen)
	elseif screens.has("lobby") then
		return
	elseif not run.active() and (screens.has("lobby.ending") or (status and screens.has(run_screen))) then
		screens.reset(first)
	end
	if status or may_rejoin then
		screens.push("lobby")
	end
end

--- Says for how long a run will still wait for the other player or the relay. The shell calls this over the screens.
function lobby.draw_wait()
	local status = if defined and run.active() then online.status() else nil
	if not (status and status.stage == "playing" and status.seconds_left) then
		return
	end
	local words = text("ui.online.waiting", { message = status.message, seconds = math.ceil(status.seconds_left) })
	local window, style = rect.window(), { size = compact.pick(15, 19), font = "bold" }
	local width = math.min(ui.measure(words, style :: any) + 84, window.width - 16)
	-- It keeps out of the way of a menu, which is in the middle.
	local y = if screens.modal() then window.height - 26 else window.height * 0.4
	local area = rect.center(rect.new(0, y, window.width, 0), width, 44)
	local icon, line = rect.left(rect.inset(area, 16, 4), 24, 12)
	ui.panel(area, { color = "popup", edge = "warning" })
	ui.icon("ui/clock", icon.x + 12, icon.y + icon.height / 2, 24, "warning")
	ui.label(words, line, style :: any)
end

return table.freeze(lobby)
