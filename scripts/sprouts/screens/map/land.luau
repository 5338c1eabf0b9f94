--!strict
--!native
-- Draws what lies under the tiles: the region's ground, its terrain, the Shroud and the wilds beyond the edge.
local color = require("@lib/color")
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local hex = require("@engine/hex")
local tween = require("@lib/tween")

local camera = require("./camera")
local content = require("../../content")
local map = require("../../queries/map")

--- When the Shroud lifted from each hex that is clear of it, by key. Nil stands for a map with no Shroud.
type Clear = { [number]: number }?

local SIZE = camera.SIZE
-- Map art holds a hex of corner radius 60 on a canvas of 128.
local ART_WIDTH = SIZE * 128 / 60
local PLAIN: gfx.Sprite = { width = ART_WIDTH }
local MISTY: gfx.Sprite = { width = ART_WIDTH, tint = "#8fa39c", alpha = 0.55 }
local LIFT_SECONDS = 0.9
local MIST = "#24332f"

local land = { ART_WIDTH = ART_WIDTH }

local function variant(arts: { string }, cell: camera.Cell): string
	return arts[math.floor(cell.lot * #arts) + 1]
end

-- The shaders work in the map's units, so that mist and ripples stay in place as the camera pans.
local function shader_params(): gfx.Params
	local left, top = gfx.to_local(0, 0)
	local right = gfx.to_local(1000, 0)
	return { corner = { left, top }, zoom = (right - left) / 1000, time = tween.ambient() }
end

local function draw_ground(cells: { camera.Cell }, clear: Clear)
	local look, feel = map.look(), content.feel
	local ground = if #look.ground_art > 0 then look.ground_art else feel.ground_art
	local wilds = if #look.wilds_art > 0 then look.wilds_art else feel.wilds_art
	for _, cell in cells do
		if not cell.on_map then
			gfx.sprite(variant(wilds, cell), cell.x, cell.y, PLAIN)
		elseif not clear or clear[cell.key] then
			gfx.sprite(variant(ground, cell), cell.x, cell.y, PLAIN)
		end
	end
end

local function borders_clear(cell: camera.Cell, clear: { [number]: number }): boolean
	for _, step in hex.directions do
		if clear[hex.key(cell.q + step.q, cell.r + step.r)] then
			return true
		end
	end
	return false
end

local function draw_shroud(cells: { camera.Cell }, clear: { [number]: number }, params: gfx.Params)
	local mist: gfx.Sprite = { width = SIZE * 3.1, tint = map.look().tint, shader = "shroud", params = params }
	for _, cell in cells do
		if cell.on_map and not clear[cell.key] and borders_clear(cell, clear) then
			gfx.sprite("map/wisp", cell.x, cell.y, mist)
		end
	end
	mist.width = ART_WIDTH
	local time = tween.now()
	for _, cell in cells do
		local since = time - (clear[cell.key] or time)
		if cell.on_map and since < LIFT_SECONDS then
			mist.alpha = 1 - ease.smooth(since / LIFT_SECONDS)
			gfx.sprite(variant(content.feel.shroud_art, cell), cell.x, cell.y, mist)
		end
	end
end

-- A band passes a little off each hex's centre, so that it winds even where its hexes lie in a row.
local function waypoint(q: number, r: number): (number, number)
	local x, y = camera.point(q, r)
	return x + (ease.noise(q + 50, r) - 0.5) * SIZE * 0.5, y + (ease.noise(q, r + 50) - 0.5) * SIZE * 0.5
end

-- Each hex draws its own half of the band to each neighbour of its kind.
local function draw_band(cell: camera.Cell, shade: string, width: number)
	local x, y = waypoint(cell.q, cell.r)
	gfx.circle(x, y, width * (0.52 + 0.14 * cell.lot), { fill = shade })
	for _, step in hex.directions do
		if map.terrain(cell.q + step.q, cell.r + step.r) == cell.terrain then
			local to_x, to_y = waypoint(cell.q + step.q, cell.r + step.r)
			gfx.line({ x, y, (x + to_x) / 2, (y + to_y) / 2 }, { stroke = shade, width = width })
		end
	end
end

-- Patches of light overlap along the hex's half of the band to each neighbour.
local function draw_ripples(cell: camera.Cell, ripples: gfx.Sprite)
	local x, y = waypoint(cell.q, cell.r)
	gfx.sprite("map/wisp", x, y, ripples)
	for _, step in hex.directions do
		if map.terrain(cell.q + step.q, cell.r + step.r) == cell.terrain then
			local to_x, to_y = waypoint(cell.q + step.q, cell.r + step.r)
			gfx.sprite("map/wisp", ease.lerp(x, to_x, 1 / 3), ease.lerp(y, to_y, 1 / 3), ripples)
		end
	end
end

local function draw_terrain(cells: { camera.Cell }, clear: Clear, params: gfx.Params)
	for _, is_bank in { true, false } do
		for _, cell in cells do
			local band = cell.terrain and cell.terrain.band
			if band then
				local shade = if is_bank then color.mix(band, "#94805f", 0.7) else band
				local misty = clear ~= nil and not clear[cell.key]
				draw_band(
					cell,
					if misty then color.mix(shade, MIST, 0.55) else shade,
					SIZE * (if is_bank then 1.1 else 0.86)
				)
			end
		end
	end
	local ripples: gfx.Sprite = { width = SIZE * 0.96, blend = "screen", shader = "water", params = params }
	for _, cell in cells do
		if cell.terrain and cell.terrain.band and table.find(cell.terrain.tags, "water") then
			ripples.alpha = if clear and not clear[cell.key] then 0.25 else 1
			draw_ripples(cell, ripples)
		end
	end
	for _, cell in cells do
		if cell.terrain then
			gfx.sprite(
				variant(cell.terrain.art, cell),
				cell.x,
				cell.y,
				if clear and not clear[cell.key] then MISTY else PLAIN
			)
		end
	end
end

--- From `afar`, terrain is not dimmed by the Shroud, since it would be too small to make out.
function land.draw(cells: { camera.Cell }, clear: Clear, afar: boolean?)
	local params = shader_params()
	draw_ground(cells, clear)
	if clear then
		draw_shroud(cells, clear, params)
	end
	draw_terrain(cells, if afar then nil else clear, params)
end

return table.freeze(land)
