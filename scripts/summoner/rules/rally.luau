--!strict
-- A wounded base calls its side to arms, so that whoever loses a fight can come back.
local content = require("../content")
local field = require("./field")
local happenings = require("./happenings")
local layers = require("./layers")
local mana = require("./mana")
local notes = require("./notes")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")

local tuning = content.tuning

local rally = {}

local function steps_lost(hp: number, max_hp: number): number
	return (max_hp - hp) * 100 // (max_hp * tuning.rally.every_percent)
end

--- Turns the enemies around a side's base away, which gives it the time and the room to summon.
local function rout(side: number)
	local x, y = field.base(side)
	local attackers: space.Filter = { team = state.enemy_of(side), layers = layers.MOBILE }
	for _, entity in space.within(x, y, tuning.rally.rout_radius, attackers) do
		local unit = state.Unit.rows[entity]
		unit.doing, unit.target, unit.lands, unit.dash_until = "retreat", nil, 0, 0
		unit.retreat_until = state.match().now + tuning.rally.rout_ticks
		notes.wake(entity)
	end
end

rally.call = rules.define("rally.call", "Gives a side what one rally brings.", function(side: number)
	local owner = state.side(side)
	owner.rallied += tuning.rally.squads
	mana.gain(side, tuning.rally.mana * tuning.points_per_mana)
	rout(side)
	happenings.rallied.emit({ side = side })
end)

--- Rallies a side once for each step that a blow, which `removed` that much, has taken its base past.
function rally.answer(base: state.Unit, removed: number)
	if base.hp > 0 then
		for _ = steps_lost(base.hp + removed, base.max_hp) + 1, steps_lost(base.hp, base.max_hp) do
			state.match().first_rallied = state.match().first_rallied or base.side
			rally.call(base.side)
		end
	end
end

return table.freeze(rally)
