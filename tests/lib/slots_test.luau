local arena = require("./engine/arena")
local bench = require("./bench")
local player = require("@engine/player")
local run = require("@engine/run")
local screens = require("@lib/screens")
local slots = require("@lib/slots")
local test = require("@engine/test")
local world = require("@engine/world")

-- Saved at tick 7 with the mod "lantern", which declared a resource. The checksum covers the body.
local MODDED = [[{"trellis":"save","version":1,"game":"launcher","checksum":"4865a6ca189588ef",
"body":{"mods":{"lantern":"1.2.0"},"run_id":7628386992710673948,"saved_at":"2026-12-25 13:20","summary":null,"uses":[],
"world":{"bodies":{"$bytes":""},"checkpoints":[],"components":{"engine.Counters":[],"engine.Shot":[],
"engine.Statuses":[]},"entities":[],"migrations":[],"next_entity":1,"resources":{"arena":{"paused":false},
"lantern":{"oil":3}},"seed":1,"sprites":[],"streams":[],"tick":7,"timers":[]}}}]]

local function load_slot()
	screens.define("loaded", { draw = function() end })
	bench.show(function() end)
	slots.load("slot", "loaded")
	player.wait(0.4)
end

test.case("a save with the same mods loads with no question", function()
	arena.start()
	slots.save("slot")
	run.stop()
	load_slot()
	test.equal({ screens.top(), run.active() }, { "loaded", true })
end)

test.case("a save with other mods says what would be lost, and backing out changes nothing", function()
	test.write("saves/slot.json", MODDED)
	load_slot()
	for _, words in { "other mods", "1.2.0", "lantern" } do
		test.equal(player.sees(words), true, words)
	end
	test.equal(player.text_faults(), {})
	player.shot("changed_mods")
	player.press("escape")
	test.equal({ screens.top(), run.active() }, { "bench", false })
	test.equal(test.read("saves/slot.json"), MODDED)
end)

test.case("a save with other mods can be loaded anyway, and its file stays as it was", function()
	test.write("saves/slot.json", MODDED)
	load_slot()
	player.click("Load anyway")
	test.equal((screens.top()), "loaded")
	test.equal(world.tick(), 8, "the saved tick, and one for the frame after the click")
	test.equal(test.read("saves/slot.json"), MODDED)
end)
