--!strict
--!native
-- What fighters do to each other. Nothing here is random.
local content = require("../../content")
local effects = require("@engine/effects")
local happenings = require("../happenings")
local rounding = require("../rounding")
local rules = require("@engine/rules")
local state = require("../state")
local units = require("../units")
local world = require("@engine/world")

type Entity = world.Entity
type Fighter = state.Fighter

local combat = {}

local function fighter(entity: Entity): Fighter
	return world.need(entity, state.Fighter)
end

--- A side's living fighters, in slot order.
function combat.standing(side: state.Side): { Entity }
	local standing, rows, fighters = {}, state.Fighter.rows, state.battle().fighters
	for index = 1, #fighters do
		local each = rows[fighters[index]]
		if each.side == side and each.hp > 0 then
			table.insert(standing, fighters[index])
		end
	end
	return standing
end

function combat.is_beaten(side: state.Side): boolean
	local rows, fighters = state.Fighter.rows, state.battle().fighters
	for index = 1, #fighters do
		local each = rows[fighters[index]]
		if each.side == side and each.hp > 0 then
			return false
		end
	end
	return true
end

local function lane(entity: Entity): number
	return (fighter(entity).slot - 1) % units.LANES
end

local function rank_of(side: state.Side, row: string): { Entity }
	local named, other = {}, {}
	for _, entity in combat.standing(side) do
		local in_front = fighter(entity).slot <= units.LANES
		table.insert(if in_front == (row == "front") then named else other, entity)
	end
	return if #named > 0 then named else other
end

local targets_of = rules.define(
	"battle.targets",
	"Whom a fighter's attack is aimed at.",
	function(attacker: Entity, attack: content.Attack): { Entity }
		local rank = rank_of(if fighter(attacker).side == "sprouts" then "smogs" else "sprouts", attack.target_row)
		if attack.whole_row or #rank == 0 then
			return rank
		end
		local nearest, own = rank[1], lane(attacker)
		for _, entity in rank do
			if math.abs(lane(entity) - own) < math.abs(lane(nearest) - own) then
				nearest = entity
			end
		end
		return { nearest }
	end
)

local patient_of = rules.define("battle.patient", "Whom a healer heals, if anyone.", function(healer: Entity): Entity?
	local patient: Entity? = nil
	local lowest = 1
	for _, entity in combat.standing(fighter(healer).side) do
		local share = fighter(entity).hp / fighter(entity).max_hp
		if share < lowest then
			patient, lowest = entity, share
		end
	end
	return patient
end)

local function power(user: Fighter, amount: number, bonus: number): number
	return amount * user.attack / content.tuning.battle.standard_attack * (1 + bonus)
end

local damage_of = rules.define(
	"battle.damage",
	"The HP that a blow of this raw strength takes.",
	function(raw: number, _attacker: Fighter, target: Fighter): number
		return math.max(content.tuning.battle.min_damage, rounding.floor(raw) - target.defense)
	end
)

local healing_of = rules.define(
	"battle.healing",
	"The HP that a heal of this listed amount gives.",
	function(amount: number, healer: Fighter, _patient: Fighter): number
		return math.max(0, rounding.floor(power(healer, amount, healer.heal_pct)))
	end
)

local function blow(by: Fighter, on: Fighter, amount: number): happenings.Blow
	return { side = on.side, slot = on.slot, by_side = by.side, by_slot = by.slot, amount = amount, hp = on.hp }
end

--- Hits a living fighter. No passive answers it.
function combat.hit(attacker: Entity, target: Entity, raw: number)
	local by, on = fighter(attacker), fighter(target)
	if on.hp <= 0 then
		return
	end
	local strength = raw + by.carry
	local amount = damage_of(strength, by, on)
	by.carry = math.max(0, strength - rounding.floor(strength)) * content.tuning.battle.carry
	on.hp = math.max(0, on.hp - amount)
	happenings.fighter_hit.emit(blow(by, on, amount))
	if on.hp == 0 then
		happenings.fighter_died.emit({ side = on.side, slot = on.slot })
	end
end

--- Hits a fighter with an attack's listed amount, and fires the attacker's `on_attack` effects.
function combat.strike(attacker: Entity, target: Entity, amount: number)
	local by = fighter(attacker)
	local raw = power(by, amount, by.attack_pct)
	combat.hit(attacker, target, raw)
	local occasion: effects.Occasion = { source = attacker, subject = target, data = { raw = raw } }
	for _, passive in units.of(by.kind).passive_ids do
		effects.run(content.passives[passive].effects, "on_attack", occasion)
	end
	if by.item then
		effects.run(content.items[by.item].effects, "on_attack", occasion)
	end
end

effects.op("damage", "Strikes the target in a battle.", function(cast: effects.Cast, targets: { Entity })
	for _, target in targets do
		combat.strike(cast.source :: Entity, target, cast.effect.amount)
	end
end)

effects.op("heal", "Heals the most hurt ally, or strikes if none is hurt.", function(cast: effects.Cast)
	local healer = cast.source :: Entity
	local patient = patient_of(healer)
	if patient then
		local by, on = fighter(healer), fighter(patient)
		local amount = math.min(on.max_hp - on.hp, healing_of(cast.effect.amount, by, on))
		on.hp += amount
		happenings.fighter_healed.emit(blow(by, on, amount))
	elseif cast.effect.when == "on_use" then
		combat.strike(healer, cast.subject :: Entity, cast.effect.amount)
	end
end)

effects.op("extra_hit", "Repeats the blow just dealt, at a share of its strength.", function(cast: effects.Cast)
	for _ = 1, cast.effect.hits do
		combat.hit(cast.source :: Entity, cast.subject :: Entity, cast.data.raw * cast.effect.mult)
	end
end)

effects.op("enrage", "Raises the attacker's attack for the rest of the battle.", function(cast: effects.Cast)
	fighter(cast.source :: Entity).attack_pct += cast.effect.amount
end)

effects.op("corrode", "Lowers the target's defence for the rest of the battle.", function(cast: effects.Cast)
	fighter(cast.subject :: Entity).defense -= cast.effect.amount
end)

combat.act = rules.define("battle.act", "Makes a fighter use its attack.", function(entity: Entity)
	local user = fighter(entity)
	local id = units.of(user.kind).attack_id
	local attack = content.attacks[id]
	happenings.fighter_acted.emit({ side = user.side, slot = user.slot, attack = id })
	for _, target in targets_of(entity, attack) do
		effects.run(attack.effects, "on_use", { source = entity, subject = target })
	end
end)

return table.freeze(combat)
