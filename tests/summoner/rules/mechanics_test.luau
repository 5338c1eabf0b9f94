-- The corners of the mechanics that the worked examples and the variants' own tests leave out.
local afflictions = require("@summoner/rules/afflictions")
local arena = require("../arena")
local describe = require("@summoner/queries/describe")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local vision = require("@summoner/rules/vision")
local world = require("@engine/world")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

local function case(name, body)
	test.case(name, function()
		arena.start()
		body()
	end)
end

case("burn ignores armour but not shields", function()
	local wall = arena.place(LEFT, "wall.bastion", 500)
	arena.afflict(wall, "burn", 120, 4)
	arena.afflict(wall, "shield", nil, 5)
	arena.to(130)
	test.equal(arena.losses({ wall }), { 3 })
end)

case("armour never stops a hit altogether", function()
	local wall = arena.place(LEFT, "wall.bastion", 500)
	arena.hit(wall, 2)
	arena.to(1)
	test.equal(arena.losses({ wall }), { 1 })
end)

case("a stun and a freeze share their immunity, and stop an aura", function()
	local priest, patient = arena.place(LEFT, "priest.mender", 500), arena.patient(560)
	arena.afflict(priest, "stun", 70)
	arena.to(5)
	arena.afflict(priest, "freeze", 500)
	local heard = arena.watch(121)
	test.equal({ heard("afflicted"), heard("healed", patient) }, { {}, { 121 } })
end)

case("a heal skips structures, bases and the dead, and stops at full HP", function()
	local wall, warrior = arena.place(LEFT, "wall.bastion", 200, 200), arena.place(LEFT, "warrior.guard", 200, 300)
	local doomed = arena.place(LEFT, "archer.line", 250, 270)
	arena.unit(wall).hp, arena.unit(warrior).hp, arena.unit(arena.base(LEFT)).hp = 100, 90, 100
	arena.hit(doomed, 70)
	arena.play("tide.rain", 200)
	arena.to(1)
	test.equal(
		{ arena.hp(wall), arena.hp(warrior), arena.hp(arena.base(LEFT)), world.alive(doomed) },
		{ 100, 168, 100, false }
	)
end)

case("a shield replaces only one that is no larger, and runs out", function()
	local dummy = arena.dummy(500)
	for tick, step in { { 40, 40 }, { 39, 40 }, { 40, 40 } } do
		arena.afflict(dummy, "shield", 10, step[1])
		arena.to(tick)
		test.equal(afflictions.shield(dummy), step[2])
	end
	arena.to(12)
	arena.hit(dummy, 5)
	arena.to(13)
	test.equal({ arena.hp(dummy), afflictions.shield(dummy) }, { 1000, 0 })
end)

case("a rooted unit stands and still attacks, and slows do not stack", function()
	local rooted, slowed = arena.place(LEFT, "warrior.line", 300, 100), arena.place(LEFT, "warrior.line", 300)
	arena.afflict(rooted, "root", 100)
	arena.afflict(slowed, "slow", 10)
	arena.afflict(slowed, "slow", 10)
	arena.to(1)
	local x = arena.x(rooted)
	arena.to(12)
	test.near(arena.x(slowed), 309)
	test.equal(arena.x(rooted), x)
	local dummy = arena.dummy(x + 40, 100)
	test.equal(arena.watch(40)("damaged", dummy), { 31 })
end)

case("a root ends a dash, which is not ready again for 360 ticks", function()
	local rider, dummy = arena.place(LEFT, "rider.charger", 700), arena.dummy(916)
	arena.afflict(rider, "root", 5)
	local heard = arena.watch(140)
	test.equal({ heard("dashed"), heard("damaged", dummy, "amount")[1][2] }, { { 1 }, 20 })
end)

case("silence leaves a plain attack and a shield, and nothing else", function()
	local ids = { "imps.cinder", "stalker.leech", "golem.warden", "treant.seedfall", "treant.elder", "golem.granite" }
	local placed = {}
	for index, id in ids do
		placed[id] = arena.place(LEFT, id, 1000, index * 80)
		arena.unit(placed[id]).hp = 20
		arena.afflict(placed[id], "silence", 200)
	end
	arena.to(1)
	local dummy = arena.dummy(1040, 80)
	arena.dummy(1040, 160)
	arena.hit(placed["treant.seedfall"], 100)
	arena.to(3)
	assert(vision.sees(RIGHT, placed["stalker.leech"]), "stealth held")
	local heard = arena.watch(62)
	test.equal({ heard("afflicted"), heard("healed"), #arena.army(LEFT) }, { {}, {}, 5 })
	assert(arena.hp(dummy) < 1000 and afflictions.shield(placed["golem.granite"]) > 0, "the basics were lost")
end)

case("silence lifts a taunt", function()
	local wall, warrior = arena.place(LEFT, "wall.rampart", 700), arena.place(RIGHT, "warrior.line", 860)
	local decoy = arena.dummy(900, nil, { side = LEFT })
	arena.afflict(wall, "silence", 60)
	arena.to(2)
	test.equal(arena.unit(warrior).target, decoy)
end)

case("a taunt starts when its owner is deployed, and does not break a wind-up", function()
	local warrior, decoy = arena.place(RIGHT, "warrior.line", 860), arena.dummy(900, nil, { side = LEFT })
	arena.to(39)
	local wall = arena.play("wall.rampart", 720, 234)
	test.equal(arena.watch(140)("damaged", decoy), { 79, 139 })
	test.equal(arena.unit(warrior).target, wall)
end)

case("an area hits a hidden unit and exposes it for 180 ticks, and a chain passes it by", function()
	local lurker = arena.place(RIGHT, "stalker.lurker", 900)
	arena.play("lightning.chain", 900)
	arena.to(1)
	test.equal(arena.losses({ lurker }), { 0 })
	arena.play("lightning.clap", 900)
	arena.to(182)
	test.equal({ arena.losses({ lurker })[1], vision.sees(LEFT, lurker) }, { 105, true })
	arena.to(183)
	test.equal(vision.sees(LEFT, lurker), false)
end)

case("lifesteal takes nothing from shields, structures or bases", function()
	local reavers = {
		arena.place(LEFT, "warrior.reaver", 300),
		arena.place(LEFT, "warrior.reaver", 900),
		arena.place(LEFT, "warrior.reaver", 1730),
	}
	for _, reaver in reavers do
		arena.unit(reaver).hp = 50
	end
	arena.afflict(arena.dummy(340), "shield", nil, 50)
	arena.place(RIGHT, "wall.bastion", 950)
	local heard = arena.watch(19)
	test.equal({ #heard("damaged"), #heard("healed") }, { 3, 0 })
end)

case("an expired structure has no death effect", function()
	arena.place(LEFT, "wall.cairn", 500)
	arena.skip_to(2399)
	arena.to(1)
	test.equal(arena.army(LEFT), {})
end)

case("auras add up and skip their owner", function()
	local first, second = arena.place(LEFT, "priest.mender", 500, 200), arena.place(LEFT, "priest.mender", 500, 300)
	arena.unit(first).hp, arena.unit(second).hp = 10, 10
	local patient = arena.patient(560, 250)
	arena.to(61)
	test.equal({ arena.hp(first), arena.hp(patient) }, { 14, 508 })
end)

case("a swing follows a target that walks away, and is cancelled free if the target dies", function()
	local warrior, runner = arena.place(LEFT, "warrior.line", 700), arena.dummy(740)
	arena.to(2)
	space.place(runner, 800, 270)
	test.equal(arena.watch(19)("damaged", runner), { 19 })
	space.place(runner, 740, 270)
	local other = arena.dummy(660)
	arena.to(64)
	arena.hit(arena.unit(warrior).target, 1000)
	test.equal(arena.watch(66)("swung", warrior), { 66 })
	assert(world.alive(other) ~= world.alive(runner), "one dummy should be left")
end)

case("a shot lands after its shooter dies, and vanishes with its target", function()
	local archer, dummy = arena.place(LEFT, "mage.chill", 600), arena.dummy(790)
	arena.to(35)
	arena.hit(archer, 1000)
	test.equal(#arena.watch(120)("afflicted", dummy), 1)
	arena.place(LEFT, "archer.line", 600)
	arena.to(150)
	arena.hit(dummy, 1000)
	arena.to(152)
	test.equal(world.count(state.Payload), 0)
end)

case("a unit at the base turns on an enemy within 200", function()
	for dummy_x, attacks_base in { [1514] = false, [1513] = true } do
		arena.start()
		local warrior = arena.place(LEFT, "warrior.line", 1730)
		arena.dummy(dummy_x)
		arena.to(1)
		test.equal(arena.unit(warrior).target == arena.base(RIGHT), attacks_base)
	end
end)

case("a base takes no status", function()
	arena.afflict(arena.base(LEFT), "burn", 120, 5)
	test.equal(arena.watch(61)("damaged"), {})
end)

case("an anchor lets distant enemies pass, an ambusher springs at 150, and overtime frees both", function()
	local guard, lurker = arena.place(LEFT, "warrior.guard", 500, 100), arena.place(LEFT, "stalker.lurker", 500, 400)
	arena.dummy(717, 100)
	local prey = arena.dummy(667, 400)
	arena.to(5)
	test.equal({ arena.x(guard), arena.x(lurker) }, { 500, 500 })
	space.place(prey, 666, 400)
	arena.to(6)
	test.equal({ arena.x(guard), arena.x(lurker) }, { 500, 501.25 })
	arena.unit(guard).active_from = 14000
	arena.skip_to(14400)
	arena.to(7)
	test.equal(arena.x(guard), 501)
end)

case("a unit with company does not retreat", function()
	local archer = arena.place(LEFT, "archer.skirmisher", 700)
	arena.unit(archer).hp = 5
	arena.place(LEFT, "wall.bastion", 800)
	test.equal(arena.watch(10)("retreated"), {})
end)

case("flyers neither push nor block, and two units on one spot part along y", function()
	local first, second = arena.place(LEFT, "warrior.guard", 500), arena.place(LEFT, "warrior.guard", 500)
	local drake = arena.play("drake.gale", 500, 234)
	arena.to(1)
	test.equal({ { space.position(first) }, { space.position(second) } }, { { 500, 267 }, { 500, 273 } })
	test.equal({ space.position(drake) }, { 500, 270 })
end)

test.case("a `hurt` effect answers the attacker", function()
	arena.start()
	arena.place(LEFT, "wall.bastion", 700)
	local warrior = arena.place(RIGHT, "warrior.line", 750)
	test.equal(arena.watch(19)("damaged", warrior, "amount"), { { 19, 7 } })
end, { ["variants/wall.bastion/effects"] = { { when = "hurt", op = "damage", amount = 7 } } })

local EVERY_THIRD = { when = "hit", interval = 3, op = "damage", amount = 100 }

test.case("an effect with an interval fires on every third hit of its unit, and its card says so", function()
	arena.start()
	local warrior, dummy = arena.place(LEFT, "warrior.line", 700), arena.dummy(740)
	local losses = {}
	for index, tick in { 19, 79, 139, 199 } do
		arena.to(tick)
		losses[index] = arena.losses({ dummy })[1]
	end
	test.equal(losses, { 18, 36, 154, 172 })
	test.equal(
		describe.lines(state.kit(arena.unit(warrior).kit)),
		{ "A squad of 4.", "Each hit deals 100 to the target, one time in 3." }
	)
end, { ["variants/warrior.line/effects"] = { EVERY_THIRD } })

test.case("a shot that outlives its shooter leaves out the effects that have an interval", function()
	arena.start()
	local archer, dummy = arena.place(LEFT, "archer.line", 600), arena.dummy(816)
	local damage = state.kit(arena.unit(archer).kit).damage
	arena.to(30)
	arena.hit(archer, 1000)
	arena.to(100)
	test.equal(arena.losses({ dummy }), { damage + 7 })
end, { ["variants/archer.line/effects"] = { EVERY_THIRD, { when = "hit", op = "damage", amount = 7 } } })
