--!strict
--!native
-- A bot's rough idea of how good a species is against some enemies, from what the encyclopedia shows.
local content = require("../content")
local effects = require("@engine/effects")
local forms = require("../queries/forms")
local quotes = require("../queries/quotes")

--- Enemies as a tower meets them. `attributes`, `flying` and `regenerating` are shares of their health, `health` is one
--- enemy's, `speed` is in tiles a second, `density` in enemies a tile, and `seconds` is how long they take to enter.
export type Foe = {
	attributes: { [string]: number },
	boss: boolean,
	flying: number,
	regenerating: number,
	armor: number,
	health: number,
	speed: number,
	density: number,
	seconds: number,
}

--- How many of an army's towers already bring each status or op. A second source adds less than the first.
export type Supply = { [string]: number }

-- The tiles of path that an ordinary tower sees, and the share of them that a good cell adds for each tile of reach.
local USUAL_SIGHT, SIGHT_PER_REACH = 20, 6.5
-- How many towers' worth of damage a boon for the whole army tends to reach.
local ALLIES = 2.5
-- Holding or slowing enemies in a crowd packs it together, so that every area attack hits more.
local HOLD_GAIN, SLOW_GAIN = 3, 3.5
-- The share of a status's pulses that land before its holder dies anyway.
local PULSES_LANDED = 0.7
-- Towers aim at the front of a crowd, so an area is never quite full.
local AREA_FILL = 0.85
-- A boon is worth 1 / (1 + this × the sources that the army already has).
local OVERLAP = 1.2
-- What levels have typically multiplied a tower's speed and damage by.
local HASTE, MIGHT = 1.4, 1.9

local appraisal = {}

--- The seconds for which an ordinary tower has something to shoot at.
function appraisal.exposure(foe: Foe, sight: number?): number
	return foe.seconds + (sight or USUAL_SIGHT) / foe.speed
end

-- How many enemies one attack hits, and what those hits add up to as a multiple of the damage.
local function spread(attack: content.Attack?, density: number): (number, number)
	local shape = attack and content.shapes[attack.kind]
	if not attack or not shape or attack.kind == "multi_hit" then
		return 1, forms.volley(attack)
	elseif attack.kind == "chain" then
		local hits, total, chance, share = 1, 1, 1, 1
		for _ = 2, attack.size do
			chance, share = chance * math.min(density * shape.reach, 0.9), share * shape.share
			hits, total = hits + chance, total + chance * share
		end
		return hits, total
	end
	local others = if attack.kind == "area"
		then density * attack.size * (0.55 + attack.size * 0.1) * AREA_FILL
		else math.min(density * shape.reach * 0.7, (attack.size - 1) * 0.7)
	return 1 + others, 1 + others * shape.share
end

-- The share of the fighting in which a condition holds.
local function applicability(condition: content.Condition?, foe: Foe): number
	if not condition then
		return 1
	elseif condition.against then
		return foe.attributes[condition.against] or 0
	elseif condition.flying then
		return foe.flying
	end
	return if condition.boss then (if foe.boss then 1 else 0) else 0.45
end

-- What keeping a status on an enemy all the time is worth, as a share of the tower's plain damage to that enemy.
local function status_gain(species: content.Species, effect: effects.Effect, foe: Foe): number
	local status = content.statuses[tostring(effect.status)]
	local strength: number = effect.amount or status.strength
	if status.pulse_ticks then
		local pulse = math.min(strength * foe.health / (species.damage * MIGHT), 1)
		local withering = if #status.effects > 1 then foe.regenerating else 0
		return pulse * PULSES_LANDED / (species.attacks_per_second * HASTE * (1 - foe.armor)) + withering
	elseif status.control then
		local held = math.max(status.ticks, 25) / (status.ticks + content.tuning.control_immunity_ticks)
		-- A status that leaves a Slow behind has it on the enemy for most of the time between two holds.
		local chill = if #status.effects > 1 then 0.3 * (if foe.boss then ALLIES else SLOW_GAIN) else 0
		return chill + held * (if not foe.boss then HOLD_GAIN elseif status.affects_bosses then ALLIES / 2 else 0)
	elseif status.effects[1] and (status.effects[1] :: any).stat == "armor" then
		return strength * foe.armor / (1 - foe.armor) * ALLIES
	end
	return strength * (if foe.boss then ALLIES else SLOW_GAIN)
end

--- The name under which an effect is counted in a `Supply`, or nil if any number of towers can each gain from it.
--- All hard control has one name, since none lands during another.
function appraisal.boon(effect: effects.Effect): string?
	if effect.op == "boost" or effect.stat then
		return nil
	elseif effect.op == "status" and content.statuses[tostring(effect.status)].control then
		return "control"
	end
	return if effect.op == "aura" then effect.amount.stat else effect.status or effect.op
end

local function boon_gain(species: content.Species, effect: effects.Effect, chance: number, foe: Foe): number
	if effect.op == "status" then
		local seconds = content.statuses[tostring(effect.status)].ticks / 60
		local uptime = 1 - math.exp(-chance * species.attacks_per_second * HASTE * math.max(seconds, 3) * 0.7)
		return uptime * status_gain(species, effect, foe)
	elseif effect.op == "aura" then
		return (effect.amount.amount - 1) * ALLIES
	elseif effect.op == "execute" then
		return if foe.boss then 0 else effect.amount * ALLIES * math.min(chance * 1.5, 1)
	end
	return 0.15
end

--- What a species' damage a second is multiplied by against a foe, for all else that it brings.
function appraisal.weight(species: content.Species, foe: Foe, supply: Supply, neutral: boolean?): number
	local hits, total = spread(species.shape, foe.density)
	local boost, pierce, extras, matchup = 1, 0, 0, 0
	local list: { effects.Effect } = species.effects :: any
	for _, effect in list do
		local chance = if (effect.when == "hit" or effect.when == "strike") and not effect.sure
			then species.chance
			else 1
		local boon = appraisal.boon(effect)
		if boon then
			local reached = if effect.op == "status" then hits else total
			extras += boon_gain(species, effect, chance, foe) * reached / (1 + OVERLAP * (supply[boon] or 0))
		elseif effect.op == "boost" then
			boost *= 1 + (effect.amount - 1) * chance * applicability(effect.condition, foe)
		elseif effect.stat == "armor_pierce" then
			pierce = math.min(pierce + effect.amount, 1)
		end
	end
	for _, attribute in quotes.attributes do
		local multiplier = if neutral then 1 else forms.attribute_multiplier(species.attribute, attribute)
		matchup += multiplier * (foe.attributes[attribute] or 0)
	end
	local sight = (species.range + content.tuning.reach_margin - 0.6) * SIGHT_PER_REACH
	local share = appraisal.exposure(foe, sight) / appraisal.exposure(foe) * math.sqrt(math.min(sight / USUAL_SIGHT, 1))
	local reachable = if forms.hits_flying(species.id) then 1 else 1 - foe.flying
	return (total * boost * (1 - foe.armor * (1 - pierce)) / (1 - foe.armor) + extras) * matchup * share * reachable
end

--- Damage a second against a lone enemy, before shapes and effects.
function appraisal.rate(tower: forms.Growth): number
	return forms.levelled_damage(tower) * forms.levelled_speed(tower)
end

return table.freeze(appraisal)
