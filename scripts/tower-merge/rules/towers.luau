--!strict
-- Placing towers, and the commands that act on one alone: level, move, sell and aim.
local commands = require("@engine/commands")
local content = require("../content")
local effects = require("@engine/effects")
local field = require("./field")
local growth = require("./growth")
local happenings = require("./happenings")
local purse = require("./purse")
local state = require("./state")
local stats = require("./stats")
local statuses = require("@engine/statuses")
local text = require("@lib/text")
local world = require("@engine/world")

export type Upbringing = { level: number?, dp: number?, origin: string? }

local towers = {}

--- Puts a tower on the map, free of charge and unannounced.
function towers.place(species: string, x: number, y: number, upbringing: Upbringing?): world.Entity
	local given: Upbringing = upbringing or {}
	local entity = world.spawn()
	world.set(entity, state.Tower, {
		species = species,
		x = x,
		y = y,
		level = given.level or 1,
		dp = given.dp or 0,
		origin = given.origin or content.species[species].stage,
	})
	stats.army.clear()
	return entity
end

function towers.remove(entity: world.Entity)
	world.despawn(entity)
	stats.army.clear()
end

--- Puts a tower on another cell, and announces it.
function towers.move(entity: world.Entity, x: number, y: number)
	local tower = world.need(entity, state.Tower)
	local from_x, from_y = tower.x, tower.y
	tower.x, tower.y = x, y
	stats.army.clear()
	happenings.tower_moved.emit({
		tower = entity,
		species = tower.species,
		x = x,
		y = y,
		from_x = from_x,
		from_y = from_y,
	})
end

--- Takes a tower away for a refund, and announces it.
function towers.sell(entity: world.Entity, refund: number)
	local tower = world.need(entity, state.Tower)
	state.run().digibytes += refund
	towers.remove(entity)
	happenings.tower_sold.emit({ tower = entity, species = tower.species, x = tower.x, y = tower.y, refund = refund })
end

--- Turns a tower into another species, at level 1.
function towers.become(entity: world.Entity, species: string)
	local tower = world.need(entity, state.Tower)
	effects.reset(entity)
	tower.species, tower.level = species, 1
	stats.army.clear()
end

--- The refusal for building after the run has ended, or on towers that are not there; else nil.
function towers.unavailable(...: world.Entity): string?
	local phase = state.run().phase
	if phase == "won" or phase == "lost" then
		return text("refuse.over")
	end
	for _, entity in { ... } do
		if not world.get(entity, state.Tower) then
			return text("refuse.no_tower")
		end
	end
	return nil
end

--- The refusal for putting a tower on a cell, or nil.
function towers.obstacle(x: number, y: number): string?
	if not field.is_cell(x, y) then
		return text("refuse.not_a_cell")
	end
	return if field.tower_at(x, y) then text("refuse.occupied") else nil
end

type Purchase = { tower: world.Entity, levels: number? }

local function level_refusal(tower: state.Tower, levels: number): string?
	local cap = growth.level_cap(tower)
	if levels < 1 then
		return text("refuse.no_levels")
	elseif tower.level + levels > cap then
		return text("refuse.level_cap", { cap = cap })
	end
	return purse.shortfall(growth.level_price(tower.level, tower.level + levels))
end

commands.define("level_up", {
	doc = "Buys a level for a tower, or several at once.",
	args = { tower = "integer", levels = "integer?" },
	check = function(args: Purchase): string?
		return towers.unavailable(args.tower) or level_refusal(world.need(args.tower, state.Tower), args.levels or 1)
	end,
	apply = function(args: Purchase)
		local tower = world.need(args.tower, state.Tower)
		local levels = args.levels or 1
		local price = growth.level_price(tower.level, tower.level + levels)
		purse.invest(tower, price)
		tower.level += levels
		stats.army.clear()
		happenings.tower_levelled.emit({
			tower = args.tower,
			species = tower.species,
			x = tower.x,
			y = tower.y,
			level = tower.level,
			levels = levels,
			price = price,
		})
	end,
})

type Move = { tower: world.Entity, x: number, y: number }

commands.define("move", {
	doc = "Moves a tower to an empty cell. During a wave it then needs a moment before it attacks.",
	args = { tower = "integer", x = "integer", y = "integer" },
	check = function(args: Move): string?
		return towers.unavailable(args.tower) or towers.obstacle(args.x, args.y)
	end,
	apply = function(args: Move)
		towers.move(args.tower, args.x, args.y)
		if state.run().phase == "fighting" then
			statuses.apply(args.tower, content.tuning.move_status, {})
		end
	end,
})

commands.define("sell", {
	doc = "Sells a tower for a share of what was paid for it.",
	args = { tower = "integer" },
	check = function(args: { tower: world.Entity }): string?
		return towers.unavailable(args.tower)
	end,
	apply = function(args: { tower: world.Entity })
		towers.sell(args.tower, growth.sell_value(world.need(args.tower, state.Tower)))
	end,
})

commands.define("set_priority", {
	doc = "Chooses how a tower picks its target. The choice outlasts digivolution.",
	args = { tower = "integer", priority = "string" },
	check = function(args: happenings.PriorityChanged): string?
		if not content.priorities[args.priority] then
			return text("refuse.no_priority", { priority = args.priority })
		end
		return towers.unavailable(args.tower)
	end,
	apply = function(args: happenings.PriorityChanged)
		world.need(args.tower, state.Tower).priority = args.priority
		stats.army.clear()
		happenings.priority_changed.emit({ tower = args.tower, priority = args.priority })
	end,
})

return table.freeze(towers)
