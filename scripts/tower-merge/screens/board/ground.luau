--!strict
-- The field itself: its ground in the colours of the phase, the roads, the portals and the base.
local gfx = require("@engine/gfx")

local color = require("@lib/color")
local ease = require("@lib/ease")
local rect = require("@lib/rect")
local theme = require("@lib/theme")
local tween = require("@lib/tween")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local content = require("../../content")
local forms = require("../../queries/forms")
local geometry = require("./geometry")

type Cell = { x: number, y: number }

local CELL = geometry.CELL
-- The most parts that `gfx.compose` takes.
local SHEET_TILES = 256
local PLAIN: content.GroundColors = { road = "#605e94", turf = "#2b6b62", scenery = "#404860" }
-- How quickly a phase's ground fades in over the last one's.
local FADE_RATE = 1.5

-- The art of each map's ground in each phase, once it has been drawn.
local composed: { [string]: { string } } = {}

local ground = {}

local function colors_of(look: content.Ground, tier: number): content.GroundColors
	for index = tier + 1, 1, -1 do
		local colors = look.colors[forms.stages[index].id]
		if colors then
			return colors
		end
	end
	return PLAIN
end

local function tile_of(tint: string): gfx.Sprite
	local palette: { [string]: string } = {
		["#202020"] = color.darken(tint, 0.6),
		["#404040"] = color.darken(tint, 0.35),
		["#808080"] = tint,
		["#c0c0c0"] = color.lighten(tint, 0.25),
	}
	return { width = CELL, palette = palette }
end

local function compose(layout: board.Layout, tier: number): { string }
	local look, sheets = content.grounds[layout.map.ground], { {} } :: { { gfx.Part } }
	local colors = colors_of(look, tier)
	local function lay(cells: { Cell }, pictures: { string }, tint: string)
		local tile = tile_of(tint)
		for index, cell in cells do
			if #sheets[#sheets] == SHEET_TILES then
				sheets[#sheets + 1] = {}
			end
			local art, x, y =
				pictures[math.floor(ease.noise(1, index) * #pictures) + 1], geometry.point(cell.x, cell.y, layout.map)
			table.insert(sheets[#sheets], { art = art, x = x, y = y, sprite = tile })
		end
	end
	lay(layout.scenery, if #look.scenery > 0 then look.scenery else look.turf, colors.scenery)
	lay(layout.path, { look.road }, colors.road)
	lay(layout.cells, look.turf, colors.turf)
	local arts, width, height = {}, geometry.size_of(layout.map)
	for index, parts in sheets do
		arts[index] = gfx.compose(width, height, parts)
	end
	return arts
end

local function draw_tiles(layout: board.Layout, tier: number, alpha: number?)
	local key, width, height = `{layout.id} {tier}`, geometry.size_of(layout.map)
	composed[key] = composed[key] or compose(layout, tier)
	for _, art in composed[key] do
		gfx.sprite(art, width / 2, height / 2, { alpha = alpha })
	end
end

local function draw_chevrons(layout: board.Layout)
	local chevron: gfx.Sprite = { width = CELL * 0.36, tint = "#ffffff", alpha = 0.4 }
	for number, lane in layout.lanes do
		for distance = tween.ambient() * 0.5 % 2, lane.length - 0.5, 2 do
			local x, y, heading_x, heading_y = board.point(distance, number)
			local across, down = geometry.turn(heading_x, heading_y, layout.map)
			local point_x, point_y = geometry.point(x, y, layout.map)
			chevron.rotation = math.atan2(down, across)
			gfx.sprite("board/chevron", point_x, point_y, chevron)
		end
	end
end

local function draw_ends(layout: board.Layout, failing: boolean)
	for _, lane in layout.lanes do
		local x, y = geometry.point(lane.cells[1].x, lane.cells[1].y, layout.map)
		gfx.sprite("board/glow", x, y, { width = CELL * 2, tint = "#c040ff", alpha = 0.5 })
		gfx.sprite("board/portal", x, y, { width = CELL * 1.05, rotation = tween.ambient() * 2 })
		gfx.sprite("board/gate", x, y, { width = CELL * 1.15, rotation = -tween.ambient() * 0.3 })
	end
	local base, struck = layout.map.path[#layout.map.path], tween.progress("base_struck", 0.5) < 1
	local x, y = geometry.point(base.x, base.y, layout.map)
	gfx.sprite("board/glow", x, y, { width = CELL * 2, tint = if failing then "#ff4050" else "#40d0ff", alpha = 0.5 })
	gfx.sprite("board/base", x, y, { width = CELL * 1.1 })
	gfx.sprite("board/core", x, y - CELL * 0.2 + tween.wave(2.4) * 2, {
		width = CELL,
		flash = if struck then "#ff4050dd" elseif failing then "#ff405088" else nil,
	})
end

-- Marks the portal that the coming boss will use, where there is a choice of them.
local function draw_boss_mark(layout: board.Layout)
	local boss = campaign.preview(campaign.run().wave).boss
	local lane = boss and #layout.lanes > 1 and layout.lanes[boss.lane]
	if lane then
		local x, y = geometry.point(lane.cells[1].x, lane.cells[1].y)
		gfx.sprite("icons/skull", x, y, { width = CELL * (0.7 + tween.wave(1) * 0.05) })
		gfx.label("boss portal", x - 4, y - 4, 8, 8)
	end
end

local function tier_at(wave: number): number
	return content.stages[campaign.phase(wave).stage].tier
end

function ground.draw()
	local layout, current, width, height = board.layout(), campaign.run(), geometry.size()
	gfx.rect(-4, -4, width + 8, height + 8, { fill = "#4ad0e8", blur = 14, alpha = 0.3 })
	gfx.rect(-3, -3, width + 6, height + 6, { fill = "#11202a", stroke = theme.color("edge") })
	local tier, before = tier_at(current.wave), tier_at(current.cleared)
	local shown = math.clamp(tween.toward("ground", tier, FADE_RATE), math.min(before, tier), tier)
	local share = if tier > before then (shown - before) / (tier - before) else 1
	if share < 0.99 then
		draw_tiles(layout, before)
	end
	draw_tiles(layout, tier, if share < 0.99 then share else nil)
	draw_chevrons(layout)
	draw_ends(layout, current.lives * 4 <= content.tuning.lives)
	draw_boss_mark(layout)
end

--- A map in small, as it looks at the start of a run. It needs no run.
function ground.draw_picture(layout: board.Layout, area: rect.Rect)
	local width, height = geometry.size_of(layout.map)
	local scale = math.min(area.width / width, area.height / height)
	local inside = rect.center(area, width * scale, height * scale)
	gfx.group({ x = inside.x, y = inside.y, scale = scale }, function()
		draw_tiles(layout, tier_at(1))
		draw_ends(layout, false)
	end)
end

--- Lights the roads from end to end.
function ground.trace(tint: string, alpha: number)
	for _, lane in board.layout().lanes do
		local points = {}
		for index, corner in lane.route.points do
			points[index * 2 - 1], points[index * 2] = geometry.point(corner.x, corner.y)
		end
		gfx.line(points, { stroke = tint, width = 4, alpha = alpha })
	end
end

return table.freeze(ground)
