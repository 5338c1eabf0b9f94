local api = require("@sprouts/api")
local data = require("@engine/data")
local hex = require("@engine/hex")
local sky = require("@sprouts-weather/sky")
local test = require("@engine/test")

local BROOK = "tile.water.brook"

local function end_turn()
	api.run.set_hand(nil)
	test.accept("end_turn")
end

-- Leaves one front in the sky, centred on a hex.
local function set_weather(kind, at)
	sky.state().fronts = { { kind = kind, q = at.q, r = at.r, peak = api.run.turn(), wind = 1 } }
	api.map.refresh()
end

test.case("a front gathers upwind, crosses the Totem a hex a turn, and clears", function()
	test.start()
	local front = data.copy(sky.fronts(1)[1])
	local q, r = api.map.home()
	for offset = -sky.tuning.reach, sky.tuning.reach do
		test.equal(sky.fronts(api.run.turn())[1], front)
		test.equal(hex.distance(q, r, sky.centre(front, api.run.turn())), math.abs(offset))
		end_turn()
	end
	test.equal(sky.fronts(api.run.turn())[1].peak, front.peak + sky.tuning.every_turns)
end)

test.case("rain multiplies the harvest until it has drifted past", function()
	test.start()
	local at, rain = api.map.legal()[1], sky.kinds["weather.rain"]
	api.map.place(BROOK, at.q, at.r)
	set_weather("weather.rain", at)
	for turn = 0, rain.radius + 1 do
		end_turn()
		local harvest = 0
		for _, gain in test.heard("resource_changed") do
			if gain.q == at.q and gain.r == at.r then
				harvest += gain.amount + gain.wasted
			end
		end
		test.near(harvest, if turn <= rain.radius then rain.yields["output.water"] else 1)
	end
end, {
	[`tiles/{BROOK}/effects`] = { { op = "add", stat = "output.water", amount = 1 } },
	["weather_tuning/every_turns"] = 100,
})

test.case("each kind changes its own yields, and no other", function()
	test.start()
	local at = api.map.legal()[1]
	api.map.place(BROOK, at.q, at.r)
	local plain = api.map.outputs(at.q, at.r)["output.water"]
	assert(plain > 0, "a Brook yields Water")
	for id, kind in sky.kinds do
		set_weather(id, at)
		test.near(api.map.outputs(at.q, at.r)["output.water"], plain * (kind.yields["output.water"] or 1))
	end
end)

for kind, spreads in { ["weather.frost"] = false, ["weather.rain"] = true } do
	test.case(`the Decay {if spreads then "spreads" else "cannot spread"} under {kind}`, function()
		test.start()
		for _, spot in api.map.spots() do
			if spot.kind == "decay_totem" then
				set_weather(kind, spot)
			end
		end
		end_turn()
		test.equal(#test.heard("decay_spread") > 0, spreads)
	end, { ["tuning/decay/spread_every_turns"] = 1, [`weather_kinds/{kind}/radius`] = 8 })
end
