--!strict
-- The commands of the Registry. They work in the player's phase, and before a defence.
local board = require("../board")
local commands = require("@engine/commands")
local life = require("../life")
local pieces = require("../pieces")
local refusals = require("./refusals")
local roster = require("../roster")
local state = require("../state")
local stores = require("../stores")
local text = require("@lib/text")
local units = require("../units")
local world = require("@engine/world")

type Args = { sprout: world.Entity, slot: number, item: string, q: number, r: number }

type Command = {
	doc: string,
	args: { [string]: string }?,
	check: (sprout: state.Sprout, args: Args) -> string?,
	apply: (sprout: state.Sprout, args: Args) -> (),
}

local SEED = table.freeze({ soul_seed = 1 } :: stores.Amounts)

local function closed(): string?
	return refusals.phase("player", "defence") or refusals.forced()
end

-- Declares a command on one living Sprout.
local function define(name: string, command: Command)
	local arguments = table.clone(command.args or {})
	arguments.sprout = "integer"
	commands.define(name, {
		doc = command.doc,
		args = arguments,
		check = function(args: Args): string?
			local sprout = world.get(args.sprout, state.Sprout)
			if not sprout then
				return text("refuse.no_sprout")
			end
			return closed() or if sprout.dead then text("refuse.dead") else command.check(sprout, args)
		end,
		apply = function(args: Args)
			command.apply(world.need(args.sprout, state.Sprout), args)
		end,
	})
end

define("assign", {
	doc = "Puts a Sprout in a slot of the formation. Whoever was there takes the slot that it left, if any.",
	args = { slot = "integer" },
	check = function(_, args)
		return if units.SLOTS[args.slot] then nil else text("refuse.no_slot")
	end,
	apply = function(sprout, args)
		local other = roster.in_slot(args.slot)
		if other and other ~= args.sprout then
			roster.move(other, sprout.slot, nil)
		end
		roster.move(args.sprout, args.slot, nil)
	end,
})

define("post", {
	doc = "Posts a Sprout on a tile, in place of any other.",
	args = { q = "integer", r = "integer" },
	check = function(_, args)
		local cell = board.cell(args.q, args.r)
		local tile = cell and board.tile(cell)
		return if tile and pieces[tile.id].holds_post then nil else text("refuse.no_post")
	end,
	apply = function(_, args)
		local tile = (board.cell(args.q, args.r) :: board.Cell).entity :: world.Entity
		life.relieve(tile)
		roster.move(args.sprout, nil, tile)
	end,
})

define("recall", {
	doc = "Takes a Sprout off its slot or its post.",
	check = function(sprout)
		return if sprout.slot or sprout.post then nil else text("refuse.idle")
	end,
	apply = function(_, args)
		roster.move(args.sprout, nil, nil)
	end,
})

define("equip", {
	doc = "Gives a Sprout an item from the bag, in place of any other.",
	args = { item = "string" },
	check = function(_, args)
		return if state.stores().bag[args.item] then nil else text("refuse.not_in_bag")
	end,
	apply = function(_, args)
		roster.equip(args.sprout, args.item)
	end,
})

define("unequip", {
	doc = "Returns a Sprout's item to the bag.",
	check = function(sprout)
		return if sprout.item then nil else text("refuse.no_item")
	end,
	apply = function(_, args)
		roster.equip(args.sprout, nil)
	end,
})

local function cap_refusal(sprout: state.Sprout): string?
	return if roster.at_cap(sprout) then text("refuse.level_cap") else nil
end

define("level_up", {
	doc = "Buys a Sprout a level with resources.",
	check = function(sprout)
		return cap_refusal(sprout) or refusals.cost(roster.level_cost(sprout.kind, sprout.level))
	end,
	apply = function(sprout, args)
		stores.spend(roster.level_cost(sprout.kind, sprout.level), "level")
		roster.raise(args.sprout)
	end,
})

define("use_seed", {
	doc = "Spends a Soul Seed on a Sprout's levels.",
	check = function(sprout)
		return cap_refusal(sprout) or refusals.cost(SEED)
	end,
	apply = function(_, args)
		stores.spend(SEED, "level")
		roster.feed_seed(args.sprout)
	end,
})

commands.define("clear_formation", {
	doc = "Sends the whole formation idle.",
	check = closed,
	apply = function()
		for _, entity in roster.formation() do
			roster.move(entity, nil, nil)
		end
	end,
})

return table.freeze({})
