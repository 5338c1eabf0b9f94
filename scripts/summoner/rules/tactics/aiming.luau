--!strict
--!native
-- Where a spell does the most good, judged from what one side sees. Worth is counted in HP.
local content = require("../../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local kits = require("../cards/kits")
local sightings = require("./sightings")
local spells = require("../spells")

type Sighting = sightings.Sighting

export type Aim = { x: number, y: number, worth: number }

--- A unit, and where it should be when the spell lands.
type Mark = { unit: Sighting, x: number, y: number }
type Marks = { ally: { Mark }, enemy: { Mark } }

local TICK_RATE = game.tick_rate()
-- How many seconds of its damage a kill is taken to save.
local KILL_SECONDS = 2
-- A point of a base's HP, beside a point of a unit's, unless the blow would fell it.
local BASE_WORTH, FELLING_WORTH = 0.25, 100000
-- A crowd is tried at no more than this many points.
local MOST_TRIES = 6

local distance = sightings.distance

local aiming = {}

--- Fragile units that hit hard are worth more for each point of their HP.
local function damage_worth(amount: number, unit: Sighting): number
	if unit.form == "base" then
		local dealt = amount * content.tuning.spell_base_percent / 100
		return if dealt >= unit.hp then FELLING_WORTH else dealt * BASE_WORTH
	end
	local life = unit.hp + unit.shield
	local density = math.clamp(sightings.strength(unit) / life * 3, 0.3, 2)
	return math.min(amount, life) * density + (if amount >= life then unit.dps * KILL_SECONDS else 0)
end

--- The share of a unit's fighting that a status takes away, or adds.
local function sway(status: content.Status, unit: Sighting): number
	local share = 0
	for _, effect in status.effects :: { effects.Effect } do
		if effect.stat == "acts" then
			share += 1.2
		elseif effect.stat == "pace" then
			share += math.abs(1 - effect.amount) * (if sightings.shoots(unit.range) then 0.15 else 0.6)
		elseif effect.stat then
			share += math.min(math.abs(1 - effect.amount), 0.3)
		end
	end
	return share
end

local function status_worth(effect: effects.Effect, unit: Sighting): number
	local status = content.statuses[effect.status]
	local busy = if unit.doing == "attack" then 1 elseif unit.doing == "chase" then 0.8 else 0.1
	if unit.form == "base" then
		return 0
	elseif status.absorbs then
		return effect.amount * busy * 0.75
	elseif effect.pulses then
		local total = effect.amount * effect.pulses
		return if status.harms then math.min(unit.hp, total) else total * busy * 0.5
	end
	return (effect.ticks or 0) / TICK_RATE * unit.dps * busy * sway(status, unit)
end

local function effect_worth(kit: kits.Kit, effect: effects.Effect, unit: Sighting, pulses: number): number
	if effect.op == "damage" then
		-- A unit on the move walks out of a zone.
		local is_pinned = unit.doing == "attack" or unit.speed == 0 or not effect.target.radius
		return damage_worth(
			effect.amount * kit.affinity / 100 * (if is_pinned then pulses else math.min(pulses, 2.5)),
			unit
		)
	elseif effect.op == "heal" then
		return if unit.form == "unit" then math.min(effect.amount * pulses, unit.max_hp - unit.hp) else 0
	end
	return if effect.op == "status" then status_worth(effect, unit) else 0
end

local function covered(marks: { Mark }, target: content.Target, x: number, y: number): { Sighting }
	local found, radius = {}, target.radius
	local limit = if target.scope == "nearest" then 1 else target.count or math.huge
	for _, mark in marks do
		local unit, reach = mark.unit, (radius or math.huge) + (if #found > 0 then target.hop or 0 else 0)
		local spared = (target.grounded and unit.flying) or (not radius and unit.form == "base")
		if not spared and #found < limit and distance(x, y, mark.x, mark.y) - unit.radius <= reach then
			table.insert(found, unit)
		end
	end
	return found
end

local function worth_at(kit: kits.Kit, marks: Marks, x: number, y: number): number
	local worth = 0
	for _, strike in kit.strikes do
		local struck: { Sighting } = {}
		for _, effect in kit.effects do
			local target: content.Target? = effect.target
			if effect.when == strike.fires and target then
				local side = if target.side == "ally" then marks.ally else marks.enemy
				local found = if target.scope == "struck"
					then struck
					else covered(side, target, x + strike.forward, y + strike.across)
				for _, unit in found do
					local passed = target.unstruck and table.find(struck, unit)
					worth += if passed then 0 else effect_worth(kit, effect, unit, strike.pulses)
				end
				struck = found
			end
		end
	end
	return worth
end

--- Enemies on the march are taken to keep on until they meet someone.
local function foresee(seen: sightings.View, kit: kits.Kit): Marks
	local marks: Marks, front = { ally = {}, enemy = {} }, seen.base.x
	for _, ally in seen.allies do
		table.insert(marks.ally, { unit = ally, x = ally.x, y = ally.y })
		front = math.max(front, ally.x)
	end
	local wait = spells.travel_ticks(kit, front - seen.base.x) / TICK_RATE
	for _, enemy in seen.enemies do
		local is_walking = enemy.doing == "advance" or enemy.doing == "chase"
		local walked = if is_walking
			then math.min(enemy.speed * wait, math.max(0, enemy.x - front - enemy.range))
			else 0
		table.insert(marks.enemy, { unit = enemy, x = enemy.x - walked * 0.8, y = enemy.y })
	end
	local base = seen.enemy_base
	if base.x - front < content.tuning.sight - base.radius then
		table.insert(marks.enemy, { unit = base, x = base.x, y = base.y })
	end
	return marks
end

--- The middle of the marks that are near one of them.
local function huddle(marks: { Mark }, around: Mark, radius: number): (number, number)
	local x, y, count = 0, 0, 0
	for _, mark in marks do
		if distance(around.x, around.y, mark.x, mark.y) <= radius then
			x, y, count = x + mark.x, y + mark.y, count + 1
		end
	end
	return math.round(x / count), math.round(y / count)
end

--- The best of a few points spread through the crowd. With nothing to hit, it is the side's own base.
function aiming.best(seen: sightings.View, kit: kits.Kit): Aim
	local lead = kits.lead_effect(kit)
	local best: Aim = { x = math.round(seen.base.x), y = math.round(seen.base.y), worth = 0 }
	if not lead or not lead.target then
		return best
	end
	local marks = foresee(seen, kit)
	if not kit.aimed then
		best.worth = worth_at(kit, marks, best.x, best.y)
		return best
	end
	local crowd = if lead.target.side == "ally" then marks.ally else marks.enemy
	local spread = if lead.target.scope == "radius" then kits.reach(kit) * 1.3 else 0
	for index = #crowd, 1, -math.ceil(math.max(#crowd, 1) / MOST_TRIES) do
		local x, y = huddle(crowd, crowd[index], spread)
		local worth = worth_at(kit, marks, x, y)
		if worth > best.worth then
			best = { x = x, y = y, worth = worth }
		end
	end
	return best
end

return table.freeze(aiming)
