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

local MOST_ABREAST = 6
-- A swarm is a sunflower's spiral, in which neighbours stand about one spacing apart.
local GOLDEN_ANGLE, SWARM_PITCH = 2.39996, 0.6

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

--- A member's place in its formation, in spacings: how far behind the front, and how far down from the middle.
local function post(formation: string, member: number, count: number): (number, number)
	if formation == "swarm" then
		local away = SWARM_PITCH * math.sqrt(member + 0.5)
		return away * math.cos(member * GOLDEN_ANGLE), away * math.sin(member * GOLDEN_ANGLE)
	elseif formation == "wedge" then
		local rank = math.floor((math.sqrt(8 * member + 1) - 1) / 2)
		local ahead = rank * (rank + 1) / 2
		return rank, member - ahead - (math.min(rank + 1, count - ahead) - 1) / 2
	end
	local files = math.ceil(count / math.ceil(count / MOST_ABREAST))
	local rank = member // files
	return rank, member % files - (math.min(files, count - rank * files) - 1) / 2
end

placement.spots = rules.define(
	"placement.spots",
	"Where each of `count` units summoned at a point appears. With `half`, they keep to their side's half.",
	function(side: number, kit: kits.Kit, count: number, x: number, y: number, half: boolean): { Spot }
		local search: Search = { side = side, radius = kit.radius, half = half, taken = {} }
		local forward = field.forward(side)
		for member = 0, count - 1 do
			local behind, down = post(kit.formation, member, count)
			local column = x - forward * math.round(behind * kit.spacing)
			if half and not field.in_half(side, column) then
				column = field.midline() - forward
			end
			local spot_x, spot_y = field.clamp(column, y + math.round(down * kit.spacing), kit.radius)
			local spot = if kit.flying then { x = spot_x, y = spot_y } else nearest_free(search, spot_x, spot_y)
			table.insert(search.taken, spot)
		end
		return search.taken
	end
)

return table.freeze(placement)
