--!strict
-- Teaches the engine's effects about the board: its policies, and the game's own conditions, filters and ops.
local amounts = require("./amounts")
local board = require("../board")
local content = require("../../content")
local decay = require("../decay")
local effects = require("@engine/effects")
local life = require("../life")
local pieces = require("../pieces")
local state = require("../state")
local stores = require("../stores")
local world = require("@engine/world")

type Cast = effects.Cast
type Cell = board.Cell
type Entity = world.Entity

local function origin(cast: Cast): Cell
	return board.cell_of(cast.source :: Entity)
end

local function piece_of(entity: Entity): pieces.Piece?
	local tile = state.Tile.rows[entity]
	return if tile then pieces[tile.id] else nil
end

-- Effects touch Life tiles. An aura lies on Decay as well, since a battle can be fought there.
local function occupants(cells: { Cell }, cast: Cast): { Entity }
	local found, tiles, aura = {}, state.Tile.rows, cast.effect.op == "aura_sprout"
	for _, cell in cells do
		if cell.entity and (aura or tiles[cell.entity]) then
			table.insert(found, cell.entity)
		end
	end
	return found
end

local function vacancies(cast: Cast): { any }
	local target = cast.effect.target
	local radius = if target and target.scope == "radius" then target.radius or 1 else 1
	local cells: { any } = {}
	for _, cell in board.within(origin(cast), radius) do
		if board.is_open(cell) then
			table.insert(cells, cell)
		end
	end
	if not cast.effect.amount.empty_only then
		local rotten: { any } = decay.tiles_near(origin(cast), radius)
		table.move(rotten, 1, #rotten, #cells + 1, cells)
	end
	return cells
end

effects.configure({
	effects_of = function(entity: Entity): { effects.Effect }
		local piece = piece_of(entity)
		return if piece then piece.effects else {}
	end,
	tags_of = function(entity: Entity): { string }
		local piece = piece_of(entity)
		return if piece then piece.tags else {}
	end,
	candidates = function(cast: Cast): { Entity }
		return if cast.effect.op == "aura_sprout" then world.ids(state.Hex) else occupants(board.life(), cast)
	end,
	near = function(cast: Cast, radius: number): { Entity }
		return occupants(board.within(origin(cast), radius), cast)
	end,
	interval = amounts.interval,
	duration = function(effect: effects.Effect): number?
		return effect.duration_turns
	end,
	amount = amounts.of,
	pool = {
		stock = stores.whole,
		room = stores.room,
		change = function(resource: string, amount: number, cast: Cast)
			stores.change(resource, amount, "convert", origin(cast))
		end,
	},
	vacancies = vacancies,
	spawn = function(cast: Cast, cell: Cell)
		local amount = cast.effect.amount
		decay.remove(cell, "cleansed")
		life.spawn(amount.tile_id, cell, origin(cast), amount.bloom)
	end,
	transform = function(_: Cast, target: Entity, to: string)
		local piece = piece_of(target)
		if piece and not piece.totem then
			life.transform(target, to)
		end
	end,
})

effects.condition("adjacent_count", function(wanted: content.AdjacentCount, cast: Cast): boolean
	local excess = amounts.tagged_neighbours(origin(cast), wanted.tag) - wanted.value
	local op: string = wanted.op
	if excess == 0 then
		return op == ">=" or op == "==" or op == "<="
	end
	return op == "!=" or string.sub(op, 1, 1) == (if excess > 0 then ">" else "<")
end)

effects.condition("touching_decay", function(wanted: boolean, cast: Cast): boolean
	return board.touches_decay(origin(cast)) == wanted
end)

effects.condition("enclosed", function(wanted: boolean, cast: Cast): boolean
	for _, neighbour in board.around(origin(cast)) do
		if not neighbour.blocked and not board.tile(neighbour) then
			return not wanted
		end
	end
	return wanted
end)

effects.condition("turn_mod", function(wanted: content.TurnMod, cast: Cast): boolean
	local details: amounts.Details = cast.data or {}
	return details.average or state.run().turn % wanted.mod == wanted.eq
end)

effects.filter("category_any", function(categories: { string }, target: Entity): boolean
	local piece = piece_of(target)
	local category = piece and piece.category
	return category ~= nil and table.find(categories, category) ~= nil
end)

local function unless_excluded(id: string): (included: boolean, target: Entity) -> boolean
	return function(included: boolean, target: Entity): boolean
		return included or piece_of(target) ~= pieces[id]
	end
end

effects.filter("include_overgrowth", unless_excluded(content.tuning.board.overgrowth))
effects.filter("include_grove", unless_excluded(content.tuning.board.grove))

effects.op("cleanse_decay", "Removes the nearest Decay tiles within a radius.", function(cast: Cast)
	local amount = cast.effect.amount
	for index, cell in decay.tiles_near(origin(cast), amount.radius) do
		if index <= amount.max_tiles then
			decay.remove(cell, "cleansed")
		end
	end
end)

effects.op("damage_decay", "Hurts every Decay tile within a radius.", function(cast: Cast)
	local amount = cast.effect.amount
	for _, cell in decay.tiles_near(origin(cast), amount.radius) do
		decay.damage(cell, amount.amount, "damaged")
	end
end)

effects.op(
	"aura_sprout",
	"Changes a stat of the Sprouts who fight or rest on a hex.",
	function(cast: Cast, targets: { Entity })
		local effect, details: amounts.Details? = cast.effect, cast.data
		if not details or not details.auras then
			return
		end
		local contribution: effects.Contribution = {
			op = effect.amount.op,
			amount = amounts.of(cast),
			stacking = effect.stacking,
			source = cast.source,
			effect = effect,
		}
		table.insert(details.auras, { stat = effect.amount.stat, contribution = contribution, covers = targets })
	end
)

return table.freeze({})
