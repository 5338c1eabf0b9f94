--!strict
--!native
-- The registered words of effects, the game's policies, and the engine's own scopes and filters.
local grid = require("../space/grid")
local hex = require("../space/hex")
local types = require("@engine/effects")

type Cast = types.Cast

local SLACK = 0.000001

local vocabulary = {
	policy = {} :: types.Policy,
	triggers = {} :: { [string]: boolean },
	conditions = {} :: { [string]: (value: any, cast: Cast) -> boolean },
	scopes = {} :: { [string]: (cast: Cast) -> { number } },
	filters = {} :: { [string]: (value: any, target: number, cast: Cast) -> boolean },
	ops = {} :: { [string]: (cast: Cast, targets: { number }) -> () },
}

local policy = vocabulary.policy

--- A part of the policy that an effect cannot do without.
function vocabulary.need(part: string): any
	return (policy :: any)[part] or error(`this effect needs the policy "{part}"; give it to effects.configure`, 2)
end

--- The number that a stat op or a status uses.
function vocabulary.amount(cast: Cast): number
	if policy.amount then
		return policy.amount(cast)
	end
	return cast.effect.amount or (cast.status and cast.status.strength) or 0
end

local function plane_distance(x1: number, y1: number, x2: number, y2: number): number
	return math.sqrt((x1 - x2) * (x1 - x2) + (y1 - y2) * (y1 - y2))
end

local DISTANCES = { hex = hex.distance, square = grid.distance, plane = plane_distance }

local function near(cast: Cast, radius: number): { number }
	if policy.near then
		return policy.near(cast, radius)
	end
	local position, distance = vocabulary.need("position"), DISTANCES[policy.geometry or "plane"]
	local x, y = cast.x, cast.y
	if not x or not y then
		x, y = position(cast.source or cast.subject)
	end
	local found = {}
	for _, candidate in vocabulary.need("candidates")(cast) do
		if distance(x, y, position(candidate)) <= radius + SLACK then
			table.insert(found, candidate)
		end
	end
	return found
end

function vocabulary.scopes.self(cast: Cast): { number }
	return { cast.source :: number }
end

function vocabulary.scopes.subject(cast: Cast): { number }
	return { cast.subject :: number }
end

function vocabulary.scopes.radius(cast: Cast): { number }
	return near(cast, cast.effect.target.radius or 1)
end

function vocabulary.scopes.adjacent(cast: Cast): { number }
	local found = table.clone(near(cast, 1))
	local own = table.find(found, cast.source :: number)
	if cast.source and own then
		table.remove(found, own)
	end
	return found
end

function vocabulary.scopes.global(cast: Cast): { number }
	return vocabulary.need("candidates")(cast)
end

local function tags_held(wanted: { string }, target: number): number
	local tags, held = vocabulary.need("tags_of")(target), 0
	for _, tag in wanted do
		held += if table.find(tags, tag) then 1 else 0
	end
	return held
end

function vocabulary.filters.has_tags_any(wanted: { string }, target: number): boolean
	return #wanted == 0 or tags_held(wanted, target) > 0
end

function vocabulary.filters.has_tags_all(wanted: { string }, target: number): boolean
	return #wanted == 0 or tags_held(wanted, target) == #wanted
end

return vocabulary
