--!strict
-- What is drawn on the land to inform: outlines, warnings, the cursor with its forecast, and pointers to Totems.
local color = require("@lib/color")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local hex = require("@engine/hex")
local rect = require("@lib/rect")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local board = require("./board")
local camera = require("./camera")
local content = require("../../content")
local forecast = require("./forecast")
local map = require("../../queries/map")
local preview = require("../../queries/preview")
local shown = require("./shown")

--- What the HUD hides: `taken` is how much of the left rim the mods' slots cover, and `panels` are those at the sides.
export type Cover = { taken: number, panels: { rect.Rect } }

local SIZE = camera.SIZE
local INK = "#101a16"
-- How far a pointer's middle stays from a panel.
local POINTER_ROOM = 42

local markers = {}

local function outline(x: number, y: number, tint: string, width: number, alpha: number, fill: number?)
	local shade = theme.color(tint)
	gfx.polygon(board.corners(x, y, SIZE - 5), {
		fill = if fill then color.alpha(shade, fill) else nil,
		stroke = shade,
		width = width,
		alpha = alpha,
	})
end

function markers.warning_color(turns: number): string
	local colors = content.feel.warning_colors
	return colors[math.clamp(turns, 1, #colors)]
end

local function badge(icon: string, x: number, y: number, tint: string)
	gfx.circle(x, y, 15, { fill = INK, stroke = theme.color(tint), width = 2 })
	ui.icon(icon, x, y, 20, if string.sub(icon, 1, 3) == "ui/" then tint else nil)
end

local function draw_warning(turns: number, x: number, y: number)
	local tint = markers.warning_color(turns)
	local top = y - SIZE * 0.55 + tween.wave(0.4 + turns * 0.4) * 3
	outline(x, y, tint, 3, 0.85)
	gfx.rect(x - 24, top - 15, 48, 30, { fill = INK, stroke = tint, width = 2, radius = 15 })
	ui.icon("icons/warning", x - 8, top, 22, tint)
	gfx.text(
		tostring(turns),
		x + 11,
		top,
		{ size = 17, font = "bold", color = tint, align = "center", valign = "middle", loose = true }
	)
end

--- Outlines the hexes where the tile in hand can go.
function markers.draw_legal(cells: { camera.Cell })
	local legal = shown.get().legal
	for _, cell in cells do
		if legal[cell.key] then
			local x, y = cell.x, cell.y
			outline(x, y, "#e6ffc0", 2, 0.75 + 0.15 * tween.wave(2.4), 0.26)
			ui.icon("ui/plus", x, y, 24, "#f1ffcfb0")
		end
	end
end

--- Draws glimmers and warnings and, if the player may act, what can be acted on.
function markers.draw(cells: { camera.Cell }, acting: boolean)
	local now = shown.get()
	for _, cell in cells do
		local key, x, y = cell.key, cell.x, cell.y
		local spot: map.Spot? = now.spots[key]
		if now.glimmers[key] then
			gfx.sprite("map/glimmer", x, y, { width = board.ART_WIDTH * (0.8 + 0.1 * tween.wave(1.7)) })
		end
		if acting and now.attackable[key] then
			outline(x, y, "#ff9a8a", 2.5, 0.7 + 0.2 * tween.wave(2.4))
			badge("icons/attack", x + SIZE * 0.42, y - SIZE * 0.5, "#ff9a8a")
		elseif acting and now.inviting[key] and not now.status.hand then
			outline(x, y, "gold", 3, 0.55 + 0.25 * tween.wave(2.8), 0.1)
		end
		if spot and now.withering[key] and now.clear[key] then
			badge("icons/wither", x - SIZE * 0.42, y - SIZE * 0.5, "good")
		end
		if spot and spot.paused then
			badge("ui/pause", x - SIZE * 0.42, y + SIZE * 0.5, "warning")
		end
		if spot and spot.warning then
			draw_warning(spot.warning, x, y)
		end
	end
end

local function draw_changes(changes: { preview.Change }, x: number, y: number)
	for index, change in changes do
		local words = format.signed(change.amount)
		local style: gfx.TextStyle = { size = 16, font = "bold", valign = "middle", loose = true }
		style.color = theme.color(if change.amount > 0 then "good" else "bad")
		local width, middle = gfx.measure(words, style) + 38, y + (index - 1) * 27
		gfx.rect(
			x - width / 2,
			middle - 13,
			width,
			26,
			{ fill = color.alpha(INK, 0.92), stroke = style.color, radius = 13 }
		)
		ui.icon(change.art or "ui/up", x - width / 2 + 15, middle, 20)
		gfx.text(words, x - width / 2 + 28, middle, style)
	end
end

local function draw_promised(hexes: { map.Hex }, icon: string)
	for _, at in hexes do
		local x, y = camera.point(at.q, at.r)
		outline(x, y, "good", 3, 1, 0.2)
		badge(icon, x, y, "good")
	end
end

local function draw_forecast(placement: preview.Placement, hand: string, x: number, y: number)
	gfx.sprite(content.tiles[hand].art, x, y - 5 + tween.wave(2) * 2, { width = board.ART_WIDTH, alpha = 0.85 })
	draw_promised(placement.spawns, "icons/sprout")
	draw_promised(placement.cleanses, "ui/star")
	for _, helped in placement.helps do
		local to_x, to_y = camera.point(helped.q, helped.r)
		outline(to_x, to_y, if helped.is_harmed then "bad" else "good", 3.5, 1, 0.12)
		draw_changes(helped.changes, to_x, to_y + SIZE * 0.4)
	end
end

function markers.draw_cursor()
	local q, r = camera.cursor()
	local x, y = camera.point(q, r)
	local placement, hand = forecast(), shown.get().status.hand
	if placement and hand then
		draw_forecast(placement, hand, x, y)
	end
	local points = board.corners(
		tween.toward("cursor/x", x, 30),
		tween.toward("cursor/y", y, 30),
		SIZE + 2 + tween.wave(1.6) * 1.5
	)
	gfx.polygon(points, { stroke = INK, width = 13, alpha = 0.8 })
	gfx.polygon(points, { stroke = theme.color("cursor"), width = 7 })
	gfx.polygon(points, { stroke = "#fffbe6", width = 2 })
	if placement then
		draw_changes(placement.yields, x, y + SIZE * 0.5)
	end
end

-- Where a pointer in some direction goes: on the window's rim, in a gap between the HUD's panels.
local function berth(across: number, down: number, taken: number): (number, number)
	local width, height = rect.size()
	if math.abs(across) * height > math.abs(down) * width then
		local y = height / 2 + down / math.abs(across) * width / 2
		return if across > 0 then width - 50 else taken + 50,
			math.clamp(y, if across > 0 then 250 else 170, height - (if across > 0 then 270 else 400))
	end
	local x = width / 2 + across / math.abs(down) * height / 2
	return math.clamp(x, 380, width - 380), if down > 0 then height - 150 else 116
end

local function draw_pointer(spot: map.Spot, angle: number, tint: string, label: string)
	gfx.group({ rotation = angle }, function()
		gfx.polygon({ 20, -14, 38, 0, 20, 14 }, { fill = tint })
	end)
	gfx.circle(0, 0, 26, { fill = INK, stroke = tint, width = 2.5 })
	gfx.sprite(spot.art, 0, 0, { width = 44 })
	gfx.rect(-17, 16, 34, 20, { fill = INK, stroke = tint, radius = 10 })
	gfx.text(label, 0, 26, { size = 14, font = "bold", align = "center", valign = "middle", loose = true })
end

local function panel_at(cover: Cover, x: number, y: number, reach: number): rect.Rect?
	for _, panel in cover.panels do
		if rect.contains(rect.inset(panel, -reach), x, y) then
			return panel
		end
	end
	return nil
end

-- Draws a pointer to a spot, unless it lies at least `margin` inside the window and under no panel. `paint` is given
-- the direction.
local function point_to(spot: map.Spot, margin: number, cover: Cover, inward: number, paint: (angle: number) -> ())
	local left, top = camera.origin()
	local x, y = camera.point(spot.q, spot.r)
	local window = rect.inset(rect.window(), margin)
	if rect.contains(window, left + x, top + y) and not panel_at(cover, left + x, top + y, 0) then
		return
	end
	local middle_x, middle_y = rect.middle(window)
	local across, down = left + x - middle_x, top + y - middle_y
	local berth_x, berth_y = berth(across, down, cover.taken)
	local angle = math.atan2(down, across)
	local at_x, at_y = berth_x - math.cos(angle) * inward, berth_y - math.sin(angle) * inward
	local panel = panel_at(cover, at_x, at_y, POINTER_ROOM)
	if panel then
		at_x = if across > 0 then panel.x - POINTER_ROOM - inward else panel.x + panel.width + POINTER_ROOM + inward
	end
	gfx.group({ x = at_x, y = at_y }, function()
		paint(math.atan2(top + y - at_y, left + x - at_x))
	end)
end

-- It stands inside the ring of the other pointers, so that none of them can cover it.
local function draw_alarm(totem: map.Spot, cover: Cover)
	local tint = markers.warning_color(totem.warning or math.huge)
	point_to(totem, 90, cover, 76, function(angle: number)
		gfx.circle(0, 0, 40 + tween.wave(0.8) * 6, { fill = tint, blur = 22, alpha = 0.3 })
		draw_pointer(totem, angle, tint, text("hud.alarm", { turns = totem.warning or "" }))
	end)
end

--- Points to each Decay Totem that is out of sight, with its distance from the cursor, and to the player's Totem
--- while it is threatened. It draws in window units.
function markers.draw_pointers(cover: Cover)
	for _, at in shown.get().decay_totems do
		local spot = shown.spot(at.q, at.r)
		if spot then
			point_to(spot, 30, cover, 0, function(angle: number)
				draw_pointer(spot, angle, theme.color("decay"), tostring(hex.distance(at.q, at.r, camera.cursor())))
			end)
		end
	end
	local totem = shown.spot(map.home())
	if totem and totem.kind == "totem" and (totem.warning or shown.get().besieged) and not shown.is_won() then
		draw_alarm(totem, cover)
	end
end

return table.freeze(markers)
