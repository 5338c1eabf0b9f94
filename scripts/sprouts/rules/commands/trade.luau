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

type Convert = { q: number, r: number, recipe: string, times: number? }
type Pause = { q: number, r: number, paused: boolean }
type Pin = { tile: string, pinned: boolean }

--- The most times that one command makes a trade.
local trade = { MOST_TIMES = 99 }

--- Whether one command can make a trade several times.
function trade.repeats(recipe: content.Recipe): boolean
	return recipe.unlimited and not recipe.raises_tier
end

function trade.multiplied(amounts: stores.Amounts, times: number): stores.Amounts
	local total: stores.Amounts = {}
	for resource, amount in amounts do
		total[resource] = amount * times
	end
	return total
end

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

local function room_refusal(gives: stores.Amounts): string?
	for _, gain in stores.listed(gives) do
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
	local times, most = args.times or 1, if trade.repeats(recipe) then trade.MOST_TIMES else 1
	if not cost then
		return text("refuse.top_tier")
	elseif times < 1 or times > most then
		return text("refuse.times", { most = most })
	elseif not recipe.unlimited and tile.recipes_used[args.recipe] == state.run().turn then
		return text("refuse.recipe_used")
	end
	return refusals.cost(trade.multiplied(cost, times)) or room_refusal(trade.multiplied(recipe.gives, times))
end

commands.define("convert", {
	doc = "Uses one of a tile's recipes: once, or so many times if it has no limit.",
	args = { q = "integer", r = "integer", recipe = "string", times = "integer?" },
	check = function(args: Convert): string?
		return refusals.action() or recipe_refusal(args)
	end,
	apply = function(args: Convert)
		local run, recipe, cell = state.run(), content.recipes[args.recipe], board.cell(args.q, args.r)
		local tile = tile_at(args.q, args.r) :: state.Tile
		tile.recipes_used[args.recipe] = run.turn
		local times = args.times or 1
		stores.spend(trade.multiplied(trade.cost(args.recipe) :: stores.Amounts, times), "recipe", cell)
		stores.gain(trade.multiplied(recipe.gives, times), "recipe", cell)
		for _ = 1, recipe.items * times do
			stores.find_item(cell)
		end
		if recipe.raises_tier then
			run.tier += 1
			board.refresh()
			happenings.tier_raised.emit({ tier = run.tier })
		end
		for _ = 1, times do
			happenings.recipe_used.emit({ recipe = args.recipe, q = args.q, r = args.r })
		end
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
