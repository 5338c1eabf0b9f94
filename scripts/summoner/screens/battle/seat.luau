--!strict
-- Whose screen this is. A player sees their own side on the left, so for player 2 the field is mirrored.
local battle = require("../../queries/battle")
local gfx = require("@engine/gfx")
local run = require("@engine/run")

local seat = {}

--- The side that is played at this screen.
seat.own = run.player

function seat.enemy(): number
	return battle.enemy_of(seat.own())
end

function seat.is_mirrored(): boolean
	return seat.own() == battle.RIGHT
end

--- Where a side is seen: `battle.LEFT` for the player's own, and `battle.RIGHT` for the other.
function seat.place(side: number): number
	return if side == seat.own() then battle.LEFT else battle.RIGHT
end

--- An x of the field as the player sees it, or the other way round.
function seat.x(x: number): number
	return battle.as_seen_by(seat.own(), x)
end

--- Runs `draw` mirrored about an x, if the field is. Within the mirrored field, that sets things the right way round.
function seat.mirror(x: number, draw: () -> ())
	if seat.is_mirrored() then
		gfx.group({ x = 2 * x, scale = -1, scale_y = 1 }, draw)
	else
		draw()
	end
end

return table.freeze(seat)
