--!strict
-- Buying new towers.
local catalog = require("@engine/content")
local commands = require("@engine/commands")
local content = require("../content")
local growth = require("./growth")
local happenings = require("./happenings")
local purse = require("./purse")
local random = require("@engine/random")
local rules = require("@engine/rules")
local state = require("./state")
local text = require("@lib/text")
local towers = require("./towers")
local world = require("@engine/world")

local on_sale: { string } = {}
for _, stage in growth.stages do
	if stage.spawn_price then
		table.insert(on_sale, stage.id)
	end
end

local drawn_at_random: { string } = {}
for _, id in catalog.ids("attributes") do
	if not content.attributes[id].wild then
		table.insert(drawn_at_random, id)
	end
end

local spawning = { on_sale = on_sale, attributes = catalog.ids("attributes") }

spawning.price = rules.define(
	"spawn_price",
	"The price of a spawn of a stage on sale: at random, or of the attribute asked for.",
	function(stage: string, attribute: string?): number
		local factor = if attribute then content.attributes[attribute].price_factor else 1
		return math.floor((content.stages[stage].spawn_price or 0) * factor)
	end
)

spawning.pool = rules.define(
	"spawn_pool",
	"The species that a spawn of a stage and attribute can give.",
	function(stage: string, attribute: string): { string }
		local pool = {}
		for _, id in content.stages[stage].pool do
			if content.species[id].attribute == attribute then
				table.insert(pool, id)
			end
		end
		return pool
	end
)

local draw = rules.define(
	"spawn_draw",
	"Draws the species of a spawn: first an attribute if none was asked for, then evenly from its pool.",
	function(stage: string, attribute: string?): string
		local pool = spawning.pool(stage, attribute or random.pick(state.STREAM, drawn_at_random))
		return random.pick(state.STREAM, pool)
	end
)

--- Puts a new tower on the map and pays for it.
function spawning.deliver(species: string, x: number, y: number, price: number)
	local entity = towers.place(species, x, y)
	purse.invest(world.need(entity, state.Tower), price)
	happenings.tower_spawned.emit({ tower = entity, species = species, x = x, y = y, price = price })
end

type Order = { x: number, y: number, stage: string, attribute: string? }

commands.define("spawn", {
	doc = "Buys a tower of a stage for an empty cell. Without an attribute, one is drawn.",
	args = { x = "integer", y = "integer", stage = "string", attribute = "string?" },
	check = function(args: Order): string?
		if not table.find(on_sale, args.stage) then
			return text("refuse.not_on_sale")
		elseif args.attribute and not content.attributes[args.attribute] then
			return text("refuse.no_attribute", { attribute = args.attribute })
		end
		return towers.unavailable()
			or towers.obstacle(args.x, args.y)
			or purse.shortfall(spawning.price(args.stage, args.attribute))
	end,
	apply = function(args: Order)
		state.tally().spawns += 1
		spawning.deliver(draw(args.stage, args.attribute), args.x, args.y, spawning.price(args.stage, args.attribute))
	end,
})

spawning.draw = draw

return table.freeze(spawning)
