-- What the screens are told: previews, the sources of numbers, wording and events.
local cards = require("@sprouts/queries/wording/cards")
local engine_content = require("@engine/content")
local hex = require("@engine/hex")
local map = require("@sprouts/queries/map")
local numbers = require("@sprouts/queries/numbers")
local plan = require("@sprouts/bots/plan")
local preview = require("@sprouts/queries/preview")
local run = require("@engine/run")
local scene = require("../scene")
local sight = require("@sprouts/queries/sight")
local status = require("@sprouts/queries/status")
local stores = require("@sprouts/rules/stores")
local test = require("@engine/test")

local PINE = "whispering_pine_forest"

test.patch(scene.patch())

test.case("a preview gives the yield and the neighbours helped, and changes nothing", function()
	scene.open()
	scene.tile(PINE, 1, 0)
	scene.tile("mirror_pool", 2, -1)
	scene.tile("mirror_pool", 3, 0)
	local hash = run.hash()
	local placement = preview.placement(scene.id("tiles", PINE), 2, 0)
	test.equal(placement.lines, { "+3 Nature a turn", "+3 Nature storage", "Helps 2 other tiles" })
	test.equal(
		{ placement.helps[1].changes[1].text, placement.helps[2].changes[1].text },
		{ "+1 Nature", "+0.5 Water" }
	)
	test.equal(run.hash(), hash)
	test.equal(preview.placement(scene.id("tiles", PINE), 1, 0).lines, {})
end)

test.case("a preview shows what would grow or be cleansed", function()
	scene.open()
	scene.decay(2, 0)
	test.equal(#preview.placement(scene.id("tiles", "heartroot_grove"), 1, 0).spawns, 3)
	test.equal(preview.placement(scene.id("tiles", "wrath_grove"), 1, 0).cleanses, { { q = 2, r = 0 } })
end)

test.case("a tile's numbers name their sources", function()
	scene.open()
	scene.tile(PINE, 1, 0)
	scene.tile("wind_swept_meadow", 2, 0)
	scene.tile("treasure_nest", 1, 1)
	test.accept("post", { sprout = scene.sprout("grumbler"), q = 1, r = 0 })
	local output, storage = table.unpack(numbers.tile(1, 0))
	test.equal({ output.name, output.value, storage.value }, { "Nature a turn", 4.5, 8 })
	test.equal(
		scene.each(output.parts, "label"),
		{ "+2 Nature each turn.", "Wind-Swept Meadow", "Grumbler, posted here" }
	)
	test.equal(scene.each(output.parts, "text"), { "+2", "+1", "×1.5" })
	test.equal(scene.each(storage.parts, "label"), { "Base", "Treasure Nest" })
	assert(string.find(engine_content.origin(output.parts[2].entry).file, "tiles/nature.ron"))
end)

test.case("a Sprout's numbers name their sources, and timers show their count", function()
	scene.open({ totem = "totem.heartseed" })
	local regen = numbers.sprout(scene.sprout("amber_knight", { item = "dew_flask" }))[1]
	test.equal(regen.text, "14%")
	test.equal(scene.each(regen.parts, "label"), { "Base", "Heartseed", "Small Regen", "Dew Flask" })
	scene.tile("soul_bloom", 1, 0)
	scene.through(3)
	test.equal(numbers.timers(1, 0), { { text = "+1 Soul Seed every 8 turns.", count = 3, interval = 8 } })
end)

test.case("every card is worded", function()
	local kinds = {
		tiles = cards.tile,
		totems = cards.totem,
		items = cards.item,
		passives = cards.passive,
		attacks = cards.attack,
	}
	for kind, lines_of in kinds do
		for _, id in engine_content.ids(kind) do
			local words = table.concat(lines_of(id), " ")
			assert(id == "totem.plain" or string.find(words, "^[^_{}]+%.$"), `{id} reads "{words}"`)
		end
	end
	test.equal(cards.totem("totem.bloomspire", 3), { "All Sprouts get +12% attack." })
end)

test.case("wording follows the data", function()
	test.equal(cards.tile("tile.earth.mud_hollow"), { "+4 Earth each turn.", "×2 Earth if next to any water tile." })
end, { ["tiles/tile.earth.mud_hollow/effects/1/amount"] = 4 })

local SPOT_EVENTS = {
	"tile_placed",
	"tile_spawned",
	"tile_transformed",
	"tile_fell",
	"decay_spread",
	"decay_damaged",
	"decay_removed",
	"warning_changed",
}

local function look(spot)
	return spot and `{spot.art} {spot.hp} {spot.warning}`
end

local function board_now()
	local shown = {}
	for _, spot in map.spots() do
		shown[hex.key(spot.q, spot.r)] = look(spot)
	end
	return shown
end

local function follow(shown, stock)
	for _, happening in run.events() do
		local event = happening.payload
		if table.find(SPOT_EVENTS, happening.name) then
			shown[hex.key(event.q, event.r)] = look(event.spot)
		elseif happening.name == "resource_changed" then
			stock[event.resource] = (stock[event.resource] or 0) + event.amount
		end
	end
end

test.case("events alone rebuild the board and the stocks, through a whole run", function()
	scene.start("map.glade", "totem.wavecall")
	run.events()
	local shown, stock = board_now(), {}
	local notes, orders = {}, {}
	while not run.outcome() do
		orders = if orders[1] then orders else plan.steps(sight(), notes)
		local order = table.remove(orders, 1)
		test.accept(order.name, order.args)
		run.step(100000)
		follow(shown, stock)
		test.equal(shown, board_now())
		for _, resource in stores.RESOURCES do
			test.near(stock[resource] or 0, stores.exact(resource))
		end
	end
	assert(status.summary().battles_won > 1, "the run was too quiet to tell")
end)
