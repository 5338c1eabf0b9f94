--!strict
--!native
-- Whom an attack reaches besides its target, and with what share of its damage.
local content = require("../content")
local crowd = require("./crowd")
local happenings = require("./happenings")
local rules = require("@engine/rules")
local space = require("@engine/space")
local stats = require("./stats")
local world = require("@engine/world")

type Hit = happenings.Hit
type Walker = crowd.Walker

--- Adds to a list that holds the hit on the target.
type Spread = (hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter) -> ()

local function hit_on(walker: Walker, share: number): Hit
	return { enemy = walker.entity, x = walker.x, y = walker.y, share = share, multiplier = 1, boost = 1, damage = 0 }
end

-- Whether the attack can still reach an enemy: it is not dying, underground or already hit.
local function is_fresh(hits: { Hit }, walker: Walker): boolean
	for _, hit in hits do
		if hit.enemy == walker.entity then
			return false
		end
	end
	return walker.targetable and walker.enemy.health > 0
end

local function area(hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter)
	local centre, walkers = hits[1], crowd.get().by_entity
	for _, entity in space.within(centre.x, centre.y, attack.size / 2, filter) do
		local walker = walkers[entity]
		if entity ~= centre.enemy and walker.targetable and walker.enemy.health > 0 then
			table.insert(hits, hit_on(walker, shape.share))
		end
	end
end

local function chain(hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter)
	local walkers = crowd.get().by_entity
	for index = 1, attack.size - 1 do
		local last = hits[index]
		local nearest: Walker?, least = nil, math.huge
		for _, entity in space.within(last.x, last.y, shape.reach, filter) do
			local walker = walkers[entity]
			local dx, dy = walker.x - last.x, walker.y - last.y
			if dx * dx + dy * dy < least and is_fresh(hits, walker) then
				nearest, least = walker, dx * dx + dy * dy
			end
		end
		if not nearest then
			return
		end
		table.insert(hits, hit_on(nearest, last.share * shape.share))
	end
end

-- "Behind" is measured along the path, so a shot does not jump across a bend.
local function pierce(hits: { Hit }, attack: content.Attack, shape: content.Shape, filter: space.Filter)
	local first, walkers = hits[1], crowd.get().by_entity
	local leader = walkers[first.enemy]
	local front, near = leader.lane.length - leader.enemy.distance, space.within(first.x, first.y, shape.reach, filter)
	for _ = 2, attack.size do
		local following: Walker?, least = nil, shape.reach + 1e-6
		for _, entity in near do
			local walker = walkers[entity]
			local gap = walker.lane.length - walker.enemy.distance - front
			if gap >= 0 and gap < least and is_fresh(hits, walker) then
				following, least = walker, gap
			end
		end
		if not following then
			return
		end
		table.insert(hits, hit_on(following, shape.share))
	end
end

local function multi_hit(hits: { Hit }, attack: content.Attack)
	hits[1].share = stats.volley(attack) / attack.size
	for index = 2, attack.size do
		hits[index] = table.clone(hits[1])
	end
end

local SPREADS: { [string]: Spread? } = { area = area, chain = chain, pierce = pierce, multi_hit = multi_hit }

local shapes = { hit_on = hit_on }

shapes.spread = rules.define(
	"attack_hits",
	"The hits of an attack, yet to be dealt. The target's is first, and those on one enemy come together.",
	function(attack: content.Attack?, target: world.Entity, filter: space.Filter): { Hit }
		local hits = { hit_on(crowd.walker(target), 1) }
		local spread = attack and SPREADS[attack.kind]
		if attack and spread then
			spread(hits, attack, content.shapes[attack.kind], filter)
		end
		return hits
	end
)

return table.freeze(shapes)
