local camera = require("@sprouts/screens/map/camera")
local content = require("@sprouts/content")
local hex = require("@engine/hex")
local library = require("@sprouts/queries/library")
local pilot = require("@sprouts/screens/pilot")
local playback = require("@sprouts/screens/map/playback")
local player = require("@engine/player")
local run = require("@engine/run")
local scene = require("../scene")
local settings = require("@lib/settings")
local stage = require("./stage")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local tour = require("@lib/tour")

test.patch(scene.still_patch())

local PINE = "tile.nature.whispering_pine_forest"

local function two_pines()
	scene.tile("whispering_pine_forest", 1, 0)
	scene.tile("whispering_pine_forest", 2, 0)
end

test.case("the cursor previews a placement without changing the world", function()
	stage.open(function()
		scene.tile("whispering_pine_forest", 1, 0)
		state.commune().hand = PINE
	end)
	local hash = run.hash()
	pilot.move_cursor("keys", 2, 0)
	test.equal({ player.sees("+3 Nature a turn"), player.sees("Helps 1 other tile") }, { true, true })
	pilot.move_cursor("keys", -1, 0)
	test.equal({ player.sees("+2 Nature a turn"), player.sees("Helps") }, { true, false })
	pilot.move_cursor("keys", -3, 0)
	player.press("space", "n")
	test.equal({ player.sees("must touch"), player.sees("Place your tile"), run.hash() }, { true, true, hash })
end)

test.case("M shows where a tile's numbers come from", function()
	stage.open(function()
		two_pines()
		scene.tile("wind_swept_meadow", 2, -1)
	end)
	pilot.move_cursor("keys", 1, 0)
	test.equal(player.sees("Wind-Swept Meadow"), false)
	player.press("m")
	test.equal({ player.sees("Nature a turn"), player.sees("Wind-Swept Meadow") }, { true, true })
end)

test.case("output is counted tile by tile, and Space skips to the same result without picking a card", function()
	stage.open(two_pines)
	player.press("n")
	test.equal({ player.sees("3/40"), stage.heard("nature") }, { true, true })
	player.wait(0.5)
	test.equal({ player.sees("6/40"), stage.top() }, { true, "in_run" })
	player.wait(0.6)
	test.equal(stage.top(), "commune")
	stage.open(two_pines)
	player.press("n", "space", "space")
	test.equal({ player.sees("6/40"), stage.top() }, { true, "commune" })
end)

test.case("a step takes four seconds at most, however many tiles act", function()
	stage.open(function()
		for q = -7, 7 do
			scene.tile("stone_vein", q, -1)
			scene.tile("stone_vein", q, 1)
		end
	end)
	player.press("n")
	player.wait(3.5)
	test.equal(playback.busy(), true)
	player.wait(0.7)
	test.equal(playback.busy(), false)
end)

test.case("the Commune cannot be skipped, but the map can be looked at", function()
	pilot.start_run("keys")
	player.press("z", "n")
	test.equal({ stage.top(), status.get().turn }, { "commune", 1 })
	player.press("tab", "right", "tab", "m")
	test.equal({ stage.top(), player.sees("1. Commune") }, { "guide", true })
	player.press("m", "space")
	test.equal(status.get().phase, "player")
end)

for _, device in { "keys", "pad" } do
	test.case(`the Registry forms, levels and equips by {device}`, function()
		local first, second
		stage.open(function()
			first, second = scene.sprout("grumbler"), scene.sprout("dewcap", { slot = "F1" })
			scene.stock({ nature = 4, water = 2, soul_seed = 1 })
			state.stores().bag[scene.id("items", "salve")] = 1
		end)
		pilot.perform(device, "assign", { sprout = first, slot = 5 })
		pilot.perform(device, "level_up", { sprout = first })
		pilot.perform(device, "use_seed", { sprout = second })
		pilot.perform(device, "equip", { sprout = second, item = scene.id("items", "salve") })
		test.equal(scene.each(team.roster(), "level"), { 2, 3 })
		test.equal({ team.member(first).slot, team.member(second).item }, { 5, scene.id("items", "salve") })
		pilot.perform(device, "unequip", { sprout = second })
		pilot.act(device, "registry", "clear_formation", "level_up")
		test.equal({ scene.each(team.roster(), "slot"), scene.items_in_bag() }, { {}, 1 })
		test.equal(player.sees("You are short of"), true)
	end)
end

test.case("a tile's windows post a Sprout, convert, and pause a converter", function()
	local sprout
	stage.open(function()
		scene.tile("mycelium_bed", 1, 0)
		scene.stock({ nature = 7, life = 5 })
		sprout = scene.sprout("thistle")
	end)
	pilot.perform("keys", "post", { sprout = sprout, q = 1, r = 0 })
	test.equal(team.member(sprout).post, { q = 1, r = 0 })
	player.press("space", "down", "space", "down", "space", "space")
	test.equal(team.member(sprout).post, nil)
	pilot.perform("keys", "convert", { recipe = "recipe.compost", q = 1, r = 0 })
	pilot.perform("keys", "pause", { q = 1, r = 0 })
	test.equal({ scene.pools(), player.sees("Its converter is paused") }, { { 3, 3, 0 }, true })
	pilot.perform("keys", "convert", { recipe = "recipe.next_tier", q = 0, r = 0 })
	pilot.perform("keys", "pin", { tile = "tile.water.brook" })
	test.equal({ status.get().tier, table.find(state.commune().core, "tile.water.brook") ~= nil }, { 2, true })
end)

test.case("a battle goes through its substates, and the map changes only once the camera is there", function()
	stage.open(function()
		scene.sprout("grumbler", { level = 30 })
		scene.decay(1, 0)
	end)
	pilot.move_cursor("keys", 1, 0)
	player.press("space", "z")
	test.equal({ stage.top(), status.get().attacked }, { "in_run", false })
	player.press("space", "space")
	test.equal({ status.get().phase, player.sees("formation first") }, { "player", true })
	player.press("down", "space", "space", "z", "up", "space", "z", "space")
	test.equal({ stage.top(), status.get().phase, stage.heard("battle") }, { "battle", "battle", true })
	player.press("right", "right")
	player.wait(1)
	test.equal({ settings.get("battle_speed"), team.battle().seconds >= 4 }, { "4", true })
	player.wait(10)
	test.equal(player.sees("Victory"), true)
	player.heard()
	player.press("space")
	test.equal({ stage.top(), stage.heard("cleanse") }, { "in_run", false })
	player.wait(2)
	test.equal({ stage.heard("cleanse"), playback.busy(), { camera.cursor() } }, { true, false, { 1, 0 } })
end)

test.case("the screens follow a world that is driven from outside", function()
	player.frames(1)
	test.play({
		seed = 3,
		stop = function()
			return status.get().turn >= 4 and status.get().phase == "commune"
		end,
	})
	player.wait(5)
	test.equal({ stage.top(), player.sees("Turn 4") }, { "commune", true })
	test.accept("choose", { card = 1 })
	player.frames(1)
	test.equal(stage.top(), "in_run")
	run.stop()
	player.frames(1)
	test.equal(stage.top(), "main_menu")
end)

test.case("finding an artefact is announced, and unlocks its Sprout in the Library", function()
	player.frames(1)
	run.start(
		library.setup(
			"map.glade",
			"totem.heartseed",
			scene.each({ table.unpack(library.entries("sprouts"), 1, 4) }, "id")
		),
		1
	)
	local cache = content.maps["map.glade"].artefacts[1].at
	local q, r = hex.from_offset(cache.x, cache.y)
	scene.tile("brook", q, r - 1)
	pilot.settle("keys")
	player.wait(1)
	pilot.perform("keys", "choose", { card = 1 })
	pilot.move_cursor("keys", q, r)
	test.equal(player.sees("Something glimmers here"), true)
	player.press("space")
	player.wait(0.6)
	player.shot("artefact")
	test.equal({ player.sees("Lost Shell"), player.sees("Unlocked: Grumbler") }, { true, true })
	test.restart()
	player.frames(2)
	player.press("down", "down", "space")
	test.equal({ stage.top(), player.sees("Grumbler") }, { "library", true })
end)

test.case(
	"a ravenous Decay is announced and named on the map, and so is a surge",
	function()
		pilot.start_run("keys")
		tour.see("The Decay is ravenous", "Ravenous Totems left")
		pilot.neglect("keys", function()
			return status.get().surges > 0 and status.get().phase == "player"
		end)
		tour.see("The Decay surges")
	end,
	{
		["maps/map.glade/ravenous/chance"] = 1,
		["tuning/decay/surge/from_turn"] = 2,
		["maps/map.glade/ravenous/pace"] = 1,
	}
)
