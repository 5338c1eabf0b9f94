--!strict
-- How hard the Decay presses. It grows with the turns, sooner at a higher difficulty, and at last it surges.
local content = require("../content")
local difficulty = require("./difficulty")
local random = require("@engine/random")
local rounding = require("./rounding")
local rules = require("@engine/rules")
local state = require("./state")

local pressure = {}

pressure.draw_ravenous = rules.define(
	"decay.is_ravenous",
	"Draws whether the Decay is ravenous in a new run on a map.",
	function(map: string): boolean
		local chance = content.maps[map].ravenous.chance
		return chance > 0 and random.chance("ravenous", chance)
	end
)

pressure.age = rules.define(
	"decay.age",
	"How many turns' growth the Decay has on a turn. Squads and surges go by it.",
	function(turn: number): number
		local run = state.run()
		local map = content.maps[run.map]
		local pace = map.pace * (1 + difficulty.twists().pace) * (if run.ravenous then map.ravenous.pace else 1)
		return rounding.floor(turn * pace)
	end
)

pressure.surges = rules.define(
	"decay.surges",
	"How often the Decay has surged by a turn.",
	function(turn: number): number
		local surge = content.tuning.decay.surge
		return math.max(0, (pressure.age(turn) - surge.from_turn) // surge.every_turns + 1)
	end
)

--- The levels that a guard gains in a turn.
function pressure.guard_growth(): number
	return difficulty.twists().guard_growth
end

pressure.guard_level = rules.define(
	"guard.level",
	"A guard's level on a turn, when this many Decay Totems are dead already.",
	function(map: string, dead: number, turn: number): number
		local landscape = content.maps[map]
		local extra = difficulty.twists().guard_levels
			+ (if state.run().ravenous then landscape.ravenous.guard_levels else 0)
		local grown = rounding.floor(turn * pressure.guard_growth())
		return math.max(1, landscape.guard_level + extra + grown + dead * content.tuning.battle.guard_level_step)
	end
)

--- The HP of a new Decay tile.
function pressure.decay_hp(): number
	return content.tuning.decay.hp + difficulty.twists().decay_hp
end

--- The HP that a Decay tile loses in a turn while it is cut off.
function pressure.wither(): number
	return content.tuning.decay.wither + difficulty.twists().wither
end

--- How long a new warning lasts, before purity.
function pressure.warning_turns(turn: number): number
	local tuning = content.tuning.decay
	local haste = rounding.floor(pressure.surges(turn) * tuning.surge.haste)
	return math.max(1, tuning.warning_turns + difficulty.twists().warning_turns - haste)
end

return table.freeze(pressure)
