--!strict
-- The fronts, and where they are. A front's place follows from the turn, so the same functions serve the harvest, the
-- picture and the forecast.
local content = require("@engine/content")
local hex = require("@engine/hex")
local world = require("@engine/world")

export type Kind = {
	name: string,
	art: string,
	mote: string,
	color: string,
	weight: number,
	radius: number,
	yields: { [string]: number },
	stops_decay: boolean,
}

--- Its centre is over `q` and `r` on the turn `peak`. Each turn it moves one hex along `hex.directions[wind]`.
export type Front = { kind: string, q: number, r: number, peak: number, wind: number }

local sky = {}

sky.kinds = content.kind("weather_kinds") :: { [string]: Kind }
sky.tuning = content.kind("weather_tuning") :: { every_turns: number, reach: number }
sky.state = world.resource("weather.sky", { fronts = {} :: { Front } }, { fronts = { { kind = "weather_kinds" } } })

function sky.centre(front: Front, turn: number): (number, number)
	local step = hex.directions[front.wind]
	return front.q + step.q * (turn - front.peak), front.r + step.r * (turn - front.peak)
end

--- The fronts that are in the sky on a turn, oldest first.
function sky.fronts(turn: number): { Front }
	local fronts = {}
	for _, front in sky.state().fronts do
		if math.abs(turn - front.peak) <= sky.tuning.reach then
			table.insert(fronts, front)
		end
	end
	return fronts
end

--- The front over a hex on a turn. Where two overlap, the older one holds.
function sky.over(q: number, r: number, turn: number): Front?
	for _, front in sky.fronts(turn) do
		if hex.distance(q, r, sky.centre(front, turn)) <= sky.kinds[front.kind].radius then
			return front
		end
	end
	return nil
end

return table.freeze(sky)
