local api = require("@sprouts/api")
local data = require("@engine/data")
local player = require("@engine/player")
local replays = require("@engine/replays")
local run = require("@engine/run")
local sky = require("@sprouts-weather/sky")
local test = require("@engine/test")
local text = require("@lib/text")
local tour = require("@lib/tour")

-- Takes the first card, plants it one step from the Totem, and goes back there.
local function plant(step)
	tour.at("commune")
	tour.press("space", "h", step, "space", "h")
end

local function end_turn()
	tour.press("n")
	player.wait(5)
end

test.case("the forecast counts down, and the tile's panel says what the weather does", function()
	test.start()
	player.wait(1)
	local kind = sky.kinds[sky.fronts(1)[1].kind]
	tour.see(kind.name, text("weather.due", { count = 1 }))
	plant("up")
	tour.see(text("weather.row.due", { name = kind.name, count = 1 }))
	player.shot("weather-due")
	end_turn()
	plant("down")
	tour.see(text("weather.row.now", { name = kind.name, effects = "" }))
	player.shot("weather-overhead")
	test.equal(player.text_faults(), {})
end, {
	-- Whichever kind comes first, it gathers one turn short of the Totem.
	["weather_tuning/reach"] = 3,
	["weather_kinds/weather.rain/radius"] = 2,
	["weather_kinds/weather.sun/radius"] = 2,
	["weather_kinds/weather.frost/radius"] = 2,
})

test.case("a front beyond the map's edge is still shown", function()
	test.start()
	local corner, front = api.map.hexes()[1], sky.fronts(1)[1]
	front.q, front.r, front.peak = corner.q - 1, corner.r, api.run.turn()
	test.equal(api.map.cell(front.q, front.r), nil)
	player.wait(1)
	tour.see(sky.kinds[front.kind].name)
end)

test.case("the weather survives closing the game", function()
	test.start()
	player.wait(1)
	plant("up")
	end_turn()
	local before, hash = data.copy(sky.state()), run.hash()
	test.close()
	player.wait(1)
	tour.press("space")
	test.equal(sky.state(), before)
	test.equal(run.hash(), hash)
	tour.see(sky.kinds[before.fronts[1].kind].name)
end)

test.case("a replay meets the same weather", function()
	test.play({
		seed = 3,
		stop = function()
			return api.run.turn() > 2 * sky.tuning.every_turns
		end,
	})
	local before, hash = data.copy(sky.state()), run.hash()
	local _, id = replays.keep()
	local record = replays.read(id)
	run.start(record.setup, record.seed)
	local ticks = 0
	for _, command in record.commands do
		ticks += run.step(command.tick - ticks)
		test.accept(command.name, command.args)
	end
	test.equal(sky.state(), before)
	test.equal(run.hash(), hash)
end)
