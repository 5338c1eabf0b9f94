--!strict
-- Knockback throws a unit away from the blow, and breaks its wind-up.
local effects = require("@engine/effects")
local events = require("@engine/events")
local field = require("@summoner/rules/field")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local targets = require("@summoner/rules/targets")
local world = require("@engine/world")

local knocked = events.define("knocked_back", "A unit was thrown.")

local thrown_by = rules.define(
	"knockback.distance",
	"How far a blow throws a unit. Structures, bases and rooted or frozen units stay put.",
	function(unit: state.Unit, distance: number): number
		return if state.kit(unit.kit).form == "unit" and unit.pace > 0 then distance else 0
	end
)

--- Away from the attacker or, if it is gone or was a spell, from where the effect happened.
local function direction(cast: effects.Cast, x: number, y: number): (number, number)
	local from_x, from_y = targets.origin(cast)
	if cast.source and space.has(cast.source) then
		from_x, from_y = space.position(cast.source)
	end
	local length = math.sqrt((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y))
	if length == 0 then
		return field.forward(targets.side(cast)), 0
	end
	return (x - from_x) / length, (y - from_y) / length
end

effects.op("knockback", "Throws each target back by `distance`.", function(cast: effects.Cast, found: { world.Entity })
	for _, entity in found do
		local unit = world.need(entity, state.Unit)
		local distance = thrown_by(unit, cast.effect.distance)
		if distance > 0 then
			local x, y = space.position(entity)
			local dx, dy = direction(cast, x, y)
			space.place(entity, field.clamp(x + dx * distance, y + dy * distance, space.get(entity, "radius")))
			unit.lands = 0
			knocked.emit({ entity = entity, x = x, y = y })
		end
	end
end)

return nil
