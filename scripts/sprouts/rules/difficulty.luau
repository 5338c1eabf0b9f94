--!strict
-- The steps of difficulty, and what their twists add up to.
local content = require("../content")
local engine_content = require("@engine/content")
local rules = require("@engine/rules")
local state = require("./state")

export type Twists = {
	guard_levels: number,
	guard_growth: number,
	reserves: number,
	pace: number,
	decay_hp: number,
	wither: number,
	spread: number,
	warning_turns: number,
}

local IDS = engine_content.ids("difficulties")

local TOTALS: { Twists } = {}
for index, id in IDS do
	local total: { [string]: number } = {}
	for field, amount in content.difficulties[id] :: any do
		if type(amount) == "number" then
			total[field] = amount + (if index > 1 then (TOTALS[index - 1] :: any)[field] else 0)
		end
	end
	TOTALS[index] = table.freeze(total) :: any
end

local difficulty = { HIGHEST = #IDS - 1 }

--- A step's id, which is also the name of the lifetime count of wins at it.
function difficulty.id(step: number): string
	return IDS[math.min(step + 1, #IDS)]
end

difficulty.twists_at = rules.define(
	"difficulty.twists",
	"The twists in force at a step, added up.",
	function(step: number): Twists
		return TOTALS[math.min(step + 1, #TOTALS)]
	end
)

--- The twists in force in this run.
function difficulty.twists(): Twists
	return difficulty.twists_at(state.run().difficulty)
end

return table.freeze(difficulty)
