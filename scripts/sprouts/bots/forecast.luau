--!strict
--!native
-- A bot's own model of a battle, worked out from the cards. It knows the shipped ops and ignores any others.
local content = require("../content")
local effects = require("@engine/effects")
local facts = require("../queries/facts")
local game = require("@engine/game")

--- With no `hp` it is unhurt. `weight` is how much its wounds matter; 1 if left out.
export type Recruit = { kind: string, level: number, hp: number?, item: string?, entity: number?, weight: number? }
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

type Counts = { [string]: number }

--- What a kind of unit brings to a battle with an item, whatever its level. `kin` holds the counts of the families on
--- its side that this rests on.
type Template = {
	kin: { { family: string, count: number } },
	hp_factor: number,
	amount: number,
	heal_factor: number,
	defense: number,
	wait: number,
	attack_pct: number,
	extra_hits: number,
	extra_share: number,
	enrage: number,
	corrode: number,
	aims_front: boolean,
	sweeps: boolean,
}

type Unit = {
	template: Template,
	lane: number,
	front: boolean,
	hp: number,
	start_hp: number,
	max_hp: number,
	defense: number,
	ready_at: number,
	power: number,
	attack_pct: number,
	carry: number,
	heal: number,
	weight: number,
	--- The foe last aimed at. It stays the nearest until it falls.
	target: Unit?,
}

--- One side of the battles against a squad. Its units are used again for each battle, since a search fights thousands.
--- Its templates are by kind and then by item.
type Camp = { auras: Bonuses, templates: { [string]: { [string]: { Template } } }, units: { Unit }, count: number }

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

local function bonuses_of(
	recruit: Recruit,
	families: Counts,
	auras: Bonuses
): (Bonuses, { { family: string, count: number } })
	local bonuses, kin = table.clone(auras), {}
	local function add(list: { effects.Effect }, power: number)
		for _, effect in list do
			if effect.op == "add" then
				local family = effect.per_family
				local count = if family then families[family] or 0 else 1
				if family then
					table.insert(kin, { family = family, count = count })
				end
				local amount = effect.amount * (if effect.amount > 0 then power else 1)
				bonuses[effect.stat] = (bonuses[effect.stat] or 0) + amount * count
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

local function new_template(recruit: Recruit, families: Counts, auras: Bonuses): Template
	local bonuses, kin = bonuses_of(recruit, families, auras)
	local attack = content.attacks[facts.unit(recruit.kind).attack_id]
	local use: effects.Effect = attack.effects[1]
	return {
		kin = kin,
		hp_factor = 1 + (bonuses.hp_pct or 0),
		amount = if type(use.amount) == "number" then use.amount else 0,
		heal_factor = if use.op == "heal" then 1 + (bonuses.heal_pct or 0) else 0,
		defense = facts.floor(bonuses.defense or 0),
		wait = facts.wait(recruit.kind, bonuses.speed_pct or 0),
		attack_pct = bonuses.attack_pct or 0,
		extra_hits = bonuses.extra_hits or 0,
		extra_share = bonuses.extra_share or 0,
		enrage = bonuses.enrage or 0,
		corrode = bonuses.corrode or 0,
		aims_front = attack.target_row == "front",
		sweeps = attack.whole_row,
	}
end

local function holds(template: Template, families: Counts): boolean
	for index = 1, #template.kin do
		if (families[template.kin[index].family] or 0) ~= template.kin[index].count then
			return false
		end
	end
	return true
end

local function template_of(camp: Camp, recruit: Recruit, families: Counts): Template
	local by_item: { [string]: { Template } } = camp.templates[recruit.kind] or {}
	local known: { Template } = by_item[recruit.item or ""] or {}
	for index = 1, #known do
		if holds(known[index], families) then
			return known[index]
		end
	end
	camp.templates[recruit.kind], by_item[recruit.item or ""] = by_item, known
	table.insert(known, new_template(recruit, families, camp.auras))
	return known[#known]
end

local function new_unit(): Unit
	return {
		lane = 0,
		front = true,
		hp = 0,
		start_hp = 0,
		max_hp = 0,
		defense = 0,
		ready_at = 0,
		power = 0,
		attack_pct = 0,
		carry = 0,
		heal = 0,
		weight = 0,
		template = nil :: any,
		target = nil,
	}
end

-- Makes a unit ready for a battle.
local function reset(unit: Unit)
	local template = unit.template
	unit.hp, unit.defense, unit.attack_pct = unit.start_hp, template.defense, template.attack_pct
	unit.ready_at, unit.carry, unit.target = template.wait, 0, nil
end

local function enlist(unit: Unit, slot: number, recruit: Recruit, template: Template)
	local kind, level, factor = recruit.kind, recruit.level, template.hp_factor
	local max_hp = facts.max_hp(kind, level)
	unit.template, unit.weight = template, recruit.weight or 1
	unit.lane, unit.front = (slot - 1) % LANES, slot <= LANES
	unit.start_hp, unit.max_hp = math.max(1, facts.floor((recruit.hp or max_hp) * factor)), facts.floor(max_hp * factor)
	unit.power = template.amount * facts.attack(kind, level) / TUNING.standard_attack
	unit.heal = facts.floor(unit.power * template.heal_factor)
end

local function muster(camp: Camp, side: Side)
	local families: Counts = {}
	for slot = 1, SLOTS do
		local family = side[slot] and FAMILIES[side[slot].kind]
		if family then
			families[family] = (families[family] or 0) + 1
		end
	end
	camp.count = 0
	for slot = 1, SLOTS do
		if side[slot] then
			camp.count += 1
			camp.units[camp.count] = camp.units[camp.count] or new_unit()
			enlist(camp.units[camp.count], slot, side[slot], template_of(camp, side[slot], families))
		end
	end
end

local function mend(healer: Unit, allies: { Unit }): boolean
	local patient: Unit? = nil
	local lowest = 1
	for index = 1, #allies do
		local ally = allies[index]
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
	local target, gap, aims_front = foes[1], math.huge, unit.template.aims_front
	for index = 1, #foes do
		local foe = foes[index]
		local distance = math.abs(foe.lane - unit.lane) + if foe.front == aims_front then 0 else LANES
		if distance < gap then
			target, gap = foe, distance
		end
	end
	unit.target = target
	return target
end

-- The fallen are taken out of `foes`.
local function hit(unit: Unit, foe: Unit, foes: { Unit })
	local template, raw, carry, hp = unit.template, unit.power * (1 + unit.attack_pct), unit.carry, foe.hp
	for blow = 0, template.extra_hits do
		if hp > 0 then
			local strength = (if blow == 0 then raw else raw * template.extra_share) + carry
			local whole = math.floor(strength + 0.000001)
			hp -= math.max(MIN_DAMAGE, whole - foe.defense)
			carry = math.max(0, strength - whole) * CARRY
		end
	end
	foe.hp, unit.carry = hp, carry
	unit.attack_pct += template.enrage
	foe.defense -= template.corrode
	if hp <= 0 then
		table.remove(foes, table.find(foes, foe))
	end
end

local function sweep(unit: Unit, front: boolean, foes: { Unit })
	local index = 1
	while index <= #foes do
		local foe = foes[index]
		if foe.front == front then
			hit(unit, foe, foes)
		end
		index += if foe.hp > 0 then 1 else 0
	end
end

-- Lets a side act on a tick, and returns the next tick on which it will.
local function take_turn(side: { Unit }, foes: { Unit }, tick: number): number
	local soonest = math.huge
	for index = 1, #side do
		local unit = side[index]
		local ready_at = unit.ready_at
		if ready_at == tick and foes[1] then
			ready_at += unit.template.wait
			unit.ready_at = ready_at
			if unit.heal == 0 or not mend(unit, side) then
				local last = unit.target
				local target = if last and last.hp > 0 then last else aim(unit, foes)
				if unit.template.sweeps then
					sweep(unit, target.front, foes)
				else
					hit(unit, target, foes)
				end
			end
		end
		soonest = math.min(soonest, ready_at)
	end
	return soonest
end

local function share_left(camp: Camp): number
	local left, total = 0, 0
	for index = 1, camp.count do
		left += math.max(0, camp.units[index].hp)
		total += camp.units[index].start_hp
	end
	return math.min(1, left / math.max(1, total))
end

local function judge(sprouts: Camp, smogs: Camp): Outcome
	local deaths, loss, theirs = 0, 0, share_left(smogs)
	for index = 1, sprouts.count do
		local unit = sprouts.units[index]
		deaths += if unit.hp <= 0 then 1 else 0
		loss += unit.weight * (if unit.hp <= 0 then DEATH_WEIGHT else (unit.start_hp - unit.hp) / unit.max_hp)
	end
	local margin = if theirs == 0 then -math.log(1 - 0.8 * share_left(sprouts)) else math.log(1 - 0.8 * theirs)
	return { won = theirs == 0, deaths = deaths, loss = loss, margin = margin }
end

local function line_up(camp: Camp): { Unit }
	for index = 1, camp.count do
		reset(camp.units[index])
	end
	return table.move(camp.units, 1, camp.count, 1, table.create(camp.count, camp.units[1]))
end

local function fight(sprouts: Camp, smogs: Camp, limit: number): Outcome
	local our_living, their_living = line_up(sprouts), line_up(smogs)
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

--- Returns the forecast for any team against one squad.
function forecast.against(squad: Side, auras: Bonuses): (team: Side) -> Outcome
	local sprouts: Camp = { auras = auras, templates = {}, units = {}, count = 0 }
	local smogs: Camp = { auras = {}, templates = {}, units = {}, count = 0 }
	local limit = TUNING.limit_sec * game.tick_rate()
	muster(smogs, squad)
	return function(team: Side): Outcome
		muster(sprouts, team)
		return fight(sprouts, smogs, limit)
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
