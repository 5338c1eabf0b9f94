--!strict
--!native
-- Whole percentages, multiplied exactly and rounded once, half up.

--- `value` scaled by each of the percentages.
local function percent(value: number, ...: number): number
	local whole = 1
	for index = 1, select("#", ...) do
		value *= select(index, ...)
		whole *= 100
	end
	return (value * 2 + whole) // (whole * 2)
end

return percent
