--!strict
--!native
-- Arithmetic on colours written as "#rgb", "#rrggbb" or "#rrggbbaa".

local color = {}

-- A widget asks for the same few shades on every frame, so results are kept until there are this many.
local MOST_KEPT = 4096

local function kept(work: (value: string, amount: number) -> string): (value: string, amount: number) -> string
	local results: { [string]: { [number]: string } } = {}
	local count = 0
	return function(value: string, amount: number): string
		local known = results[value]
		local found = known and known[amount]
		if found then
			return found
		end
		count += 1
		if count > MOST_KEPT then
			results, count = {}, 1
		end
		local result = work(value, amount)
		results[value] = results[value] or {}
		results[value][amount] = result
		return result
	end
end

local function byte(share: number): number
	return math.clamp(math.round(share * 255), 0, 255)
end

--- Red, green, blue and alpha, each from 0 to 1.
function color.parse(value: string): (number, number, number, number)
	local digits = string.sub(value, 2)
	if #digits == 3 then
		digits = string.gsub(digits, ".", "%0%0")
	end
	local packed = tonumber(if #digits == 6 then digits .. "ff" else digits, 16)
	if not packed or (#digits ~= 6 and #digits ~= 8) then
		error(`"{value}" is not a colour: write "#rgb", "#rrggbb" or "#rrggbbaa"`, 2)
	end
	return bit32.extract(packed, 24, 8) / 255,
		bit32.extract(packed, 16, 8) / 255,
		bit32.extract(packed, 8, 8) / 255,
		bit32.extract(packed, 0, 8) / 255
end

--- A colour from parts that run from 0 to 1.
function color.rgb(red: number, green: number, blue: number, alpha: number?): string
	local opaque = string.format("#%02x%02x%02x", byte(red), byte(green), byte(blue))
	return if alpha and alpha < 1 then opaque .. string.format("%02x", byte(alpha)) else opaque
end

--- The colour that lies `share` of the way from one to another.
function color.mix(from: string, to: string, share: number): string
	if share <= 0 then
		return from
	end
	local r1, g1, b1, a1 = color.parse(from)
	local r2, g2, b2, a2 = color.parse(to)
	local t = math.min(share, 1)
	return color.rgb(r1 + (r2 - r1) * t, g1 + (g2 - g1) * t, b1 + (b2 - b1) * t, a1 + (a2 - a1) * t)
end

--- The same colour with another opacity.
color.alpha = kept(function(value: string, alpha: number): string
	local red, green, blue = color.parse(value)
	return color.rgb(red, green, blue, alpha)
end)

color.lighten = kept(function(value: string, share: number): string
	local _, _, _, alpha = color.parse(value)
	return color.mix(value, color.rgb(1, 1, 1, alpha), share)
end)

--- Darkens towards a deep blue, which looks less muddy than black.
color.darken = kept(function(value: string, share: number): string
	local _, _, _, alpha = color.parse(value)
	return color.mix(value, color.rgb(0.03, 0.02, 0.09, alpha), share)
end)

--- How bright a colour looks, from 0 to 1.
function color.brightness(value: string): number
	local red, green, blue = color.parse(value)
	return 0.299 * red + 0.587 * green + 0.114 * blue
end

--- Turns the hue by some degrees, and keeps the grey level.
function color.shift_hue(value: string, degrees: number): string
	local red, green, blue, alpha = color.parse(value)
	local cosine, sine = math.cos(math.rad(degrees)), math.sin(math.rad(degrees)) / math.sqrt(3)
	local grey = (red + green + blue) * (1 - cosine) / 3
	return color.rgb(
		grey + red * cosine + (blue - green) * sine,
		grey + green * cosine + (red - blue) * sine,
		grey + blue * cosine + (green - red) * sine,
		alpha
	)
end

return table.freeze(color)
