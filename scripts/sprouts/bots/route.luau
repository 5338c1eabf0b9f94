--!strict
--!native
-- The way to the nearest Decay Totem, round the terrain that blocks it.
local content = require("../content")
local hex = require("@engine/hex")
local sight = require("../queries/sight")

--- Steps to a Decay Totem, by hex key. A hex that is blocked or off the map has none.
export type Field = { [number]: number }

--- The Decay Totem to make for, and how many steps it is from the nearest Life tile.
export type Front = { guard: sight.Fight, field: Field, gap: number }

-- What to add to a hex's key for each of its neighbours'.
local STEPS: { number } = {}
for index, step in hex.directions do
	STEPS[index] = hex.key(step.q, step.r) - hex.key(0, 0)
end

local route = { STEPS = table.freeze(STEPS) }

local function field_of(land: sight.Land, from: number): Field
	local open: { [number]: boolean } = {}
	for _, column in land.columns do
		for r = column.low, column.high do
			local key = hex.key(column.q, r)
			open[key] = not (land.terrain[key] and content.terrains[land.terrain[key]].blocks)
		end
	end
	local field: Field, queue = { [from] = 0 }, { from }
	for _, key in queue do
		for _, step in STEPS do
			if open[key + step] and not field[key + step] then
				field[key + step] = field[key] + 1
				table.insert(queue, key + step)
			end
		end
	end
	return field
end

--- `fields` keeps the field of each Decay Totem, by its key, for the next call.
function route.front(view: sight.View, fields: { [number]: Field }): Front
	local front: Front = { guard = view.guards[1], field = {}, gap = math.huge }
	for _, guard in view.guards do
		local key = hex.key(guard.q, guard.r)
		local field = fields[key] or field_of(view.land, key)
		fields[key] = field
		for _, tile in view.tiles do
			local gap = field[tile.key] or math.huge
			if gap < front.gap then
				front.guard, front.field, front.gap = guard, field, gap
			end
		end
	end
	return front
end

return table.freeze(route)
