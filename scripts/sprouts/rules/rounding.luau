--!strict
-- Rounding that forgives floating-point error, so that 100 x 1.1 is 110 either way.
local TOLERANCE = 0.000001

local rounding = {}

function rounding.floor(value: number): number
	return math.floor(value + TOLERANCE)
end

function rounding.ceil(value: number): number
	return math.ceil(value - TOLERANCE)
end

return table.freeze(rounding)
