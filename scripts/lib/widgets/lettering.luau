--!strict
--!native
-- Text in the theme's colours and the player's text size, fitted to its area.
local gfx = require("@engine/gfx")

local rect = require("../rect")
local theme = require("../theme")

type Rect = rect.Rect
--- The size that some words came to, and all that it followed from.
type Fit = { asked: number, font: string?, wrapped: boolean, width: number, height: number, size: number }

local SMALLEST = 10
local MOST_FITS = 2048
local PLAIN: gfx.TextStyle = {}
local SHARES: { [string]: number } = { left = 0, top = 0, center = 0.5, middle = 0.5, right = 1, bottom = 1 }

-- A screen sets the same words in the same room on every frame, and measuring them is most of what that costs.
local fits: { [string]: Fit } = {}
local fit_count = 0

-- One table serves every plain line, which is most text.
local line: gfx.TextStyle = {}

local lettering = {}

local function themed(style: gfx.TextStyle, size: number, width: number?): gfx.TextStyle
	return {
		size = size,
		width = width,
		color = theme.color(style.color or "text"),
		font = style.font,
		align = style.align,
		valign = style.valign,
		outline = if style.outline then theme.color(style.outline) else nil,
		lines = style.lines,
		alpha = style.alpha,
		loose = style.loose,
	}
end

--- As `gfx.text`.
function lettering.text(words: string, x: number, y: number, given: gfx.TextStyle?): (number, number)
	local style = given or PLAIN
	return gfx.text(words, x, y, themed(style, theme.scaled(style.size or 17), style.width))
end

function lettering.measure(words: string, given: gfx.TextStyle?): (number, number)
	local style = given or PLAIN
	local size = theme.scaled(style.size or 17)
	return gfx.measure(words, { size = size, font = style.font, width = style.width, lines = style.lines })
end

-- The size at which no word is broken across lines. A word far too long for that, such as a path, is left to break.
local function unbroken_size(words: string, width: number, style: gfx.TextStyle, asked: number): number
	local size = asked
	for word in string.gmatch(words, "%S+") do
		local whole = math.floor(size * (width - 1) / gfx.measure(word :: string, themed(style, size, nil)))
		size = if whole < size and whole >= asked * 0.6 then whole else size
	end
	return size
end

local function shrink(words: string, area: Rect, style: gfx.TextStyle, asked: number, wrapped: boolean): number
	local largest = if wrapped then unbroken_size(words, area.width, style, asked) else asked
	for size = largest, SMALLEST, -1 do
		local width, height = gfx.measure(words, themed(style, size, if wrapped then area.width else nil))
		-- A line's box is taller than its letters, so it may stand a little proud of the area.
		if width <= area.width + 0.5 and height <= area.height + size * 0.15 then
			return size
		end
	end
	return math.min(largest, SMALLEST)
end

local function fitted_size(words: string, area: Rect, style: gfx.TextStyle, asked: number, wrapped: boolean): number
	local fit, width, height = fits[words], area.width, area.height
	if fit and fit.asked == asked and fit.font == style.font and fit.wrapped == wrapped then
		if fit.width == width and fit.height == height then
			return fit.size
		end
	end
	fit_count += if fit then 0 else 1
	if fit_count > MOST_FITS then
		fits, fit_count = {}, 1
	end
	local size = shrink(words, area, style, asked, wrapped)
	fits[words] = { asked = asked, font = style.font, wrapped = wrapped, width = width, height = height, size = size }
	return size
end

--- One line in an area, in its middle unless `valign` says otherwise. It shrinks to fit.
function lettering.label(words: string, area: Rect, given: gfx.TextStyle?): (number, number)
	local style = given or PLAIN
	local size = theme.scaled(style.size or 17)
	-- No letter is much wider than its size, so a short text needs no measuring.
	if #words * size * 1.1 > area.width or size * 1.15 > area.height then
		size = fitted_size(words, area, style, size, false)
	end
	local align, valign = style.align or "left", style.valign or "middle"
	local fitted = if style.outline or style.alpha or style.loose then themed(style, size, nil) else line
	fitted.size, fitted.color, fitted.font = size, theme.color(style.color or "text"), style.font or "regular"
	fitted.align, fitted.valign = align, valign
	return gfx.text(
		words,
		area.x + area.width * (SHARES[align] or 0),
		area.y + area.height * (SHARES[valign] or 0),
		fitted
	)
end

--- Wrapped text in an area. It shrinks to fit. Returns the height that it took.
function lettering.paragraph(words: string, area: Rect, given: gfx.TextStyle?): number
	local style = given or PLAIN
	local size = fitted_size(words, area, style, theme.scaled(style.size or 17), true)
	local y = area.y + area.height * (SHARES[style.valign or "top"] or 0)
	local _, height = gfx.text(words, area.x, y, themed(style, size, area.width))
	return height
end

return table.freeze(lettering)
