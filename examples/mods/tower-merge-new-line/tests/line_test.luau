local api = require("@tower-merge/api")
local content = require("@tower-merge/content")
local run = require("@engine/run")
local test = require("@engine/test")
local world = require("@engine/world")

test.case("the line is in the spawn pool, branches by DP and grows to Mega", function()
	test.equal(table.find(api.rules.spawn_pool.call("in_training", "data"), "glimmon") ~= nil, true)
	local offers = api.rules.evolution_offers.call
	test.equal({ offers("luremon", 2), offers("luremon", 3) }, { { "gulpmon" }, { "beaconmon" } })

	run.start({ starter = "koromon" }, 1)
	api.run().digibytes = 20000
	local entity = api.place_tower("gulpmon", 4, 4)
	local tower = world.need(entity, api.Tower)
	for _, next_form in { "trenchmon", "pharosmon" } do
		test.accept("level_up", { tower = entity, levels = api.rules.ready_level.call(tower) - 1 })
		test.accept("digivolve", { tower = entity, to = next_form })
	end
	test.equal(content.species[tower.species].stage, "mega")
end)

test.case("a lit enemy takes a fifth more from the next tower, and the text says so", function()
	run.start({ starter = "koromon" }, 1)
	test.accept("start_wave")
	api.place_tower("luremon", 8, 8)
	local second = api.place_tower("koromon", 6, 8)
	api.spawn_enemy({ species = "koromon" }, 22, 1000)
	run.step(1)
	test.near(world.need(second, api.Tower).damage, 3.06 * 1.2)
	test.equal(api.describe_status("lit"), "3 s: damage taken +20%")
end, { ["species/luremon/chance"] = 1 })
