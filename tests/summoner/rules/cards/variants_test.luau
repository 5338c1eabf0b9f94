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
	for tick = 1, 90 do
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
		arena.unit(unit).hp = 60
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

local function leaves(token, count, hp)
	return function(id)
		arena.hit(arena.place(LEFT, id, 700), 10000)
		arena.to(1)
		local left = arena.army(LEFT)
		test.equal({ #left, state.kit(arena.unit(left[1]).kit).token, arena.hp(left[1]) }, { count, token, hp })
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

--- A second dummy stands at the edge of the area around the first.
local function spreads(status, radius)
	return function(id)
		local near, far = arena.dummy(756 + radius), arena.dummy(757 + radius)
		first_hit(id)
		test.equal({ ticks_left(near, status) ~= nil, ticks_left(far, status) }, { true })
	end
end

local function armoured(armour)
	return function(id)
		local unit = arena.place(LEFT, id, 700)
		arena.hit(unit, 15)
		arena.to(1)
		test.equal(arena.losses({ unit }), { 15 - armour })
	end
end

local function reaches(range)
	return function(id)
		local unit = arena.place(LEFT, id, 500)
		arena.dummy(516 + range)
		test.equal(arena.watch(1)("swung", unit), { 1 })
	end
end

variant("warrior.line", "A squad of 4. Fights up close.", squad(4), hits(18, 0))
variant(
	"warrior.guard",
	"A squad of 4. Digs in where it lands. On arrival, gives itself a shield of 30.",
	stands,
	shielded(30)
)
variant("warrior.reaver", "A squad of 4. Each hit heals it by 30% of the HP taken.", drains(5))

variant("archer.line", "A squad of 4. Shoots at ground and air.", hits(14, 14))
variant("archer.longbow", "A squad of 4. Digs in where it lands.", stands, hits(12, 12), reaches(250))
variant("archer.skirmisher", "A squad of 4. Falls back when hurt and alone.", retreats)

variant(
	"pikemen.phalanx",
	"A squad of 6. Strikes from the second rank. Each hit slows the target for 1 s.",
	squad(6),
	reaches(70),
	hits(10, 0),
	inflicts("slow", 60)
)
variant(
	"pikemen.halberd",
	"A squad of 6. Strikes from the second rank. Each hit splashes 40% onto enemies within 40.",
	splashes(4, 40, 0)
)
variant(
	"pikemen.banner",
	"A squad of 6. Strikes from the second rank. On arrival, enrages allies within 170 for 8 s (+20% damage).",
	function(id)
		local near, far = arena.patient(686), arena.patient(313)
		arena.place(LEFT, id, 500)
		arena.to(1)
		test.equal({ ticks_left(near, "fury"), ticks_left(far, "fury") }, { 480 })
	end
)

variant("imps.pack", "A squad of 8. Fights up close.", squad(8), hits(13, 0))
variant("imps.cinder", "A squad of 6. Each hit burns the target for 3, 3 times.", squad(6), inflicts("burn", 180, 3))
variant("imps.volatile", "A squad of 6. On death, deals 12 to enemies within 60.", function(id)
	local near, far = arena.dummy(776), arena.dummy(620)
	local imp = arena.place(LEFT, id, 700)
	arena.hit(imp, 100)
	test.equal(arena.watch(3)("damaged", near, "amount"), { { 2, 12 } })
	test.equal(arena.hp(far), 1000)
end)

variant("rider.charger", "A squad of 4. Dashes at its prey and strikes for +50%.", dashes(30))
variant(
	"rider.brand",
	"A squad of 4. Dashes at its prey. Each hit burns the target for 4, 3 times.",
	dashes(20),
	inflicts("burn", 180, 4)
)
variant(
	"rider.raider",
	"A squad of 4. Falls back when hurt and alone. Each hit heals it by 20% of the HP taken.",
	retreats,
	drains(4)
)

variant(
	"phoenix.undying",
	"A squad of 2. Flies. On death, summons one Fledgling with 60 HP.",
	flies,
	leaves("fledgling", 1, 60)
)
variant(
	"phoenix.ashen",
	"A squad of 2. Flies. Each hit burns other enemies within 55 for 3, 3 times.",
	spreads("burn", 55)
)
variant(
	"phoenix.dawn",
	"A squad of 2. Flies. Every 1 s, restores 3 HP to allies within 110.",
	aura(110, arena.patient, arena.hp, { 503, 500 })
)

variant(
	"mage.chill",
	"A squad of 4. Each hit slows the target for 1.5 s and splashes 25% onto enemies within 40.",
	inflicts("slow", 90),
	splashes(4, 40, 4)
)
variant("mage.glacial", "A squad of 4. Each hit freezes the target for 0.53 s.", inflicts("freeze", 32))
variant(
	"mage.hush",
	"A squad of 4. Each hit silences the target for 2 s and weakens the target for 2 s (-20% damage).",
	inflicts("silence", 120),
	inflicts("weak", 120)
)

variant(
	"priest.mender",
	"A squad of 2. Every 1 s, restores 4 HP to allies within 120.",
	aura(120, arena.patient, arena.hp, { 504, 500 })
)
variant(
	"priest.warder",
	"A squad of 2. Every 1 s, gives allies within 120 a shield of 8 for 2 s.",
	aura(120, arena.patient, afflictions.shield, { 8, 0 })
)
variant(
	"priest.pilgrim",
	"A squad of 2. Falls back when hurt and alone. Every 1 s, restores 6 HP to allies within 80.",
	retreats,
	aura(80, arena.patient, arena.hp, { 506, 500 })
)

variant("crabs.ironshell", "A squad of 4. Fights up close.", armoured(5))
variant(
	"crabs.pincer",
	"A squad of 4. Each hit marks the target for 1.5 s (+20% damage taken).",
	armoured(3),
	inflicts("mark", 90)
)
variant("crabs.brood", "A squad of 4. On death, summons 2 Hatchlings with 30 HP.", leaves("hatchling", 2, 30))

variant("treant.elder", "A squad of 2. Every 1 s, restores 7 HP to itself.", function(id)
	local treant = arena.place(LEFT, id, 500)
	arena.unit(treant).hp = 100
	test.equal(arena.watch(121)("healed", treant, "amount"), { { 61, 7 }, { 121, 7 } })
end)
variant("treant.seedfall", "A squad of 2. On death, summons 3 Sprouts with 45 HP.", leaves("sprout", 3, 45))
variant(
	"treant.strangler",
	"A squad of 2. Each hit roots the target for 0.75 s and splashes 35% onto enemies within 50.",
	inflicts("root", 45),
	splashes(13, 50, 0)
)

variant("stalker.prowler", "A squad of 4. Moves in stealth and strikes from hiding for +150%.", hides, function(id)
	arena.place(LEFT, id, 700)
	local dummy = arena.dummy(740)
	test.equal(arena.watch(73)("damaged", dummy, "amount"), { { 13, 55 }, { 73, 22 } })
end)
variant(
	"stalker.lurker",
	"A squad of 4. Lies in wait. Moves in stealth. Each hit roots the target for 0.67 s.",
	hides,
	stands,
	inflicts("root", 40)
)
variant("stalker.leech", "A squad of 4. Moves in stealth. Each hit heals it by 30% of the HP taken.", hides, drains(7))

variant("wolves.timber", "A squad of 6. Each kill enrages allies within 110 for 5 s (+20% damage).", function(id)
	local near, far = arena.patient(600), arena.patient(560)
	arena.place(LEFT, id, 700)
	arena.dummy(740, nil, { hp = 1 })
	arena.to(11)
	test.equal({ ticks_left(near, "fury"), ticks_left(far, "fury") }, { 300 })
end)
variant("wolves.winter", "A squad of 6. Each hit slows the target for 1.5 s.", inflicts("slow", 90))
variant("wolves.rabid", "A squad of 6. Each hit poisons the target for 4, 4 times.", inflicts("poison", 240, 4))

variant("wisps.spark", "A squad of 4. Flies.", squad(4), flies, hits(8, 8))
variant("wisps.veiled", "A squad of 4. Flies. Moves in stealth.", hides, hits(7, 7))
variant("wisps.static", "A squad of 4. Flies. Each hit silences the target for 0.67 s.", inflicts("silence", 40))

variant(
	"drake.gale",
	"A squad of 2. Flies. Each hit splashes 25% onto enemies within 45.",
	flies,
	hits(18, 18),
	splashes(5, 45, 5)
)
variant(
	"drake.thunder",
	"A squad of 2. Flies. Cannot hit flyers. Each hit splashes 55% onto enemies within 60.",
	hits(18, 0),
	splashes(10, 60, 0)
)
variant("drake.brood", "A squad of 2. Flies. On death, summons 2 Spark Wisps with 35 HP.", leaves("wisp", 2, 35))

variant("golem.warden", "A squad of 2. Taunts enemies within 150.", taunts)
variant("golem.granite", "A squad of 2. On arrival, gives itself a shield of 120.", shielded(120))
variant("golem.quaker", "A squad of 2. Each hit splashes 50% onto enemies within 60.", splashes(19, 60, 0))

variant(
	"catapult.boulder",
	"A squad of 2. Cannot hit flyers. Deals +100% to structures and bases. Each hit splashes 50% onto enemies within 50.",
	reaches(260),
	hits(38, 0),
	splashes(19, 50, 0),
	function(id)
		arena.place(LEFT, id, 1600)
		test.equal(arena.watch(120)("damaged", arena.base(RIGHT), "amount")[1][2], 76)
	end
)
variant(
	"catapult.pitch",
	"A squad of 2. Cannot hit flyers. Each hit splashes 30% onto enemies within 60 and burns other ground enemies within 60 for 5, 3 times.",
	spreads("burn", 60)
)
variant(
	"catapult.scatter",
	"A squad of 2. Each hit splashes 55% onto enemies within 75.",
	hits(20, 20),
	splashes(11, 75, 11)
)

variant("wall.rampart", "A row of 2. Stands for 40 s. Taunts enemies within 150.", squad(2), lasts(2400), taunts)
variant("wall.bastion", "A row of 2. Stands for 40 s.", lasts(2400), armoured(6))
variant("wall.cairn", "A row of 2. Stands for 40 s. On death, summons 2 Sprouts with 40 HP.", leaves("sprout", 2, 40))

variant("tower.arrow", "A row of 2. Stands for 40 s.", lasts(2400), hits(33, 33))
variant(
	"tower.mortar",
	"A row of 2. Cannot hit flyers. Stands for 40 s. Each hit splashes 50% onto enemies within 60.",
	hits(24, 0),
	splashes(12, 60, 0)
)
variant(
	"tower.beacon",
	"A row of 2. Sees 450 far. Reveals stealth within 200. Stands for 40 s. Each hit marks the target for 2 s (+20% damage taken).",
	hits(24, 24),
	inflicts("mark", 120),
	function(id)
		arena.place(LEFT, id, 900)
		local near, far = arena.place(RIGHT, "stalker.lurker", 1100), arena.place(RIGHT, "stalker.lurker", 699)
		arena.to(1)
		test.equal({ vision.sees(LEFT, near), vision.sees(LEFT, far) }, { true, false })
		test.equal({ vision.sees_point(LEFT, 1350, 270), vision.sees_point(LEFT, 1351, 270) }, { true, false })
	end
)

variant("nest.seedbed", "A row of 2. Stands for 40 s. Every 5 s, summons one Sprout with 65 HP.", function(id)
	arena.place(LEFT, id, 500)
	test.equal(arena.watch(301)("summoned"), { 301 })
	test.equal(arena.hp(arena.army(LEFT)[2]), 65)
end)
variant(
	"nest.bloom",
	"A row of 2. Stands for 40 s. Every 1 s, restores 13 HP to allies within 160.",
	aura(160, arena.patient, arena.hp, { 513, 500 })
)
variant(
	"nest.bramble",
	"A row of 2. Stands for 40 s. Every 1 s, deals 11 to enemies within 100.",
	aura(100, arena.dummy, arena.hp, { 989, 1000 })
)

variant("tide.rain", "Restores 150 HP to allies within 160.", area(160, arena.patient, arena.hp, { 650, 500 }))
variant(
	"tide.ice",
	"Freezes enemies within 130 for 5 s.",
	area(130, arena.dummy, hp_and("freeze"), { { 1000, 300 }, { 1000 } })
)
variant(
	"tide.bubble",
	"Gives allies within 150 a shield of 125 for 8 s.",
	area(150, arena.patient, afflictions.shield, { 125, 0 }),
	area(150, arena.patient, hp_and("shield"), { { 500, 480 }, { 500 } })
)

variant("lightning.chain", "Deals 140 to a chain of up to 6 enemies.", function(id)
	local dummies = {}
	for index, x in { 570, 706, 750, 800, 850, 900, 950, 400 } do
		dummies[index] = arena.dummy(x)
	end
	arena.play(id, 500)
	arena.to(1)
	test.equal(arena.losses(dummies), { 140, 140, 140, 140, 140, 140, 0, 0 })
end)
variant(
	"lightning.hush",
	"Deals 72 to enemies within 120 and silences those hit for 4 s.",
	area(120, arena.dummy, hp_and("silence"), { { 928, 240 }, { 1000 } })
)
variant(
	"lightning.clap",
	"Deals 105 to enemies within 85 and stuns those hit for 0.75 s.",
	area(85, arena.dummy, hp_and("stun"), { { 895, 45 }, { 1000 } })
)

test.case("no variant is left out", function()
	for _, id in catalogue.ids("variants") do
		assert(covered[id] or content.variants[id].grid, `{id} has no test`)
	end
	test.equal({ #cards.ARCHETYPES, #catalogue.ids("variants") }, { 22, 67 })
end)
