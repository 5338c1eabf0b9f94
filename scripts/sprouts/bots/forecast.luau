--!strict
--!native
-- A bot's own model of a battle, worked out from the cards. It knows the shipped ops and ignores any others.
local content = require("../content")
local effects = require("@engine/effects")
local facts = require("../queries/facts")
local game = require("@engine/game")

export type Recruit = { kind: string, level: number, hp: number, item: string?, entity: number? }
--- Recruits by slot.
export type Side = { [number]: Recruit }
export type Bonuses = { [string]: number }

--- `dealt` is the share of the Smogs' HP taken. `loss` weighs wounds and deaths: 1 is a Sprout's whole HP.
export type Outcome = { won: boolean, dealt: number, deaths: number, loss: number }

type Unit = {
	lane: number,
	front: boolean,
	hp: number,
	start_hp: number,
	max_hp: number,
	defense: number,
	wait: number,
	ready_at: number,
	blow: number,
	second_blow: number,
	heal: number,
	aims_front: boolean,
	sweeps: boolean,
	--- The foe last aimed at. It stays the nearest until it falls.
	target: Unit?,
}

--- A recruit's stats, and the counts of families on its side that they rest on.
type Template = { unit: Unit, kin: { [string]: number } }

local DEATH_WEIGHT = 3
local SLOTS, LANES = #facts.SLOTS, facts.LANES

local forecast = {}

local function count_family(side: Side, family: string): number
	local count = 0
	for _, recruit in side do
		count += if facts.unit(recruit.kind).family == family then 1 else 0
	end
	return count
end

local function bonuses_of(recruit: Recruit, side: Side, auras: Bonuses): (Bonuses, { [string]: number })
	local bonuses, kin = table.clone(auras), {}
	local function add(list: { effects.Effect }, power: number)
		for _, effect in list do
			if effect.op == "add" then
				local family = effect.per_family
				if family then
					kin[family] = count_family(side, family)
				end
				local amount = effect.amount * (if effect.amount > 0 then power else 1)
				bonuses[effect.stat] = (bonuses[effect.stat] or 0) + amount * (if family then kin[family] else 1)
			elseif effect.op == "extra_hit" then
				bonuses.extra_hit = effect.mult
			end
		end
	end
	for _, passive in facts.unit(recruit.kind).passive_ids do
		add(content.passives[passive].effects, 1)
	end
	if recruit.item then
		add(content.items[recruit.item].effects, auras.item_power_mult or 1)
	end
	return bonuses, kin
end

local function prepare(recruit: Recruit, bonuses: Bonuses): Unit
	local unit = facts.unit(recruit.kind)
	local attack = content.attacks[unit.attack_id]
	local use: effects.Effect = attack.effects[1]
	local amount = if type(use.amount) == "number" then use.amount else 0
	local power = amount * facts.attack(recruit.kind, recruit.level) / content.tuning.battle.standard_attack
	local raw, factor = power * (1 + (bonuses.attack_pct or 0)), 1 + (bonuses.hp_pct or 0)
	local speed = unit.base_stats.speed * (1 + (bonuses.speed_pct or 0))
	local wait = math.max(1, math.round(attack.cooldown_sec / speed * game.tick_rate()))
	local hp = facts.floor(recruit.hp * factor)
	return {
		lane = 0,
		front = true,
		hp = hp,
		start_hp = hp,
		max_hp = facts.floor(facts.max_hp(recruit.kind, recruit.level) * factor),
		defense = facts.floor(bonuses.defense or 0),
		wait = wait,
		ready_at = wait,
		blow = facts.floor(raw),
		second_blow = facts.floor(raw * (bonuses.extra_hit or 0)),
		heal = if use.op == "heal" then facts.floor(power * (1 + (bonuses.heal_pct or 0))) else 0,
		aims_front = attack.target_row == "front",
		sweeps = attack.whole_row,
	}
end

local function still_holds(template: Template, side: Side): boolean
	for family, count in template.kin do
		if count_family(side, family) ~= count then
			return false
		end
	end
	return true
end

local function prepare_side(side: Side, auras: Bonuses, templates: { [Recruit]: Template }): { Unit }
	local list = table.create(SLOTS) :: { any }
	for slot = 1, SLOTS do
		local recruit = side[slot]
		if recruit then
			if not templates[recruit] or not still_holds(templates[recruit], side) then
				local bonuses, kin = bonuses_of(recruit, side, auras)
				templates[recruit] = { unit = prepare(recruit, bonuses), kin = kin }
			end
			local unit = table.clone(templates[recruit].unit)
			unit.lane, unit.front = (slot - 1) % LANES, slot <= LANES
			table.insert(list, unit)
		end
	end
	return list
end

local function mend(healer: Unit, allies: { Unit }): boolean
	local patient: Unit? = nil
	local lowest = 1
	for _, ally in allies do
		if ally.hp / ally.max_hp < lowest then
			patient, lowest = ally, ally.hp / ally.max_hp
		end
	end
	if patient then
		patient.hp = math.min(patient.max_hp, patient.hp + healer.heal)
	end
	return patient ~= nil
end

local function aim(unit: Unit, foes: { Unit }): Unit
	local target, gap = foes[1], math.huge
	for _, foe in foes do
		local distance = math.abs(foe.lane - unit.lane) + if foe.front == unit.aims_front then 0 else LANES
		if distance < gap then
			target, gap = foe, distance
		end
	end
	unit.target = target
	return target
end

-- The fallen are taken out of `foes`.
local function hit(unit: Unit, foe: Unit, foes: { Unit })
	local defense, second_blow = foe.defense, unit.second_blow
	local second = if second_blow > 0 then math.max(1, second_blow - defense) else 0
	local hp = foe.hp - math.max(1, unit.blow - defense) - second
	foe.hp = hp
	if hp <= 0 then
		table.remove(foes, table.find(foes, foe))
	end
end

local function strike(unit: Unit, foes: { Unit })
	local last = unit.target
	local target = if last and last.hp > 0 then last else aim(unit, foes)
	if not unit.sweeps then
		hit(unit, target, foes)
		return
	end
	for index = #foes, 1, -1 do
		if foes[index].front == target.front then
			hit(unit, foes[index], foes)
		end
	end
end

-- Lets a side act on a tick, and returns the next tick on which it will.
local function take_turn(side: { Unit }, foes: { Unit }, tick: number): number
	local soonest = math.huge
	for index = 1, #side do
		local unit = side[index]
		local ready_at = unit.ready_at
		if ready_at == tick and foes[1] then
			ready_at += unit.wait
			unit.ready_at = ready_at
			if unit.heal == 0 or not mend(unit, side) then
				strike(unit, foes)
			end
		end
		soonest = math.min(soonest, ready_at)
	end
	return soonest
end

local function judge(sprouts: { Unit }, smogs: { Unit }): Outcome
	local deaths, loss, left, total = 0, 0, 0, 0
	for _, unit in sprouts do
		deaths += if unit.hp <= 0 then 1 else 0
		loss += if unit.hp <= 0 then DEATH_WEIGHT else (unit.start_hp - unit.hp) / unit.max_hp
	end
	for _, unit in smogs do
		left += math.max(0, unit.hp)
		total += unit.start_hp
	end
	return { won = left == 0, dealt = 1 - left / math.max(1, total), deaths = deaths, loss = loss }
end

local function fight(sprouts: { Unit }, smogs: { Unit }, limit: number): Outcome
	local our_living, their_living = table.clone(sprouts), table.clone(smogs)
	local ours, theirs = 0, 0
	while our_living[1] and their_living[1] and math.min(ours, theirs) <= limit do
		if ours <= theirs then
			ours = take_turn(our_living, their_living, ours)
		else
			theirs = take_turn(their_living, our_living, theirs)
		end
	end
	return judge(sprouts, smogs)
end

--- Returns the forecast for any team against one squad. It remembers each recruit's stats, so copy one to change it.
function forecast.against(squad: Side, auras: Bonuses): (team: Side) -> Outcome
	local templates: { [Recruit]: Template } = {}
	local smogs, limit = prepare_side(squad, {}, {}), content.tuning.battle.limit_sec * game.tick_rate()
	return function(team: Side): Outcome
		local fresh = table.clone(smogs)
		for index, smog in smogs do
			fresh[index] = table.clone(smog)
		end
		return fight(prepare_side(team, auras, templates), fresh, limit)
	end
end

--- Whether an item could change a battle for a kind of Sprout.
function forecast.is_of_use(item: string, kind: string): boolean
	local heals = content.attacks[facts.unit(kind).attack_id].effects[1].op == "heal"
	for _, effect in content.items[item].effects :: { effects.Effect } do
		if effect.stat ~= "regen_pct" and (heals or effect.stat ~= "heal_pct") then
			return true
		end
	end
	return false
end

return table.freeze(forecast)
