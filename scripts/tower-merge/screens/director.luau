--!strict
-- Keeps the screens, the music and the autosave in step with the run, however the world came to change.
local app = require("@engine/app")
local audio = require("@engine/audio")
local input = require("@engine/input")
local replays = require("@engine/replays")
local run = require("@engine/run")
local world = require("@engine/world")

local clock = require("@lib/clock")
local compact = require("@lib/compact")
local notify = require("@lib/notify")
local play = require("@lib/play")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")

local board = require("../queries/board")
local campaign = require("../queries/campaign")
local carrying = require("./board/carrying")
local coach = require("./tutorial/coach")
local content = require("../content")
local fallen = require("./board/fallen")
local heard = require("../queries/heard")
local motion = require("./board/motion")
local projectiles = require("./board/projectiles")
local session = require("./session")
local widgets = require("./widgets")

--- `cleared` is a wave whose summary is owed, and `wait` the seconds left before the summary or the ending shows.
type View = { generation: number, cleared: number?, wait: number }

-- Long enough to see the last enemy fall.
local LINGER_SECONDS = 0.6
-- How far down toasts begin, which is under the top bar.
local TOASTS, PHONE_TOASTS = 76, 54

local view = app.state("tower_merge.director", { generation = -1, wait = 0 } :: View)

local director = {}

play.hear("wave_started", function()
	session.view().peek = 0
	-- On a phone, the preview would hide the whole fight.
	if session.drawer() == "waves" then
		session.toggle_drawer("waves")
	end
	audio.play("wave_start")
end)

play.hear("wave_cleared", function(cleared: heard.WaveCleared)
	view().cleared, view().wait = cleared.wave, LINGER_SECONDS
	session.save()
	audio.play(if campaign.run().phase == "won" then "victory" else "wave_clear")
	if campaign.run().auto_start then
		notify.toast(
			text("summary.toast", { wave = campaign.place(cleared.wave), price = widgets.price(cleared.earned) }),
			"good"
		)
	end
end)

play.hear("run_lost", function()
	local slot = session.view().slot
	view().wait = LINGER_SECONDS
	audio.play("defeat")
	if slot and not replays.watching() then
		session.note_lost(slot, true)
	end
end)

local function follow_world()
	local top, args = screens.top()
	local loaded: string? = if top == "play" then args.loaded else nil
	if loaded then
		session.reset(loaded)
		args.loaded = nil
		if session.was_lost(loaded) and not campaign.run().unranked then
			run.send("forfeit_rank")
		end
	end
	if view().generation ~= run.generation() then
		view().generation, view().cleared = run.generation(), nil
		motion.clear()
		projectiles.clear()
		fallen.clear()
		coach.interrupt()
		coach.unshelve()
	end
	local auto_start = not settings.get("auto_pause")
	if campaign.run().auto_start ~= auto_start and not replays.watching() then
		run.send("set_auto_start", { enabled = auto_start })
	end
end

local function follow_phase(dt: number)
	local current, over = campaign.run(), run.outcome() ~= nil
	view().wait = math.max(view().wait - dt, 0)
	if not over and screens.has("ending") then
		screens.pop_to("play")
	elseif view().wait > 0 or screens.top() ~= "play" then
		return
	elseif over then
		screens.push("ending")
	elseif carrying.cargo() then
		-- A player who is putting something down is building already, and the summary would knock it from their hand.
		view().cleared = nil
	elseif view().cleared and current.phase == "waiting" and not current.auto_start and not replays.watching() then
		screens.push("wave_summary")
	end
	view().cleared = nil
end

local function music(): string?
	if not run.active() then
		return "title"
	elseif run.outcome() then
		return nil
	end
	local current, boss = campaign.run(), world.ids(board.Boss)[1]
	if boss then
		return content.look.boss_music[world.need(boss, board.Boss).rank] or "boss"
	end
	local pieces = campaign.band(content.look.music, current.wave)
	local planning = current.phase == "waiting" and not (current.auto_start and current.cleared > 0)
	return if planning then pieces.planning else pieces.battle
end

--- Runs before the screens on every frame.
function director.update(dt: number)
	if run.active() and not screens.has("play") then
		session.reset(nil)
		screens.reset("play")
	elseif not run.active() and screens.has("play") then
		screens.reset("title")
	end
	if run.active() then
		follow_world()
		follow_phase(dt)
		clock.run("play", (clock.speed("game_speed", input.held("fast_forward"))))
	end
	notify.set_top(compact.pick(PHONE_TOASTS, TOASTS))
	audio.music(music())
end

return table.freeze(director)
