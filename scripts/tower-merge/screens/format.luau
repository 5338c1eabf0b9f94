--!strict
-- Numbers as the player reads them.
local format = {}

--- A whole number with its thousands set apart: "12,075".
function format.count(value: number): string
	local digits, found = string.format("%d", math.round(value)), 1
	while found > 0 do
		digits, found = string.gsub(digits, "^(-?%d+)(%d%d%d)", "%1,%2")
	end
	return digits
end

--- A figure with as many decimals as its size deserves: "0.84", "28.8", "1,204".
function format.figure(value: number): string
	if value >= 100 then
		return format.count(value)
	end
	local steps = if value >= 10 then 10 else 100
	return tostring(math.round(value * steps) / steps)
end

--- "4:05", or "1:23:45" from an hour on.
function format.clock(seconds: number): string
	local whole = math.floor(seconds)
	if whole >= 3600 then
		return string.format("%d:%02d:%02d", whole // 3600, whole // 60 % 60, whole % 60)
	end
	return string.format("%d:%02d", whole // 60, whole % 60)
end

return table.freeze(format)
