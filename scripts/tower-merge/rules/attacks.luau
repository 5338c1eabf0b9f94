--!strict
--!native
-- Towers charge, aim and strike, in the order in which they were placed.
local content = require("../content")
local crowd = require("./crowd")
local damage = require("./damage")
local effects = require("@engine/effects")
local happenings = require("./happenings")
local random = require("@engine/random")
local rules = require("@engine/rules")
local shapes = require("./shapes")
local state = require("./state")
local stats = require("./stats")
local targeting = require("./targeting")
local world = require("@engine/world")

--- A species' effects by trigger.
type Repertoire = { [string]: { effects.Effect }? }

-- Sixty sixtieths must count as a full charge.
local FULL = 1 - 1e-9

local function sort_effects(species: content.Species, lucky: boolean): Repertoire
	local repertoire: Repertoire = {}
	for _, effect: effects.Effect in species.effects do
		if lucky or effect.sure or (effect.when ~= "strike" and effect.when ~= "hit") then
			local list = repertoire[effect.when] or {}
			table.insert(list, effect)
			repertoire[effect.when] = list
		end
	end
	return repertoire
end

local on_success: { [string]: Repertoire }, on_failure: { [string]: Repertoire } = {}, {}
for id, species in content.species do
	on_success[id], on_failure[id] = sort_effects(species, true), sort_effects(species, false)
end

local roll = rules.define(
	"effect_roll",
	"Whether an attack brings its species' effects with it.",
	function(species: content.Species, _tower: state.Tower): boolean
		return species.chance >= 1 or random.chance(state.STREAM, species.chance)
	end
)

local function land(post: stats.Post, hit: happenings.Hit, walker: crowd.Walker, repertoire: Repertoire)
	local strike = repertoire.strike
	if strike then
		effects.run(strike, nil, { source = post.entity, subject = hit.enemy, data = hit })
	end
	hit.multiplier = damage.attribute_multiplier(post.species.attribute, walker.traits.attribute)
	local amount = post.damage * hit.share * hit.boost * hit.multiplier
	amount = damage.after_armor(amount, walker.armor, post.armor_pierce, post.entity, hit.enemy)
	hit.damage = damage.deal(walker, amount, post.entity)
	if repertoire.kill and not table.find(walker.enemy.claimants, post.entity) then
		table.insert(walker.enemy.claimants, post.entity)
	end
end

local function afflict(post: stats.Post, hits: { happenings.Hit }, list: { effects.Effect })
	local occasion: effects.Occasion = { source = post.entity, subject = nil, data = nil }
	for _, hit in hits do
		if hit.enemy ~= occasion.subject and state.Enemy.rows[hit.enemy].health > 0 then
			occasion.subject, occasion.data = hit.enemy, hit
			effects.run(list, nil, occasion)
		end
	end
end

local attack = rules.define(
	"attack",
	"Carries out one attack: the roll, the damage to everyone hit, then the effects.",
	function(post: stats.Post, target: world.Entity)
		local species, tower, shape = post.species, post.tower, post.species.shape
		local hits = shapes.spread(shape, target, targeting.filter(post.stats.hits_flying))
		local repertoire = (if roll(species, tower) then on_success else on_failure)[species.id]
		local walkers = crowd.get().by_entity
		for _, hit in hits do
			land(post, hit, walkers[hit.enemy], repertoire)
		end
		local on_hit = repertoire.hit
		if on_hit then
			afflict(post, hits, on_hit)
		end
		if repertoire.attack then
			effects.fire("attack", { post.entity })
		end
		happenings.attacked.emit({
			tower = post.entity,
			species = species.id,
			x = tower.x,
			y = tower.y,
			shape = shape and shape.kind,
			size = shape and shape.size,
			hits = hits,
		})
	end
)

-- The enemies that a tower could hurt now, oldest first. It is nil for none, so that a waiting tower makes no list.
local function in_reach(post: stats.Post, walkers: { crowd.Walker }): { world.Entity }?
	local x, y, limit, hits_flying = post.tower.x, post.tower.y, post.reach * post.reach, post.stats.hits_flying
	local found: { world.Entity }? = nil
	for _, walker in walkers do
		local dx, dy = walker.x - x, walker.y - y
		if dx * dx + dy * dy <= limit and (hits_flying or not walker.traits.flying) then
			local list = found or {}
			table.insert(list, walker.entity)
			found = list
		end
	end
	return found
end

-- A tower that finds no target holds exactly one charge, and waits.
local function shoot(post: stats.Post, charge: number, candidates: { world.Entity }?)
	local target = candidates and targeting.pick(post.stats.priority, post.tower, candidates)
	post.tower.charge = if target then math.min(charge - 1, 1) else 1
	if target then
		attack(post, target)
	end
end

local attacks = { roll = roll, attack = attack }

function attacks.tick()
	local all = crowd.get()
	for _, post in stats.army.get().posts do
		local tower = post.tower
		local charge = tower.charge
		if charge ~= 1 then
			charge += post.charge_step
			if charge < FULL or post.charge_step <= 0 then
				tower.charge = charge
			else
				shoot(post, charge, in_reach(post, all.walkers))
			end
		elseif bit32.btest(post.stretches, all.occupied) and post.charge_step > 0 then
			shoot(post, 1, in_reach(post, all.walkers))
		end
	end
end

return table.freeze(attacks)
