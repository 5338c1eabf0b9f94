--!strict
-- `api.map`: what stands on the hexes, and how a mod changes that.
local amounts = require("../rules/effects/amounts")
local board = require("../rules/board")
local decay = require("../rules/decay")
local demand = require("./demand")
local happenings = require("../rules/happenings")
local life = require("../rules/life")
local production = require("../rules/production")
local query = require("../queries/map")
local spots = require("../rules/spots")
local state = require("../rules/state")
local warnings = require("../rules/warnings")
local world = require("@engine/world")

local map = {
	hexes = query.hexes,
	home = query.home,
	cell = board.cell,
	spot = query.spot,
	spots = query.spots,
	terrain = query.terrain,
	is_shrouded = query.shrouded,
	legal = query.legal,
	attackable = query.attackable,
	refresh = board.refresh,
}

local function hexes_of(cells: { board.Cell }): { state.Hex }
	local hexes = {}
	for index, cell in cells do
		hexes[index] = { q = cell.q, r = cell.r }
	end
	return hexes
end

function map.cell_of(entity: world.Entity): board.Cell?
	return if world.get(entity, state.Hex) then board.cell_of(entity) else nil
end

function map.neighbours(q: number, r: number): { state.Hex }
	return hexes_of(board.around(demand.cell(q, r)))
end

function map.within(q: number, r: number, radius: number): { state.Hex }
	return hexes_of(board.within(demand.cell(q, r), radius))
end

function map.outputs(q: number, r: number): state.Counts
	local entity, sheet = demand.cell(q, r).entity, production.averages()
	local outputs: state.Counts = {}
	for _, stat in production.OUTPUTS do
		if entity and sheet[entity] and sheet[entity][stat] then
			outputs[stat] = amounts.value(sheet, entity, stat)
		end
	end
	return outputs
end

function map.place(tile: string, q: number, r: number): world.Entity
	return life.place(demand.id("tiles", tile), demand.empty(q, r))
end

function map.transform(q: number, r: number, tile: string)
	local cell = demand.life(q, r)
	if cell == board.home() then
		error("the Totem cannot be transformed", 2)
	end
	life.transform(cell.entity :: world.Entity, demand.id("tiles", tile))
end

function map.set_warning(q: number, r: number, turns: number?)
	warnings.set(demand.life(q, r), turns and demand.number(turns))
end

function map.overtake(q: number, r: number)
	local cell = demand.life(q, r)
	demand.uncontested(cell)
	decay.overtake(cell)
end

function map.add_decay(q: number, r: number, is_totem: boolean?): world.Entity
	local cell = demand.empty(q, r)
	local entity = decay.put(cell, is_totem == true)
	happenings.decay_spread.emit({ q = q, r = r, spot = spots.at(cell) })
	return entity
end

function map.damage_decay(q: number, r: number, amount: number)
	local cell = demand.cell(q, r)
	if board.decay(cell) then
		demand.uncontested(cell)
		decay.damage(cell, demand.number(amount), "damaged")
	end
end

function map.cleanse_decay(q: number, r: number)
	local cell = demand.cell(q, r)
	local found = board.decay(cell)
	if found and not found.totem then
		demand.uncontested(cell)
		decay.remove(cell, "cleansed")
	end
end

return table.freeze(map)
