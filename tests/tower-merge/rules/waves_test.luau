-- The round of a run, Restart Wave, saves, victory, defeat, endless and the records.
local arena = require("./arena")
local campaign = require("@tower-merge/queries/campaign")
local content = require("@tower-merge/content")
local enemies = require("@tower-merge/rules/enemies")
local profile = require("@engine/profile")
local records = require("@tower-merge/queries/records")
local run = require("@engine/run")
local saves = require("@engine/saves")
local schedule = require("@tower-merge/rules/schedule")
local state = require("@tower-merge/rules/state")
local test = require("@engine/test")
local waves = require("@tower-merge/rules/waves")
local world = require("@engine/world")

local function sum(counts)
	local total = 0
	for _, count in counts do
		total += count
	end
	return total
end

local function lose()
	state.run().lives = 1
	arena.begin_wave()
	arena.enemy({ distance = 56 })
	run.step(1)
end

local function spawn_three()
	for x = 1, 3 do
		test.accept("spawn", { x = x, y = 1, stage = "rookie" })
	end
	run.step(400)
	return run.hash()
end

test.case("a wave waits for the player, counts down three seconds and spawns at its gap", function()
	run.start({ starter = "koromon", auto_start = true }, 1)
	test.equal(run.step(100), 0)
	test.accept("start_wave")
	test.refuse("cannot start yet", "start_wave")
	run.step(180)
	test.equal({ state.run().phase, world.count(state.Enemy), waves.remaining() }, { "fighting", 0, 6 })
	run.step(120)
	test.equal(world.count(state.Enemy), 1)
	run.step(1)
	test.equal(world.count(state.Enemy), 2)
end)

test.case("later waves wait too, unless they start by themselves after ten seconds", function()
	arena.open()
	arena.sweep_wave()
	test.equal(run.step(1000), 0)
	test.accept("set_auto_start", { enabled = true })
	run.step(599)
	test.equal(state.run().phase, "waiting")
	run.step(1)
	test.equal({ state.run().phase, state.run().wave }, { "countdown", 2 })
end)

test.case("what enters is what was previewed, with the boss ahead of its rearguard", function()
	arena.open(60)
	local preview, modifiers = campaign.preview(60), {}
	arena.sweep_wave()
	local entered = {}
	for _, event in test.heard("enemy_entered") do
		if not event.offspring then
			table.insert(entered, event)
			for _, id in event.modifiers do
				modifiers[id] = (modifiers[id] or 0) + 1
			end
		end
	end
	test.equal({ #entered, modifiers }, { preview.total + 1, preview.modifiers })
	local boss = entered[#entered - content.waves.wave_60.rearguard]
	test.equal({ boss.species, boss.boss, boss.modifiers }, { "piedmon", true, {} })
	test.equal({ state.run().summary.kills, state.tally().bosses }, { preview.total + 1, 1 })
end)

test.case("a boss with no rearguard enters last, and one with more than its wave holds first", function()
	arena.open()
	test.equal({ schedule.draw_up(10)[13].boss ~= nil, schedule.draw_up(20)[1].boss ~= nil }, { true, true })
end, { ["waves/wave_10/rearguard"] = 0, ["waves/wave_20/rearguard"] = 99 })

test.case("the listed waves follow the size formula, and bring in types and modifiers on time", function()
	arena.open()
	local first_seen, flying = {}, {}
	for wave = 1, 100 do
		local preview = campaign.preview(wave)
		if wave > 10 then
			test.equal(preview.total, if wave == 16 then 16 else 12 + wave * 2 // 5, `wave {wave}`)
		end
		local share = if wave > 80 then 0.6 elseif wave > 60 then 0.4 elseif wave > 50 then 0.2 else 0
		test.equal(
			{ sum(preview.modifiers), preview.boss ~= nil },
			{ math.round(share * preview.total), wave % 10 == 0 }
		)
		for _, group in preview.groups do
			first_seen[group.type] = first_seen[group.type] or wave
		end
		for id in preview.modifiers do
			first_seen[id] = first_seen[id] or wave
		end
		if wave < 21 and preview.flying > 0 then
			table.insert(flying, wave)
		end
	end
	test.equal(flying, { 8, 9, 13 })
	test.equal(first_seen, {
		swarm = 1,
		standard = 3,
		speedster = 7,
		flying = 8,
		tank = 8,
		regen = 15,
		shielded = 33,
		splitter = 46,
		enraged = 51,
		armored = 52,
		hasty = 53,
		vampiric = 54,
		giant = 55,
	})
end)

test.case("Restart Wave restores everything, chance included, as often as asked", function()
	arena.open(5)
	test.refuse("no running wave", "restart_wave")
	arena.begin_wave()
	local at_start, first_try = run.hash(), spawn_three()
	for _ = 1, 2 do
		test.accept("restart_wave")
		test.equal(run.hash(), at_start)
		test.equal(spawn_three(), first_try)
	end
end)

test.case("a save in mid-wave stores the wave's start, and the wave can still be restarted", function()
	arena.open(5)
	arena.begin_wave()
	spawn_three()
	test.equal(saves.write("slot1", nil, waves.save_point()), true)
	test.restart()
	test.equal(saves.load("slot1"), true)
	test.equal({ state.run().wave, state.run().spawned, world.count(state.Tower) }, { 5, 0, 0 })
	spawn_three()
	test.accept("restart_wave")
	test.equal({ state.run().spawned, world.count(state.Tower) }, { 0, 0 })
end)

test.case("the run is lost the moment lives run out, and then takes no orders", function()
	arena.open()
	lose()
	test.equal({ run.outcome(), state.run().lives, records.ranking("wave") }, { "loss", 0, {} })
	test.refuse("over", "spawn", { x = 1, y = 1, stage = "rookie" })
	test.refuse("over", "start_wave")
	test.refuse("no running wave", "restart_wave")
end)

local function apocalymon_at_the_base(wave)
	arena.fight(wave)
	local line = schedule.line_up(wave)
	local boss = line[#line - (if wave == 100 then content.waves.wave_100.rearguard else 0)]
	test.equal(boss.species, "apocalymon")
	local entity = enemies.spawn(boss, 56)
	return entity, world.need(entity, state.Enemy)
end

test.case(
	"Apocalymon at the base costs three lives, and comes round again with its wounds until it is slain",
	function()
		local entity, boss = apocalymon_at_the_base(100)
		boss.health = 777
		arena.stop_spawns()
		run.step(1)
		test.equal({ state.run().lives, boss.health, boss.distance, #test.heard("boss_returned") }, { 17, 777, 0, 1 })
		test.near(arena.walked(boss, 60), 0.48)
		test.equal(run.outcome(), nil)
		boss.health = 0
		run.step(1)
		test.equal({ world.alive(entity), run.outcome() }, { false, "win" })
	end
)

test.case("Apocalymon can take the last lives, and in endless it leaves as any boss does", function()
	apocalymon_at_the_base(100)
	state.run().lives = 3
	run.step(1)
	test.equal({ run.outcome(), state.run().breach }, { "loss", { species = "apocalymon", fatal = false } })
	local entity = apocalymon_at_the_base(150)
	run.step(1)
	test.equal({ state.run().lives, world.alive(entity) }, { 17, false })
end)

test.case("a mod's fatal boss ends the run at any number of lives", function()
	apocalymon_at_the_base(100)
	run.step(1)
	test.equal({ run.outcome(), state.run().breach.fatal }, { "loss", true })
end, { ["bosses/apocalymon/fatal"] = true })

test.case("victory can go on into endless, whose end is entered in the leaderboard", function()
	arena.open(100)
	test.refuse("last wave", "continue_endless")
	arena.sweep_wave()
	test.equal({ run.outcome(), records.get().wins, records.get().best_wave }, { "win", 1, 100 })
	test.accept("continue_endless")
	test.equal({ run.outcome() == nil, state.run().wave }, { true, 101 })
	local before = state.tally().kills
	arena.sweep_wave()
	lose()
	local entry = records.ranking("kills")[1]
	test.equal({ entry.starter, entry.wave, entry.kills }, { "koromon", 102, state.tally().kills - before })
	test.equal(entry.seconds, state.tally().endless_ticks // 60)
end)

test.case("endless waves keep to their sizes, bosses and modifiers", function()
	arena.open()
	for wave = 101, 240 do
		local preview, line = campaign.preview(wave), schedule.line_up(wave)
		test.equal(preview.total, math.min(12 + wave * 2 // 5, 100))
		local rank = if wave % 50 == 0 then 3 elseif wave % 20 == 0 then 2 elseif wave % 10 == 0 then 1 else nil
		test.equal(preview.boss and preview.boss.rank, rank and ({ "mini", "phase", "final" })[rank])
		test.equal(preview.boss and #preview.boss.abilities, rank)
		for index = 1, preview.total do
			local modifiers = line[index].modifiers or {}
			test.near(#modifiers, if wave > 150 then 2.5 elseif wave > 120 then 1.5 else 0.5, 0.5)
			test.equal(#modifiers < 2 or not table.find(modifiers, modifiers[1], 2), true)
			test.equal(wave <= 150 or content.enemies[line[index].species].stage == "ultra", true)
		end
	end
end)

test.case("endless speed and armour stop at their caps", function()
	arena.fight(400)
	local entity, enemy = arena.enemy({ type = "standard" })
	test.near(arena.walked(enemy, 60), 1.8)
	test.near(enemies.armor(entity), 0.9)
end)

test.case("the leaderboard keeps the top ten by each measure, with badges", function()
	for index = 1, 30 do
		profile.send("record_endless", { starter = "koromon", wave = 100 + index, kills = 100 - index, seconds = 7 })
	end
	local by_wave, by_kills = records.ranking("wave"), records.ranking("kills")
	test.equal({ #by_wave, by_wave[1].wave, by_wave[10].wave, by_kills[1].kills }, { 10, 130, 121, 99 })
	test.equal({ #records.get().leaderboard, records.ranking("seconds")[1].wave }, { 20, 101 })
	test.equal(
		{ records.badge(124) == nil, records.badge(125).name, records.badge(260).name },
		{ true, "Bronze", "Platinum" }
	)
end)

test.case("towers had and enemies met are discovered, and the run's statistics add up", function()
	run.start({ starter = "tanemon" }, 1)
	arena.sweep_wave()
	arena.sweep_wave()
	local starter = world.ids(state.Tower)[1]
	test.accept("level_up", { tower = starter, levels = 9 })
	test.accept("digivolve", { tower = starter, to = "palmon" })
	test.equal(records.get().owned, { tanemon = true, palmon = true })
	test.equal(records.get().met, { koromon = true, tsunomon = true, tokomon = true })
	local tally = state.tally()
	test.equal({ tally.kills, tally.earned, tally.spent, tally.levels, tally.digivolutions }, { 13, 165, 325, 9, 1 })
	test.equal(tally.best_stage, "rookie")
end)
