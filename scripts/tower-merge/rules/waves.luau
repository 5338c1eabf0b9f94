--!strict
--!native
-- The round of a run: break, countdown, fight, reward; then victory, and endless for those who go on.
local commands = require("@engine/commands")
local content = require("../content")
local course = require("./course")
local enemies = require("./enemies")
local happenings = require("./happenings")
local pacing = require("./pacing")
local purse = require("./purse")
local rules = require("@engine/rules")
local schedule = require("./schedule")
local state = require("./state")
local statuses = require("@engine/statuses")
local text = require("@lib/text")
local world = require("@engine/world")

local CHECKPOINT = "wave"

local tuning = content.tuning

local waves = {}

--- The checkpoint that a save made now should store, or nil for the world as it is.
function waves.save_point(): string?
	return if state.run().phase == "fighting" and world.has_checkpoint(CHECKPOINT) then CHECKPOINT else nil
end

--- How many enemies of the running wave are alive or still to come.
function waves.remaining(): number
	local run = state.run()
	local to_come = if run.phase == "fighting" then math.max(#schedule.line_up(run.wave) - run.spawned, 0) else 0
	return to_come + world.count(state.Enemy)
end

--- Time stands still while the game waits for the player.
function waves.ticking(): boolean
	local run = state.run()
	return run.phase ~= "waiting" or (run.auto_start and run.cleared > 0)
end

local function call(run: state.Run)
	run.phase, run.timer = "countdown", tuning.countdown_ticks
	happenings.wave_called.emit({ wave = run.wave })
end

local function begin(run: state.Run)
	run.phase, run.timer, run.spawned, run.healed, run.deepest = "fighting", 0, 0, 0, 0
	local total = #schedule.line_up(run.wave)
	run.summary = { wave = run.wave, kills = 0, total = total, leaks = 0, earned = 0, healed = 0 }
	happenings.wave_started.emit({ wave = run.wave })
	world.checkpoint(CHECKPOINT)
end

--- Runs the clock of the break, the countdown or the spawns.
function waves.advance()
	local run = state.run()
	run.timer = math.max(run.timer - 1, 0)
	if run.timer > 0 then
		return
	elseif run.phase == "waiting" then
		call(run)
	elseif run.phase == "countdown" then
		begin(run)
	elseif run.phase == "fighting" then
		local recruit = schedule.line_up(run.wave)[run.spawned + 1]
		if recruit then
			run.spawned, run.timer = run.spawned + 1, pacing.gap(run.wave)
			enemies.spawn(recruit)
		end
	end
end

local bonus_lives = rules.define("bonus_lives", "The lives granted for clearing a wave.", function(wave: number): number
	return if wave % tuning.bonus_life_waves == 0 then 1 else 0
end)

local function rest_towers()
	for entity, tower in world.query(state.Tower) do
		tower.healed, tower.charge = 0, 1
		for _, status in table.clone(statuses.list(entity)) do
			statuses.remove(entity, status.id)
		end
	end
end

local function reward(run: state.Run)
	local pay = course.rewards(run.wave)
	local lives = math.min(bonus_lives(run.wave), tuning.lives - run.lives)
	purse.earn(pay)
	if lives > 0 then
		run.lives += lives
		happenings.life_gained.emit({ lives = lives })
	end
	local summary = run.summary
	happenings.wave_cleared.emit({
		wave = run.wave,
		kills = summary.kills,
		total = summary.total,
		leaks = summary.leaks,
		earned = summary.earned,
		healed = summary.healed,
		reward = pay,
	})
end

local function go_on(run: state.Run)
	run.phase, run.wave, run.timer = "waiting", course.after(run.wave), tuning.break_ticks
	if run.cleared == course.last_wave() then
		happenings.endless_started.emit({ wave = run.wave })
	end
end

--- Ends the wave once nothing is left of it.
function waves.conclude()
	local run = state.run()
	if run.phase ~= "fighting" or world.count(state.Enemy) > 0 or waves.remaining() > 0 then
		return
	end
	run.cleared = run.wave
	rest_towers()
	reward(run)
	if run.wave == course.last_wave() then
		happenings.run_won.emit({ wave = run.wave })
	end
	if run.wave >= course.last_wave() and not run.endless then
		run.phase = "won"
	else
		go_on(run)
	end
end

local function only_when(phase: state.Phase, refusal: string): (args: unknown) -> string?
	return function(_: unknown): string?
		local now = state.run().phase
		return if now == phase then nil else text(if now == "lost" then "refuse.over" else refusal)
	end
end

commands.define("start_wave", {
	doc = "Begins the countdown to the next wave.",
	check = only_when("waiting", "refuse.not_waiting"),
	apply = function()
		call(state.run())
	end,
})

commands.define("set_auto_start", {
	doc = "Chooses whether each wave after the first starts by itself, after a break.",
	args = { enabled = "boolean" },
	apply = function(args: { enabled: boolean })
		state.run().auto_start = args.enabled
	end,
})

commands.define("restart_wave", {
	doc = "Puts everything back as it was when the running wave began, chance included.",
	check = function(): string?
		return if waves.save_point() then nil else text("refuse.no_wave")
	end,
	apply = function()
		world.rewind(CHECKPOINT)
	end,
})

-- Nothing outlasts a rewind, so the mark that a second try leaves takes a command of its own.
commands.define("retry_wave", {
	doc = "After a defeat, puts everything back as it was when that wave began. Send `forfeit_rank` next.",
	check = function(): string?
		return if state.run().phase == "lost" and world.has_checkpoint(CHECKPOINT) then nil else text("refuse.not_lost")
	end,
	apply = function()
		world.rewind(CHECKPOINT)
	end,
})

commands.define("forfeit_rank", {
	doc = "Gives up the run's medal and its place on the leaderboard. A wave that has yet to send anyone waits again.",
	check = function(): string?
		return if state.run().phase == "lost" then text("refuse.over") else nil
	end,
	apply = function()
		local run = state.run()
		run.unranked = true
		if run.phase == "fighting" and run.spawned == 0 then
			run.phase, run.timer = "waiting", tuning.break_ticks
		end
	end,
})

commands.define("continue_endless", {
	doc = "Takes a victorious army on into endless waves.",
	check = function(): string?
		return if course.campaign().endless then only_when("won", "refuse.not_won")(nil) else text("refuse.no_endless")
	end,
	apply = function()
		local run = state.run()
		run.endless = true
		go_on(run)
	end,
})

waves.bonus_lives = bonus_lives

return table.freeze(waves)
