--!strict
-- The heroes: their numbers, their growth, and the choice of who leads the deck.
local account = require("../queries/account")
local audio = require("@engine/audio")
local card_sheet = require("./parts/card_sheet")
local cards = require("../queries/cards")
local catalogue = require("@engine/content")
local compact = require("@lib/compact")
local content = require("../content")
local format = require("@lib/format")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local growth = require("./parts/growth")
local ledger = require("./parts/ledger")
local looks = require("./parts/looks")
local medallion = require("./parts/medallion")
local milestones = require("./milestones")
local page = require("./parts/page")
local profile = require("@engine/profile")
local reading = require("./parts/reading")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- On a phone, `feats` is whether the milestones show in place of the hero's numbers.
type Args = { hero: string, feats: boolean? }

local ROWS_SHOWN = 6
local STATS = { "base_hp", "mana", "regen", "summon", "charge", "affinity" }

local function draw_entry(args: Args, id: string, area: rect.Rect)
	local own, hero = account.get(), content.heroes[id]
	local owned = own.heroes[id]
	if ui.card(id, area, { selected = args.hero == id, first = args.hero == id, color = "panel" }).clicked then
		args.hero, args.feats = id, owned == nil
	end
	local ring = if owned then looks.rarity(owned.rarity).color else "button"
	local x, y = area.x + compact.pick(23, 48), area.y + area.height / 2
	medallion(id, x, y, compact.pick(17, 36), { ring = ring, dark = owned == nil })
	if not owned then
		ui.icon("icons/lock", x, y, compact.pick(18, 26))
	end
	local leads = account.active_hero(own) == id
	local standing = if leads then "hero.leading" elseif owned then "hero.level" else "hero.locked"
	ui.sheet(
		{
			{ text = hero.name, size = compact.pick(15, 20), font = "title" },
			{
				text = text(standing, { level = owned and owned.level }),
				size = compact.pick(12, 15),
				color = if leads then "accent" else "dim",
				gap = 0,
			},
		},
		compact.pick(
			rect.new(area.x + 46, area.y + 4, area.width - 48, 40),
			rect.new(area.x + 98, area.y + 22, area.width - 106, 56)
		)
	)
end

local function stat_values(id: string, level: number): { [string]: string }
	local stats = cards.hero_stats(id, level)
	return {
		base_hp = tostring(stats.base_hp),
		mana = text("hero.mana.value", stats),
		regen = growth.mana_rate(stats.regen),
		summon = text("ui.percent", { value = stats.summon_speed_percent }),
		charge = format.ticks(stats.charge_ticks),
		affinity = text("ui.percent", { value = format.signed(stats.affinity_percent - 100) }),
	}
end

local function stat_lines(id: string, level: number, growing: boolean): { ui.Line }
	local hero, lines = content.heroes[id], {} :: { ui.Line }
	local now, after = stat_values(id, level), stat_values(id, if growing then level + 1 else level)
	local element = looks.element(hero.affinity).name
	for index, stat in STATS do
		local changes = now[stat] ~= after[stat]
		local value = if changes then text("hero.next", { now = now[stat], after = after[stat] }) else now[stat]
		local name = if stat == "affinity" and hero.all_elements then "every_affinity" else stat
		lines[index] = { text = text(`hero.stat.{name}`, { element = element }), value = value, size = 17, gap = 6 }
	end
	local signature = cards.signature_kit({ hero = id, level = level })
	table.insert(
		lines,
		{ text = text("hero.signature", signature), size = 20, font = "title", color = "accent", gap = 16 }
	)
	table.insert(lines, { text = card_sheet.prose(signature), size = 16 })
	table.insert(lines, { text = growth.next(id, level), icon = "icons/xp", size = 16, color = "good", gap = 10 })
	table.insert(lines, { text = text("hero.perks", content.tuning.levels), size = 14, color = "dim", gap = 6 })
	return lines
end

local function draw_heading(id: string, owned: account.Hero?, area: rect.Rect)
	local hero, element = content.heroes[id], looks.element(content.heroes[id].affinity)
	local portrait, words = rect.left(area, compact.pick(84, area.height), compact.pick(8, 20))
	local x, y = rect.middle(portrait)
	gfx.sprite("fx/glow", x, y, { width = compact.pick(140, 250), tint = element.color, alpha = 0.5 })
	medallion(id, x, y, portrait.width / 2 - 4, { ring = if owned then looks.rarity(owned.rarity).color else "button" })
	local bar, rest = rect.bottom(words, 24, 6)
	if compact.on() then
		bar = rect.bottom(area, 22)
	end
	local kind = if owned
		then text("hero.kind", { rarity = content.rarities[owned.rarity].name, element = element.name })
		else text("hero.unknown", { element = element.name })
	reading.draw("hero", {
		{ text = text("hero.name", hero), size = compact.pick(20, 26), font = "title", color = "accent" },
		{
			text = kind,
			icon = element.icon,
			size = 16,
			color = if owned then looks.rarity(owned.rarity).color else "dim",
		},
		{ text = hero.blurb, font = "italic", color = "dim", gap = 8 },
	}, rest)
	if owned then
		local needed = account.level_price(owned.level) or owned.xp
		local cap = content.rarities[owned.rarity].hero_level_cap
		local label = text("hero.xp", { level = owned.level, cap = cap, xp = owned.xp, needed = needed })
		ui.bar(bar, owned.xp / needed, { label = label, color = "#4a9e5c" })
	end
end

local function grow(command: string, id: string, price: content.Purse?, area: rect.Rect)
	local options: ui.Options =
		{ disabled = profile.check(command, { hero = id }), tooltip = text(`hero.{command}.help`) }
	if ledger.button(text(`hero.{command}`), price, area, options) and ledger.send(command, { hero = id }) then
		fx.burst("flourish", rect.middle(area))
		audio.play("flourish")
	end
end

local function draw_stats(id: string, area: rect.Rect)
	local owned: account.Hero? = account.get().heroes[id]
	local level = if owned then owned.level else 1
	reading.draw("stats", stat_lines(id, level, owned ~= nil and level < cards.MAX_HERO_LEVEL), area)
end

--- The three buttons share a row, or on a phone two rows.
local function draw_buttons(id: string, area: rect.Rect)
	local own = account.get()
	local owned: account.Hero? = own.heroes[id]
	if not owned then
		ui.well(area)
		ui.paragraph(
			text("hero.how"),
			rect.inset(area, 8, 0),
			{ color = "warning", align = "center", valign = "middle" }
		)
		return
	end
	local cells, xp, price = rect.columns(area, 3, 10), account.level_price(owned.level)
	if compact.on() then
		local rows = rect.rows(area, 2, 6)
		cells = rect.columns(rows[1], 2, 6)
		cells[3] = rows[2]
	end
	grow("level_up", id, if xp then price else nil, cells[1])
	grow("promote", id, account.promote_price(owned.rarity), cells[2])
	local leads = if account.active_hero(own) == id then text("hero.leads") else nil
	if ui.button(text("hero.lead"), cells[3], { style = "primary", size = 16, disabled = leads }) then
		ledger.send("set_hero", { hero = id })
	end
end

local function draw_desktop_panels(args: Args, area: rect.Rect)
	local feats, detail = rect.right(area, 320, 16)
	local heading, rest = rect.top(ui.panel(detail), 176, 18)
	local buttons, stats = rect.bottom(rest, 56, 10)
	draw_heading(args.hero, account.get().heroes[args.hero], heading)
	draw_stats(args.hero, stats)
	draw_buttons(args.hero, buttons)
	milestones.draw(args.hero, ui.panel(feats))
end

local function draw_phone_panels(args: Args, area: rect.Rect)
	local panels = rect.columns(area, 2, 6)
	local buttons, heading = rect.bottom(page.panel(panels[1]), 100, 8)
	draw_heading(args.hero, account.get().heroes[args.hero], heading)
	draw_buttons(args.hero, buttons)
	local strip, body = rect.top(page.panel(panels[2]), 44, 10)
	local tabs = rect.columns(strip, 2, 6)
	if ui.button(text("hero.stats"), tabs[1], { size = 15, selected = not args.feats }) then
		args.feats = false
	end
	if ui.button(text("milestones.title"), tabs[2], { size = 15, selected = args.feats }) then
		args.feats = true
	end
	if args.feats then
		milestones.draw(args.hero, body)
	else
		draw_stats(args.hero, body)
	end
end

screens.define("heroes", {
	draw = function(args: Args)
		local ids = catalogue.ids("heroes")
		local height, gap = compact.pick(46, 98), compact.pick(6, 8)
		if not content.heroes[args.hero or ""] then
			args.hero = ledger.summoner().hero
			ui.scroll_to("heroes", math.max((table.find(ids, args.hero) or 1) - ROWS_SHOWN, 0) * (height + gap))
		end
		local list, rest = rect.left(page.open(text("heroes.title")), compact.pick(150, 264), page.gap())
		local shape: ui.Shape = { count = #ids, height = height, gap = gap }
		ui.list("heroes", list, shape, function(index: number, cell: rect.Rect)
			draw_entry(args, ids[index], cell)
		end)
		local draw_panels = compact.pick(draw_phone_panels, draw_desktop_panels)
		draw_panels(args, rest)
		fx.draw()
	end,
})

return nil
