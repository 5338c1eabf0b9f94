--!strict
-- What is where on the map.
local board = require("../rules/board")
local content = require("../content")
local course = require("../rules/battle/course")
local decay = require("../rules/decay")
local hex = require("@engine/hex")
local life = require("../rules/life")
local production = require("../rules/production")
local spots = require("../rules/spots")
local state = require("../rules/state")
local stores = require("../rules/stores")
local world = require("@engine/world")

export type Change = state.Change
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

--- The terrain on a hex. The Shroud does not hide it.
function map.terrain(q: number, r: number): content.Terrain?
	local cell = board.cell(q, r)
	return cell and cell.terrain
end

--- How the region looks and sounds.
function map.look(): content.Look
	return content.maps[state.run().map].look
end

--- Every change to the board so far, oldest first. Read only.
function map.chronicle(): { Change }
	return state.chronicle().changes
end

--- The Decay tiles that are cut off from every Decay Totem.
function map.withering(): { Hex }
	return hexes_of(decay.cut_off())
end

--- Whether any Decay touches the Totem.
function map.home_touches_decay(): boolean
	return board.touches_decay(board.home())
end

--- The tiles whose output a post would raise, the richest first.
function map.best_posts(): { Hex }
	local worth: { [board.Cell]: number }, cells = {}, {}
	for _, yield in production.yields() do
		local cell = board.cell_of(yield.tile)
		if content.resources[yield.resource].capped and yield.amount > 0 then
			cells[#cells + 1] = if worth[cell] then nil :: any else cell
			worth[cell] = (worth[cell] or 0) + yield.amount
		end
	end
	table.sort(cells, function(first: board.Cell, second: board.Cell): boolean
		return if worth[first] == worth[second] then first.rank < second.rank else worth[first] > worth[second]
	end)
	return hexes_of(cells)
end

--- What a post on a hex adds in an average turn, as the board stands.
function map.post_gains(q: number, r: number): { stores.Amount }
	local cell, gains = board.cell(q, r), {}
	for _, yield in production.yields() do
		if cell and yield.tile == cell.entity and content.resources[yield.resource].capped and yield.amount > 0 then
			gains[yield.resource] = yield.amount * (content.tuning.economy.post_multiplier - 1)
		end
	end
	return stores.listed(gains)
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

type Lifted = { keys: { [number]: boolean }, glimmering: { [world.Entity]: boolean }, trodden: number }

local lifted = board.derived_from_map(function(): Lifted
	return { keys = {}, glimmering = {}, trodden = 0 }
end)

-- The Shroud never comes back, so only the hexes trodden since the last call need a look.
local uncovered = board.derived_from_life(function(): Lifted
	local trodden, tuning = state.land().trodden, content.tuning.board
	local so_far = lifted()
	for index = so_far.trodden + 1, #trodden do
		local q, r = hex.from_key(trodden[index])
		for _, near in hex.within(q, r, tuning.sight) do
			so_far.keys[hex.key(near.q, near.r)] = true
		end
		for entity, artefact in world.query(state.Artefact) do
			if hex.distance(artefact.q, artefact.r, q, r) <= tuning.glimmer then
				so_far.glimmering[entity] = true
			end
		end
	end
	so_far.trodden = #trodden
	return so_far
end)

--- Whether the Shroud hides a hex. It never hides a Decay Totem.
function map.shrouded(q: number, r: number): boolean
	if uncovered().keys[hex.key(q, r)] then
		return false
	end
	local cell = board.cell(q, r)
	local rot = cell and board.decay(cell)
	return not (rot and rot.totem)
end

--- The Decay that the Shroud does not hide, oldest first.
function map.decay_in_sight(): { world.Entity }
	local entities, keys = {}, uncovered().keys
	for entity, rot in world.query(state.Decay) do
		if rot.totem or keys[board.cell_of(entity).key] then
			table.insert(entities, entity)
		end
	end
	return entities
end

--- The unclaimed artefacts that a Life tile has come near.
function map.glimmers(): { Hex }
	local hexes = {}
	for entity, artefact in world.query(state.Artefact) do
		if uncovered().glimmering[entity] then
			table.insert(hexes, { q = artefact.q, r = artefact.r })
		end
	end
	return hexes
end

return table.freeze(map)
