--!strict
-- Where a spell does the most good, judged from what a player sees. Worth is counted in HP.
local battle = require("../queries/battle")
local cards = require("../queries/cards")
local content = require("../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local view = require("../queries/view")

type Sighting = view.Sighting

export type Aim = { x: number, y: number, worth: number }

--- A unit, and where it should be when the spell lands.
type Mark = { unit: Sighting, x: number, y: number }

local TICK_RATE = game.tick_rate()
-- How many seconds of its damage a kill is taken to save.
local KILL_SECONDS = 3
-- A point of a base's HP, beside a point of a unit's.
local BASE_WORTH = 0.25

local aiming = {}

function aiming.distance(x: number, y: number, to_x: number, to_y: number): number
	return math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
end

--- Fragile units that hit hard are worth more for each point of their HP.
local function damage_worth(amount: number, unit: Sighting): number
	if unit.form == "base" then
		return amount * content.tuning.spell_base_percent / 100 * BASE_WORTH
	end
	local life = unit.hp + unit.shield
	local density = math.clamp(math.sqrt(unit.dps / unit.max_hp / 0.15), 0.3, 1.4)
	return math.min(amount, life) * density + (if amount >= life then unit.dps * KILL_SECONDS else 0)
end

local function status_worth(effect: effects.Effect, unit: Sighting): number
	local status, fighting = content.statuses[effect.status], unit.doing == "attack"
	local seconds = (effect.ticks or 0) / TICK_RATE
	if unit.form == "base" then
		return 0
	elseif status.absorbs then
		return effect.amount * (if fighting then 0.6 elseif unit.doing == "chase" then 0.4 else 0.05)
	elseif status.harms then
		return math.min(unit.hp, effect.amount * (effect.pulses or 1))
	end
	local stops = status.immunity ~= nil
	return seconds * unit.dps * (if stops and fighting then 1.2 elseif stops or unit.doing == "chase" then 0.5 else 0.1)
end

local function effect_worth(kit: cards.Kit, effect: effects.Effect, unit: Sighting, pulses: number): number
	if effect.op == "damage" then
		-- A unit on the move walks out of a zone.
		local stays = if unit.doing == "attack" or unit.speed == 0 then pulses else math.min(pulses, 2.5)
		return damage_worth(effect.amount * kit.affinity / 100 * stays, unit)
	elseif effect.op == "heal" then
		return if unit.form == "unit" then math.min(effect.amount, unit.max_hp - unit.hp) else 0
	end
	return if effect.op == "status" then status_worth(effect, unit) else 0
end

local function covered(marks: { Mark }, target: any, x: number, y: number): { Sighting }
	local found = {}
	local limit = if target.scope == "nearest" then 1 else target.count or math.huge
	for _, mark in marks do
		local reach = (target.radius or math.huge) + (if #found > 0 then target.hop or 0 else 0)
		local inside = aiming.distance(x, y, mark.x, mark.y) - mark.unit.radius <= reach
		local spared = (target.grounded and mark.unit.flying) or (not target.radius and mark.unit.form == "base")
		if inside and not spared and #found < limit then
			table.insert(found, mark.unit)
		end
	end
	return found
end

local function worth_at(kit: cards.Kit, marks: { Mark }, x: number, y: number): number
	local worth = 0
	for _, strike in kit.strikes do
		local struck: { Sighting } = {}
		for _, effect in kit.effects do
			local target = effect.target
			if effect.when == strike.fires and target then
				local found = if target.scope == "struck"
					then struck
					else covered(marks, target, x + strike.forward, y + strike.across)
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

--- Walkers are taken to keep on toward the other base until they meet someone.
local function foresee(seen: view.View, kit: cards.Kit, unit: Sighting): Mark
	local wait = battle.travel_ticks(kit, aiming.distance(seen.base.x, seen.base.y, unit.x, unit.y)) / TICK_RATE
	if wait == 0 or (unit.doing ~= "advance" and unit.doing ~= "chase") then
		return { unit = unit, x = unit.x, y = unit.y }
	end
	local goal, gap = seen.base, math.huge
	for _, ally in seen.allies do
		local apart = aiming.distance(unit.x, unit.y, ally.x, ally.y)
		if apart < gap then
			goal, gap = if unit.doing == "chase" then ally else goal, apart
		end
	end
	local length = math.max(1, aiming.distance(unit.x, unit.y, goal.x, goal.y))
	local walked = math.clamp(unit.speed * wait, 0, math.max(0, math.min(gap, length - goal.radius) - unit.range) * 0.7)
		/ length
	return { unit = unit, x = unit.x + (goal.x - unit.x) * walked, y = unit.y + (goal.y - unit.y) * walked }
end

local function marks_for(seen: view.View, kit: cards.Kit, friendly: boolean): { Mark }
	local marks: { Mark } = {}
	for _, unit in if friendly then seen.allies else seen.enemies do
		table.insert(marks, foresee(seen, kit, unit))
	end
	for _, ally in seen.allies do
		local base = seen.enemy_base
		if not friendly and aiming.distance(ally.x, ally.y, base.x, base.y) < content.tuning.sight then
			table.insert(marks, { unit = base, x = base.x, y = base.y })
			break
		end
	end
	return marks
end

--- The best of the points on each target, and half way between each pair that one cast could cover.
function aiming.best(seen: view.View, kit: cards.Kit): Aim
	local lead = cards.lead_effect(kit)
	local best: Aim = { x = math.round(seen.base.x), y = math.round(seen.base.y), worth = 0 }
	if not lead or not lead.target then
		return best
	end
	local marks, span = marks_for(seen, kit, lead.target.side == "ally"), cards.reach(kit) * 2
	for index, mark in marks do
		for other = index, if lead.target.scope == "radius" then #marks else index do
			if aiming.distance(mark.x, mark.y, marks[other].x, marks[other].y) <= span then
				local x, y = math.round((mark.x + marks[other].x) / 2), math.round((mark.y + marks[other].y) / 2)
				local worth = worth_at(kit, marks, x, y)
				if worth > best.worth then
					best = { x = x, y = y, worth = worth }
				end
			end
		end
	end
	return best
end

return table.freeze(aiming)
