--!strict
-- The commands of a tile's window: recipes, pausing a converter, and the Totem's Core Tiles.
local board = require("../board")
local commands = require("@engine/commands")
local commune = require("../commune")
local content = require("../../content")
local happenings = require("../happenings")
local pieces = require("../pieces")
local refusals = require("./refusals")
local rules = require("@engine/rules")
local state = require("../state")
local stores = require("../stores")
local text = require("@lib/text")

type Convert = { q: number, r: number, recipe: string }
type Pause = { q: number, r: number, paused: boolean }
type Pin = { tile: string, pinned: boolean }

local trade = {}

trade.cost = rules.define(
	"recipe.cost",
	"What a recipe costs now, or nil if the Totem has no tier left to buy.",
	function(id: string): stores.Amounts?
		local recipe = content.recipes[id]
		if not recipe.raises_tier then
			return recipe.cost
		end
		local tier = content.tuning.tiers[state.run().tier + 1]
		return if tier then tier.cost else nil
	end
)

local function tile_at(q: number, r: number): state.Tile?
	local cell = board.cell(q, r)
	return cell and board.tile(cell)
end

local function room_refusal(recipe: content.Recipe): string?
	for _, gain in stores.listed(recipe.gives) do
		if stores.room(gain.resource) < gain.amount then
			return text("refuse.no_room", { resource = content.resources[gain.resource].name })
		end
	end
	return nil
end

local function recipe_refusal(args: Convert): string?
	local tile = tile_at(args.q, args.r)
	if not tile or not table.find(pieces[tile.id].recipes, args.recipe) then
		return text("refuse.no_recipe")
	end
	local recipe, cost = content.recipes[args.recipe], trade.cost(args.recipe)
	if not cost then
		return text("refuse.top_tier")
	elseif not recipe.unlimited and tile.recipes_used[args.recipe] == state.run().turn then
		return text("refuse.recipe_used")
	end
	return refusals.cost(cost) or room_refusal(recipe)
end

commands.define("convert", {
	doc = "Uses one of a tile's recipes.",
	args = { q = "integer", r = "integer", recipe = "string" },
	check = function(args: Convert): string?
		return refusals.action() or recipe_refusal(args)
	end,
	apply = function(args: Convert)
		local run, recipe, cell = state.run(), content.recipes[args.recipe], board.cell(args.q, args.r)
		local tile = tile_at(args.q, args.r) :: state.Tile
		tile.recipes_used[args.recipe] = run.turn
		stores.spend(trade.cost(args.recipe) :: stores.Amounts, "recipe", cell)
		stores.gain(recipe.gives, "recipe", cell)
		for _ = 1, recipe.items do
			stores.find_item(cell)
		end
		if recipe.raises_tier then
			run.tier += 1
			board.refresh()
			happenings.tier_raised.emit({ tier = run.tier })
		end
		happenings.recipe_used.emit({ recipe = args.recipe, q = args.q, r = args.r })
	end,
})

commands.define("pause", {
	doc = "Pauses a converter, or lets it work again.",
	args = { q = "integer", r = "integer", paused = "boolean" },
	check = function(args: Pause): string?
		local tile = tile_at(args.q, args.r)
		return refusals.action() or if tile and pieces[tile.id].converter then nil else text("refuse.no_converter")
	end,
	apply = function(args: Pause)
		local tile = tile_at(args.q, args.r) :: state.Tile
		tile.paused = args.paused
		happenings.converter_paused.emit({ q = args.q, r = args.r, paused = args.paused })
	end,
})

local function pin_refusal(args: Pin): string?
	local core, limit = state.commune().core, content.tuning.commune.core_limit
	local pinned = table.find(core, args.tile) ~= nil
	if pinned == args.pinned then
		return text(if pinned then "refuse.pinned" else "refuse.not_pinned")
	elseif args.pinned and not table.find(commune.pool(), args.tile) then
		return text("refuse.not_common")
	end
	return if args.pinned and #core >= limit then text("refuse.core_full", { limit = limit }) else nil
end

commands.define("pin", {
	doc = "Makes a common tile a Core Tile, or an ordinary one again.",
	args = { tile = "string", pinned = "boolean" },
	check = function(args: Pin): string?
		return refusals.action() or pin_refusal(args)
	end,
	apply = function(args: Pin)
		local core = state.commune().core
		if args.pinned then
			table.insert(core, args.tile)
		else
			table.remove(core, table.find(core, args.tile))
		end
		happenings.core_changed.emit({ tile = args.tile, pinned = args.pinned })
	end,
})

return table.freeze(trade)
