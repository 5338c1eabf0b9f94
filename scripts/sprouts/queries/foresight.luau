--!strict
-- How a battle would end, found by fighting it in a throwaway copy of the world. For screens only.
local board = require("../rules/board")
local content = require("../content")
local course = require("../rules/battle/course")
local decay = require("../rules/decay")
local game = require("@engine/game")
local life = require("../rules/life")
local pieces = require("../rules/pieces")
local roster = require("../rules/roster")
local run = require("@engine/run")
local state = require("../rules/state")
local team = require("./team")
local world = require("@engine/world")

export type Fate = { sprout: world.Entity, slot: number, name: string, hp: number, dies: boolean }

export type Foresight = {
	result: state.Result,
	seconds: number,
	--- How each Sprout and each Smog ends the battle, in slot order.
	fates: { Fate },
	smogs: { team.Fighter },
	--- How many Decay tiles the outcome would cut off, and whether it would end the run.
	cuts_off: number,
	outcome: state.Result?,
	--- The name of the Life tile that would fall.
	costs: string?,
}

local foresight = {}

--- More ticks than any battle can take.
function foresight.longest(): number
	return math.ceil(content.tuning.battle.limit_sec * game.tick_rate())
end

local function fight(contest: state.Contest): Foresight
	local withering, stake = #decay.cut_off(), course.stake(contest)
	local staked = stake and board.tile(stake)
	course.start(contest)
	run.step(foresight.longest())
	local battle = team.battle() :: team.Battle
	course.close()
	local fates: { Fate } = {}
	for index, fighter in battle.sprouts do
		local sprout = fighter.sprout :: world.Entity
		local dies = world.need(sprout, state.Sprout).dead
		fates[index] = { sprout = sprout, slot = fighter.slot, name = fighter.name, hp = fighter.hp, dies = dies }
	end
	return {
		result = battle.result :: state.Result,
		seconds = battle.seconds,
		fates = fates,
		smogs = battle.smogs,
		cuts_off = math.max(0, #decay.cut_off() - withering),
		outcome = state.run().outcome,
		costs = if stake and staked and board.decay(stake) then pieces[staked.id].name else nil,
	}
end

--- The defence that waits, or else an attack on this hex, in reach or not. It is nil with no Decay there or nobody in
--- the formation. It costs a copy of the world, so keep the result.
function foresight.battle(q: number, r: number): Foresight?
	if #roster.formation() == 0 or team.battle() or not team.contest(q, r) then
		return nil
	end
	return run.imagine(function(): Foresight
		return fight(table.clone(team.contest(q, r) :: state.Contest))
	end)
end

--- Whether the Decay's spread in this turn would leave nowhere to plant. It costs a copy of the world.
function foresight.takes_last_room(): boolean
	return run.imagine(function(): boolean
		decay.spread()
		return #life.legal() == 0
	end)
end

return table.freeze(foresight)
