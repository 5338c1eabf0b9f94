--!strict
-- The moves that every bot makes in the same way.
local appraisal = require("./appraisal")
local bots = require("@engine/bots")
local content = require("../content")
local grid = require("@engine/grid")
local view = require("../queries/view")

-- A bot looks up from a running wave this often.
local GLANCE_TICKS = 600

local hands = {}

local function occupants(seen: view.View): { [number]: view.Tower? }
	local by_cell: { [number]: view.Tower? } = {}
	for _, tower in seen.towers do
		by_cell[grid.key(tower.x, tower.y)] = tower
	end
	return by_cell
end

local function first_free(range: number, taken: { [number]: any }): appraisal.Seat?
	for _, seat in appraisal.seats(range) do
		if not taken[grid.key(seat.x, seat.y)] then
			return seat
		end
	end
	return nil
end

--- Spawns on the best free cell. Returns whether it worked.
function hands.spawn(turn: bots.Turn, seen: view.View, stage: string, attribute: string?): boolean
	local seat = first_free(content.species[content.stages[stage].pool[1]].range, occupants(seen))
	return seat ~= nil and (turn.send("spawn", { x = seat.x, y = seat.y, stage = stage, attribute = attribute }))
end

--- The towers, best first.
function hands.ranked(seen: view.View): { view.Tower }
	local values: { [view.Tower]: number }, towers = {}, table.clone(seen.towers)
	for _, tower in towers do
		values[tower] = appraisal.value(tower)
	end
	table.sort(towers, function(first: view.Tower, second: view.Tower): boolean
		return if values[first] == values[second] then first.id < second.id else values[first] > values[second]
	end)
	return towers
end

--- Gives the best towers the best cells. It needs one free cell to shuffle through.
function hands.reseat(turn: bots.Turn, seen: view.View)
	local standing, settled = occupants(seen), {} :: { [number]: boolean }
	local function move(tower: view.Tower, seat: appraisal.Seat?)
		if seat and turn.send("move", { tower = tower.id, x = seat.x, y = seat.y }) then
			standing[grid.key(tower.x, tower.y)], standing[grid.key(seat.x, seat.y)] = nil, tower
			tower.x, tower.y = seat.x, seat.y
		end
	end
	for _, tower in hands.ranked(seen) do
		local range = content.species[tower.species].range
		local seat = first_free(range, settled)
		local squatter = seat and standing[grid.key(seat.x, seat.y)]
		if squatter ~= tower then
			if squatter then
				move(squatter, first_free(content.species[squatter.species].range, standing))
			end
			move(tower, seat)
		end
		settled[grid.key(tower.x, tower.y)] = true
	end
end

--- Starts the next wave if the game is waiting, and returns how long to leave it alone.
function hands.carry_on(turn: bots.Turn): number
	turn.send("start_wave")
	return GLANCE_TICKS
end

return table.freeze(hands)
