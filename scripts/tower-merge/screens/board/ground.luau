--!strict
-- The field itself: turf, the road, the portal and the base.
local gfx = require("@engine/gfx")

local ease = require("@lib/ease")
local theme = require("@lib/theme")
local tween = require("@lib/tween")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local content = require("../../content")
local geometry = require("./geometry")

local CELL = geometry.CELL
local TURFS = { "board/turf_1", "board/turf_2", "board/turf_3", "board/turf_4" }
local TILE: gfx.Sprite = { width = CELL }
local ROAD: { number } = {}
for _, corner in content.map.path do
	local x, y = geometry.point(corner.x, corner.y)
	table.insert(ROAD, x)
	table.insert(ROAD, y)
end

-- The most parts that `gfx.compose` takes.
local SHEET_TILES = 256

local SHEETS: { { gfx.Part } } = { {} }

local function lay(art: string, cell: { x: number, y: number })
	if #SHEETS[#SHEETS] == SHEET_TILES then
		SHEETS[#SHEETS + 1] = {}
	end
	local x, y = geometry.point(cell.x, cell.y)
	table.insert(SHEETS[#SHEETS], { art = art, x = x, y = y, sprite = TILE })
end

for _, cell in board.path do
	lay("board/road", cell)
end
for index, cell in board.cells do
	lay(TURFS[math.floor(ease.noise(1, index) * #TURFS) + 1], cell)
end

-- The art of each sheet, once it has been drawn.
local composed: { string } = {}

local ground = {}

local function draw_chevrons()
	local chevron: gfx.Sprite = { width = CELL * 0.36, tint = "#ffffff", alpha = 0.4 }
	for distance = tween.ambient() * 0.5 % 2, #board.path - 1.5, 2 do
		local x, y, heading_x, heading_y = board.point(distance)
		local across, down = geometry.turn(heading_x, heading_y)
		local point_x, point_y = geometry.point(x, y)
		chevron.rotation = math.atan2(down, across)
		gfx.sprite("board/chevron", point_x, point_y, chevron)
	end
end

local function draw_ends()
	local x, y = ROAD[1], ROAD[2]
	gfx.sprite("board/glow", x, y, { width = CELL * 2, tint = "#c040ff", alpha = 0.5 })
	gfx.sprite("board/portal", x, y, { width = CELL * 1.05, rotation = tween.ambient() * 2 })
	gfx.sprite("board/gate", x, y, { width = CELL * 1.15, rotation = -tween.ambient() * 0.3 })

	x, y = ROAD[#ROAD - 1], ROAD[#ROAD]
	local failing = campaign.run().lives * 4 <= content.tuning.lives
	local struck = tween.progress("base_struck", 0.5) < 1
	gfx.sprite("board/glow", x, y, { width = CELL * 2, tint = if failing then "#ff4050" else "#40d0ff", alpha = 0.5 })
	gfx.sprite("board/base", x, y, { width = CELL * 1.1 })
	gfx.sprite("board/core", x, y - CELL * 0.2 + tween.wave(2.4) * 2, {
		width = CELL,
		flash = if struck then "#ff4050dd" elseif failing then "#ff405088" else nil,
	})
end

function ground.draw()
	gfx.rect(-4, -4, geometry.WIDTH + 8, geometry.HEIGHT + 8, { fill = "#4ad0e8", blur = 14, alpha = 0.3 })
	gfx.rect(-3, -3, geometry.WIDTH + 6, geometry.HEIGHT + 6, { fill = "#11303a", stroke = theme.color("edge") })
	for index, tiles in SHEETS do
		composed[index] = composed[index] or gfx.compose(geometry.WIDTH, geometry.HEIGHT, tiles)
		gfx.sprite(composed[index], geometry.WIDTH / 2, geometry.HEIGHT / 2)
	end
	draw_chevrons()
	draw_ends()
end

--- Lights the road from end to end.
function ground.trace(tint: string, alpha: number)
	gfx.line(ROAD, { stroke = tint, width = 4, alpha = alpha })
end

return table.freeze(ground)
