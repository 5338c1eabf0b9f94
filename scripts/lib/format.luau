--!strict
-- Numbers as the player reads them, with the marks of the player's language. Rules may use it too.
local game = require("@engine/game")

local text = require("./text")

local format = {}

--- With at most `places` decimals, or two: "0.84", "3".
function format.number(value: number, places: number?): string
	local steps = math.pow(10, places or 2)
	-- Adding 0 turns -0 into 0.
	local digits = tostring(math.round(value * steps) / steps + 0)
	local point = string.find(digits, ".", 1, true)
	if not point then
		return digits
	end
	return string.sub(digits, 1, point - 1) .. text("ui.number.point") .. string.sub(digits, point + 1)
end

--- "+3", "-0.5".
function format.signed(value: number): string
	return (if value >= 0 then "+" else "") .. format.number(value)
end

--- A whole number with its thousands set apart: "12,075".
function format.count(value: number): string
	local whole = math.round(value)
	if whole < 0 then
		return "-" .. format.count(-whole)
	elseif whole >= 1000 and whole < math.huge then
		return string.format("%s%s%03d", format.count(whole // 1000), text("ui.number.thousands"), whole % 1000)
	end
	return tostring(whole + 0)
end

--- With as many decimals as its size deserves: "0.84", "28.8", "1,204".
function format.figure(value: number): string
	return if value >= 100 then format.count(value) else format.number(value, if value >= 10 then 1 else 2)
end

--- "4:05", or "1:23:45" from an hour on.
function format.clock(seconds: number): string
	local whole = math.floor(seconds)
	if whole >= 3600 then
		return string.format("%d:%02d:%02d", whole // 3600, whole // 60 % 60, whole % 60)
	end
	return string.format("%d:%02d", whole // 60, whole % 60)
end

--- Ticks as a clock. It rounds up, so that a countdown reads 0:00 only when it is over.
function format.ticks(ticks: number): string
	return format.clock(math.ceil(ticks / game.tick_rate()))
end

return table.freeze(format)
