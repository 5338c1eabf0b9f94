local example = require("./example")
local run = require("@engine/run")
local scene = require("../scene")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")

local PINE = "whispering_pine_forest"

test.patch(scene.patch())

local function attack(squad)
	scene.squad(scene.decay(1, 0), squad)
	test.accept("attack", { q = 1, r = 0 })
end

local function hits_by(side)
	local hits = {}
	for _, hit in test.heard("fighter_hit") do
		if hit.by_side == side then
			table.insert(hits, hit)
		end
	end
	return hits
end

example("29: one against one", function()
	scene.open()
	scene.sprout("grumbler", { slot = "F2" })
	attack({ F2 = "smogling" })
	run.step(40)
	test.equal(scene.each(test.heard("fighter_hit"), "amount"), { 14, 3 })
	local battle = scene.fight()
	test.equal({ battle.result, battle.seconds, battle.sprouts[1].hp }, { "win", 48, 67 })
	test.equal(#hits_by("smogs"), 10)
end)

example("30: ranks and lanes", function()
	scene.open()
	scene.sprout("grumbler", { slot = "F2" })
	scene.sprout("amber_knight", { slot = "B2" })
	attack({ F1 = "smogling", F2 = "smogling", B2 = "spitter" })
	local battle = scene.fight()
	test.equal({ battle.result, battle.seconds }, { "win", 56 })
	test.equal(scene.each(team.roster(), "hp"), { 37, 50 })
end)

example("31: auras in range, a loss, and a squad that keeps its wounds", function()
	scene.open()
	scene.tile("ironbark_front", 1, 0)
	scene.tile("ironbark_front", -1, 0)
	scene.tile("root_bastion", 1, -1)
	scene.decay(2, 0)
	local grumbler = scene.sprout("grumbler", { slot = "F2", hp = 50 })
	test.accept("attack", { q = 2, r = 0 })
	test.equal({ team.battle().sprouts[1].hp, team.battle().sprouts[1].max_hp }, { 55, 110 })
	local battle = scene.fight()
	test.equal({ battle.result, battle.seconds, team.member(grumbler).dead }, { "loss", 40, true })
	test.equal(scene.at(1, 0), "decay")
	test.equal(scene.each(team.lineups(2, 0).smogs, "hp"), { 160, 20 })
	scene.through(1)
	test.equal(scene.each(team.lineups(2, 0).smogs, "hp"), { 160, 28 })
end, scene.IDLE_DECAY)

example("32: a Spire strengthens only an item's positive numbers", function()
	scene.open()
	scene.tile("glowing_spire", -1, 0)
	scene.sprout("grumbler", { slot = "F2" })
	scene.sprout("moss_golem", { slot = "B2", item = "martyrs_bloom" })
	attack({ F1 = "smogling", F2 = "smogling" })
	local golem = team.battle().sprouts[2]
	test.equal({ golem.hp, golem.max_hp }, { 108, 108 })
	run.step(40)
	test.equal(hits_by("sprouts")[2].amount, 2)
	local battle = scene.fight()
	test.equal({ battle.result, battle.seconds }, { "win", 96 })
	test.equal(scene.each(team.roster(), "hp"), { 97, 70 })
end)

example("32: that Golem heals 25", function()
	scene.open()
	scene.tile("glowing_spire", -1, 0)
	scene.sprout("grumbler", { slot = "F2", hp = 50 })
	scene.sprout("moss_golem", { slot = "B2", item = "martyrs_bloom" })
	attack({ F1 = "smogling" })
	run.step(40)
	test.equal(scene.each(test.heard("fighter_healed"), "amount"), { 25 })
end)

example("33: beating the last guard wins the run", function()
	scene.open()
	scene.tile(PINE, 1, 0)
	scene.decay_totem(2, 0)
	scene.decay(3, 0)
	scene.decay(4, 0)
	local slots = { "F1", "F2", "F3", "B1", "B2", "B3" }
	for index, name in { "grumbler", "grumbler", "grumbler", "amber_knight", "amber_knight", "moss_golem" } do
		scene.sprout(name, { level = 6, slot = slots[index] })
	end
	test.accept("attack", { q = 2, r = 0 })
	local battle = scene.fight()
	test.equal({ battle.result, battle.seconds }, { "win", 48 })
	test.equal(scene.each(team.roster(), "hp"), { 91, 83, 86, 90, 102, 69 })
	test.equal({ near = scene.at(3, 0), far = scene.at(4, 0) }, { far = "decay" })
	test.equal({ stores.exact("life"), run.outcome() }, { 13, "win" })
	test.refuse("over", "end_turn")
end)

test.case("the three signals come in order, the last after the map has changed", function()
	scene.open()
	scene.sprout("grumbler", { slot = "F2" })
	attack({ F2 = "smogling" })
	test.refuse("battle", "close_battle")
	scene.fight()
	local names = {}
	for _, happening in run.events() do
		if string.find(happening.name, "^battle") or happening.name == "decay_removed" then
			table.insert(names, happening.name)
		end
	end
	test.equal(names, { "battle_started", "battle_resolved", "decay_removed", "battle_closed" })
end)

test.case("an attack needs a formation, reach, and the turn's one attempt", function()
	scene.open()
	scene.decay(-1, 0)
	scene.decay(3, 0)
	test.refuse("formation", "attack", { q = -1, r = 0 })
	scene.sprout("grumbler", { slot = "F2" })
	test.refuse("reach", "attack", { q = 3, r = 0 })
	test.refuse("no Decay", "attack", { q = 0, r = 1 })
	attack({ F2 = "smogling" })
	scene.fight()
	test.refuse("once a turn", "attack", { q = -1, r = 0 })
end)

test.case("attack_reach lets a tile attack from afar", function()
	scene.open()
	scene.tile("test", 1, 0)
	scene.decay(4, 0)
	scene.sprout("thistle", { slot = "F2", hp = 1 })
	test.accept("attack", { q = 4, r = 0 })
	scene.fight()
	test.equal(scene.at(1, 0), "decay")
end, scene.test_tile({ { op = "add", stat = "attack_reach", amount = 2 } }))

test.case("a lost attack never costs the Totem, and the dead return their items", function()
	scene.open()
	local dewcap = scene.sprout("dewcap", { slot = "F2", hp = 1, item = "salve" })
	attack({ F2 = "gloom_hound" })
	scene.fight()
	test.equal({ scene.at(0, 0), scene.items_in_bag() }, { "plain", 1 })
	test.refuse("fallen", "assign", { sprout = dewcap, slot = 1 })
	test.equal(run.outcome(), nil)
end)

test.case("without permadeath a Sprout ends on 1 HP", function()
	scene.open()
	local dewcap = scene.sprout("dewcap", { slot = "F2", hp = 1 })
	attack({ F2 = "gloom_hound" })
	scene.fight()
	test.equal({ team.member(dewcap).hp, team.member(dewcap).dead }, { 1, false })
end, { ["sprouts/sprout.dewcap/permadeath"] = false })

test.case("at the time limit the Sprouts lose, but live", function()
	scene.open()
	local golem = scene.sprout("moss_golem", { slot = "F2", item = "martyrs_bloom" })
	attack({ F2 = "smogling" })
	local battle = scene.fight()
	test.equal({ battle.result, battle.seconds, team.member(golem).dead }, { "loss", 180, false })
end)

test.case("Split Strike hits again at half strength, against defence again", function()
	scene.open()
	scene.sprout("reed_dancer", { slot = "F2" })
	attack({ F2 = "brute" })
	run.step(32)
	test.equal(scene.each(hits_by("sprouts"), "amount"), { 12, 5 })
end)

test.case("Trog Kin counts every Trog", function()
	scene.open()
	scene.sprout("trog_scrapper", { slot = "F2" })
	scene.sprout("trog_slinger", { slot = "B2" })
	attack({ F2 = "smogling" })
	run.step(30)
	test.equal(scene.each(hits_by("sprouts"), "amount"), { 14, 15 })
end)

test.case("Sweep hits the whole front rank, and lane ties go to the lower", function()
	scene.open()
	scene.sprout("old_stump", { slot = "F1" })
	scene.sprout("grumbler", { slot = "F2" })
	attack({ F1 = "smogling", F3 = "smogling", B2 = "spitter" })
	run.step(50)
	test.equal(scene.each(hits_by("sprouts"), "slot"), { 1, 1, 3 })
end)

test.case("Stoneward's defence is floored, and speed shortens the wait", function()
	scene.open({ totem = "totem.stoneward" })
	state.run().tier = 2
	scene.decay(1, 0)
	scene.sprout("barkling", { slot = "F1", item = "swift_feather" })
	local fighter = team.lineups(1, 0).sprouts[1]
	test.equal({ fighter.defense, fighter.wait }, { 3, 33 })
end)

test.case("squads grow with the turn, and guards with each Totem lost", function()
	scene.open()
	scene.decay(1, 0)
	for _, expected in
		{ { 8, 1, 2 }, { 9, 2, 2 }, { 13, 2, 2 }, { 14, 2, 3 }, { 32, 4, 4 }, { 56, 7, 5 }, { 75, 21, 6 } }
	do
		state.run().turn = expected[1]
		local smogs = team.lineups(1, 0).smogs
		test.equal({ expected[1], smogs[1].level, #smogs }, expected)
	end
	scene.decay_totem(-1, 0)
	scene.decay_totem(-4, 0)
	scene.sprout("grumbler", { level = 60, slot = "F2" })
	test.accept("attack", { q = -1, r = 0 })
	scene.fight()
	test.equal({ team.lineups(-4, 0).smogs[1].level, status.get().phase }, { 8, "player" })
end)
