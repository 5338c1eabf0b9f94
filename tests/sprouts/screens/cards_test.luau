-- The tour sees only what one new profile meets. These cases put all the rest on screen, at the largest text size.
local catalogue = require("@engine/content")
local content = require("@sprouts/content")
local pilot = require("@sprouts/tour/pilot")
local player = require("@engine/player")
local profile = require("@engine/profile")
local scene = require("../scene")
local settings = require("@lib/settings")
local shown = require("@sprouts/screens/map/shown")
local stage = require("./stage")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local test = require("@engine/test")

local function expect_clean(name)
	shown.outdate()
	player.frames(3, 0.3)
	test.equal(player.text_faults(), {}, name)
end

test.case("with everything unlocked, the last Totem, Sprouts and map can be chosen", function()
	settings.set("text_size", "largest")
	for deed, count in scene.all_deeds() do
		for _ = 1, math.min(count, 20) do
			profile.send("record_deed", { deed = deed })
		end
	end
	player.frames(1)
	for _, keys in { { "space", "right", "right", "right" }, { "m" }, { "space", "down", "down", "m" } } do
		player.press(table.unpack(keys))
		expect_clean(stage.top())
		player.shot(`unlocked_{#keys}_{stage.top()}`)
	end
	player.press(
		"m",
		"space",
		"right",
		"space",
		"up",
		"space",
		"right",
		"space",
		"up",
		"right",
		"space",
		"down",
		"space"
	)
	test.equal({ status.get().totem, status.get().map }, { "totem.bloomspire", "map.deepwood" })
	player.wait(0.4)
	player.press("space")
	expect_clean("deepwood")
	player.shot("deepwood")
end)

test.case("every tile fits as a card, in hand and under the cursor", function()
	settings.set("text_size", "largest")
	for _, id in catalogue.ids("tiles") do
		stage.open(function()
			scene.tile(string.match(id, "[^.]+$"), 0, -1)
			state.run().phase, state.commune().cards = "commune", { id, id, id }
		end)
		expect_clean(id)
		pilot.perform("keys", "choose", { card = 1 })
		for _, key in { "up", "m" } do
			player.press(key)
			expect_clean(id)
		end
		test.equal(player.sees(content.tiles[id].name), true)
		player.press("m")
	end
end, scene.patch())
