--!strict
--!native
-- The moves that every bot makes in the same way.
local board = require("../queries/board")
local bots = require("@engine/bots")
local content = require("../content")
local grid = require("@engine/grid")
local view = require("../queries/view")

--- A tower cell, and how many cells of each lane it sees at some range.
type Seat = { x: number, y: number, key: number, sight: { number }, total: number }

--- `lane` gets twice its share of the guard, and with `from` only the path past that share of it is guarded.
export type Stance = { lane: number?, from: number? }

-- A bot looks up from a running wave this often.
local GLANCE_TICKS = 240
-- The share of the path past which enemies have left most of the army behind.
local FALL_BACK = 0.64

local hands = {}

-- Every tower cell, those that see most of the path first. With `from`, only the path past that share of it counts.
local function seats(turn: bots.Turn, seen: view.View, range: number, from: number?): { Seat }
	local name, layout = `seats {range} {from}`, board.layouts[seen.map]
	if not turn.memory[name] then
		local found: { Seat } = {}
		for index, cell in layout.cells do
			local seat: Seat =
				{ x = cell.x, y = cell.y, key = grid.key(cell.x, cell.y), sight = {}, total = -index / 1000 }
			for number, lane in layout.lanes do
				local watched = table.move(lane.cells, math.floor(#lane.cells * (from or 0)) + 1, #lane.cells, 1, {})
				seat.sight[number] = board.coverage(watched, cell.x, cell.y, range + content.tuning.reach_margin)
				seat.total += seat.sight[number]
			end
			found[index] = seat
		end
		table.sort(found, function(first: Seat, second: Seat): boolean
			return first.total > second.total
		end)
		turn.memory[name] = found
	end
	return turn.memory[name]
end

local function occupants(seen: view.View): { [number]: view.Tower? }
	local by_cell: { [number]: view.Tower? } = {}
	for _, tower in seen.towers do
		by_cell[grid.key(tower.x, tower.y)] = tower
	end
	return by_cell
end

-- The free seat that sees most. With `wants`, each lane counts for as much as that says.
local function best_free(list: { Seat }, taken: { [number]: any }, wants: { number }?): Seat?
	local best: Seat?, most = nil, -math.huge
	for _, seat in list do
		if not taken[seat.key] then
			if not wants then
				return seat
			end
			local score = 0
			for lane, want in wants do
				score += seat.sight[lane] * want
			end
			if score > most then
				best, most = seat, score
			end
		end
	end
	return best
end

--- How many cells are empty.
function hands.room(seen: view.View): number
	return #board.layouts[seen.map].cells - #seen.towers
end

--- Spawns on the best free cell. Returns whether it worked.
function hands.spawn(turn: bots.Turn, seen: view.View, stage: string, attribute: string?): boolean
	local seat = best_free(seats(turn, seen, content.species[content.stages[stage].pool[1]].range), occupants(seen))
	return seat ~= nil and (turn.send("spawn", { x = seat.x, y = seat.y, stage = stage, attribute = attribute }))
end

--- The towers, best first.
function hands.ranked(seen: view.View, value: (tower: view.Tower) -> number): { view.Tower }
	local values: { [view.Tower]: number }, towers = {}, table.clone(seen.towers)
	for _, tower in towers do
		values[tower] = value(tower)
	end
	table.sort(towers, function(first: view.Tower, second: view.Tower): boolean
		return if values[first] == values[second] then first.id < second.id else values[first] > values[second]
	end)
	return towers
end

--- Gives the best towers the best cells, keeping the lanes evenly guarded. It needs one free cell to shuffle through.
function hands.reseat(turn: bots.Turn, seen: view.View, value: (tower: view.Tower) -> number, stance: Stance)
	local standing, settled = occupants(seen), {} :: { [number]: boolean }
	local lanes = #board.layouts[seen.map].lanes
	local guard, wants = table.create(lanes, 1), table.create(lanes, 1)
	local function move(tower: view.Tower, seat: Seat?)
		if seat and turn.send("move", { tower = tower.id, x = seat.x, y = seat.y }) then
			standing[grid.key(tower.x, tower.y)], standing[seat.key] = nil, tower
			tower.x, tower.y = seat.x, seat.y
		end
	end
	for _, tower in hands.ranked(seen, value) do
		local seat = best_free(
			seats(turn, seen, content.species[tower.species].range, stance.from),
			settled,
			if lanes > 1 then wants else nil
		)
		local squatter = seat and standing[seat.key]
		if seat and squatter ~= tower then
			if squatter then
				move(squatter, best_free(seats(turn, seen, content.species[squatter.species].range), standing))
			end
			move(tower, seat)
		end
		settled[grid.key(tower.x, tower.y)] = true
		for lane, sight in if seat and lanes > 1 then seat.sight else {} :: { number } do
			guard[lane] += sight * value(tower) / (if lane == stance.lane then 2 else 1)
			wants[lane] = 1 / (guard[lane] * guard[lane])
		end
	end
	turn.memory.fallen_back = stance.from ~= nil
end

--- The stance to change to in mid-wave, if any. Once all that is left of a wave has got past most of the army, the army
--- falls back to guard the end of the path. It goes forward again for a boss that returns.
function hands.pursuit(turn: bots.Turn, seen: view.View): Stance?
	local lanes, rearmost, lane = board.layouts[seen.map].lanes, 1, nil :: number?
	for _, enemy in seen.enemies do
		local share = enemy.distance / (lanes[enemy.lane] or lanes[1]).length
		if share < rearmost then
			rearmost, lane = share, enemy.lane
		end
	end
	local past = lane ~= nil and seen.remaining == #seen.enemies and rearmost > FALL_BACK
	if past and not turn.memory.fallen_back then
		return { lane = lane, from = FALL_BACK + 0.08 }
	elseif turn.memory.fallen_back and rearmost < FALL_BACK / 2 then
		return { lane = lane }
	end
	return nil
end

--- Starts the next wave if the game is waiting, and returns how long to leave it alone.
function hands.carry_on(turn: bots.Turn): number
	turn.send("start_wave")
	return GLANCE_TICKS
end

return table.freeze(hands)
