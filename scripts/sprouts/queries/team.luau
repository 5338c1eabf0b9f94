--!strict
-- The Registry's Sprouts, and both sides of a battle before and during it.
local board = require("../rules/board")
local content = require("../content")
local course = require("../rules/battle/course")
local game = require("@engine/game")
local happenings = require("../rules/happenings")
local lineup = require("../rules/battle/lineup")
local roster = require("../rules/roster")
local state = require("../rules/state")
local stores = require("../rules/stores")
local units = require("../rules/units")
local world = require("@engine/world")

export type Member = {
	entity: world.Entity,
	kind: string,
	name: string,
	creature: string,
	level: number,
	hp: number,
	max_hp: number,
	attack: number,
	speed: number,
	dead: boolean,
	slot: number?,
	post: state.Hex?,
	item: string?,
	passives: { string },
	credit: number,
	--- Nil at the level cap.
	level_cost: { stores.Amount }?,
}

export type Fighter = {
	side: state.Side,
	slot: number,
	kind: string,
	name: string,
	creature: string,
	level: number,
	hp: number,
	max_hp: number,
	attack: number,
	defense: number,
	--- Ticks between its acts, and the battle tick of the next.
	wait: number,
	ready_at: number,
	sprout: world.Entity?,
}

--- What the events "fighter_hit" and "fighter_healed" carry.
export type Blow = happenings.Blow

export type Lineups = { sprouts: { Fighter }, smogs: { Fighter } }

export type Battle = {
	id: number,
	--- "attack" or "defence".
	kind: string,
	q: number,
	r: number,
	guard: boolean,
	ticks: number,
	seconds: number,
	result: state.Result?,
	sprouts: { Fighter },
	smogs: { Fighter },
}

local team = {}

function team.member(entity: world.Entity): Member
	local sprout = world.need(entity, state.Sprout)
	local unit = units.of(sprout.kind)
	local post = sprout.post and board.cell_of(sprout.post)
	return {
		entity = entity,
		kind = sprout.kind,
		name = unit.name,
		creature = unit.creature,
		level = sprout.level,
		hp = sprout.hp,
		max_hp = units.max_hp(sprout.kind, sprout.level),
		attack = units.attack(sprout.kind, sprout.level),
		speed = unit.base_stats.speed,
		dead = sprout.dead,
		slot = sprout.slot,
		post = post and { q = post.q, r = post.r },
		item = sprout.item,
		passives = table.clone(unit.passive_ids),
		credit = sprout.credit,
		level_cost = if roster.at_cap(sprout) then nil else stores.listed(roster.level_cost(sprout.kind, sprout.level)),
	}
end

--- Every Sprout of the run, the dead included, oldest first.
function team.roster(): { Member }
	local list = {}
	for index, entity in world.ids(state.Sprout) do
		list[index] = team.member(entity)
	end
	return list
end

local function add(lineups: Lineups, fighter: state.Fighter)
	local unit = units.of(fighter.kind)
	table.insert(if fighter.side == "sprouts" then lineups.sprouts else lineups.smogs, {
		side = fighter.side,
		slot = fighter.slot,
		kind = fighter.kind,
		name = unit.name,
		creature = unit.creature,
		level = fighter.level,
		hp = fighter.hp,
		max_hp = fighter.max_hp,
		attack = fighter.attack,
		defense = fighter.defense,
		wait = fighter.wait,
		ready_at = fighter.ready_at,
		sprout = fighter.sprout,
	})
end

--- The defence that waits, or else an attack on this hex, if it has Decay.
function team.contest(q: number, r: number): state.Contest?
	local cell = board.cell(q, r)
	return state.battle().contest or if cell and cell.entity and board.decay(cell) then { foe = cell.entity } else nil
end

--- The company that guards the Decay Totem on a hex, if it has one.
function team.guard(q: number, r: number): content.Guard?
	local cell = board.cell(q, r)
	local guard = cell and cell.entity and world.get(cell.entity, state.Guard)
	return if guard then content.guards[guard.id] else nil
end

--- Who would fight the defence that waits, or else an attack on this hex. Both sides are empty if it has no Decay.
function team.lineups(q: number, r: number): Lineups
	local lineups: Lineups = { sprouts = {}, smogs = {} }
	local contest = team.contest(q, r)
	if contest then
		for _, side in { lineup.sprouts(contest), lineup.smogs(contest) } do
			for _, fighter in side do
				add(lineups, fighter)
			end
		end
	end
	return lineups
end

--- The Smogs that guard the Decay Totem on a hex, whatever else is being fought.
function team.guard_lineup(q: number, r: number): { Fighter }
	local lineups: Lineups, cell = { sprouts = {}, smogs = {} }, board.cell(q, r)
	for _, fighter in if cell and cell.entity and board.decay(cell) then lineup.smogs({ foe = cell.entity }) else {} do
		add(lineups, fighter)
	end
	return lineups.smogs
end

--- The battle that is being fought, or is over and not yet closed.
function team.battle(): Battle?
	local battle = state.battle()
	if #battle.fighters == 0 then
		return nil
	end
	local lineups: Lineups = { sprouts = {}, smogs = {} }
	for _, entity in battle.fighters do
		add(lineups, world.need(entity, state.Fighter))
	end
	local signal = course.signal()
	return {
		id = battle.id,
		kind = signal.kind,
		q = signal.q,
		r = signal.r,
		guard = lineup.is_guard(course.contest()),
		ticks = battle.ticks,
		seconds = battle.ticks / game.tick_rate(),
		result = battle.result,
		sprouts = lineups.sprouts,
		smogs = lineups.smogs,
	}
end

return table.freeze(team)
