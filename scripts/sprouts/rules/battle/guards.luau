--!strict
-- Draws the company that guards each Decay Totem.
local content = require("../../content")
local difficulty = require("../difficulty")
local random = require("@engine/random")
local rules = require("@engine/rules")
local state = require("../state")
local units = require("../units")
local world = require("@engine/world")

local STREAM = "guards"
local OTHER_LANE: { [string]: string } = { F1 = "F3", F3 = "F1", B1 = "B3", B3 = "B1" }

local guards = {}

local draw = rules.define(
	"guard.draw",
	"The Smogs of a company, for one Decay Totem.",
	function(id: string): state.Guard
		local company, smogs = content.guards[id], {}
		local swapped, reserves = random.chance(STREAM, 0.5), difficulty.twists().reserves
		for _, slot in units.SLOTS do
			local regular, reserve = (company.smogs :: any)[slot], (company.reserves :: any)[slot]
			-- A reserve is drawn even if it stays away, so that a seed has the same guards at every difficulty.
			local kind: string? = if regular or reserve then random.pick(STREAM, regular or reserve) else nil
			if kind and (regular or reserves > 0) then
				smogs[swapped and OTHER_LANE[slot] or slot] = kind
				reserves -= if regular then 0 else 1
			end
		end
		return { id = id, smogs = smogs }
	end
)

--- Gives each Decay Totem a company from the map's list, with no repeat until the list runs out.
function guards.appoint(map: content.Landscape, totems: { world.Entity })
	local ids = table.clone(map.guards)
	random.shuffle(STREAM, ids)
	state.tally().first_guard = ids[1]
	for index, totem in if #ids > 0 then totems else {} do
		world.set(totem, state.Guard, draw(ids[(index - 1) % #ids + 1]) :: any)
	end
end

return table.freeze(guards)
