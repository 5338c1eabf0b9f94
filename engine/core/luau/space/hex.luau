--!strict
-- `@engine/hex`: flat-topped hexes in axial coordinates.
local types = require("@engine/hex")

local SPAN = 16384
local ROOT_THREE = math.sqrt(3)

local directions: { types.Hex } = {}
for index, step in { { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, 0 }, { -1, 1 }, { 0, 1 } } do
	directions[index] = { q = step[1], r = step[2] }
	table.freeze(directions[index])
end

local hex = { directions = table.freeze(directions) }

function hex.key(q: number, r: number): number
	return (q + SPAN / 2) * SPAN + r + SPAN / 2
end

function hex.from_key(key: number): (number, number)
	return key // SPAN - SPAN / 2, key % SPAN - SPAN / 2
end

function hex.distance(q1: number, r1: number, q2: number, r2: number): number
	local dq, dr = q1 - q2, r1 - r2
	return math.max(math.abs(dq), math.abs(dr), math.abs(dq + dr))
end

function hex.within(q: number, r: number, radius: number): { types.Hex }
	local found = {}
	for dq = -radius, radius do
		for dr = math.max(-radius, -dq - radius), math.min(radius, radius - dq) do
			table.insert(found, { q = q + dq, r = r + dr })
		end
	end
	return found
end

function hex.from_offset(x: number, y: number): (number, number)
	return x, y - (x + x % 2) // 2
end

function hex.to_offset(q: number, r: number): (number, number)
	return q, r + (q + q % 2) // 2
end

function hex.to_pixel(q: number, r: number, size: number): (number, number)
	return 1.5 * size * q, ROOT_THREE * size * (r + q / 2)
end

return table.freeze(hex) :: types.Module
