--!strict
-- From a creature's few named colours to the swaps that recolour its parts.
local color = require("../color")

export type Palette = { [string]: string }

local palettes = {}

local function swaps_of(palette: Palette): Palette
	local main = palette.main
	local accent = palette.accent or color.lighten(color.shift_hue(main, 40), 0.25)
	return {
		["#ff0000"] = main,
		["#800000"] = palette.shade or color.darken(main, 0.3),
		["#ff8080"] = palette.light or color.lighten(main, 0.4),
		["#00ff00"] = accent,
		["#008000"] = palette.accent_shade or color.darken(accent, 0.3),
		["#80ff80"] = palette.accent_light or color.lighten(accent, 0.45),
		["#0000ff"] = palette.detail or color.lighten(accent, 0.6),
		["#000080"] = palette.line or color.darken(main, 0.75),
	}
end

local NO_SWAP: Palette = {}

local function weak_table(): any
	return setmetatable({}, { __mode = "k" })
end

-- Results by palette, further swaps and hue. They follow from the keys alone, so a reload loses nothing.
local known: { [Palette]: { [Palette]: { [number]: Palette } } } = weak_table()

--- The swaps for a palette, with `further` exact swaps and a turn of hue. The same arguments give the same table.
function palettes.swaps(palette: Palette, further: Palette?, degrees: number?): Palette
	local extra, hue = further or NO_SWAP, if degrees then math.round(degrees / 5) * 5 else 0
	local by_extra = known[palette] or weak_table()
	local by_hue = by_extra[extra] or {}
	if not by_hue[hue] then
		local swaps = swaps_of(palette)
		for _, key in { "#ff0000", "#800000", "#ff8080" } do
			swaps[key] = color.shift_hue(swaps[key], hue)
		end
		for from, to in extra do
			swaps[from] = to
		end
		by_hue[hue], by_extra[extra], known[palette] = table.freeze(swaps), by_hue, by_extra
	end
	return by_hue[hue]
end

return table.freeze(palettes)
