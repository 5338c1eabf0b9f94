--!strict
--!native
-- A bot's own model of a battle, worked out from the cards. It knows the shipped ops and ignores any others.
local content = require("../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local rounding = require("../rules/rounding")
local units = require("../rules/units")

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
}

local DEATH_WEIGHT = 3
local SLOTS, LANES = #units.SLOTS, units.LANES

local function add_effects(bonuses: Bonuses, list: { effects.Effect }, power: number, side: Side)
	for _, effect in list do
		if effect.op == "add" then
			local count = if effect.per_family then 0 else 1
			for _, other in side do
				count += if effect.per_family and units.of(other.kind).family == effect.per_family then 1 else 0
			end
			local scale = if effect.amount > 0 then power else 1
			bonuses[effect.stat] = (bonuses[effect.stat] or 0) + effect.amount * scale * count
		elseif effect.op == "extra_hit" then
			bonuses.extra_hit = effect.mult
		end
	end
end

local function prepare(slot: number, side: Side, auras: Bonuses): Unit
	local recruit, bonuses = side[slot], table.clone(auras)
	local unit = units.of(recruit.kind)
	for _, passive in unit.passive_ids do
		add_effects(bonuses, content.passives[passive].effects, 1, side)
	end
	if recruit.item then
		add_effects(bonuses, content.items[recruit.item].effects, auras.item_power_mult or 1, side)
	end
	local attack = content.attacks[unit.attack_id]
	local use: effects.Effect = attack.effects[1]
	local amount = if type(use.amount) == "number" then use.amount else 0
	local power = amount * units.attack(recruit.kind, recruit.level) / content.tuning.battle.standard_attack
	local raw, factor = power * (1 + (bonuses.attack_pct or 0)), 1 + (bonuses.hp_pct or 0)
	local speed = unit.base_stats.speed * (1 + (bonuses.speed_pct or 0))
	local wait = math.max(1, math.round(attack.cooldown_sec / speed * game.tick_rate()))
	return {
		lane = (slot - 1) % LANES,
		front = slot <= LANES,
		hp = rounding.floor(recruit.hp * factor),
		start_hp = rounding.floor(recruit.hp * factor),
		max_hp = rounding.floor(units.max_hp(recruit.kind, recruit.level) * factor),
		defense = rounding.floor(bonuses.defense or 0),
		wait = wait,
		ready_at = wait,
		blow = rounding.floor(raw),
		second_blow = rounding.floor(raw * (bonuses.extra_hit or 0)),
		heal = if use.op == "heal" then rounding.floor(power * (1 + (bonuses.heal_pct or 0))) else 0,
		aims_front = attack.target_row == "front",
		sweeps = attack.whole_row,
	}
end

local function prepare_side(side: Side, auras: Bonuses): { Unit }
	local list = {}
	for slot = 1, SLOTS do
		if side[slot] then
			table.insert(list, prepare(slot, side, auras))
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

-- The fallen are taken out of `foes`.
local function strike(unit: Unit, foes: { Unit })
	local target, gap = foes[1], math.huge
	for _, foe in foes do
		local distance = math.abs(foe.lane - unit.lane) + if foe.front == unit.aims_front then 0 else LANES
		if distance < gap then
			target, gap = foe, distance
		end
	end
	for index = #foes, 1, -1 do
		local foe = foes[index]
		if foe == target or (unit.sweeps and foe.front == target.front) then
			foe.hp -= math.max(1, unit.blow - foe.defense)
			foe.hp -= if unit.second_blow > 0 then math.max(1, unit.second_blow - foe.defense) else 0
			if foe.hp <= 0 then
				table.remove(foes, index)
			end
		end
	end
end

-- Lets a side act on a tick, and returns the next tick on which it will.
local function take_turn(side: { Unit }, foes: { Unit }, tick: number): number
	local soonest = math.huge
	for _, unit in side do
		if unit.ready_at == tick and #foes > 0 then
			unit.ready_at += unit.wait
			if unit.heal == 0 or not mend(unit, side) then
				strike(unit, foes)
			end
		end
		soonest = math.min(soonest, unit.ready_at)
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

return function(team: Side, squad: Side, auras: Bonuses): Outcome
	local sprouts, smogs = prepare_side(team, auras), prepare_side(squad, {})
	local our_living, their_living = table.clone(sprouts), table.clone(smogs)
	local tick, limit = 0, content.tuning.battle.limit_sec * game.tick_rate()
	while #our_living > 0 and #their_living > 0 and tick <= limit do
		tick = math.min(take_turn(our_living, their_living, tick), take_turn(their_living, our_living, tick))
	end
	return judge(sprouts, smogs)
end
