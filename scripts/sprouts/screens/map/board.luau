--!strict
--!native
-- Draws what stands on the land: tiles, Decay and posted Sprouts.
local color = require("@lib/color")
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local theme = require("@lib/theme")
local tween = require("@lib/tween")

local beats = require("./beats")
local camera = require("./camera")
local land = require("./land")
local map = require("../../queries/map")
local shown = require("./shown")

local SIZE = camera.SIZE
local ART_WIDTH = land.ART_WIDTH
local PLAIN: gfx.Sprite = { width = ART_WIDTH }

local board = { ART_WIDTH = ART_WIDTH }

local function draw_passing(change: beats.Change, progress: number, x: number, y: number)
	local old = change.old
	if change.kind == "cleanse" and old then
		local flash = color.alpha("#f3e9a0", 0.6 * ease.out(progress * 2))
		gfx.sprite(
			old,
			x,
			y,
			{ width = ART_WIDTH * (1 - ease.into(progress) * 0.5), flash = flash, alpha = 1 - ease.into(progress) }
		)
	elseif change.kind == "overtake" and old then
		gfx.sprite(old, x, y, { width = ART_WIDTH, flash = color.alpha("#4b3563", ease.out(progress * 1.5)) })
	end
end

local function draw_changing(spot: map.Spot?, change: beats.Change, progress: number, x: number, y: number)
	draw_passing(change, progress, x, y)
	if not spot then
		return
	elseif change.kind == "grow" then
		local flash = color.alpha("#f4ffd0", 0.7 * (1 - ease.out(progress)))
		gfx.sprite(spot.art, x, y, { width = ART_WIDTH * (0.6 + 0.4 * ease.back(progress * 1.8)), flash = flash })
	elseif change.kind == "overtake" then
		gfx.sprite(
			spot.art,
			x,
			y,
			{ width = ART_WIDTH * (0.3 + 0.7 * ease.smooth(progress)), alpha = ease.out(progress) }
		)
	else
		local swell = ease.arch(progress * 2)
		gfx.sprite(
			spot.art,
			x,
			y - swell * 5,
			{ width = ART_WIDTH * (1 + swell * 0.05), flash = color.alpha("#ffffff", swell * 0.22) }
		)
	end
end

local function draw_health(spot: map.Spot, x: number, y: number)
	local hp, most = spot.hp, spot.max_hp
	if hp and most and hp < most then
		for pip = 1, most do
			local fill = if pip <= hp then theme.color("decay") else "#1a1224"
			gfx.circle(
				x + (pip - (most + 1) / 2) * math.min(14, 66 / most),
				y + SIZE * 0.6,
				5,
				{ fill = fill, stroke = "#1a1224", width = 2 }
			)
		end
	end
end

local function draw_spot(spot: map.Spot?, key: number, x: number, y: number)
	local change, progress = beats.change(key)
	if change then
		draw_changing(spot, change, progress, x, y)
	elseif spot then
		gfx.sprite(spot.art, x, y, PLAIN)
	end
	if not spot then
		return
	end
	gfx.mark(spot.entity, x - SIZE * 0.75, y - SIZE * 0.85, SIZE * 1.5, SIZE * 1.7)
	draw_health(spot, x, y)
	if spot.kind == "totem" or spot.kind == "decay_totem" then
		local glow = theme.color(if spot.kind == "totem" then "gold" else "decay")
		gfx.circle(
			x,
			y - 8,
			SIZE * 0.6,
			{ fill = glow, blur = SIZE, alpha = 0.12 + 0.04 * tween.wave(4), additive = true }
		)
	end
end

--- Draws the Sprouts that stand on tiles.
function board.draw_posted()
	for _, member in shown.get().roster do
		local post = member.post
		local spot = post and shown.spot(post.q, post.r)
		if spot and spot.sprout == member.entity then
			local x, y = camera.point(spot.q, spot.r)
			creature.draw(
				member.creature,
				x + SIZE * 0.3,
				y + SIZE * 0.7,
				{ size = SIZE, phase = member.entity, shadow = true, rigid = true }
			)
			gfx.mark(member.entity, x, y, SIZE * 0.6, SIZE * 0.7)
		end
	end
end

--- The corners of a hex, for `gfx.polygon`.
function board.corners(x: number, y: number, radius: number): { number }
	local near, far = radius / 2, radius * math.sqrt(3) / 2
	return { x + radius, y, x + near, y + far, x - near, y + far, x - radius, y, x - near, y - far, x + near, y - far }
end

--- Draws the land, then calls `between`, then draws the tiles and the Decay.
function board.draw(cells: { camera.Cell }, between: () -> ())
	local now = shown.get()
	land.draw(cells, now.clear)
	between()
	for _, cell in cells do
		if now.clear[cell.key] then
			draw_spot(now.spots[cell.key], cell.key, cell.x, cell.y)
		end
	end
end

return table.freeze(board)
