--!strict
--!native
-- Mana and the signature's charge: step 2 of a tick.
local content = require("../content")
local field = require("./field")
local happenings = require("./happenings")
local heroes = require("./cards/heroes")
local rules = require("@engine/rules")
local state = require("./state")

local tuning = content.tuning

local mana = {}

mana.regen = rules.define(
	"mana.regen",
	"The mana points that a side gains in a tick.",
	function(owner: state.Side, stats: heroes.Stats, overtime: boolean): number
		local bonus = if owner.ai then content.ai_levels[owner.ai].regen_percent else 100
		local rush = if overtime then tuning.overtime.regen_percent else 100
		return math.round(content.heroes[owner.hero].regen * stats.regen_percent * bonus * rush / 1e6)
	end
)

--- A side's mana, with its fraction.
function mana.of(side: number): number
	return state.side(side).mana / tuning.points_per_mana
end

--- Adds points, up to the cap.
function mana.gain(side: number, points: number)
	local owner = state.side(side)
	owner.mana = math.min(owner.mana + points, state.hero_stats(side).mana_cap * tuning.points_per_mana)
end

--- How far a side's signature has charged, from 0 to 1.
function mana.charge(side: number): number
	local needed = state.hero_stats(side).charge_ticks
	return if state.match().now > needed then 1 else (state.match().now - 1) / needed
end

function mana.tick()
	local match = state.match()
	if match.now == tuning.overtime.after_ticks + 1 then
		happenings.overtime.emit({ tick = match.now })
	end
	local ending_stage = table.find(field.stage_ends(), match.now)
	if ending_stage then
		happenings.swelled.emit({ stage = ending_stage + 1 })
	end
	for side, owner in match.sides do
		local stats = state.hero_stats(side)
		local gained = mana.regen(owner, stats, match.now > tuning.overtime.after_ticks)
		owner.mana = math.min(owner.mana + gained, stats.mana_cap * tuning.points_per_mana)
		if match.now == stats.charge_ticks and not owner.exhausted then
			happenings.charged.emit({ side = side })
		end
	end
end

return table.freeze(mana)
