--!strict
--!native
-- The map's hexes and what stands on them. Board order is distance from the Totem, then lower q, then lower r.
local content = require("../content")
local hex = require("@engine/hex")
local state = require("./state")
local world = require("@engine/world")

type Entity = world.Entity

--- Derived from the world: never store one in it.
export type Cell = {
	q: number,
	r: number,
	key: number,
	--- Rises in board order.
	rank: number,
	entity: Entity?,
	terrain: content.Terrain?,
	--- Whether its terrain keeps both tiles and Decay off it.
	blocked: boolean,
	--- What `around` and `within` have found, kept for the next call.
	neighbours: { Cell }?,
	discs: { [number]: { Cell } },
}

type Grid = {
	columns: { [number]: state.Column },
	--- By key, by rank and by occupant.
	cells: { [number]: Cell },
	ranked: { [number]: Cell },
	cell_of: { [Entity]: Cell },
}

-- Wider than any map, so that a rank can hold a distance, a q and an r side by side.
local SPAN = 1024

local board = {}

local function cover(cell: Cell, id: string?)
	local terrain: content.Terrain? = if id then content.terrains[id] else nil
	cell.terrain, cell.blocked = terrain, terrain ~= nil and terrain.blocks
end

local function find(grid: Grid, q: number, r: number): Cell?
	local column = grid.columns[q]
	if not column or r < column.low or r > column.high then
		return nil
	end
	local key = hex.key(q, r)
	if not grid.cells[key] then
		local home = state.land().home
		local rank = (hex.distance(q, r, home.q, home.r) * SPAN + q) * SPAN + r
		grid.cells[key] = { q = q, r = r, key = key, rank = rank, blocked = false, discs = {} }
		cover(grid.cells[key], state.land().terrain[key])
		grid.ranked[rank] = grid.cells[key]
	end
	return grid.cells[key]
end

local grid = world.cache(function(): Grid
	local built: Grid = { columns = {}, cells = {}, ranked = {}, cell_of = {} }
	for _, column in state.land().columns do
		built.columns[column.q] = column
	end
	for entity, at in world.query(state.Hex) do
		local cell = find(built, at.q, at.r) or error(`the hex ({at.q}, {at.r}) is not on the map`)
		cell.entity = entity
		built.cell_of[entity] = cell
	end
	return built
end)

local on_change: { () -> () } = {}
local on_life_change: { () -> () } = {}
local on_new_map: { () -> () } = { grid.clear }

local function watch<T>(watchers: { () -> () }, build: () -> T): () -> T
	local cache = world.cache(build)
	table.insert(watchers, cache.clear)
	return cache.get
end

local function drop(watchers: { () -> () })
	for _, clear in watchers do
		clear()
	end
end

--- Declares data derived from the board. It is rebuilt after any hex changes.
function board.derived<T>(build: () -> T): () -> T
	return watch(on_change, build)
end

--- Declares data derived from the Life tiles alone. It outlasts changes to the Decay.
function board.derived_from_life<T>(build: () -> T): () -> T
	return watch(on_life_change, build)
end

--- Declares data that lasts as long as the map.
function board.derived_from_map<T>(build: () -> T): () -> T
	return watch(on_new_map, build)
end

--- Drops all data derived from what stands on the map.
--- Call it after changing anything that a tile's conditions or amounts read.
function board.refresh()
	drop(on_change)
	drop(on_life_change)
end

--- Gives an empty world its map.
function board.lay_out(columns: { state.Column }, home: state.Hex)
	local land = state.land()
	land.columns, land.home, land.terrain = columns, home, {}
	drop(on_new_map)
	board.refresh()
end

--- Lays terrain on a cell, or takes it away. Call `board.settle_terrain` after the last such change.
function board.set_terrain(cell: Cell, id: string?)
	state.land().terrain[cell.key] = id :: any
	cover(cell, id)
end

--- Drops all data derived from the terrain.
function board.settle_terrain()
	drop(on_new_map)
	board.refresh()
end

--- Whether a tile or the Decay could take a cell as it is.
function board.is_open(cell: Cell): boolean
	return not cell.entity and not cell.blocked
end

--- Nil off the map.
function board.cell(q: number, r: number): Cell?
	return find(grid.get(), q, r)
end

function board.cell_of(entity: Entity): Cell
	return grid.get().cell_of[entity] or error(`entity {entity} is not on the board`)
end

function board.home(): Cell
	local home = state.land().home
	return board.cell(home.q, home.r) or error("the Totem is not on the map")
end

function board.distance(from: Cell, to: Cell): number
	return hex.distance(from.q, from.r, to.q, to.r)
end

--- Sorts cells into board order, in place.
function board.sort(cells: { Cell }): { Cell }
	-- Numbers sort without a call for each comparison.
	local ranks, ranked = table.create(#cells, 0), grid.get().ranked
	for index, cell in cells do
		ranks[index] = cell.rank
	end
	table.sort(ranks)
	for index, rank in ranks do
		cells[index] = ranked[rank]
	end
	return cells
end

--- Sorts cells by distance from `centre`, then board order, in place.
function board.sort_from(centre: Cell, cells: { Cell }): { Cell }
	table.sort(cells, function(first: Cell, second: Cell): boolean
		local gap = board.distance(centre, first) - board.distance(centre, second)
		return if gap == 0 then first.rank < second.rank else gap < 0
	end)
	return cells
end

--- The cell that `sort_from` would put first.
function board.nearest(centre: Cell, cells: { Cell }): Cell?
	local nearest: Cell? = nil
	local least = math.huge
	for _, cell in cells do
		local gap = board.distance(centre, cell)
		if gap < least or (gap == least and cell.rank < (nearest :: Cell).rank) then
			nearest, least = cell, gap
		end
	end
	return nearest
end

local function gather(hexes: { hex.Hex }, q: number, r: number): { Cell }
	local cells: { Cell } = {}
	local built = grid.get()
	for _, step in hexes do
		local cell = find(built, q + step.q, r + step.r)
		if cell then
			table.insert(cells, cell)
		end
	end
	return board.sort(cells)
end

--- A cell's neighbours in board order. Read only.
function board.around(cell: Cell): { Cell }
	local neighbours = cell.neighbours or gather(hex.directions, cell.q, cell.r)
	cell.neighbours = neighbours
	return neighbours
end

--- The cells at most `radius` away, the centre included, in board order. Read only.
function board.within(cell: Cell, radius: number): { Cell }
	cell.discs[radius] = cell.discs[radius] or gather(hex.within(0, 0, radius), cell.q, cell.r)
	return cell.discs[radius]
end

--- How many steps each cell is from the Totem, going round what blocks. A cell that is walled off has none. Read only.
board.steps_home = board.derived_from_map(function(): { [Cell]: number }
	local queue = { board.home() }
	local steps: { [Cell]: number } = { [queue[1]] = 0 }
	for _, cell in queue do
		for _, neighbour in board.around(cell) do
			if not steps[neighbour] and not neighbour.blocked then
				steps[neighbour] = steps[cell] + 1
				table.insert(queue, neighbour)
			end
		end
	end
	return steps
end)

function board.tile(cell: Cell): state.Tile?
	return if cell.entity then state.Tile.rows[cell.entity] else nil
end

function board.decay(cell: Cell): state.Decay?
	return if cell.entity then state.Decay.rows[cell.entity] else nil
end

function board.touches_decay(cell: Cell): boolean
	local rows, around = state.Decay.rows, board.around(cell)
	for index = 1, #around do
		local entity = around[index].entity
		if entity and rows[entity] then
			return true
		end
	end
	return false
end

--- The cells of the entities that have a component, in board order.
function board.cells_with<T>(component: world.Component<T>): { Cell }
	local cells: { Cell } = {}
	local cell_of = grid.get().cell_of
	for _, entity in world.ids(component) do
		table.insert(cells, cell_of[entity])
	end
	return board.sort(cells)
end

--- The cells that hold Life tiles, in board order. Read only.
board.life = board.derived_from_life(function(): { Cell }
	return board.cells_with(state.Tile)
end)

local function chronicle(cell: Cell)
	local changes, turn = state.chronicle().changes, state.run().turn
	local tile, decay, last = board.tile(cell), board.decay(cell), changes[#changes]
	local change: state.Change = { turn = turn, key = cell.key, tile = if tile then tile.id else nil }
	if decay then
		change.decay = if decay.totem then "totem" else "tile"
	end
	local is_same_moment = last ~= nil and last.key == cell.key and last.turn == turn
	changes[#changes + (if is_same_moment then 0 else 1)] = change
end

local function stir(cell: Cell, living: boolean)
	chronicle(cell)
	table.insert(state.land().stirred, cell.key)
	drop(on_change)
	if living then
		drop(on_life_change)
	end
end

--- Notes that what stands on a cell has changed.
function board.stir(cell: Cell)
	stir(cell, board.decay(cell) == nil)
end

--- Empties a cell.
function board.vacate(cell: Cell)
	local entity, living = cell.entity, board.tile(cell) ~= nil
	if entity then
		grid.get().cell_of[entity] = nil
		cell.entity = nil
		world.despawn(entity)
		stir(cell, living)
	end
end

--- Puts a new entity on a cell, in place of whatever was there.
function board.occupy<T>(cell: Cell, component: world.Component<T>, fields: { [string]: any }): Entity
	board.vacate(cell)
	local entity = world.spawn()
	world.set(entity, state.Hex, { q = cell.q, r = cell.r })
	world.set(entity, component, fields)
	grid.get().cell_of[entity] = cell
	cell.entity = entity
	board.stir(cell)
	return entity
end

return table.freeze(board)
