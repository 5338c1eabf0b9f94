-- Every variant does what its card says. Fireball's are in `fireball_test`.
local afflictions = require("@summoner/rules/afflictions")
local arena = require("../../arena")
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local describe = require("@summoner/queries/describe")
local kits = require("@summoner/rules/cards/kits")
local state = require("@summoner/rules/state")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local vision = require("@summoner/rules/vision")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

local covered = {}

--- Each check starts from a fresh match, under a hero that gives the card no bonus.
local function variant(id, says, ...)
	local checks = { ... }
	covered[id] = true
	test.case(`{id}: {says}`, function()
		local card = cards.plain(id)
		test.equal(table.concat(describe.lines(kits.of_card(card)), " "), says)
		for _, check in checks do
			arena.start({ hero = if cards.archetype(card).element == "water" then "nature" else "water" })
			check(id)
		end
	end)
end

--- Puts the unit at x 700 and a dummy close by, and runs until the first hit. Returns both, and the hit's size.
local function first_hit(id, options)
	local unit, dummy = arena.place(LEFT, id, 700), arena.dummy(740, nil, options)
	for tick = 1, 80 do
		arena.to(tick)
		if arena.hp(dummy) < 1000 then
			break
		end
	end
	return unit, dummy, 1000 - arena.hp(dummy)
end

local function hits(ground, air)
	return function(id)
		test.equal(select(3, first_hit(id)), ground, "on the ground")
		arena.start({ hero = state.side(LEFT).hero })
		test.equal(select(3, first_hit(id, { flying = true })), air, "in the air")
	end
end

local function ticks_left(entity, status)
	local found = statuses.get(entity, status)
	return found and found.ends - (state.match().now - 1)
end

local function inflicts(status, ticks, strength)
	return function(id)
		local _, dummy = first_hit(id)
		test.equal({ ticks_left(dummy, status), statuses.get(dummy, status).strength }, { ticks, strength or 0 })
	end
end

local function drains(amount)
	return function(id)
		local unit = arena.place(LEFT, id, 700)
		arena.unit(unit).hp = 50
		arena.dummy(740)
		test.equal(arena.watch(30)("healed", unit, "amount")[1][2], amount)
	end
end

local function squad(count)
	return function(id)
		arena.play(id, 500)
		test.equal(#arena.army(LEFT), count)
	end
end

local function shielded(amount)
	return function(id)
		test.equal(afflictions.shield(arena.play(id, 500)), amount)
	end
end

local function stands(id)
	local unit = arena.place(LEFT, id, 500)
	arena.to(100)
	test.equal(arena.x(unit), 500)
end

local function retreats(id)
	local unit = arena.place(LEFT, id, 700)
	arena.unit(unit).hp = 10
	arena.to(30)
	assert(arena.x(unit) < 700, "it did not fall back")
end

local function flies(id)
	local flyer, warrior = arena.place(LEFT, id, 700), arena.place(RIGHT, "warrior.line", 730)
	local heard = arena.watch(60)
	test.equal({ #heard("swung", warrior), #heard("damaged", flyer) }, { 0, 0 })
end

local function hides(id)
	local unit = arena.place(LEFT, id, 1000)
	arena.to(1)
	test.equal({ vision.sees_point(RIGHT, 1000, 270), vision.sees(RIGHT, unit) }, { true, false })
end

local function taunts(id)
	local taunter, warrior = arena.place(LEFT, id, 700), arena.place(RIGHT, "warrior.line", 860)
	arena.dummy(900, nil, { side = LEFT })
	arena.to(1)
	test.equal(arena.unit(warrior).target, taunter)
end

--- `flyer` is what a flyer beside the target takes.
local function splashes(amount, radius, flyer)
	return function(id)
		local others =
			{ arena.dummy(756 + radius), arena.dummy(757 + radius), arena.dummy(750, nil, { flying = true }) }
		first_hit(id)
		test.equal(arena.losses(others), { amount, 0, flyer })
	end
end

local function leaves(token, hp)
	return function(id)
		arena.hit(arena.place(LEFT, id, 700), 1000)
		arena.to(1)
		local left = arena.army(LEFT)
		test.equal({ #left, state.kit(arena.unit(left[2]).kit).token, arena.hp(left[2]) }, { 2, token, hp })
	end
end

local function lasts(ticks)
	return function(id)
		local structure = arena.place(LEFT, id, 300)
		arena.skip_to(ticks - 3)
		test.equal(arena.watch(5)("died", structure), { 3 })
	end
end

--- Runs one pulse of an aura, over a unit at its edge and another just outside.
local function aura(radius, make, read, expected)
	return function(id)
		arena.unit(arena.place(LEFT, id, 500)).held = true
		local inside, outside = make(516 + radius), make(483 - radius)
		arena.to(61)
		test.equal({ read(inside), read(outside) }, expected)
	end
end

--- Casts a spell over a unit at its edge and another just outside.
local function area(radius, make, read, expected)
	return function(id)
		local inside, outside = make(516 + radius), make(483 - radius)
		arena.play(id, 500)
		arena.to(1)
		test.equal({ read(inside), read(outside) }, expected)
	end
end

local function hp_and(status)
	return function(entity)
		return { arena.hp(entity), ticks_left(entity, status) }
	end
end

local function dashes(dealt)
	return function(id)
		arena.place(LEFT, id, 700)
		local dummy = arena.dummy(916)
		test.equal(arena.watch(51)("damaged", dummy, "amount"), { { 51, dealt } })
	end
end

variant("warrior.line", "Fights up close.", hits(15, 0))
variant("warrior.guard", "Holds its ground. On arrival, gives itself a shield of 30.", stands, shielded(30))
variant("warrior.reaver", "Each hit heals it by 30% of the HP taken.", drains(5))

variant("archer.line", "Shoots at ground and air.", hits(16, 16))
variant("archer.longbow", "Holds its ground.", stands, hits(13, 13), function(id)
	local archer = arena.place(LEFT, id, 500)
	arena.dummy(766)
	test.equal(arena.watch(1)("swung", archer), { 1 })
end)
variant("archer.skirmisher", "Falls back when hurt and alone.", retreats)

variant("imps.pack", "A squad of 3.", squad(3), hits(7, 0))
variant("imps.cinder", "A squad of 3. Each hit burns the target for 3, 3 times.", squad(3), inflicts("burn", 180, 3))
variant("imps.volatile", "A squad of 3. On death, deals 20 to enemies within 60.", function(id)
	local near, far = arena.dummy(776), arena.dummy(620)
	local imp = arena.place(LEFT, id, 700)
	arena.unit(imp).held = true
	arena.hit(imp, 100)
	test.equal(arena.watch(3)("damaged", near, "amount"), { { 2, 20 } })
	test.equal(arena.hp(far), 1000)
end)

variant("rider.charger", "Dashes at its prey and strikes for +50%.", dashes(27))
variant(
	"rider.brand",
	"Dashes at its prey. Each hit burns the target for 4, 3 times.",
	dashes(18),
	inflicts("burn", 180, 4)
)
variant(
	"rider.raider",
	"Falls back when hurt and alone. Each hit heals it by 20% of the HP taken.",
	retreats,
	drains(4)
)

variant("mage.chill", "Each hit slows the target for 1.5 s.", inflicts("slow", 90))
variant("mage.glacial", "Each hit freezes the target for 0.67 s.", inflicts("freeze", 40))
variant("mage.hush", "Each hit silences the target for 2 s.", inflicts("silence", 120))

variant("priest.mender", "Every 1 s, heals allies within 120 by 4.", aura(120, arena.patient, arena.hp, { 504, 500 }))
variant(
	"priest.warder",
	"Every 1 s, gives allies within 120 a shield of 8 for 2 s.",
	aura(120, arena.patient, afflictions.shield, { 8, 0 })
)
variant(
	"priest.pilgrim",
	"Falls back when hurt and alone. Every 1 s, heals allies within 80 by 6.",
	retreats,
	aura(80, arena.patient, arena.hp, { 506, 500 })
)

variant("treant.elder", "Every 1 s, heals itself by 3.", function(id)
	local treant = arena.place(LEFT, id, 500)
	arena.unit(treant).hp = 100
	test.equal(arena.watch(121)("healed", treant, "amount"), { { 61, 3 }, { 121, 3 } })
end)
variant("treant.seedfall", "On death, summons 2 Sprouts with 30 HP.", leaves("sprout", 30))
variant("treant.strangler", "Each hit roots the target for 0.75 s.", inflicts("root", 45))

variant("stalker.prowler", "Moves in stealth and strikes from hiding for +50%.", hides, function(id)
	arena.place(LEFT, id, 700)
	local dummy = arena.dummy(740)
	test.equal(arena.watch(73)("damaged", dummy, "amount"), { { 13, 30 }, { 73, 20 } })
end)
variant(
	"stalker.lurker",
	"Lies in wait. Moves in stealth. Each hit roots the target for 0.67 s.",
	hides,
	stands,
	inflicts("root", 40)
)
variant("stalker.leech", "Moves in stealth. Each hit heals it by 30% of the HP taken.", hides, drains(6))

variant("wisps.spark", "A squad of 2. Flies.", squad(2), flies, hits(6, 6))
variant("wisps.veiled", "A squad of 2. Flies. Moves in stealth.", hides, hits(5, 5))
variant("wisps.static", "A squad of 2. Flies. Each hit silences the target for 0.67 s.", inflicts("silence", 40))

variant("drake.gale", "Flies.", flies, hits(16, 16))
variant(
	"drake.thunder",
	"Flies. Cannot hit flyers. Each hit splashes 40% onto enemies within 50.",
	hits(16, 0),
	splashes(6, 50, 0)
)
variant("drake.brood", "Flies. On death, summons 2 Spark Wisps with 20 HP.", leaves("wisp", 20))

variant("golem.warden", "Taunts enemies within 150.", taunts)
variant("golem.granite", "On arrival, gives itself a shield of 60.", shielded(60))
variant("golem.quaker", "Each hit splashes 50% onto enemies within 60.", splashes(11, 60, 0))

variant("wall.rampart", "Stands for 30 s. Taunts enemies within 150.", lasts(1800), taunts)
variant("wall.bastion", "Stands for 30 s.", lasts(1800), function(id)
	local wall = arena.place(LEFT, id, 700)
	arena.hit(wall, 15)
	arena.to(1)
	test.equal(arena.losses({ wall }), { 10 })
end)
variant("wall.cairn", "Stands for 30 s. On death, summons 2 Sprouts with 30 HP.", leaves("sprout", 30))

variant("tower.arrow", "Stands for 40 s.", lasts(2400), hits(16, 16))
variant(
	"tower.mortar",
	"Cannot hit flyers. Stands for 40 s. Each hit splashes 60% onto enemies within 60.",
	hits(16, 0),
	splashes(10, 60, 0)
)
variant("tower.beacon", "Sees 450 far. Reveals stealth within 200. Stands for 40 s.", hits(12, 12), function(id)
	arena.place(LEFT, id, 900)
	local near, far = arena.place(RIGHT, "stalker.lurker", 1100), arena.place(RIGHT, "stalker.lurker", 699)
	arena.to(1)
	test.equal({ vision.sees(LEFT, near), vision.sees(LEFT, far) }, { true, false })
	test.equal({ vision.sees_point(LEFT, 1350, 270), vision.sees_point(LEFT, 1351, 270) }, { true, false })
end)

variant("nest.seedbed", "Stands for 30 s. Every 4 s, summons a Sprout with 30 HP.", function(id)
	arena.place(LEFT, id, 500)
	test.equal(arena.watch(241)("summoned"), { 241 })
	test.equal(arena.hp(arena.army(LEFT)[2]), 30)
end)
variant(
	"nest.bloom",
	"Stands for 30 s. Every 1 s, heals allies within 140 by 9.",
	aura(140, arena.patient, arena.hp, { 509, 500 })
)
variant(
	"nest.bramble",
	"Stands for 30 s. Every 1 s, deals 11 to enemies within 100.",
	aura(100, arena.dummy, arena.hp, { 989, 1000 })
)

variant("tide.rain", "Heals allies within 100 by 70.", area(100, arena.patient, arena.hp, { 570, 500 }))
variant(
	"tide.ice",
	"Freezes enemies within 100 for 3 s.",
	area(100, arena.dummy, hp_and("freeze"), { { 1000, 180 }, { 1000 } })
)
variant(
	"tide.bubble",
	"Gives allies within 100 a shield of 50 for 6 s.",
	area(100, arena.patient, afflictions.shield, { 50, 0 }),
	area(100, arena.patient, hp_and("shield"), { { 500, 360 }, { 500 } })
)

variant("lightning.chain", "Deals 50 to a chain of up to 3 enemies.", function(id)
	local dummies = { arena.dummy(570), arena.dummy(706), arena.dummy(800), arena.dummy(860), arena.dummy(400) }
	arena.play(id, 500)
	arena.to(1)
	test.equal(arena.losses(dummies), { 50, 50, 50, 0, 0 })
end)
variant(
	"lightning.hush",
	"Deals 35 to enemies within 100 and silences those hit for 4 s.",
	area(100, arena.dummy, hp_and("silence"), { { 965, 240 }, { 1000 } })
)
variant(
	"lightning.clap",
	"Deals 45 to enemies within 70 and stuns those hit for 0.75 s.",
	area(70, arena.dummy, hp_and("stun"), { { 955, 45 }, { 1000 } })
)

test.case("no variant is left out", function()
	for _, id in catalogue.ids("variants") do
		assert(covered[id] or content.variants[id].grid, `{id} has no test`)
	end
	test.equal({ #cards.ARCHETYPES, #catalogue.ids("variants") }, { 17, 52 })
end)
