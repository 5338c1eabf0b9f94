--!strict
-- First launch: the heroes circle the eclipse, and one of them steps out of it.
local account = require("../queries/account")
local audio = require("@engine/audio")
local catalogue = require("@engine/content")
local compact = require("@lib/compact")
local content = require("../content")
local ease = require("@lib/ease")
local flow = require("./flow")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local ledger = require("./parts/ledger")
local looks = require("./parts/looks")
local medallion = require("./parts/medallion")
local page = require("./parts/page")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

type Args = { revealed: boolean? }

local WHEEL_RADIUS = 172

local function draw_wheel(gone: number)
	local ids = catalogue.ids("heroes")
	local turn = if settings.calm() then 0 else tween.now() * 0.25 + gone * 3
	gfx.sprite("fx/circle", 0, 0, { width = 250, rotation = -turn, tint = "#f5c451", alpha = 0.6 })
	-- The portraits shrink when there are too many to fit around the wheel.
	local radius = math.min(50, WHEEL_RADIUS * math.sin(math.pi / math.max(#ids, 2)) - 3)
	gfx.group({ alpha = 1 - gone }, function()
		for index, id in ids do
			local angle, away = turn + index / #ids * 2 * math.pi, WHEEL_RADIUS * (1 - gone)
			local ring = looks.element(content.heroes[id].affinity).color
			medallion(id, math.sin(angle) * away, -math.cos(angle) * away, math.max(radius, 2), { ring = ring })
		end
	end)
end

local function draw_hero(x: number, y: number, scale: number, words: rect.Rect)
	local own = account.get()
	-- The Fated Hero may be of a mod that has since been turned off.
	local id = if own.heroes[own.fated] then own.fated else account.active_hero(own)
	local hero, rarity = content.heroes[id], own.heroes[id].rarity
	local shown, row = tween.progress("fate.hero", 0.5), rect.stack(words, 2)
	gfx.group({ x = x, y = y, scale = math.max(ease.back(shown), 0.01) * scale }, function()
		medallion(id, 0, 0, 140, { ring = looks.rarity(rarity).color })
	end)
	local values = { rarity = content.rarities[rarity].name, element = looks.element(hero.affinity).name }
	gfx.group({ alpha = shown }, function()
		ui.label(
			text("hero.name", hero),
			row(compact.pick(36, 50)),
			{ size = compact.pick(26, 38), font = "title", color = "accent", align = "center" }
		)
		ui.label(
			text("hero.kind", values),
			row(compact.pick(20, 26)),
			{ size = compact.pick(14, 18), color = looks.rarity(rarity).color, align = "center" }
		)
		ui.label(
			hero.blurb,
			row(compact.pick(22, 30)),
			{ size = compact.pick(15, 19), font = "italic", align = "center" }
		)
		ui.label(
			text("fate.gift", { count = #own.cards }),
			row(compact.pick(20, 28)),
			{ size = compact.pick(14, 17), color = "dim", align = "center" }
		)
	end)
end

local function go_on(args: Args, x: number, y: number)
	if not args.revealed then
		args.revealed = true
		tween.start("fate.wheel")
		tween.start("fate.hero", 0.55)
		fx.burst("flourish", x, y, { delay = 0.55, scale = 2.2 })
		audio.play("flourish")
	elseif ledger.send("set_flag", { key = "fate_seen" }) then
		flow.go_home()
	end
end

--- The places of the title, the lead, the words on the hero and the button.
local function areas(): (rect.Rect, rect.Rect, rect.Rect, rect.Rect)
	if compact.on() then
		local words, above = rect.bottom(page.area(), 108)
		local title, rest = rect.left(above, 210)
		return title, rect.inset((rect.bottom(words, 66)), 90, 0), words, rect.center((rect.right(rest, 210)), 190, 56)
	end
	local area = rect.page()
	local words = rect.new(area.x + 240, area.y + 468, 800, 150)
	return rect.new(words.x, area.y + 18, 800, 54),
		rect.inset(rect.move(words, 0, 30), 90, 40),
		words,
		rect.new(area.x + 490, area.y + 630, 300, 56)
end

screens.define("fate", {
	music = "sanctum",
	draw = function(args: Args)
		page.backdrop(0.3)
		local scene, scale = page.scene()
		local x, y = scene.x + 640 * scale, scene.y + 298 * scale
		local title, lead, words, button = areas()
		local style: gfx.TextStyle =
			{ size = compact.pick(28, 38), font = "title", align = "center", valign = "middle" }
		ui.paragraph(text(if args.revealed then "fate.chosen" else "fate.title"), title, style)
		gfx.group({ x = x, y = y, scale = scale }, function()
			draw_wheel(if args.revealed then ease.into(tween.progress("fate.wheel", 0.6)) else 0)
		end)
		if args.revealed then
			draw_hero(x, y, scale, words)
		else
			ui.paragraph(text("fate.lead"), lead, { size = compact.pick(16, 19), align = "center" })
		end
		fx.draw()
		local label = text(if args.revealed then "fate.accept" else "fate.reveal")
		if ui.button(label, button, { id = "go", style = "primary", size = compact.pick(18, 21) }) then
			go_on(args, x, y)
		end
	end,
})

return nil
