--!strict
-- The widgets that only show something. Wherever they take a colour, they take a theme colour's name too.
local gfx = require("@engine/gfx")

local color = require("../color")
local focus = require("./focus")
local pointer = require("./pointer")
local rect = require("../rect")
local theme = require("../theme")
local tween = require("../tween")

type Rect = rect.Rect

export type PanelStyle = { color: string?, edge: string?, radius: number?, alpha: number?, flat: boolean? }
export type BarStyle = { color: string?, label: string?, id: string? }

local SMALLEST_TEXT = 10

local paint = {}

local function themed(style: gfx.TextStyle?): gfx.TextStyle
	local result: gfx.TextStyle = if style then table.clone(style) else {}
	result.size = theme.scaled(result.size or 17)
	result.color = theme.color(result.color or "text")
	result.outline = if result.outline then theme.color(result.outline) else nil
	return result
end

--- As `gfx.text`, in the theme's colours and the player's text size.
function paint.text(words: string, x: number, y: number, style: gfx.TextStyle?): (number, number)
	return gfx.text(words, x, y, themed(style))
end

function paint.measure(words: string, style: gfx.TextStyle?): (number, number)
	return gfx.measure(words, themed(style))
end

local function fit(words: string, area: Rect, style: gfx.TextStyle)
	for size = style.size or 17, SMALLEST_TEXT, -1 do
		style.size = size
		local width, height = gfx.measure(words, style)
		-- A line's box is taller than its letters, so it may stand a little proud of the area.
		if width <= area.width + 0.5 and height <= area.height + size * 0.15 then
			return
		end
	end
end

local function share_down(valign: string?): number
	return if valign == "middle" then 0.5 elseif valign == "bottom" then 1 else 0
end

--- One line in an area, in its middle unless `valign` says otherwise. It shrinks to fit.
function paint.label(words: string, area: Rect, style: gfx.TextStyle?): (number, number)
	local fitted = themed(style)
	fitted.valign = fitted.valign or "middle"
	local size = fitted.size or 17
	-- No letter is much wider than its size, so a short text needs no measuring.
	if #words * size * 1.1 > area.width or size * 1.15 > area.height then
		fit(words, area, fitted)
	end
	local across = if fitted.align == "center" then 0.5 elseif fitted.align == "right" then 1 else 0
	return gfx.text(words, area.x + area.width * across, area.y + area.height * share_down(fitted.valign), fitted)
end

-- Shrinks text so that no word is broken across lines. A word far too long for that, such as a path, is left to break.
local function keep_words_whole(words: string, width: number, style: gfx.TextStyle)
	local full = style.size or 17
	for match in string.gmatch(words, "%S+") do
		local word, size = match :: string, style.size or full
		if #word * size * 1.1 > width then
			local whole = math.floor(size * (width - 1) / gfx.measure(word, style))
			style.size = if whole < size and whole >= full * 0.6 then whole else size
		end
	end
end

--- Wrapped text in an area. It shrinks to fit. Returns the height that it took.
function paint.paragraph(words: string, area: Rect, style: gfx.TextStyle?): number
	local fitted = themed(style)
	fitted.width = nil
	keep_words_whole(words, area.width, fitted)
	fitted.width = area.width
	fit(words, area, fitted)
	local _, height = gfx.text(words, area.x, area.y + area.height * share_down(fitted.valign), fitted)
	return height
end

--- Art by its centre. The kit's own icons, "ui/NAME", are white and take the colour.
function paint.icon(art: string, x: number, y: number, size: number, tint: string?)
	local own = if string.sub(art, 1, 3) == "ui/" then "text" else "#ffffff"
	gfx.sprite(art, x, y, { width = size, tint = theme.color(tint or own) })
end

--- As `gfx.rect`, for a rectangle.
function paint.box(area: Rect, style: gfx.Style)
	gfx.rect(area.x, area.y, area.width, area.height, style)
end

function paint.shadow(area: Rect, radius: number, depth: number, alpha: number?)
	local style: gfx.Style = { fill = theme.color("shadow"), radius = radius, blur = depth * 2, alpha = alpha }
	paint.box(rect.move(area, 0, depth / 2), style)
end

--- A raised surface: a shadow, a gradient and an edge.
function paint.surface(area: Rect, style: PanelStyle, depth: number)
	local radius = style.radius or theme.current().radius
	local fill = theme.color(style.color or "panel")
	if not style.flat then
		paint.shadow(area, radius, depth, style.alpha)
	end
	paint.box(area, {
		fill = color.lighten(fill, 0.035),
		fill_to = color.darken(fill, 0.08),
		stroke = theme.color(style.edge or "edge"),
		radius = radius,
		alpha = style.alpha,
	})
end

--- A surface that the pointer cannot reach through. Returns the area inside its padding.
function paint.panel(area: Rect, style: PanelStyle?): Rect
	paint.surface(area, style or {}, 10)
	pointer.touch(focus.key("ui.panel"), area, nil)
	return rect.inset(area, 18)
end

--- A sunken surface, for slots and groups inside a panel.
function paint.well(area: Rect, radius: number?)
	paint.box(area, { fill = theme.color("well"), radius = radius or theme.current().radius * 0.7 })
end

--- The ring that shows where the keys act.
function paint.ring(area: Rect, radius: number?, alpha: number?)
	local ring, strength = theme.color("focus"), alpha or 1
	local around, corner = rect.inset(area, -3), (radius or theme.current().radius * 0.7) + 3
	local glow = strength * (0.3 + 0.1 * tween.wave(1.8))
	paint.box(around, { stroke = ring, width = 5, radius = corner, blur = 6, alpha = glow })
	paint.box(around, { stroke = ring, width = 2.5, radius = corner, alpha = strength })
end

function paint.divider(x: number, y: number, width: number)
	gfx.rect(x, y, width, 1, { fill = theme.color("edge") })
end

--- A bar filled to a share from 0 to 1. With an `id` it glides, and what it has just lost shows pale.
function paint.bar(area: Rect, share: number, style: BarStyle?)
	local given: BarStyle = style or {}
	local fill, radius = theme.color(given.color or "accent"), math.min(area.height / 2, 8)
	local filled = if share == share then math.clamp(share, 0, 1) else 0
	local trail = if given.id then tween.toward(`ui.bar/{given.id}`, filled, 5) else filled
	paint.well(area, radius)
	if trail > filled then
		paint.box((rect.left(area, area.width * trail)), { fill = color.lighten(fill, 0.7), radius = radius })
	end
	local shown = rect.left(area, area.width * math.min(filled, trail))
	if shown.width > 0 then
		paint.box(shown, { fill = color.lighten(fill, 0.2), fill_to = color.darken(fill, 0.1), radius = radius })
	end
	if given.label then
		local label: gfx.TextStyle =
			{ size = 14, font = "bold", align = "center", color = "#fff", outline = "#000000bb" }
		paint.label(given.label, area, label)
	end
end

--- A small pill of text from its left end, centred on y. Returns its width.
function paint.chip(words: string, x: number, y: number, tint: string?): number
	local shade = theme.color(tint or "accent")
	local style: gfx.TextStyle = { size = 13, font = "bold", color = shade, valign = "middle" }
	local width, height = paint.measure(words, style)
	local look: gfx.Style = { fill = color.alpha(shade, 0.16), stroke = color.alpha(shade, 0.5) }
	look.radius = height / 2 + 2
	gfx.rect(x, y - height / 2 - 2, width + 18, height + 4, look)
	paint.text(words, x + 9, y, style)
	return width + 18
end

--- Fills the window with the theme's background.
function paint.backdrop()
	paint.box(rect.window(), { fill = theme.color("background"), fill_to = theme.color("background_to") })
end

--- Covers the window with a picture of 16 by 9, under a `veil` (from 0 to 1) of the theme's background.
function paint.scenery(art: string, veil: number?)
	local window = rect.window()
	local x, y = rect.middle(window)
	gfx.sprite(art, x, y, { width = math.max(window.width, window.height * 16 / 9) })
	if veil then
		paint.box(window, { fill = theme.color("background_to"), alpha = veil })
	end
end

return table.freeze(paint)
