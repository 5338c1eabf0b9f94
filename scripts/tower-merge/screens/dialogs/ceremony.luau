--!strict
-- The digivolution animation: the old form spins and breaks up into data, and the new one is built out of it.
local gfx = require("@engine/gfx")

local compact = require("@lib/compact")
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local fx = require("@lib/fx")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../../content")
local look = require("../look")
local widgets = require("../widgets")

type Args = { from: { string }, to: string, age: number }

local CHANGE_SECONDS = 1
local TOTAL_SECONDS = 2.8
local SIZE = 280
-- The figures and the light are drawn this much smaller on a phone.
local PHONE_SCALE = 0.62
local RAYS = 14
local BUILD_SECONDS = 0.8
-- The side of a block of data, and how many of them the figures' room has across and down.
local BLOCK, COLUMNS, ROWS = 10, 72, 40

local ceremony = {}

local function draw_light(x: number, y: number, age: number, tint: string)
	local grown = ease.out(age / CHANGE_SECONDS)
	gfx.sprite("board/glow", x, y, { width = 760 * grown + 1, tint = tint, alpha = 0.5 })
	for ray = 1, RAYS do
		local angle = ray / RAYS * 2 * math.pi + age * 0.5
		gfx.arc(x, y, 340 * grown, angle, angle + 0.17, { fill = tint, fill_to = `{tint}00`, alpha = 0.4 })
	end
end

-- Draws figures as one picture, of which a share has turned into data.
local function digitise(x: number, y: number, share: number, age: number, tint: string, figures: () -> ())
	local room = rect.new(x - COLUMNS * BLOCK / 2, y + SIZE / 2 - ROWS * BLOCK, COLUMNS * BLOCK, ROWS * BLOCK)
	local params = { color = tint, blocks = { COLUMNS, ROWS }, share = share, time = age }
	gfx.group(if share > 0 then { clip = room, shader = "digitise", params = params } else {}, figures)
end

local function draw_old(args: Args, x: number, y: number, tint: string)
	local share = args.age / CHANGE_SECONDS
	digitise(x, y, share, args.age, tint, function()
		for index, species in args.from do
			local apart = (index - (#args.from + 1) / 2) * 340 * (1 - ease.into(share))
			local flip = math.sin(share * share * 22) < 0
			creature.draw(look.figure(species), x + apart, y + SIZE * 0.42, { size = SIZE, flip = flip })
		end
	end)
	for ring = 0, 3 do
		local closing = 1 - (share * 2 + ring / 4) % 1
		gfx.circle(x, y, 60 + closing * 240, { stroke = "#c8f4ff", width = 3, alpha = (1 - closing) * 0.8 })
	end
end

local function draw_new(args: Args, x: number, y: number, tint: string)
	local since = args.age - CHANGE_SECONDS
	local size = SIZE * (0.7 + 0.3 * ease.back(since / 0.35))
	digitise(x, y, 1 - since / BUILD_SECONDS, args.age, tint, function()
		creature.draw(look.figure(args.to), x, y + SIZE * 0.42, { size = size })
	end)
end

local function draw_name(args: Args, x: number, y: number, tint: string)
	local row = rect.stack(rect.new(x - 360, y, 720, 100))
	local name: gfx.TextStyle =
		{ size = compact.pick(36, 48), font = "bold", color = tint, outline = "popup", align = "center" }
	ui.label(content.species[args.to].name, row(compact.pick(48, 62)), name)
	ui.label(widgets.lineage(args.to), row(28), { size = 19, align = "center" })
end

local function draw(args: Args, dt: number)
	local x, y = rect.middle(rect.move(rect.window(), 0, compact.pick(-10, -30)))
	local tint = look.attribute_color(content.species[args.to].attribute)
	if args.age < CHANGE_SECONDS and args.age + dt >= CHANGE_SECONDS then
		fx.burst("triumph", x, y, { space = "ceremony" })
	end
	args.age += dt
	ui.box(rect.window(), { fill = "#06061a", alpha = 0.7 })
	local scale = compact.pick(PHONE_SCALE, 1)
	gfx.group({ x = x, y = y, scale = scale }, function()
		draw_light(0, 0, args.age, tint)
		local draw_figures = if args.age < CHANGE_SECONDS then draw_old else draw_new
		draw_figures(args, 0, 0, tint)
	end)
	local title = text(if #args.from > 1 then "dna.title" else "digivolve.title")
	ui.label(title, rect.new(x - 300, y - 280 * scale, 600, 44), { size = 30, font = "bold", align = "center" })
	if args.age >= CHANGE_SECONDS then
		draw_name(args, x, y + (SIZE * 0.42 + 22) * scale, tint)
	end
	fx.draw("ceremony")
	local skipped = ui.area("skip", rect.window(), { action = "back", silent = true }).clicked
	if skipped or (args.age > TOTAL_SECONDS and ui.live()) then
		screens.pop()
	end
end

screens.define("ceremony", { overlay = true, transition = "fade", lingers = true, draw = draw })

--- Plays the animation, which any click or Escape ends. Reduced motion leaves it out.
function ceremony.play(from: { string }, to: string)
	if not settings.calm() then
		screens.push("ceremony", { from = from, to = to, age = 0 })
	end
end

return table.freeze(ceremony)
