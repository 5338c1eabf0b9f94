-- The rules of effects that no shipped tile needs.
local board = require("@sprouts/rules/board")
local decay = require("@sprouts/rules/decay")
local scene = require("../scene")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")

local PINE = "whispering_pine_forest"
local ADJACENT = { scope = "adjacent" }

test.patch(scene.patch())

local function nature(op, amount, fields)
	local effect = table.clone(fields or {})
	effect.op, effect.stat, effect.amount = op, "output.nature", amount
	return effect
end

-- A case that starts with a tile of these effects on (1, 0).
local function case(name, effects, body)
	test.case(name, function()
		scene.open()
		scene.tile("test", 1, 0)
		body()
	end, scene.test_tile(effects))
end

local function nature_after(turn)
	scene.through(turn)
	return stores.exact("nature")
end

case(
	"a set overrides adds and muls",
	{ nature("set", 1), nature("set", 7), nature("add", 2), nature("mul", 2) },
	function()
		test.equal(nature_after(1), 7)
	end
)

case("an interval counts turns", { nature("add", 5, { interval = 3 }) }, function()
	test.equal({ nature_after(2), nature_after(3), nature_after(6) }, { 0, 5, 10 })
end)

case("every sum stacks, with one max and one min", {
	nature("add", 1),
	nature("add", 1),
	nature("add", 3, { stacking = "max" }),
	nature("add", 10, { stacking = "max" }),
	nature("add", 4, { stacking = "min" }),
	nature("add", 9, { stacking = "min" }),
}, function()
	test.equal(nature_after(1), 16)
end)

case("output is floored to a hundredth", { nature("add", 0.339) }, function()
	test.equal(nature_after(3), 0.99)
end)

case("a counter starts again when its condition fails", {
	nature("add", 1, { interval_turns = 3, condition = { touching_decay = false } }),
}, function()
	scene.through(2)
	scene.decay(2, 0)
	scene.through(3)
	decay.remove(board.cell(2, 0), "withered")
	test.equal(nature_after(5), 0)
	test.equal(nature_after(6), 1)
end)

case("adjacent_count compares in every way", {
	nature("add", 1, { condition = { adjacent_count = { tag = "rocky", op = ">", value = 1 } } }),
	nature("add", 2, { condition = { adjacent_count = { tag = "rocky", op = "==", value = 1 } } }),
	nature("add", 4, { condition = { adjacent_count = { tag = "rocky", op = "<", value = 2 } } }),
	nature("add", 8, { condition = { adjacent_count = { tag = "rocky", op = "<=", value = 0 } } }),
	nature("add", 16, { condition = { adjacent_count = { tag = "rocky", op = "!=", value = 0 } } }),
}, function()
	scene.tile("stone_vein", 2, 0)
	test.equal(nature_after(1), 22)
end)

case("event output is paid at once, unmultiplied", {
	nature("add", 3, { when = "on_place" }),
	nature("mul", 2, { when = "on_place" }),
}, function()
	test.equal(stores.exact("nature"), 3)
	test.equal(nature_after(2), 3)
end)

case("on_adjacency_change fires once for an action", { nature("add", 1, { when = "on_adjacency_change" }) }, function()
	scene.tile("heartroot_grove", 2, 0)
	test.equal(stores.exact("nature"), 1)
	scene.tile("treasure_nest", -4, 0)
	test.equal(nature_after(1), 1)
end)

case("on_adjacency_change never sets itself off", {
	{ when = "on_adjacency_change", op = "spawn", amount = { tile_id = "tile.special.grove", bloom = false } },
}, function()
	scene.tile("treasure_nest", 2, 0)
	scene.through(2)
	test.equal({ #board.life(), #team.roster() }, { 4, 0 })
end)

case("a tile spawned in a resolution starts work in the next", {
	{ op = "spawn", duration_turns = 1, amount = { tile_id = "tile.nature.whispering_pine_forest" } },
}, function()
	test.equal(nature_after(1), 0)
	test.equal(nature_after(2), 2)
end)

case("filters must all pass", {
	nature("add", 1, { target = { scope = "adjacent", has_tags_all = { "nature" }, include_grove = false } }),
	nature(
		"add",
		10,
		{ target = { scope = "radius", radius = 1, category_any = { "Nature" }, include_overgrowth = false } }
	),
}, function()
	scene.tile("grove", 2, 0)
	scene.tile("overgrowth", 2, -1)
	scene.tile("treasure_nest", 1, 1)
	test.equal(nature_after(1), 21)
end)

case("cap.global raises every cap, while its effect lasts", {
	{ op = "add", stat = "cap.global", amount = 10, duration_turns = 2 },
}, function()
	scene.through(1)
	test.equal(scene.caps(), { 40, 40, 40 })
	scene.through(2)
	test.equal(scene.caps(), { 30, 30, 30 })
end)

case("a tile that only helps others adds no storage", { nature("add", 1, { target = ADJACENT }) }, function()
	scene.tile(PINE, 2, 0)
	test.equal(stores.cap("nature"), 33)
end)

test.case("a converter needs room for its whole output, and can be paused", function()
	scene.open()
	scene.tile("tidal_heart", 1, 0)
	scene.stock({ nature = 5, earth = 5, water = 29 })
	scene.through(1)
	test.equal(scene.pools(), { 5, 5, 29 })
	scene.stock({ water = 0 })
	test.accept("pause", { q = 1, r = 0, paused = true })
	scene.through(2)
	test.accept("pause", { q = 1, r = 0, paused = false })
	scene.through(3)
	test.equal(scene.pools(), { 4, 4, 2 })
	test.refuse("no converter", "pause", { q = 0, r = 0, paused = true })
end)

test.case("Wavecall's passive grows with its tier, and adds no storage", function()
	scene.open({ totem = "totem.wavecall" })
	scene.stock({ life = 5 })
	test.accept("convert", { q = 0, r = 0, recipe = "recipe.next_tier" })
	scene.through(1)
	test.equal({ stores.exact("water"), stores.cap("water") }, { 3.6, 30 })
end)

test.case("each of Stoneward's tiers adds Earth and storage, and the last adds defence", function()
	scene.open({ totem = "totem.stoneward" })
	scene.sprout("thistle", { slot = "F1" })
	scene.decay(1, 0)
	local seen = {}
	for tier = 1, 5 do
		state.run().tier = tier
		board.refresh()
		seen[tier] = { status.resources()[2].rate, stores.cap("water"), team.lineups(1, 0).sprouts[1].defense }
	end
	test.equal(seen, { { 1, 35, 1 }, { 1.2, 36, 1 }, { 1.5, 37, 1 }, { 1.7, 38, 1 }, { 2, 40, 2 } })
end)

test.case("a tile's recipe is once a turn, and the Totem's are not", function()
	scene.open()
	scene.tile("mycelium_bed", 1, 0)
	scene.stock({ nature = 30, earth = 20 })
	local compost = { q = 1, r = 0, recipe = "recipe.compost" }
	local trade = { q = 0, r = 0, recipe = "recipe.nature_to_earth" }
	test.accept("convert", compost)
	test.refuse("once a turn", "convert", compost)
	test.accept("convert", trade)
	test.accept("convert", trade)
	test.refuse("no room", "convert", trade)
	test.equal(scene.pools(), { 18, 30, 0 })
	test.refuse("not offered", "convert", { q = 1, r = 0, recipe = "recipe.chant" })
	test.refuse("short of 10 Life", "convert", { q = 0, r = 0, recipe = "recipe.distil_seed" })
end)

test.case("the Totem stops at its fifth tier", function()
	scene.open()
	scene.stock({ life = 60 })
	for _ = 2, 5 do
		test.accept("convert", { q = 0, r = 0, recipe = "recipe.next_tier" })
	end
	test.refuse("highest tier", "convert", { q = 0, r = 0, recipe = "recipe.next_tier" })
	test.equal(stores.exact("life"), 10)
end)

test.case("one command makes a trade with no limit several times, or not at all", function()
	scene.open()
	scene.tile("mycelium_bed", 1, 0)
	scene.stock({ nature = 20, earth = 25, life = 50 })
	local function order(recipe, times, q)
		return { q = q or 0, r = 0, recipe = `recipe.{recipe}`, times = times }
	end
	test.refuse("short of 1 Nature", "convert", order("nature_to_water", 7))
	test.refuse("no room", "convert", order("nature_to_earth", 6))
	test.refuse("from 1 to 99", "convert", order("nature_to_earth", 0))
	test.refuse("from 1 to 1", "convert", order("next_tier", 2))
	test.refuse("from 1 to 1", "convert", order("compost", 2, 1))
	test.accept("convert", order("nature_to_earth", 5))
	test.equal({ scene.pools(), #test.heard("recipe_used") }, { { 5, 30, 0 }, 5 })
end)
