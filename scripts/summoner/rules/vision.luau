--!strict
--!native
-- The fog of war.
local content = require("../content")
local field = require("./field")
local layers = require("./layers")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

export type Circle = { x: number, y: number, radius: number }

local vision = {}

vision.zone = rules.define("vision.zone", "The area that a side sees without help.", function(side: number): space.Area
	local area = field.bounds()
	if state.side(state.enemy_of(side)).exhausted then
		return area
	elseif side == state.LEFT then
		area.right = field.midline() + content.tuning.field.midline_sight
	else
		area.left = field.midline() - content.tuning.field.midline_sight
	end
	return area
end)

local looking = world.cache(function(): space.Look
	local left, right = state.LEFT, state.RIGHT
	return {
		zones = { { team = left, area = vision.zone(left) }, { team = right, area = vision.zone(right) } },
		hidden = layers.HIDDEN,
		known = layers.BASE,
	}
end)

--- Call this whenever the answer of `vision.zone` changes.
vision.forget_zones = looking.clear

vision.sees_point = rules.define(
	"vision.sees_point",
	"Whether a side sees a point.",
	function(side: number, x: number, y: number): boolean
		local zone = vision.zone(side)
		return (x >= zone.left and x <= zone.right and y >= zone.top and y <= zone.bottom) or space.in_sight(side, x, y)
	end
)

--- Whether a side sees a unit, stealth considered. A base's place is always known.
function vision.sees(side: number, entity: world.Entity): boolean
	return world.need(entity, state.Unit).side == side or space.is_seen(entity, side)
end

--- What a side sees beyond its zone.
function vision.circles(side: number): { Circle }
	local circles = {}
	for entity, unit in world.query(state.Unit) do
		local radius = if unit.side == side then space.get(entity, "sight") else 0
		if radius > 0 then
			local x, y = space.position(entity)
			table.insert(circles, { x = x, y = y, radius = radius })
		end
	end
	return circles
end

--- Works out who sees whom.
function vision.look()
	space.look(looking.get())
end

return table.freeze(vision)
