--!strict
-- What is where on the map.
local board = require("../rules/board")
local content = require("../content")
local course = require("../rules/battle/course")
local hex = require("@engine/hex")
local life = require("../rules/life")
local spots = require("../rules/spots")
local state = require("../rules/state")
local world = require("@engine/world")

export type Hex = state.Hex
export type Spot = spots.Spot

local map = {}

local function hexes_of(cells: { board.Cell }): { Hex }
	local hexes = {}
	for index, cell in cells do
		hexes[index] = { q = cell.q, r = cell.r }
	end
	return hexes
end

--- Every hex of the map, column by column.
function map.hexes(): { Hex }
	local hexes = {}
	for _, column in state.land().columns do
		for r = column.low, column.high do
			table.insert(hexes, { q = column.q, r = r })
		end
	end
	return hexes
end

function map.contains(q: number, r: number): boolean
	return board.cell(q, r) ~= nil
end

--- Where the Totem stands.
function map.home(): (number, number)
	local home = state.land().home
	return home.q, home.r
end

--- Moves a cursor by columns and rows. It stops at the edge.
function map.move(q: number, r: number, dx: number, dy: number): (number, number)
	local x, y = hex.to_offset(q, r)
	local to_q, to_r = hex.from_offset(x + dx, y + dy)
	if map.contains(to_q, to_r) then
		return to_q, to_r
	end
	return q, r
end

--- What a hex holds, under the Shroud or not.
function map.spot(q: number, r: number): Spot?
	local cell = board.cell(q, r)
	return cell and spots.at(cell)
end

--- All that stands on the map, under the Shroud or not, in board order.
function map.spots(): { Spot }
	local list = {}
	for index, cell in board.cells_with(state.Hex) do
		list[index] = spots.at(cell) :: Spot
	end
	return list
end

--- Where a tile may be placed.
function map.legal(): { Hex }
	return hexes_of(life.legal())
end

--- The Decay within reach of an attack.
function map.attackable(): { Hex }
	return hexes_of(course.in_reach())
end

local uncovered = board.derived(function(): { [number]: boolean }
	local keys: { [number]: boolean } = {}
	local steps = hex.within(0, 0, content.tuning.board.sight)
	for _, key in state.land().trodden do
		local q, r = hex.from_key(key)
		for _, step in steps do
			keys[hex.key(q + step.q, r + step.r)] = true
		end
	end
	for _, at, decay in world.join(state.Hex, state.Decay) do
		if decay.totem then
			keys[hex.key(at.q, at.r)] = true
		end
	end
	return keys
end)

--- Whether the Shroud hides a hex. It never hides a Decay Totem.
function map.shrouded(q: number, r: number): boolean
	return not uncovered()[hex.key(q, r)]
end

--- The unclaimed artefacts that a Life tile has come near.
function map.glimmers(): { Hex }
	local hexes = {}
	for _, artefact in world.query(state.Artefact) do
		for _, key in state.land().trodden do
			if hex.distance(artefact.q, artefact.r, hex.from_key(key)) <= content.tuning.board.glimmer then
				table.insert(hexes, { q = artefact.q, r = artefact.r })
				break
			end
		end
	end
	return hexes
end

return table.freeze(map)
