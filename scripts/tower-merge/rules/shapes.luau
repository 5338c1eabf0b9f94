--!strict
--!native
-- Whom an attack reaches besides its target, and with what share of its damage.
local content = require("../content")
local damage = require("./damage")
local happenings = require("./happenings")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local stats = require("./stats")
local world = require("@engine/world")

type Entity = world.Entity
type Hit = happenings.Hit

--- Adds to a list that holds the hit on the target.
type Spread = (hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter) -> ()

local shapes = {}

--- A hit that has yet to be dealt.
function shapes.hit(entity: Entity, share: number): Hit
	local x, y = space.position(entity)
	return { enemy = entity, x = x, y = y, share = share, multiplier = 1, boost = 1, damage = 0 }
end

local function is_fresh(hits: { Hit }, entity: Entity): boolean
	for _, hit in hits do
		if hit.enemy == entity then
			return false
		end
	end
	return damage.exposed(entity, state.Enemy.rows[entity])
end

local function area(hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter)
	local centre, rows = hits[1], state.Enemy.rows
	for _, entity in space.within(centre.x, centre.y, attack.size / 2, filter) do
		if entity ~= centre.enemy and damage.exposed(entity, rows[entity]) then
			table.insert(hits, shapes.hit(entity, shape.share))
		end
	end
end

local function chain(hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter)
	for index = 1, attack.size - 1 do
		local last = hits[index]
		local nearest: Entity?, least = nil, math.huge
		for _, entity in space.within(last.x, last.y, shape.reach, filter) do
			local x, y = space.position(entity)
			local gap = (x - last.x) * (x - last.x) + (y - last.y) * (y - last.y)
			if gap < least and is_fresh(hits, entity) then
				nearest, least = entity, gap
			end
		end
		if not nearest then
			return
		end
		table.insert(hits, shapes.hit(nearest, last.share * shape.share))
	end
end

-- "Behind" is measured along the path, so a shot does not jump to a neighbouring lane.
local function pierce(hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter)
	local first, rows = hits[1], state.Enemy.rows
	local front, near = rows[first.enemy].distance, space.within(first.x, first.y, shape.reach, filter)
	for _ = 2, attack.size do
		local following: Entity?, least = nil, shape.reach + 1e-6
		for _, entity in near do
			local gap = front - rows[entity].distance
			if gap >= 0 and gap < least and is_fresh(hits, entity) then
				following, least = entity, gap
			end
		end
		if not following then
			return
		end
		table.insert(hits, shapes.hit(following, shape.share))
	end
end

local function multi_hit(hits: { Hit }, attack: content.Attack)
	hits[1].share = stats.volley(attack) / attack.size
	for index = 2, attack.size do
		hits[index] = table.clone(hits[1])
	end
end

local SPREADS: { [string]: Spread? } = { area = area, chain = chain, pierce = pierce, multi_hit = multi_hit }

shapes.spread = rules.define(
	"attack_hits",
	"The hits of an attack, the one on its target first. Hits on one enemy come together.",
	function(attack: content.Attack?, target: Entity, filter: space.Filter): { Hit }
		local hits = { shapes.hit(target, 1) }
		local spread = attack and SPREADS[attack.kind]
		if attack and spread then
			spread(hits, attack, content.shapes[attack.kind], filter)
		end
		return hits
	end
)

return table.freeze(shapes)
