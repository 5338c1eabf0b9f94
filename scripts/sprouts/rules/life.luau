--!strict
--!native
-- How Life tiles come and change.
local board = require("./board")
local content = require("../content")
local deeds = require("./deeds")
local happenings = require("./happenings")
local hex = require("@engine/hex")
local passes = require("./effects/passes")
local production = require("./production")
local roster = require("./roster")
local rules = require("@engine/rules")
local spots = require("./spots")
local state = require("./state")
local stores = require("./stores")
local unlocks = require("./unlocks")
local world = require("@engine/world")

type Entity = world.Entity

local life = {}

local function touches_life(cell: board.Cell): boolean
	local rows, around = state.Tile.rows, board.around(cell)
	for index = 1, #around do
		local entity = around[index].entity
		if entity and rows[entity] then
			return true
		end
	end
	return false
end

life.can_place = rules.define(
	"placement.is_legal",
	"Whether the player may place a tile on a hex.",
	function(cell: board.Cell): boolean
		return board.is_open(cell) and touches_life(cell)
	end
)

local placement_range = rules.define(
	"placement.range",
	"How far from the Life tiles legal hexes are looked for. Widen it along with placement.is_legal.",
	function(): number
		return 1
	end
)

--- The hexes where a tile may be placed, in board order. Read only.
life.legal = board.derived(function(): { board.Cell }
	local legal = {}
	local seen: { [board.Cell]: boolean } = {}
	local range = placement_range()
	for _, cell in board.life() do
		for _, near in if range == 1 then board.around(cell) else board.within(cell, range) do
			if not seen[near] then
				seen[near] = true
				if life.can_place(near) then
					table.insert(legal, near)
				end
			end
		end
	end
	return board.sort(legal)
end)

local claim = rules.define("artefact.claim", "Gives the player an artefact.", function(id: string, cell: board.Cell)
	local new = not unlocks.is_open(content.artefacts[id].reveals_sprout_id, state.tally().deeds)
	happenings.artefact_claimed.emit({ artefact = id, q = cell.q, r = cell.r, new = new })
	deeds.record(id)
	if not new then
		stores.gain(content.tuning.rewards.known_artefact, "artefact", cell)
	end
end)

local function unearth(cell: board.Cell)
	for entity, artefact in world.query(state.Artefact) do
		if artefact.q == cell.q and artefact.r == cell.r then
			world.despawn(entity)
			claim(artefact.id, cell)
		end
	end
end

local function first_active_turn(): number
	local run = state.run()
	return if run.step then run.turn + 1 else run.turn
end

--- Sets a tile or a Totem down, and no more: nothing fires.
function life.put(id: string, cell: board.Cell): Entity
	local trodden = state.land().trodden
	if not table.find(trodden, cell.key) then
		table.insert(trodden, cell.key)
	end
	return board.occupy(cell, state.Tile, { id = id, active_from = first_active_turn() })
end

--- Places a tile as the player does, wherever it is told to.
function life.place(id: string, cell: board.Cell): Entity
	local entity = life.put(id, cell)
	deeds.count("tiles_placed")
	happenings.tile_placed.emit({ q = cell.q, r = cell.r, spot = spots.at(cell), tile = id })
	unearth(cell)
	production.fire("on_place", { entity })
	return entity
end

--- Grows a tile from the one at `from`. With `bloom`, its `on_transform` effects fire.
function life.spawn(id: string, cell: board.Cell, from: board.Cell, bloom: boolean)
	local entity = life.put(id, cell)
	local spot = spots.at(cell)
	happenings.tile_spawned.emit({ q = cell.q, r = cell.r, spot = spot, tile = id, from_q = from.q, from_r = from.r })
	unearth(cell)
	if bloom then
		production.fire("on_transform", { entity })
	end
end

--- Sends a tile's posted Sprout, if it has one, back to idleness.
function life.relieve(tile: Entity)
	local holder = spots.holder(tile)
	if holder then
		roster.move(holder, nil, nil)
	end
end

--- Turns a tile into another. Its warning stays.
function life.transform(entity: Entity, id: string)
	local cell, was = board.cell_of(entity), world.need(entity, state.Tile).id
	life.relieve(entity)
	world.set(entity, state.Tile, { id = id, active_from = first_active_turn() })
	board.stir(cell)
	happenings.tile_transformed.emit({ q = cell.q, r = cell.r, spot = spots.at(cell), tile = id, was = was })
	production.fire("on_transform", { entity })
end

--- Whether a tile's effects have started.
function life.is_active(tile: state.Tile): boolean
	return tile.active_from <= state.run().turn
end

local function beside_the_stirred(): { Entity }
	local touched: { [state.Tile]: boolean } = {}
	for _, key in state.land().stirred do
		for _, neighbour in board.around(board.cell(hex.from_key(key)) :: board.Cell) do
			local tile = board.tile(neighbour)
			if tile then
				touched[tile] = life.is_active(tile)
			end
		end
	end
	return passes.sources("on_adjacency_change", function(tile: state.Tile): boolean
		return touched[tile] == true
	end)
end

--- Ends an action or a step: fires `on_adjacency_change` beside what changed. What that changes sets off no more.
function life.settle()
	local land = state.land()
	if #land.stirred == 0 or state.run().outcome then
		return
	end
	production.fire("on_adjacency_change", beside_the_stirred())
	land.stirred = {}
end

return table.freeze(life)
