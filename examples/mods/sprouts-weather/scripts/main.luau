--!strict
-- The rules: fronts gather, change the yields under them, and may hold the Decay back.
local api = require("@sprouts/api")
local content = require("@engine/content")
local hex = require("@engine/hex")
local random = require("@engine/random")
local sky = require("./sky")

-- The weather draws from a stream of its own, so it takes no draws from the Commune or the Decay.
local STREAM = "weather"

--- A new front is aimed at one of the player's tiles, so that none is wasted on the Shroud.
local function gather(turn: number): sky.Front
	local ids, weights = content.ids("weather_kinds"), {}
	for index, id in ids do
		weights[index] = sky.kinds[id].weight
	end
	local forest: { api.Spot } = {}
	for _, spot in api.map.spots() do
		if spot.kind == "tile" or spot.kind == "totem" then
			table.insert(forest, spot)
		end
	end
	local target = random.pick(STREAM, forest)
	return {
		kind = ids[random.weighted(STREAM, weights)],
		q = target.q,
		r = target.r,
		peak = turn + sky.tuning.reach,
		wind = random.between(STREAM, 1, #hex.directions),
	}
end

local function weather_on(cell: api.Cell?): sky.Kind?
	local front = cell and sky.over(cell.q, cell.r, api.run.turn())
	return if front then sky.kinds[front.kind] else nil
end

api.events.turn_started.on(function(started)
	-- Last turn's fronts are kept, because the screen is still playing that turn back.
	local fronts = sky.fronts(started.turn - 1)
	if (started.turn - 1) % sky.tuning.every_turns == 0 then
		table.insert(fronts, gather(started.turn))
	end
	sky.state().fronts = fronts
	api.map.refresh()
end)

api.rules.effect_amount.wrap(function(inner, cast)
	local effect, amount = cast.effect, inner(cast)
	if effect.op == "add" and cast.source then
		local kind = weather_on(api.map.cell_of(cast.source))
		if kind and kind.yields[effect.stat] then
			return amount * kind.yields[effect.stat]
		end
	end
	return amount
end)

api.rules.decay_spread_target.wrap(function(inner, totem, open, claim)
	local thawed = {}
	for _, cell in open do
		local kind = weather_on(cell)
		if not (kind and kind.stops_decay) then
			table.insert(thawed, cell)
		end
	end
	return if #thawed > 0 then inner(totem, thawed, claim) else nil
end)

return nil
