--!strict
-- A signature's show: a banner across the sky, and a display on the field in its hero's element. It runs on the match's
-- clock, so it keeps time with the signature's blows at any speed.
local app = require("@engine/app")
local battle = require("../../queries/battle")
local camera = require("./camera")
local cards = require("../../queries/cards")
local color = require("@lib/color")
local compact = require("@lib/compact")
local content = require("../../content")
local ease = require("@lib/ease")
local game = require("@engine/game")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local medallion = require("../parts/medallion")
local rect = require("@lib/rect")
local seat = require("./seat")
local settings = require("@lib/settings")
local text = require("@lib/text")
local ui = require("@lib/ui")

type Show = { side: number, kit: string, x: number, y: number, from: number }

--- A show on one frame. `age` is in seconds, and `fade` runs from 0 up to 1 and back as it comes and goes.
type Frame = { show: Show, age: number, fade: number, tint: string, radius: number, width: number, height: number }
type Display = { ground: ((frame: Frame) -> ())?, air: ((frame: Frame) -> ())? }

local SECONDS, BANNER_SECONDS = 5.5, 2.6
local TURN = 2 * math.pi
-- How strong a show's light is, from the back of the field to its front.
local LIGHT_ROWS = { 0.2, 0.7, 1, 1, 0.7 }

local view = app.state("summoner.spectacle", { shows = {} :: { Show } })

local spectacle = {}

-- Darkens the field and the sky toward the element's colour, and lets its light play over the ground.
local function wash(frame: Frame)
	local dusk: gfx.Style = { fill = color.darken(frame.tint, 0.4), alpha = 0.6 * frame.fade, blend = "multiply" }
	gfx.rect(0, -240, frame.width, frame.height + 280, dusk)
	local light = looks.light(looks.element(battle.kit(frame.show.kit).element), frame.width, frame.height)
	local tint = color.alpha(frame.tint, 0.22 * frame.fade)
	gfx.veil(0, 0, frame.width, frame.height, 1, LIGHT_ROWS, tint, "element", light)
end

--- The `index`th of `count` points spread evenly over the area struck.
local function scatter(frame: Frame, index: number, count: number): (number, number)
	local away = frame.radius * math.sqrt(index / count)
	return frame.show.x + math.cos(index * 2.4) * away, frame.show.y + math.sin(index * 2.4) * away
end

local function sun(frame: Frame)
	local show, falls = frame.show, battle.kit(frame.show.kit).delay_ticks / game.tick_rate()
	local after = frame.age - falls
	if after < 0 then
		local height = (1 - (frame.age / falls) ^ 1.5) * 460
		local x, y = show.x - height * 0.4 * battle.forward(show.side), show.y - height
		gfx.sprite(
			"auras/rays",
			x,
			y,
			{ width = frame.radius * 3, tint = frame.tint, rotation = frame.age * 2, additive = true }
		)
		gfx.circle(x, y, frame.radius * 0.62, { fill = frame.tint, blur = 30 })
		gfx.circle(x, y, frame.radius * 0.48, { fill = "#fff3b0", blur = 12 })
	elseif after < 1 then
		local glow: gfx.Sprite =
			{ width = frame.radius * (3 + after * 3), tint = "#ffd890", alpha = 1 - after, additive = true }
		gfx.sprite("fx/glow", show.x, show.y, glow)
		gfx.circle(
			show.x,
			show.y,
			frame.radius * (1 + ease.out(after) * 2),
			{ stroke = "#ffe9a8", width = 14, alpha = 1 - after }
		)
	end
end

local function wave(frame: Frame)
	local forward, swept = battle.forward(frame.show.side), frame.age / 2
	local front = frame.show.x + forward * frame.width * swept
	for row = 0, if swept < 1.1 then 6 else -1 do
		for rank = 2, 0, -1 do
			local x = front - forward * (rank * 130 + ease.noise(row, 1) * 70)
			local crest: gfx.Sprite =
				{ width = 210 - rank * 40, flip = forward < 0, anchor_y = 1, alpha = 0.9 - rank * 0.28 }
			gfx.sprite("fx/surf", x, (row + 1) * frame.height / 7 + math.sin(frame.age * 7 + row) * 8, crest)
		end
	end
end

local function thorns(frame: Frame)
	gfx.circle(frame.show.x, frame.show.y, frame.radius, { fill = "#1c3a14", blur = 20, alpha = 0.6 * frame.fade })
	local edge: gfx.Style = { stroke = looks.side(frame.show.side), width = 6, alpha = frame.fade }
	gfx.circle(frame.show.x, frame.show.y, frame.radius, edge)
	for index = 1, 44 do
		local x, y = scatter(frame, index, 44)
		local height = (70 + ease.noise(index, 3) * 70) * ease.back(frame.age * 3 - index / 44) * frame.fade
		local sway = math.sin(frame.age * 3 + index) * 0.15
		gfx.sprite(
			"fx/thorn",
			x,
			y,
			{ width = 80, height = height, anchor_y = 1, flip = index % 2 == 0, rotation = sway }
		)
	end
end

local function clouds(frame: Frame)
	for index = 0, 11 do
		local x = (index + 0.5) * frame.width / 12 + math.sin(frame.age + index) * 24
		gfx.sprite(
			"spells/cloud",
			x,
			10 + index % 2 * 26,
			{ width = 330, tint = "#4a4470", flash = "#2c2650e0", alpha = frame.fade }
		)
	end
end

local function pillars(frame: Frame)
	for index = 1, 60 do
		local along = index / 60
		local x = frame.show.x + battle.forward(frame.show.side) * along * (frame.width - 200)
		local height = (80 + ease.noise(index, 2) * 80) * math.sqrt(ease.arch((frame.age - along * 0.7) / 1.5))
		if height > 0 then
			local y = 40 + index * 0.618 % 1 * (frame.height - 50)
			gfx.sprite("fx/pillar", x, y, { width = 84, height = height, anchor_y = 1, flip = index % 2 == 0 })
		end
	end
end

local function clock(frame: Frame)
	local x, y, radius = frame.width / 2, frame.height / 2, frame.height * 0.48 * ease.out(frame.age * 2)
	local stroke: gfx.Style = { stroke = frame.tint, width = 9, alpha = 0.8 * frame.fade }
	gfx.sprite(
		"fx/circle",
		x,
		y,
		{ width = radius * 2, tint = frame.tint, rotation = -frame.age / 3, alpha = frame.fade }
	)
	for length, turned in { [0.85] = frame.age / SECONDS, [0.5] = frame.age / SECONDS / 12 + 0.3 } do
		local angle = -turned * TURN
		gfx.line({ x, y, x + math.sin(angle) * radius * length, y - math.cos(angle) * radius * length }, stroke)
	end
end

local DISPLAYS: { [string]: Display } = {
	sun = { air = sun },
	wave = { air = wave },
	thorns = { ground = thorns },
	storm = { air = clouds },
	pillars = { ground = pillars },
	clock = { ground = clock },
}

function spectacle.clear()
	table.clear(view().shows)
end

--- Starts the show of a signature that has just been played. Each side has one, so the list stays short.
function spectacle.begin(event: battle.Played)
	table.insert(
		view().shows,
		{ side = event.side, kit = event.kit, x = event.x, y = event.y, from = battle.match().now }
	)
end

local function each_frame(visit: (frame: Frame, display: Display) -> ())
	local match = battle.match()
	for _, show in view().shows do
		local age, kit = (match.now - show.from) / game.tick_rate(), battle.kit(show.kit)
		if age >= 0 and age < SECONDS and not match.result then
			local look = looks.element(kit.element)
			visit({
				show = show,
				age = age,
				fade = math.min(ease.out(age * 3), ease.linear((SECONDS - age) * 1.5)),
				tint = look.color,
				radius = math.max(cards.reach(kit), 120),
				width = match.field.width,
				height = match.field.height,
			}, DISPLAYS[look.spectacle])
		end
	end
end

--- What lies under the units, in the field's coordinates.
function spectacle.draw_ground()
	each_frame(function(frame: Frame, display: Display)
		wash(frame)
		if display.ground then
			display.ground(frame)
		end
	end)
end

function spectacle.draw_air()
	each_frame(function(frame: Frame, display: Display)
		if display.air then
			display.air(frame)
		end
	end)
end

--- The hero and the signature's name, which slide in over that side's half of the sky.
function spectacle.draw_banner()
	each_frame(function(frame: Frame)
		local shown = math.min(ease.out(frame.age * 4), ease.out((BANNER_SECONDS - frame.age) * 4))
		if shown <= 0 then
			return
		end
		local side, stage = frame.show.side, camera.stage()
		local hero = content.heroes[battle.side(side).hero]
		local duel = battle.side(side).duel
		local name = looks.name(hero.id, duel)
		local slide = if settings.calm() then 0 else (shown - 1) * 300 * battle.forward(seat.place(side))
		local scale = compact.pick(0.62, 1)
		local width = 400 * scale
		local left = if side == seat.own() then 16 else stage.width - width - 16
		local area = rect.new(left + slide, stage.y + compact.pick(4, 12), width, 84 * scale)
		local x, y = area.x + 44 * scale, area.y + area.height / 2
		gfx.group({ alpha = shown }, function()
			ui.box(area, { fill = "#120d1fe8", stroke = looks.side(side), width = 3, radius = area.height / 2 })
			gfx.sprite(
				"auras/rays",
				x,
				y,
				{ width = 170 * scale, tint = frame.tint, rotation = frame.age, additive = true }
			)
			medallion(hero.id, x, y, 46 * scale, { ring = frame.tint, duel = duel })
			ui.sheet({
				{
					text = text("battle.signature", { hero = name }),
					size = compact.pick(12, 15),
					color = looks.side(side),
					font = "bold",
				},
				{
					text = hero.signature.name,
					size = compact.pick(19, 32),
					font = "title",
					color = frame.tint,
					gap = 0,
				},
			}, rect.new(area.x + 106 * scale, area.y + 9 * scale, 270 * scale, 68 * scale))
		end)
	end)
end

return table.freeze(spectacle)
