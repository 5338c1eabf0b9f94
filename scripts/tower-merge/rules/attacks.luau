--!strict
--!native
-- Towers charge, aim and strike, in the order in which they were placed.
local content = require("../content")
local damage = require("./damage")
local effects = require("@engine/effects")
local enemies = require("./enemies")
local field = require("./field")
local game = require("@engine/game")
local happenings = require("./happenings")
local random = require("@engine/random")
local rules = require("@engine/rules")
local shapes = require("./shapes")
local space = require("@engine/space")
local state = require("./state")
local stats = require("./stats")
local statuses = require("@engine/statuses")
local targeting = require("./targeting")
local world = require("@engine/world")

--- A species' effects by trigger.
type Repertoire = { [string]: { effects.Effect }? }

-- Sixty sixtieths must count as a full charge.
local FULL = 1 - 1e-9

local tick_rate = game.tick_rate()
local reach_margin = content.tuning.reach_margin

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

local function land(post: stats.Post, hit: happenings.Hit, power: number, repertoire: Repertoire)
	local entity, strike = hit.enemy, repertoire.strike
	local enemy, traits = state.Enemy.rows[entity], enemies.traits(entity)
	if strike then
		effects.run(strike, nil, { source = post.entity, subject = entity, data = hit })
	end
	hit.multiplier = damage.attribute_multiplier(post.species.attribute, traits.attribute)
	local amount = power * hit.share * hit.boost * hit.multiplier
	local armor = statuses.value(entity, "armor", traits.armor)
	amount = damage.after_armor(amount, armor, post.stats.armor_pierce, post.entity, entity)
	hit.damage = damage.deal(entity, enemy, amount, post.entity)
	if repertoire.kill and not table.find(enemy.claimants, post.entity) then
		table.insert(enemy.claimants, post.entity)
	end
end

local function afflict(post: stats.Post, hits: { happenings.Hit }, list: { effects.Effect })
	local occasion: effects.Occasion = { source = post.entity }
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
		local power = statuses.value(post.entity, "damage", post.stats.damage)
		for _, hit in hits do
			land(post, hit, power, repertoire)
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

local function occupied_stretches(): number
	local mask = 0
	for _, enemy in state.Enemy.rows do
		mask = bit32.bor(mask, field.stretch(enemy.distance))
	end
	return mask
end

-- The mask and `nearest` spare a tower with nothing in reach from making a list every tick.
local function find_target(post: stats.Post, occupied: number): world.Entity?
	local numbers, tower = post.stats, post.tower
	local range = statuses.value(post.entity, "range", numbers.range)
	if range <= numbers.range and not bit32.btest(post.stretches, occupied) then
		return nil
	end
	local reach, filter = range + reach_margin, targeting.filter(numbers.hits_flying)
	if not space.nearest(tower.x, tower.y, reach, filter) then
		return nil
	end
	return targeting.pick(numbers.priority, tower, space.within(tower.x, tower.y, reach, filter))
end

local attacks = {}

function attacks.tick()
	local occupied = occupied_stretches()
	for _, post in stats.army.get().posts do
		local tower = post.tower
		local rate = statuses.value(post.entity, "attacks_per_second", post.stats.attacks_per_second)
		local charge = if tower.charge < 1 then tower.charge + rate / tick_rate else tower.charge
		if charge >= FULL and rate > 0 then
			local target = find_target(post, occupied)
			charge = if target then charge - 1 else 1
			if target then
				attack(post, target)
			end
		end
		tower.charge = charge
	end
end

return table.freeze(attacks)
