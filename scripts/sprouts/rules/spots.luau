--!strict
-- Describes a hex for events and screens.
local board = require("./board")
local content = require("../content")
local happenings = require("./happenings")
local pieces = require("./pieces")
local pressure = require("./pressure")
local state = require("./state")
local text = require("@lib/text")
local world = require("@engine/world")

export type Spot = happenings.Spot

local spots = {}

--- The Sprout posted on a Life tile.
function spots.holder(tile: world.Entity): world.Entity?
	for entity, sprout in world.query(state.Sprout) do
		if sprout.post == tile then
			return entity
		end
	end
	return nil
end

local function of_decay(entity: world.Entity, cell: board.Cell, decay: state.Decay): Spot
	local tuning, ravenous = content.tuning.decay, state.run().ravenous
	local totem_name = if ravenous then "part.ravenous_totem" else "part.decay_totem"
	local totem_art = if ravenous then tuning.ravenous_art else tuning.totem_art
	return {
		entity = entity,
		q = cell.q,
		r = cell.r,
		kind = if decay.totem then "decay_totem" else "decay",
		name = text(if decay.totem then totem_name else "part.decay"),
		art = if decay.totem then totem_art else tuning.art[(cell.q - cell.r) % #tuning.art + 1],
		hp = if decay.totem then nil else decay.hp,
		max_hp = if decay.totem then nil else pressure.decay_hp(),
		can_post = false,
		has_recipes = false,
		converter = false,
		paused = false,
	}
end

local function of_tile(entity: world.Entity, cell: board.Cell, tile: state.Tile): Spot
	local piece = pieces[tile.id]
	local warning = world.get(entity, state.Warning)
	return {
		entity = entity,
		q = cell.q,
		r = cell.r,
		kind = if piece.totem then "totem" else "tile",
		id = tile.id,
		name = piece.name,
		art = piece.art,
		warning = warning and warning.turns,
		sprout = spots.holder(entity),
		can_post = piece.holds_post,
		has_recipes = #piece.recipes > 0,
		converter = piece.converter,
		paused = tile.paused,
	}
end

--- Nil for an empty hex.
function spots.at(cell: board.Cell): Spot?
	local entity, decay = cell.entity, board.decay(cell)
	if not entity then
		return nil
	end
	return if decay then of_decay(entity, cell, decay) else of_tile(entity, cell, world.need(entity, state.Tile))
end

return table.freeze(spots)
