--!strict
-- Sorts effects into the passes of a resolution, and keeps the stats that are live at all times.
local amounts = require("./amounts")
local board = require("../board")
local content = require("../../content")
local effects = require("@engine/effects")
local pieces = require("../pieces")
local rules = require("@engine/rules")
local state = require("../state")
local world = require("@engine/world")

effects.trigger("start_of_turn", "The first steps of a resolution: growth, production, conversion and cleansing.")
effects.trigger("end_of_turn", "The last step of a resolution.")
effects.trigger("on_place", "The player has placed the tile.")
effects.trigger("on_transform", "The tile has been spawned, or another has turned into it.")
effects.trigger("on_adjacency_change", "An action or a step has changed one of the tile's neighbours.")
effects.trigger("always", "A unit's stats are being worked out.")
effects.trigger("on_use", "A unit uses this attack. The subject is its target.")
effects.trigger("on_attack", "A unit has dealt a blow. The subject is its target.")

local STAT_OPS = table.freeze({ add = true, mul = true, set = true } :: { [string]: boolean })
local OWN_PASS = table.freeze({
	transform = "transform",
	spawn = "spawn",
	convert = "convert",
	damage_decay = "damage",
	cleanse_decay = "cleanse",
	aura_sprout = "live",
} :: { [string]: string })

local passes = { STAT_OPS = STAT_OPS }

local pass_of = rules.define(
	"effect.pass",
	"When a start_of_turn effect runs: live, transform, spawn, produce, convert, damage, cleanse, or other (last).",
	function(effect: effects.Effect): string
		if STAT_OPS[effect.op] then
			return if content.stats[effect.stat].kind == "output" then "produce" else "live"
		end
		return OWN_PASS[effect.op] or "other"
	end
)

-- The rule is asked once for each effect.
local sorted = world.cache(function(): { [effects.Effect]: string }
	return {}
end)

--- The pass of a start_of_turn effect.
function passes.of(effect: effects.Effect): string
	local known = sorted.get()
	known[effect] = known[effect] or pass_of(effect)
	return known[effect]
end

--- Picks out the effects of one pass.
function passes.only(pass: string): (effect: effects.Effect) -> boolean
	return function(effect: effects.Effect): boolean
		return passes.of(effect) == pass
	end
end

-- For each kind of tile met so far, the triggers and passes that it has effects for.
local occasions = world.cache(function(): { [string]: { string } }
	return {}
end)

local function occasions_of(id: string): { string }
	local names = {}
	for _, effect in pieces[id].effects do
		local name = if effect.when == "start_of_turn" then passes.of(effect) else effect.when
		-- Production is what counts down a live effect's duration.
		for _, each in if name == "live" and effect.duration_turns then { name, "produce" } else { name } do
			if not table.find(names, each) then
				table.insert(names, each)
			end
		end
	end
	return names
end

local tiles_by_occasion = board.derived_from_life(function(): { [string]: { world.Entity } }
	local lists: { [string]: { world.Entity } } = {}
	local known, rows = occasions.get(), state.Tile.rows
	for _, cell in board.life() do
		local entity = cell.entity :: world.Entity
		local id = rows[entity].id
		known[id] = known[id] or occasions_of(id)
		for _, name in known[id] do
			lists[name] = lists[name] or {}
			table.insert(lists[name], entity)
		end
	end
	return lists
end)

--- The Life tiles that have an effect for a pass or a trigger, and that pass a test, in board order.
function passes.sources(occasion: string, wanted: ((tile: state.Tile) -> boolean)?): { world.Entity }
	local sources, rows = {}, state.Tile.rows
	for _, entity in tiles_by_occasion()[occasion] or {} do
		if not wanted or wanted(rows[entity]) then
			table.insert(sources, entity)
		end
	end
	return sources
end

--- Works out afresh what some of the live effects contribute to tiles, and which auras they lay.
function passes.work_out(wanted: (effect: effects.Effect) -> boolean): (effects.Sheet, { amounts.Aura })
	local function only(effect: effects.Effect): boolean
		return wanted(effect) and passes.of(effect) == "live"
	end
	local sheet: effects.Sheet, auras: { amounts.Aura } = {}, {}
	local details: amounts.Details = { auras = auras }
	effects.fire(
		"start_of_turn",
		passes.sources("live"),
		{ sheet = sheet, only = only, preview = true, data = details }
	)
	return sheet, auras
end

--- The auras on the board, in board order. Read only.
passes.auras = board.derived(function(): { amounts.Aura }
	local _, auras = passes.work_out(function(effect: effects.Effect): boolean
		return effect.op == "aura_sprout"
	end)
	return auras
end)

--- Puts the auras that lie on the occupied hex `at` on a sheet, for an entity.
function passes.add_auras(sheet: effects.Sheet, entity: world.Entity, at: world.Entity)
	local auras = passes.auras()
	for index = 1, #auras do
		local aura = auras[index]
		if table.find(aura.covers, at) then
			effects.contribute(sheet, entity, aura.stat, aura.contribution)
		end
	end
end

--- The storage, purity and reach of the Life tiles. Read only.
passes.tile_stats = board.derived(function(): effects.Sheet
	return (passes.work_out(function(effect: effects.Effect): boolean
		return effect.op ~= "aura_sprout"
	end))
end)

--- A tile's live stat.
function passes.value(tile: world.Entity, stat: string): number
	local sheet = passes.tile_stats()
	local is_changed = sheet[tile] ~= nil and sheet[tile][stat] ~= nil
	return if is_changed then amounts.value(sheet, tile, stat) else amounts.base(stat)
end

return table.freeze(passes)
