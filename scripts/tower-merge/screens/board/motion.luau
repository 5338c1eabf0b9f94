--!strict
--!native
-- When each tower last fired and each enemy was last hit, which is all that their poses need beyond the world.
local app = require("@engine/app")
local run = require("@engine/run")

local tween = require("@lib/tween")

local board = require("../../queries/board")
local geometry = require("./geometry")

--- `damage` is what has landed since the last number was shown, and `tint` that number's colour.
--- `inbound` is damage from shots that are still in the air, until `at`. `arrived` is when a tower last took its form, and `size` how large an enemy was last drawn.
export type Trace = {
	at: number,
	flip: boolean,
	damage: number,
	inbound: number,
	tint: string?,
	numbered: number,
	arrived: number?,
	size: number?,
}

local view = app.state("tower_merge.motion", { traces = {} :: { [number]: Trace } })

local motion = {}

--- The traces, by entity.
function motion.traces(): { [number]: Trace }
	return view().traces
end

--- An entity's trace, begun if it has none.
function motion.trace(entity: number): Trace
	local traces = view().traces
	local trace: Trace = traces[entity] or { at = -1, flip = false, damage = 0, inbound = 0, numbered = -1 }
	traces[entity] = trace
	return trace
end

--- Notes that an entity has just fired or been hit, and returns its trace.
function motion.touch(entity: number): Trace
	local trace = motion.trace(entity)
	trace.at = tween.now()
	return trace
end

function motion.forget(entity: number)
	view().traces[entity] = nil
end

function motion.clear()
	table.clear(view().traces)
end

--- The field point at which an enemy is drawn, and how far right it is heading. `share` is `run.fraction()`.
function motion.enemy_point(enemy: board.Enemy, share: number?): (number, number, number)
	local x, y, heading_x, heading_y =
		board.point(enemy.distance - enemy.step * (1 - (share or run.fraction())), enemy.lane)
	local across, down = geometry.point(x, y)
	return across, down, (geometry.turn(heading_x, heading_y))
end

return table.freeze(motion)
