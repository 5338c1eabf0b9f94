--!strict
--!native
-- The shape of the field, and the clock.
local content = require("../content")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

local tuning = content.tuning

local field = {}

--- The direction, along x, in which a side advances.
function field.forward(side: number): number
	return if side == state.LEFT then 1 else -1
end

--- Each side sees its own base on the left, so this mirrors an x for the right side, to its view or back from it.
function field.as_seen_by(side: number, x: number): number
	return if side == state.LEFT then x else state.match().field.width - x
end

function field.midline(): number
	return state.match().field.width / 2
end

--- The centre of a side's base.
function field.base(side: number): (number, number)
	local size, inset = state.match().field, tuning.field.base_inset
	return if side == state.LEFT then inset else size.width - inset, size.height / 2
end

function field.bounds(): space.Area
	local size = state.match().field
	return { left = 0, top = 0, right = size.width, bottom = size.height }
end

--- Whether a body of that radius fits inside the field there.
function field.contains(x: number, y: number, radius: number): boolean
	local size = state.match().field
	return x >= radius and y >= radius and x <= size.width - radius and y <= size.height - radius
end

--- The nearest point at which a body of that radius fits.
function field.clamp(x: number, y: number, radius: number): (number, number)
	local size = state.match().field
	return math.clamp(x, radius, size.width - radius), math.clamp(y, radius, size.height - radius)
end

--- The midline itself is in neither half.
function field.in_half(side: number, x: number): boolean
	return (field.midline() - x) * field.forward(side) > 0
end

function field.is_overtime(): boolean
	return state.match().now > tuning.overtime.after_ticks
end

--- The last tick of each stage but the final one. A twist may bring them forward.
field.stage_ends = world.cache(function(): { number }
	local twist, ends = state.twist(state.RIGHT) or state.twist(state.LEFT), {}
	for index = 2, #tuning.swell do
		ends[index - 1] = tuning.swell[index].after_ticks - (if twist then twist.swell_ahead_ticks else 0)
	end
	return ends
end).get

--- The duel's place in `tuning.swell`, and the ticks until the next stage if there is one.
function field.stage(): (number, number?)
	local now = state.match().now
	for stage, last in field.stage_ends() do
		if now <= last then
			return stage, last - now + 1
		end
	end
	return #tuning.swell, nil
end

--- Whether the vanguard has opened. Until it does, being first to the midline earns nothing.
function field.has_vanguard(): boolean
	return tuning.vanguard.percent > 0 and field.stage() >= tuning.vanguard.from_stage
end

--- Whether a point is on the ground by the midline, where squads are larger, so that holding the field pays.
function field.is_vanguard(x: number): boolean
	return field.has_vanguard() and math.abs(x - field.midline()) <= tuning.vanguard.depth
end

return table.freeze(field)
