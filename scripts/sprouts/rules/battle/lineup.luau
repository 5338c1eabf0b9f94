--!strict
-- Who would fight a battle, and with what stats. Only `heal_squads` changes the world.
local content = require("../../content")
local deeds = require("../deeds")
local effects = require("@engine/effects")
local pressure = require("../pressure")
local random = require("@engine/random")
local roster = require("../roster")
local rounding = require("../rounding")
local rules = require("@engine/rules")
local state = require("../state")
local units = require("../units")
local world = require("@engine/world")

type Entity = world.Entity

--- A unit on its way into a battle.
export type Recruit = { kind: string, level: number, slot: number, hp: number, item: string?, sprout: Entity? }

local lineup = {}

local function muster(kinds: { [any]: string }, level: number): { state.Smog }
	local smogs = {}
	for slot, name in units.SLOTS do
		local kind = kinds[name]
		if kind then
			table.insert(smogs, { kind = kind, level = level, slot = slot, hp = units.max_hp(kind, level) })
		end
	end
	return smogs
end

-- The seed picks among the latest squads whose turn has come, and picks the same way all through a run.
local function squad_at(age: number): { [any]: string }
	local squads = content.tuning.battle.squads
	local due = { squads[1] }
	for index, squad in squads do
		if index > 1 and age >= squad.from_turn then
			due = if squad.from_turn == due[1].from_turn then due else {}
			table.insert(due, squad)
		end
	end
	return due[random.between(random.new(world.seed(), `squad/{due[1].from_turn}`), 1, #due)].smogs
end

lineup.ordinary_squad = rules.define(
	"squad.ordinary",
	"A new squad for a Decay tile.",
	function(turn: number): { state.Smog }
		local tuning, age = content.tuning.battle, pressure.age(turn)
		local surged = pressure.surges(turn) * content.tuning.decay.surge.levels
		return muster(squad_at(age), 1 + age // tuning.turns_per_level + surged)
	end
)

lineup.guard_squad = rules.define(
	"squad.guard",
	"A new guard for a Decay Totem, when this many are dead already.",
	function(map: string, dead: number, totem: Entity?): { state.Smog }
		local guard, level = totem and world.get(totem, state.Guard), pressure.guard_level(map, dead, state.run().turn)
		if not guard then
			return muster(content.tuning.battle.guard, level)
		end
		return muster(guard.smogs, math.max(1, level + content.guards[guard.id].levels))
	end
)

--- Whether the Smogs of a contest are a Decay Totem's guard.
function lineup.is_guard(contest: state.Contest): boolean
	return not contest.tile and world.need(contest.foe, state.Decay).totem
end

--- Whether the squad lives on its hex. A Decay Totem that attacks sends a fresh one and keeps its guard.
function lineup.is_kept(contest: state.Contest): boolean
	return not contest.tile or not world.need(contest.foe, state.Decay).totem
end

--- The living Smogs that the Sprouts would meet. Read only.
function lineup.squad(contest: state.Contest): { state.Smog }
	local kept = world.get(contest.foe, state.Squad)
	if kept and lineup.is_kept(contest) then
		return kept.smogs
	elseif lineup.is_guard(contest) then
		return lineup.guard_squad(state.run().map, deeds.counted("decay_totems"), contest.foe)
	end
	return lineup.ordinary_squad(state.run().turn)
end

--- Heals the squads that have fought. A guard that has fought keeps growing as one that has not.
function lineup.heal_squads()
	local run = state.run()
	local grown = pressure.guard_level(run.map, 0, run.turn + 1) - pressure.guard_level(run.map, 0, run.turn)
	for entity, squad in world.query(state.Squad) do
		for _, smog in squad.smogs do
			if grown > 0 and world.need(entity, state.Decay).totem then
				smog.hp += units.max_hp(smog.kind, smog.level + grown) - units.max_hp(smog.kind, smog.level)
				smog.level += grown
			end
			local max_hp = units.max_hp(smog.kind, smog.level)
			smog.hp = math.min(max_hp, smog.hp + rounding.floor(max_hp * content.tuning.battle.smog_regen))
		end
	end
end

local fighter_of = rules.define(
	"battle.fighter",
	"A unit's stats for a battle. `bonus` gives the value of a unit stat.",
	function(side: state.Side, recruit: Recruit, bonus: (stat: string) -> number): state.Fighter
		local max_hp = units.max_hp(recruit.kind, recruit.level)
		local hp_factor = math.max(0.01, 1 + bonus("hp_pct"))
		local wait = units.wait(recruit.kind, bonus("speed_pct"))
		return {
			side = side,
			slot = recruit.slot,
			kind = recruit.kind,
			level = recruit.level,
			hp = math.max(1, rounding.floor(math.min(recruit.hp, max_hp) * hp_factor)),
			max_hp = math.max(1, rounding.floor(max_hp * hp_factor)),
			hp_factor = hp_factor,
			attack = units.attack(recruit.kind, recruit.level),
			attack_pct = bonus("attack_pct"),
			heal_pct = bonus("heal_pct"),
			defense = rounding.floor(bonus("defense")),
			carry = 0,
			wait = wait,
			ready_at = wait,
			sprout = recruit.sprout,
			item = recruit.item,
		}
	end
)

local function families_of(recruits: { Recruit }): state.Counts
	local families: state.Counts = {}
	for _, recruit in recruits do
		local family = units.of(recruit.kind).family
		if family then
			families[family] = (families[family] or 0) + 1
		end
	end
	return families
end

local function side_of(side: state.Side, recruits: { Recruit }, contest: state.Contest): { state.Fighter }
	local fighters, families = {}, families_of(recruits)
	local auras_at = if side == "sprouts" then contest.tile or contest.foe else nil
	for index, recruit in recruits do
		local entity = recruit.sprout or contest.foe
		local bearer =
			{ entity = entity, kind = recruit.kind, item = recruit.item, auras_at = auras_at, families = families }
		local sheet = units.bonuses(bearer :: units.Bearer)
		fighters[index] = fighter_of(side, recruit, function(stat: string): number
			return effects.value(sheet, entity, stat, 0)
		end)
	end
	return fighters
end

--- The formation, with auras measured to the contested hex.
function lineup.sprouts(contest: state.Contest): { state.Fighter }
	local recruits: { Recruit } = {}
	for index, entity in roster.formation() do
		local each = world.need(entity, state.Sprout)
		local slot = each.slot :: number
		recruits[index] =
			{ kind = each.kind, level = each.level, slot = slot, hp = each.hp, item = each.item, sprout = entity }
	end
	return side_of("sprouts", recruits, contest)
end

function lineup.smogs(contest: state.Contest): { state.Fighter }
	local recruits: { Recruit } = {}
	for index, smog in lineup.squad(contest) do
		recruits[index] = { kind = smog.kind, level = smog.level, slot = smog.slot, hp = smog.hp }
	end
	return side_of("smogs", recruits, contest)
end

return table.freeze(lineup)
