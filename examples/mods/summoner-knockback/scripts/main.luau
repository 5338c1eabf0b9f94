--!strict
-- Knockback throws a unit away from the blow, and breaks its wind-up.
local api = require("@summoner/api")
local effects = require("@engine/effects")
local events = require("@engine/events")
local rules = require("@engine/rules")

local knocked = events.define("knocked_back", "A unit was thrown.")

local thrown_by = rules.define(
	"knockback.distance",
	"How far a blow throws a unit. Structures, bases and rooted or frozen units stay put.",
	function(unit: api.Unit, distance: number): number
		return if api.match.kit(unit.kit).form == "unit" and unit.pace > 0 then distance else 0
	end
)

--- Away from the attacker or, if it is gone or was a spell, from where the effect happened.
local function direction(cast: effects.Cast, x: number, y: number): (number, number)
	local from_x, from_y = api.casts.origin(cast)
	if cast.source and api.units.get(cast.source) then
		from_x, from_y = api.units.position(cast.source)
	end
	local length = math.sqrt((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y))
	if length == 0 then
		return api.field.forward(api.casts.side(cast)), 0
	end
	return (x - from_x) / length, (y - from_y) / length
end

effects.op("knockback", "Throws each target back by `distance`.", function(cast: effects.Cast, found: { api.Entity })
	for _, entity in found do
		local unit = api.units.get(entity)
		local distance = if unit then thrown_by(unit, cast.effect.distance) else 0
		if distance > 0 then
			local x, y = api.units.position(entity)
			local dx, dy = direction(cast, x, y)
			api.units.move(entity, x + dx * distance, y + dy * distance)
			api.units.interrupt(entity)
			knocked.emit({ entity = entity, x = x, y = y })
		end
	end
end)

return nil
