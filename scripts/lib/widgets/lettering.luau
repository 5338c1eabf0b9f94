--!strict
--!native
-- Text in the theme's colours and the player's text size, fitted to its area.
local gfx = require("@engine/gfx")

local compact = require("../compact")
local rect = require("../rect")
local theme = require("../theme")

type Rect = rect.Rect
--- The size that some words came to, whether they must be `cut` short even so, and all that this followed from.
type Fit = {
	asked: number,
	font: string?,
	wrapped: boolean,
	width: number,
	height: number,
	phone: boolean,
	size: number,
	cut: boolean,
}

local SMALLEST = 10
local LINE_HEIGHT = 1.3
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
	return gfx.text(words, x, y, themed(style, theme.text_size(style.size or 17), style.width))
end

function lettering.measure(words: string, given: gfx.TextStyle?): (number, number)
	local style = given or PLAIN
	local size = theme.text_size(style.size or 17)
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

-- On a phone, words that do not fit at the smallest size are cut short, where elsewhere they spill over.
local function shrink(words: string, area: Rect, style: gfx.TextStyle, fit: Fit): (number, boolean)
	local smallest = if fit.phone then compact.TEXT else SMALLEST
	local largest = if fit.wrapped then unbroken_size(words, area.width, style, fit.asked) else fit.asked
	local spills = false
	for size = if fit.phone then math.max(largest, smallest) else largest, smallest, -1 do
		local width, height = gfx.measure(words, themed(style, size, if fit.wrapped then area.width else nil))
		-- A line's box is taller than its letters, so it may stand a little proud of the area.
		if width <= area.width + 0.5 and height <= area.height + size * 0.15 then
			return size, false
		end
		spills = fit.wrapped or width > area.width + 0.5
	end
	return if fit.phone then smallest else math.min(largest, smallest), fit.phone and spills
end

local function fit_of(words: string, area: Rect, style: gfx.TextStyle, asked: number, wrapped: boolean): Fit
	local known, width, height, phone = fits[words], area.width, area.height, theme.text_size(0) > 0
	if known and known.asked == asked and known.font == style.font and known.wrapped == wrapped then
		if known.width == width and known.height == height and known.phone == phone then
			return known
		end
	end
	fit_count += if known then 0 else 1
	if fit_count > MOST_FITS then
		fits, fit_count = {}, 1
	end
	local fit: Fit = {
		asked = asked,
		font = style.font,
		wrapped = wrapped,
		width = width,
		height = height,
		phone = phone,
		size = asked,
		cut = false,
	}
	fit.size, fit.cut = shrink(words, area, style, fit)
	fits[words] = fit
	return fit
end

-- Draws as many lines as the area holds, and returns their width and height.
local function wrap(words: string, area: Rect, style: gfx.TextStyle, fit: Fit, valign: "top" | "middle" | "bottom")
	local fitted = themed(style, fit.size, area.width)
	fitted.valign = valign
	if fit.cut then
		fitted.lines = if fit.wrapped then math.max((area.height / fit.size + 0.15) // LINE_HEIGHT, 1) else 1
	end
	return gfx.text(words, area.x, area.y + area.height * (SHARES[valign] or 0), fitted)
end

--- One line in an area, in its middle unless `valign` says otherwise. It shrinks to fit.
function lettering.label(words: string, area: Rect, given: gfx.TextStyle?): (number, number)
	local style = given or PLAIN
	local size = theme.text_size(style.size or 17)
	-- No letter is much wider than its size, so a short text needs no measuring.
	if #words * size * 1.1 > area.width or size * 1.15 > area.height then
		local fit = fit_of(words, area, style, size, false)
		if fit.cut then
			return wrap(words, area, style, fit, style.valign or "middle")
		end
		size = fit.size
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
	local fit = fit_of(words, area, style, theme.text_size(style.size or 17), true)
	local _, height = wrap(words, area, style, fit, style.valign or "top")
	return height
end

return table.freeze(lettering)
