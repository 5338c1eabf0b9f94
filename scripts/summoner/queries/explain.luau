--!strict
-- Why a unit's stats are what they are, for the editor's inspector.
local content = require("../content")
local data = require("@engine/data")
local explain = require("@lib/effects/explain")
local game = require("@engine/game")
local record = require("@lib/effects/record")
local senses = require("../rules/senses")
local state = require("../rules/state")
local world = require("@engine/world")

-- A stat as a tick reads it, from a kit or from some other table that a rule returned.
local function read(kit: any, stat: string): number?
	if stat == "speed" and kit.form == "unit" then
		return kit.step * game.tick_rate()
	end
	return kit[stat] or kit.stats and kit.stats[stat]
end

local function options_for(unit: state.Unit): explain.Options
	local is_base = state.kit(unit.kit).form == "base"
	return {
		owners = { "statuses" },
		read = function(result: any, stat: string): number?
			return if is_base and stat == "hp" then result.hp or result.base_hp else read(result, stat)
		end,
		feeds = function(rule: string, stat: explain.Stat): boolean
			return rule == "heroes.affinity" and stat.name == "damage"
		end,
	}
end

local function stats_of(entity: world.Entity): { explain.Stat }
	local unit = world.get(entity, state.Unit)
	if not unit then
		return {}
	end
	local hero = content.heroes[state.side(unit.side).hero]
	return explain.stats(function(report)
		local kit, pace = state.build_kit(unit.kit), senses.pace(entity, unit.frozen)
		for _, stat in data.keys(kit.stats) do
			local value = read(kit, stat) or 0
			-- A hit and a step apply these two, each among factors of its own.
			if stat == "damage" then
				value = record.mul(stat, value, kit.affinity / 100, hero, "affinity_percent")
			elseif stat == "speed" then
				value = record.mul(stat, value, pace, nil, nil, "explain.pace")
			end
			report(stat, value)
		end
		report("pace", pace)
	end, options_for(unit))
end

game.explain(stats_of :: any)

return stats_of
