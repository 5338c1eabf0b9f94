--!strict
-- Where the members of a squad appear.
local content = require("../content")
local field = require("./field")
local kits = require("./cards/kits")
local layers = require("./layers")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")

export type Spot = { x: number, y: number }

--- `half` keeps the squad to its side's half; `taken` are the spots of the members placed so far.
type Search = { side: number, radius: number, half: boolean, taken: { Spot } }

local tuning = content.tuning
local SOLID: space.Filter = { layers = layers.SOLID, edge = true }
-- Bodies that only touch do not overlap. This is well above the engine's own forgiveness.
local TOUCH = 0.001

local placement = {}

local function is_free(search: Search, x: number, y: number): boolean
	if not field.contains(x, y, search.radius) or (search.half and not field.in_half(search.side, x)) then
		return false
	end
	local apart = search.radius * 2 - TOUCH
	for _, spot in search.taken do
		if (spot.x - x) * (spot.x - x) + (spot.y - y) * (spot.y - y) < apart * apart then
			return false
		end
	end
	return space.nearest(x, y, search.radius - TOUCH, SOLID) == nil
end

--- Searches square rings outward, until no further ring can hold a nearer point. Ties go rearmost, then to the top.
local function nearest_free(search: Search, x: number, y: number): Spot
	local grid, forward = tuning.placement_grid, field.forward(search.side)
	local best, best_ahead, best_down = math.huge, 0, 0
	for ring = 0, state.match().field.height // grid do
		if ring * ring > best then
			break
		end
		for ahead = -ring, ring do
			for down = -ring, ring, if math.abs(ahead) == ring then 1 else 2 * ring do
				local away = ahead * ahead + down * down
				local wins_tie = ahead < best_ahead or (ahead == best_ahead and down < best_down)
				local better = away < best or (away == best and wins_tie)
				if better and is_free(search, x + ahead * forward * grid, y + down * grid) then
					best, best_ahead, best_down = away, ahead, down
				end
			end
		end
	end
	return { x = x + best_ahead * forward * grid, y = y + best_down * grid }
end

placement.spots = rules.define(
	"placement.spots",
	"Where each of `count` units summoned at a point appears. With `half`, they keep to their side's half.",
	function(side: number, kit: kits.Kit, count: number, x: number, y: number, half: boolean): { Spot }
		local search: Search = { side = side, radius = kit.radius, half = half, taken = {} }
		for member = 0, count - 1 do
			local spot_x, spot_y = field.clamp(x, y + tuning.spacing * (member - (count - 1) / 2), kit.radius)
			local spot = if kit.flying then { x = spot_x, y = spot_y } else nearest_free(search, spot_x, spot_y)
			table.insert(search.taken, spot)
		end
		return search.taken
	end
)

return table.freeze(placement)
