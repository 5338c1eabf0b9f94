--!strict
-- What a duel's twist puts on the field. Its changes to numbers are in `state`, with the kits.
local ai = require("./ai")
local content = require("../content")
local happenings = require("./happenings")
local spells = require("./spells")
local state = require("./state")
local units = require("./units")

local twists = {}

--- Puts down the squads that a rival starts with.
function twists.garrison(side: number)
	local twist = state.twist(side)
	if not twist then
		return
	end
	for index, post in twist.garrison do
		local x = if side == state.LEFT then post.depth else state.match().field.width - post.depth
		units.deploy(side, state.kit_key(side, `garrison{index}`), x, post.y, true)
	end
end

local function play_omen(side: number, key: string, x: number, y: number)
	happenings.omen.emit({ side = side, kit = key, x = x, y = y, hold = false })
	if state.kit(key).form == "spell" then
		spells.cast(side, key, x, y)
	else
		units.deploy(side, key, x, y, false)
	end
end

--- Plays a rival's omen when it is due. A spell with nothing to aim at is passed over, and an exhausted side has none.
function twists.tick(side: number, owner: state.Side)
	local twist = state.twist(side)
	local omen = twist and twist.omen
	if not omen or state.match().now % omen.every_ticks ~= 0 or owner.exhausted then
		return
	end
	local key = state.kit_key(side, "omen")
	if state.kit(key).form ~= "spell" then
		play_omen(side, key, ai.place(side, content.ai_levels[owner.ai or content.economy.challenge_ai]))
		return
	end
	local x, y = ai.aim(side, state.kit(key))
	if x and y then
		play_omen(side, key, x, y)
	end
end

return table.freeze(twists)
