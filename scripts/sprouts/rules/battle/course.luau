--!strict
--!native
-- A battle from its start to its mark on the map.
local board = require("../board")
local combat = require("./combat")
local content = require("../../content")
local decay = require("../decay")
local deeds = require("../deeds")
local game = require("@engine/game")
local happenings = require("../happenings")
local lineup = require("./lineup")
local passes = require("../effects/passes")
local roster = require("../roster")
local rounding = require("../rounding")
local rules = require("@engine/rules")
local state = require("../state")
local stores = require("../stores")
local units = require("../units")
local world = require("@engine/world")

type Cell = board.Cell
type Entity = world.Entity

local course = {}

local reach_of = rules.define(
	"attack.reach",
	"How far from a tile the player can attack.",
	function(tile: Entity): number
		return rounding.floor(passes.value(tile, "attack_reach"))
	end
)

--- For each Decay that the player can reach, the last Life tile in board order that reaches it. Read only.
course.footholds = board.derived(function(): { [Cell]: Cell }
	local footholds: { [Cell]: Cell } = {}
	for _, cell in board.life() do
		local reach = reach_of(cell.entity :: Entity)
		for _, near in if reach == 1 then board.around(cell) else board.within(cell, math.max(0, reach)) do
			if board.decay(near) then
				footholds[near] = cell
			end
		end
	end
	return footholds
end)

--- The Decay that the player can reach, in board order.
function course.in_reach(): { Cell }
	local cells, footholds = {}, course.footholds()
	for _, cell in board.cells_with(state.Decay) do
		if footholds[cell] then
			table.insert(cells, cell)
		end
	end
	return cells
end

--- The battle under way, or the defence that waits.
function course.contest(): state.Contest
	return state.battle().contest or error("there is no battle")
end

--- What the three signals say of the battle under way.
function course.signal(): happenings.Fight
	local battle, contest = state.battle(), course.contest()
	local cell = board.cell_of(contest.tile or contest.foe)
	local kind = if contest.tile then "defence" else "attack"
	return { battle_id = battle.id, kind = kind, q = cell.q, r = cell.r, result = battle.result }
end

function course.start(contest: state.Contest)
	local battle = state.battle()
	battle.id, battle.ticks, battle.contest, battle.result = battle.id + 1, 0, contest, nil
	for _, side in { lineup.sprouts(contest), lineup.smogs(contest) } do
		for _, fighter in side do
			local entity = world.spawn()
			world.set(entity, state.Fighter, fighter :: any)
			table.insert(battle.fighters, entity)
		end
	end
	state.run().phase = "battle"
	happenings.battle_started.emit(course.signal())
end

local result_of = rules.define("battle.result", "How the battle has ended, or nil.", function(): state.Result?
	return if combat.is_beaten("smogs") then "win" elseif combat.is_beaten("sprouts") then "loss" else nil
end)

function course.tick()
	local battle, rows = state.battle(), state.Fighter.rows
	battle.ticks += 1
	for index = 1, #battle.fighters do
		local entity = battle.fighters[index]
		local fighter = rows[entity]
		if fighter.ready_at <= battle.ticks and fighter.hp > 0 and not battle.result then
			fighter.ready_at = battle.ticks + fighter.wait
			combat.act(entity)
			battle.result = result_of()
		end
	end
	if not battle.result and battle.ticks >= content.tuning.battle.limit_sec * game.tick_rate() then
		battle.result = "loss"
	end
	if battle.result then
		state.run().phase = "battle_over"
		happenings.battle_resolved.emit(course.signal())
	end
end

local return_sprout = rules.define(
	"battle.aftermath",
	"Carries a fighter's wounds, or its death, back to its Sprout.",
	function(fighter: state.Fighter, entity: Entity)
		local sprout = world.need(entity, state.Sprout)
		if fighter.hp <= 0 and content.sprouts[sprout.kind].permadeath then
			roster.kill(entity)
		else
			sprout.hp =
				math.clamp(rounding.ceil(fighter.hp / fighter.hp_factor), 1, units.max_hp(sprout.kind, sprout.level))
		end
	end
)

local function disband(contest: state.Contest)
	local battle = state.battle()
	local survivors: { state.Smog } = {}
	for _, entity in battle.fighters do
		local fighter = world.need(entity, state.Fighter)
		if fighter.sprout then
			return_sprout(fighter, fighter.sprout)
		elseif fighter.hp > 0 then
			local hp = rounding.ceil(fighter.hp / fighter.hp_factor)
			table.insert(survivors, { kind = fighter.kind, level = fighter.level, slot = fighter.slot, hp = hp })
		end
		world.despawn(entity)
	end
	battle.fighters = {}
	if lineup.is_kept(contest) then
		world.set(contest.foe, state.Squad, { smogs = survivors })
	end
end

local victory = rules.define("battle.victory", "What a battle won does to the map.", function(contest: state.Contest)
	local cell = board.cell_of(contest.foe)
	stores.gain(content.tuning.rewards.battle, "reward", cell)
	if lineup.is_guard(contest) then
		decay.topple(cell)
	elseif lineup.is_kept(contest) then
		decay.remove(cell, "battle")
	end
end)

--- The Life tile that falls if a battle is lost. An attack from the Totem, or from out of reach, risks none.
function course.stake(contest: state.Contest): Cell?
	if contest.tile then
		return board.cell_of(contest.tile)
	end
	local foothold: Cell? = course.footholds()[board.cell_of(contest.foe)]
	return if foothold ~= board.home() then foothold else nil
end

local defeat = rules.define("battle.defeat", "What a battle lost does to the map.", function(contest: state.Contest)
	local stake = course.stake(contest)
	if stake then
		decay.overtake(stake)
	end
end)

--- Applies the outcome of a battle that is over.
function course.close()
	local battle, contest, signal = state.battle(), course.contest(), course.signal()
	local guard, won = lineup.is_guard(contest), battle.result == "win"
	deeds.count(if won then "battles_won" else "battles_lost")
	if guard then
		deeds.count("guard_fights")
		deeds.count("guard_ticks", battle.ticks)
	end
	disband(contest)
	battle.contest, battle.result = nil, nil
	state.run().phase = if contest.tile then "resolving" else "player"
	if won then
		victory(contest)
	else
		defeat(contest)
	end
	happenings.battle_closed.emit(signal)
	if guard and #decay.totems() == 0 then
		deeds.finish("win", "cleansed")
	end
end

return table.freeze(course)
