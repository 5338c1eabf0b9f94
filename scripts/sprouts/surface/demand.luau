--!strict
-- Checks what a mod passes in. Each error points at the mod's line, so call these straight from a function of the api.
local board = require("../rules/board")
local data = require("@engine/data")
local engine_content = require("@engine/content")
local state = require("../rules/state")
local world = require("@engine/world")

local CALLER = 3

local demand = {}

--- The id of an entry of a kind.
function demand.id(kind: string, id: string): string
	if not engine_content.kind(kind)[id] then
		error(`{data.show(id)} is not one of the {kind}`, CALLER)
	end
	return id
end

--- A finite number.
function demand.number(value: number): number
	if type(value) ~= "number" or value ~= value or math.abs(value) == math.huge then
		error(`expected a number, and got {data.show(value)}`, CALLER)
	end
	return value
end

local function find(q: number, r: number): board.Cell
	local is_whole = type(q) == "number" and type(r) == "number" and q % 1 == 0 and r % 1 == 0
	return is_whole and board.cell(q, r) or error(`the hex ({q}, {r}) is not on the map`, CALLER + 1)
end

--- A hex of the map.
function demand.cell(q: number, r: number): board.Cell
	local cell = find(q, r)
	return cell
end

--- A hex with nothing on it, and no terrain that blocks.
function demand.empty(q: number, r: number): board.Cell
	local cell = find(q, r)
	return if board.is_open(cell) then cell else error(`the hex ({q}, {r}) is not empty`, CALLER)
end

--- A hex that holds a Life tile.
function demand.life(q: number, r: number): board.Cell
	local cell = find(q, r)
	return if board.tile(cell) then cell else error(`the hex ({q}, {r}) holds no tile`, CALLER)
end

--- Refuses a hex whose occupant a battle or a waiting defence needs.
function demand.uncontested(cell: board.Cell)
	local contest = state.battle().contest
	if contest and cell.entity and (cell.entity == contest.foe or cell.entity == contest.tile) then
		error(`the hex ({cell.q}, {cell.r}) is being fought over; wait for the event battle_closed`, CALLER)
	end
end

function demand.living_sprout(entity: world.Entity): state.Sprout
	local sprout = world.get(entity, state.Sprout)
	return if sprout and not sprout.dead then sprout else error(`the entity {entity} is no living Sprout`, CALLER)
end

return table.freeze(demand)
