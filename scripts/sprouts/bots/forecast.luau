--!strict
--!native
-- A bot's own model of a battle, worked out from the cards. It knows the shipped ops and ignores any others.
local content = require("../content")
local effects = require("@engine/effects")
local facts = require("../queries/facts")
local game = require("@engine/game")

--- `weight` is how much its wounds matter; 1 if left out.
export type Recruit = { kind: string, level: number, hp: number, item: string?, entity: number?, weight: number? }
--- Recruits by slot.
export type Side = { [number]: Recruit }
export type Bonuses = { [string]: number }

export type Outcome = {
	won: boolean,
	deaths: number,
	--- Weighs wounds and deaths: 1 is a Sprout's whole HP.
	loss: number,
	--- Roughly the logarithm of how much stronger the Sprouts are. It is above 0 for a win.
	margin: number,
}

type Unit = {
	lane: number,
	front: boolean,
	hp: number,
	start_hp: number,
	max_hp: number,
	defense: number,
	wait: number,
	ready_at: number,
	power: number,
	attack_pct: number,
	carry: number,
	extra_hits: number,
	extra_share: number,
	enrage: number,
	corrode: number,
	heal: number,
	aims_front: boolean,
	sweeps: boolean,
	weight: number,
	--- The foe last aimed at. It stays the nearest until it falls.
	target: Unit?,
}

type Counts = { [string]: number }

--- A recruit's stats, and the counts of families on its side that they rest on.
type Template = { unit: Unit, kin: Counts }

local DEATH_WEIGHT = 3
local SLOTS, LANES = #facts.SLOTS, facts.LANES
local TUNING = content.tuning.battle
local CARRY, MIN_DAMAGE = TUNING.carry, TUNING.min_damage

local FAMILIES: { [string]: string } = {}
for _, kinds in { content.sprouts :: any, content.smogs :: any } do
	for id, unit in kinds do
		FAMILIES[id] = unit.family
	end
end

local forecast = {}

local function bonuses_of(recruit: Recruit, families: Counts, auras: Bonuses): (Bonuses, Counts)
	local bonuses, kin = table.clone(auras), {}
	local function add(list: { effects.Effect }, power: number)
		for _, effect in list do
			if effect.op == "add" then
				local family = effect.per_family
				if family then
					kin[family] = families[family] or 0
				end
				local amount = effect.amount * (if effect.amount > 0 then power else 1)
				bonuses[effect.stat] = (bonuses[effect.stat] or 0) + amount * (if family then kin[family] else 1)
			elseif effect.op == "extra_hit" then
				bonuses.extra_hits, bonuses.extra_share = effect.hits, effect.mult
			elseif effect.op == "enrage" or effect.op == "corrode" then
				bonuses[effect.op] = effect.amount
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
	local attack = content.attacks[facts.unit(recruit.kind).attack_id]
	local use: effects.Effect = attack.effects[1]
	local amount = if type(use.amount) == "number" then use.amount else 0
	local power = amount * facts.attack(recruit.kind, recruit.level) / TUNING.standard_attack
	local factor, wait = 1 + (bonuses.hp_pct or 0), facts.wait(recruit.kind, bonuses.speed_pct or 0)
	local hp = math.max(1, facts.floor(recruit.hp * factor))
	return {
		lane = 0,
		front = true,
		hp = hp,
		start_hp = hp,
		max_hp = facts.floor(facts.max_hp(recruit.kind, recruit.level) * factor),
		defense = facts.floor(bonuses.defense or 0),
		wait = wait,
		ready_at = wait,
		power = power,
		attack_pct = bonuses.attack_pct or 0,
		carry = 0,
		extra_hits = bonuses.extra_hits or 0,
		extra_share = bonuses.extra_share or 0,
		enrage = bonuses.enrage or 0,
		corrode = bonuses.corrode or 0,
		heal = if use.op == "heal" then facts.floor(power * (1 + (bonuses.heal_pct or 0))) else 0,
		aims_front = attack.target_row == "front",
		sweeps = attack.whole_row,
		weight = recruit.weight or 1,
	}
end

local function still_holds(template: Template, families: Counts): boolean
	for family, count in template.kin do
		if (families[family] or 0) ~= count then
			return false
		end
	end
	return true
end

local function prepare_side(side: Side, auras: Bonuses, templates: { [Recruit]: Template }): { Unit }
	local list = table.create(SLOTS) :: { any }
	local families: Counts = {}
	for _, recruit in side do
		local family = FAMILIES[recruit.kind]
		if family then
			families[family] = (families[family] or 0) + 1
		end
	end
	for slot = 1, SLOTS do
		local recruit = side[slot]
		if recruit then
			if not templates[recruit] or not still_holds(templates[recruit], families) then
				local bonuses, kin = bonuses_of(recruit, families, auras)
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
	local raw, carry, hp = unit.power * (1 + unit.attack_pct), unit.carry, foe.hp
	for blow = 0, unit.extra_hits do
		if hp > 0 then
			local strength = (if blow == 0 then raw else raw * unit.extra_share) + carry
			local whole = math.floor(strength + 0.000001)
			hp -= math.max(MIN_DAMAGE, whole - foe.defense)
			carry = math.max(0, strength - whole) * CARRY
		end
	end
	foe.hp, unit.carry = hp, carry
	unit.attack_pct += unit.enrage
	foe.defense -= unit.corrode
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
	for _, foe in table.clone(foes) do
		if foe.front == target.front then
			hit(unit, foe, foes)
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

local function share_left(side: { Unit }): number
	local left, total = 0, 0
	for _, unit in side do
		left += math.max(0, unit.hp)
		total += unit.start_hp
	end
	return math.min(1, left / math.max(1, total))
end

local function judge(sprouts: { Unit }, smogs: { Unit }): Outcome
	local deaths, loss, theirs = 0, 0, share_left(smogs)
	for _, unit in sprouts do
		deaths += if unit.hp <= 0 then 1 else 0
		loss += unit.weight * (if unit.hp <= 0 then DEATH_WEIGHT else (unit.start_hp - unit.hp) / unit.max_hp)
	end
	local margin = if theirs == 0 then -math.log(1 - 0.8 * share_left(sprouts)) else math.log(1 - 0.8 * theirs)
	return { won = theirs == 0, deaths = deaths, loss = loss, margin = margin }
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
	local smogs, limit = prepare_side(squad, {}, {}), TUNING.limit_sec * game.tick_rate()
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
