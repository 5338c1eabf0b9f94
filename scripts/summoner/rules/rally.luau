--!strict
-- A wounded base calls its side to arms, so that whoever loses a fight can come back.
local content = require("../content")
local happenings = require("./happenings")
local mana = require("./mana")
local rules = require("@engine/rules")
local state = require("./state")

local tuning = content.tuning

local rally = {}

local function steps_lost(hp: number, max_hp: number): number
	return (max_hp - hp) * 100 // (max_hp * tuning.rally.every_percent)
end

rally.call = rules.define("rally.call", "Gives a side what one rally brings.", function(side: number)
	local owner = state.side(side)
	owner.rallied += tuning.rally.squads
	mana.gain(side, tuning.rally.mana * tuning.points_per_mana)
	happenings.rallied.emit({ side = side })
end)

--- Rallies a side once for each step that a blow, which `removed` that much, has taken its base past.
function rally.answer(base: state.Unit, removed: number)
	if base.hp > 0 then
		for _ = steps_lost(base.hp + removed, base.max_hp) + 1, steps_lost(base.hp, base.max_hp) do
			rally.call(base.side)
		end
	end
end

return table.freeze(rally)
