--!strict
--!native
-- The widgets that only show something. Wherever they take a colour, they take a theme colour's name too.
local gfx = require("@engine/gfx")

local color = require("../color")
local focus = require("./focus")
local lettering = require("./lettering")
local pointer = require("./pointer")
local rect = require("../rect")
local theme = require("../theme")
local tween = require("../tween")

type Rect = rect.Rect

export type PanelStyle = { color: string?, edge: string?, radius: number?, alpha: number?, flat: boolean? }
export type BarStyle = { color: string?, label: string?, id: string? }

local paint = {}

--- Art by its centre. The kit's own icons, "ui/NAME", are white and take the colour.
function paint.icon(art: string, x: number, y: number, size: number, tint: string?)
	local shade = tint or (if string.sub(art, 1, 3) == "ui/" then "text" else nil)
	gfx.sprite(art, x, y, if shade then { width = size, tint = theme.color(shade) } else { width = size })
end

--- As `gfx.rect`, for a rectangle.
function paint.box(area: Rect, style: gfx.Style)
	gfx.rect(area.x, area.y, area.width, area.height, style)
end

function paint.shadow(area: Rect, radius: number, depth: number, alpha: number?)
	local style: gfx.Style = { fill = theme.color("shadow"), radius = radius, blur = depth * 2, alpha = alpha }
	gfx.rect(area.x, area.y + depth / 2, area.width, area.height, style)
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
		lettering.label(given.label, area, label)
	end
end

--- A small pill of text from its left end, centred on y. Returns its width.
function paint.chip(words: string, x: number, y: number, tint: string?): number
	local shade = theme.color(tint or "accent")
	local style: gfx.TextStyle = { size = 13, font = "bold", color = shade, valign = "middle" }
	local width, height = lettering.measure(words, style)
	local look: gfx.Style = { fill = color.alpha(shade, 0.16), stroke = color.alpha(shade, 0.5) }
	look.radius = height / 2 + 2
	gfx.rect(x, y - height / 2 - 2, width + 18, height + 4, look)
	lettering.text(words, x + 9, y, style)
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
