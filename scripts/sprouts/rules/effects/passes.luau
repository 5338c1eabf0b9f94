--!strict
-- Sorts effects into the passes of a resolution, and keeps the stats that are live at all times.
local board = require("../board")
local content = require("../../content")
local effects = require("@engine/effects")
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

passes.of = rules.define(
	"effect.pass",
	"When a start_of_turn effect runs: live, transform, spawn, produce, convert, damage, cleanse, or other (last).",
	function(effect: effects.Effect): string
		if STAT_OPS[effect.op] then
			return if content.stats[effect.stat].kind == "output" then "produce" else "live"
		end
		return OWN_PASS[effect.op] or "other"
	end
)

--- Picks out the effects of one pass.
function passes.only(pass: string): (effect: effects.Effect) -> boolean
	return function(effect: effects.Effect): boolean
		return passes.of(effect) == pass
	end
end

--- The Life tiles that pass a test, in board order.
function passes.sources(wanted: (tile: state.Tile) -> boolean): { world.Entity }
	local sources = {}
	for _, cell in board.life() do
		local entity = cell.entity :: world.Entity
		if wanted(world.need(entity, state.Tile)) then
			table.insert(sources, entity)
		end
	end
	return sources
end

--- Storage, purity, reach and the auras that lie on each occupied hex. Read only.
passes.live = board.derived(function(): effects.Sheet
	local sheet: effects.Sheet = {}
	local all = passes.sources(function(): boolean
		return true
	end)
	effects.fire("start_of_turn", all, { sheet = sheet, only = passes.only("live"), preview = true })
	return sheet
end)

--- What a live stat starts from.
function passes.base(stat: string): number
	if stat == "cap.local" then
		return content.tuning.economy.local_cap
	end
	return if stat == "attack_reach" then content.tuning.board.attack_reach else 0
end

--- A tile's live stat.
function passes.value(tile: world.Entity, stat: string): number
	return effects.value(passes.live(), tile, stat, passes.base(stat))
end

return table.freeze(passes)
