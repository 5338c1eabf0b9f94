-- Every screen that lists content, with far more of it than ships. All of it must be within reach of the keys.
local library = require("@sprouts/queries/library")
local pilot = require("@sprouts/tour/pilot")
local player = require("@engine/player")
local scene = require("../scene")
local screens = require("@lib/screens")
local shown = require("@sprouts/screens/map/shown")
local stage = require("./stage")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local tour = require("@lib/tour")

local EXTRA = 24

-- A patch that adds entries of a kind. `fields` gives all but the name, which is `label` and a number from 01.
local function more(patch, kind, id, label, count, fields)
	for index = 1, count do
		local entry, number = fields(index), string.format("%02d", index)
		entry[if kind == "guide" then "title" else "name"] = label and `{label} {number}`
		patch[`{kind}/{id}{number}`] = entry
	end
	return patch
end

local function ids(prefix, count)
	local list = {}
	for index = 1, count do
		list[index] = string.format("%s%02d", prefix, index)
	end
	return list
end

local function totem()
	return { art = "totems/wavecall", weights = { Nature = 1 } }
end

local function map()
	return { width = 9, height = 9, totem_pos = { x = 1, y = 4 }, decay_totems = { { x = 7, y = 4 } }, guard_level = 1 }
end

local function crowd()
	local patch = scene.patch()
	more(patch, "totems", "totem.x", "Idol", EXTRA, totem)
	more(patch, "maps", "map.x", "Copse", EXTRA, map)
	more(patch, "categories", "Sort", nil, 10, function()
		return { color = "#ffffff" }
	end)
	more(patch, "tiles", "tile.nature.x", "Patch", EXTRA, function()
		return { category = "Nature" }
	end)
	more(patch, "resources", "ore", "Ore", EXTRA, function()
		return { art = "icons/tier", color = "#ffffff", capped = true }
	end)
	more(patch, "items", "item.x", "Charm", EXTRA, function()
		return { art = "items/salve", effects = { { op = "add", stat = "defense", amount = 1 } } }
	end)
	more(patch, "recipes", "recipe.x", "Smelt", EXTRA, function()
		return { cost = { nature = 1, earth = 1, water = 1, life = 1, ore01 = 1, ore24 = 7 }, gives = { ore02 = 1 } }
	end)
	more(patch, "guide", "page", "Lesson", EXTRA, function(index)
		return { panels = { { title = "Topic", text = `Advice {index}.` } } }
	end)
	more(patch, "sprouts", "sprout.x", "Bud", EXTRA, function()
		local skills = { "pas.stone_skin", "pas.thick_bark", "pas.regen_small", "pas.split_strike" }
		return {
			creature = "sprout.dewcap",
			base_stats = { hp = 9, attack = 1 },
			level_costs = { ore24 = 6 },
			attack_id = "atk.jab",
			passive_ids = skills,
		}
	end)
	patch["tuning/economy/totem_recipes"] = ids("recipe.x", EXTRA)
	patch["totems/totem.heartseed/core_tiles"] = ids("tile.nature.x", 10)
	return patch
end

local CROWD = crowd()

local function look(name, ...)
	player.wait(0.6)
	player.shot(name)
	tour.see(...)
	test.equal(tour.text_faults(name), {})
end

local function press(key, times)
	for _ = 1, times do
		player.press(key)
		player.frames(1, 0.2)
	end
end

test.case("a fifth Totem is in view with no scrolling, and so is a fourth map", function()
	player.frames(1)
	tour.press("space")
	look("five_totems", "Heartseed", "Idol 01")
	tour.press("m")
	look("five_totems_details", "Commune weights", "Idol 01")
	tour.press("space")
	look("four_maps", "Glade", "Copse 01")
end, more(more({}, "totems", "totem.x", "Idol", 1, totem), "maps", "map.x", "Copse", 1, map))

test.case("a run can start with the last Totem, Sprouts and map", function()
	player.frames(1)
	tour.press("space")
	look("totems", "Patch 10")
	tour.press("m")
	look("totem_weights", "Sort10 1")
	press("down", 7)
	look("last_totem", "Idol 24")
	tour.reach("keys", "totem.x24", "right")
	tour.press("space")
	look("sprouts", "Barkling")
	press("down", 7)
	player.press("space", "right", "space", "down", "space")
	tour.reach("keys", "sprout.x23", "left")
	look("last_sprouts", "Bud 24")
	player.press("space", "up")
	for _ = 1, 12 do
		press("down", if string.match(screens.focused(), "^map%.x2[1-4]$") then 0 else 1)
	end
	tour.reach("keys", "map.x24", "right")
	look("last_map", "Copse 24")
	player.press("space")
	player.press("down")
	tour.reach("keys", "start", "left")
	player.press("space")
	test.equal({ status.get().totem, status.get().map }, { "totem.x24", "map.x24" })
	test.equal(scene.each(team.roster(), "name"), { "Bud 19", "Bud 20", "Bud 24", "Bud 23" })
end, CROWD)

test.case("the Library reaches the last entry of each shelf", function()
	player.frames(1)
	tour.press("down", "space")
	for _, kind in { "sprouts", "totems", "tiles", "maps" } do
		local entries = library.entries(kind)
		press("down", (#entries - 1) // 4)
		tour.reach("keys", `{kind}/{#entries}`, "right")
		look(`library_{kind}`, entries[#entries].name)
		tour.press("e")
	end
end, CROWD)

test.case("the guide reaches its last page", function()
	player.frames(1)
	tour.press("down", "down", "space", "left")
	look("guide", "Lesson 24 (28 of 28)", "Advice 24.")
end, CROWD)

local function open_crowded_run()
	local sprout
	stage.open(function()
		scene.tile("brook", 1, 0)
		for index, id in ids("item.x", EXTRA) do
			stores.bag(id, 1)
			sprout = scene.sprout(string.format("x%02d", index))
		end
		scene.stock({ nature = 9, earth = 9, water = 9, life = 9, ore01 = 9, ore24 = 17 })
	end)
	return sprout
end

test.case("the HUD shows every resource, and leaves room for the tile's panel", function()
	open_crowded_run()
	press("page_down", 1)
	look("stocks", "17/30", "Plain")
	player.press("r")
	press("page_down", 5)
	look("stock_list", "Ore 24", "Items in the bag", "Plain")
end, CROWD)

test.case("the last Sprout can be levelled, equipped and posted, and the purse shows what it costs", function()
	local sprout = open_crowded_run()
	tour.press("tab")
	tour.reach("keys", `sprout/{sprout}`, "down")
	look("registry", "Bud 24", "17/30")
	tour.press("b", "right", "space")
	look("bag_top", "Charm 01")
	tour.reach("keys", "equip/item.x24", "down")
	look("bag", "Charm 24")
	tour.press("space", "z")
	pilot.perform("keys", "post", { sprout = sprout, q = 1, r = 0 })
	local member = team.member(sprout)
	test.equal({ member.level, member.item, member.post }, { 2, "item.x24", { q = 1, r = 0 } })
end, CROWD)

test.case("the Totem's window reaches the last trade and the last Core Tile", function()
	open_crowded_run()
	tour.press("space")
	tour.reach("keys", "recipe.x24", "down")
	look("trades", "Smelt 24", "17/30")
	tour.press("space", "e")
	look("core", "Core Tiles 0/10")
	tour.press("z")
	pilot.perform("keys", "pin", { tile = "tile.nature.x24" })
	test.equal({ stores.exact("ore02"), state.commune().core }, { 1, { "tile.nature.x24" } })
end, CROWD)

test.case("the summary lists every unlock", function()
	open_crowded_run()
	for _, id in ids("tile.nature.x", EXTRA) do
		table.insert(state.tally().unlocks, { kind = "tiles", id = id })
	end
	test.accept("abandon")
	shown.outdate()
	player.wait(3)
	look("unlocks", "Patch 01", "Scroll")
	press("page_down", 6)
	look("last_unlocks", "Patch 24")
end, CROWD)
