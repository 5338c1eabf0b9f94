-- What `@tower-merge/api` promises to a mod.
local player = require("@engine/player")
local rules = require("@engine/rules")
local run = require("@engine/run")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local world = require("@engine/world")

local panels = require("@lib/panels")
local playfield = require("@lib/playfield")
local tour = require("@lib/tour")

local api = require("@tower-merge/api")
local happenings = require("@tower-merge/rules/happenings")

local DECLARERS = [[
	rules/afflictions rules/attacks rules/awards rules/bosses rules/crowd rules/damage rules/enemies rules/evolution
	rules/fates rules/fusion rules/growth rules/healing rules/merging rules/ops rules/pacing rules/schedule
	rules/shapes rules/spawning rules/stats rules/targeting rules/waves queries/describe
]]

local declarers = {}
for path in string.gmatch(DECLARERS, "%S+") do
	table.insert(declarers, require(`@tower-merge/{path}`))
end

-- Starts a run with no tower, in the countdown to its first wave, and puts an enemy on the path.
local function lone_enemy(health)
	test.start()
	api.remove_tower(world.ids(api.Tower)[1])
	api.commands.start_wave.send({})
	return api.spawn_enemy({ species = "koromon" }, 22, health or 1000)
end

test.case("every event, and every rule that a module exports, has a handle under its own name", function()
	for name in happenings do
		test.equal(api.events[name] and api.events[name].name, name)
	end
	for _, module in declarers do
		for _, value in module do
			local is_rule, handle = pcall(rules.handle, value)
			if is_rule then
				test.equal(api.rules[handle.name] and api.rules[handle.name].name, handle.name)
			end
		end
	end
	for prefix, groups in { [""] = { api.rules, api.commands, api.profile_commands }, ["op."] = { api.ops } } do
		for _, group in groups do
			for name, handle in group do
				test.equal(handle.name, prefix .. name)
			end
		end
	end
end)

test.case("a command's handle checks and sends", function()
	test.start()
	local tower = world.ids(api.Tower)[1]
	test.equal(api.commands.level_up.check.call({ tower = tower, levels = 99 }) ~= nil, true)
	test.equal(api.commands.level_up.send({ tower = tower }), true)
	test.equal(world.need(tower, api.Tower).level, 2)
end)

test.case("the purse and the lives change within their limits", function()
	test.start()
	api.earn(50)
	api.spend(240)
	test.equal({ api.run().digibytes, api.tally().earned, api.tally().spent }, { 10, 50, 240 })
	test.equal({ api.shortfall(10), api.shortfall(11) ~= nil }, { nil, true })
	test.raises("11 DigiBytes cannot be spent out of 10", function()
		api.spend(11)
	end)
	api.run().lives = 18
	api.grant_lives(5)
	test.equal({ api.run().lives, test.heard("life_gained") }, { 20, { { lives = 2 } } })
end)

test.case("a tower's stats follow its training and its species at once", function()
	test.start()
	local tower = api.place_tower("agumon", 4, 4)
	local before = api.tower_stats(tower).damage
	api.train_tower(tower, { level = 20, dp = 2 })
	test.equal(api.tower_stats(tower).damage > before, true)
	test.equal(api.tower_stats(tower), api.bare_stats({ species = "agumon", level = 20, dp = 2, origin = "rookie" }))
	api.transform_tower(tower, "greymon")
	test.equal(api.tower_stats(tower), api.bare_stats({ species = "greymon", level = 1, dp = 2, origin = "rookie" }))
	api.remove_tower(tower)
	test.equal(api.tower_at(4, 4), nil)
end)

test.case("refresh takes in a row that was changed by hand", function()
	local enemy = lone_enemy()
	local tower = api.place_tower("agumon", 4, 4)
	local damage, speed = api.tower_stats(tower).damage, api.walker(enemy).traits.speed
	world.need(tower, api.Tower).level, world.need(enemy, api.Enemy).type = 20, "speedster"
	api.refresh()
	test.equal({ api.tower_stats(tower).damage > damage, api.walker(enemy).traits.speed > speed }, { true, true })
end)

test.case("an enemy that is hurt to death is no longer near, and pays on the next tick", function()
	local enemy = lone_enemy(100)
	local x, y = api.path_point(22)
	test.equal({ api.enemies_near(x, y, 1), api.enemies_near(x, y + 3, 1) }, { { enemy }, {} })
	test.equal({ api.hurt(enemy, 60), api.mend(enemy, 0.1), api.walker(enemy).enemy.health }, { 60, 10, 50 })
	api.hurt(enemy, 50)
	test.equal({ api.enemies_near(x, y, 1), #test.heard("enemy_wounded") }, { {}, 2 })
	run.step(1)
	test.equal({ api.walker(enemy), api.tally().kills, api.run().digibytes > 200 }, { nil, 1, true })
end)

test.case("a status has its entry's strength unless another is given, and control can be resisted", function()
	local enemy = lone_enemy()
	local pace = api.walker(enemy).pace
	api.afflict(enemy, "slow")
	test.near(api.walker(enemy).pace / pace, 0.7)
	api.afflict(enemy, "slow", { strength = 0.5, ticks = 600 })
	test.near(api.walker(enemy).pace / pace, 0.5)
	test.equal(statuses.get(enemy, "slow").ends, 600)
	test.equal({ api.afflict(enemy, "stun"), api.afflict(enemy, "root") }, { true, false })
	api.shift(enemy, -2)
	test.equal({ api.walker(enemy).x, api.walker(enemy).y }, { api.path_point(20), (select(2, api.path_point(20))) })
end)

test.case("a Burn that no tower caused takes its whole share", function()
	local enemy = lone_enemy()
	api.afflict(enemy, "burn")
	run.step(60)
	test.near(api.walker(enemy).enemy.health, 950)
end)

test.case("a change that makes no sense is an error that says why", function()
	local enemy = lone_enemy()
	local tower = api.place_tower("agumon", 4, 4)
	for words, call in
		{
			["(4, 4) is not an empty cell"] = { api.place_tower, "agumon", 4, 4 },
			["(7, 8) is not an empty cell"] = { api.place_tower, "agumon", 7, 8 },
			['no species "agumoon"'] = { api.transform_tower, tower, "agumoon" },
			['no stage "egg"'] = { api.train_tower, tower, { origin = "egg" } },
			['no enemy "agumoon"'] = { api.spawn_enemy, { species = "agumoon" } },
			['no status "slw"'] = { api.afflict, enemy, "slw" },
			["is not a tower"] = { api.remove_tower, enemy },
			["is not an enemy"] = { api.hurt, tower, 1 },
			["damage cannot be -1"] = { api.hurt, enemy, -1 },
		}
	do
		test.raises(words, function()
			call[1](table.unpack(call, 2))
		end)
	end
end)

test.case("the map and the waves can be read", function()
	test.start()
	test.equal(
		{ #api.cells(), api.is_on_map(7, 8), api.is_cell(7, 8), api.is_on_map(0, 8) },
		{ 87, true, false, false }
	)
	test.equal(api.line_up(10)[4].boss ~= nil, true)
end)

test.case("the names of the screens lead to the run's screen and its panel", function()
	panels.add_row(api.screens.tower_panel, function(subject)
		return { text = `Kills here: {world.need(subject.entity, api.Tower).kills}` }
	end)
	tour.settle()
	tour.at(api.screens.title)
	test.start()
	player.wait(1)
	tour.at(api.screens.play)
	player.click_at(playfield.window_point(4, 5))
	tour.settle()
	tour.see("Kills here: 0")
end)
