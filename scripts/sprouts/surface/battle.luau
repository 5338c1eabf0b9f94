--!strict
-- `api.battle`: the battle under way, and those on offer.
local board = require("../rules/board")
local combat = require("../rules/battle/combat")
local demand = require("./demand")
local lineup = require("../rules/battle/lineup")
local state = require("../rules/state")
local team = require("../queries/team")
local world = require("@engine/world")

local battle = { current = team.battle, standing = combat.standing, hit = combat.hit }

function battle.fighter(entity: world.Entity): state.Fighter?
	return world.get(entity, state.Fighter)
end

local function attack_on(cell: board.Cell): state.Contest?
	return if cell.entity and board.decay(cell) then { foe = cell.entity } else nil
end

function battle.lineups(q: number, r: number): ({ state.Fighter }, { state.Fighter })
	local cell = demand.cell(q, r)
	local contest = state.battle().contest or attack_on(cell)
	if not contest then
		return {}, {}
	end
	return lineup.sprouts(contest), lineup.smogs(contest)
end

return table.freeze(battle)
