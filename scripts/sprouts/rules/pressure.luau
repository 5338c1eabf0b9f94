--!strict
-- How hard the Decay presses. It grows with the turns, sooner in a run where it is ravenous, and at last it surges.
local content = require("../content")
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
		return if run.ravenous then rounding.floor(turn * content.maps[run.map].ravenous.pace) else turn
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

--- The level of a new guard, when this many Decay Totems are dead already.
function pressure.guard_level(map: string, ravenous: boolean, dead: number): number
	local landscape = content.maps[map]
	local extra = if ravenous then landscape.ravenous.guard_levels else 0
	return landscape.guard_level + extra + dead * content.tuning.battle.guard_level_step
end

return table.freeze(pressure)
