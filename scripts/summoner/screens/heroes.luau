--!strict
-- The heroes: their numbers, their growth, and the choice of who leads the deck.
local account = require("../queries/account")
local audio = require("@engine/audio")
local card_sheet = require("./parts/card_sheet")
local cards = require("../queries/cards")
local catalogue = require("@engine/content")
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
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

type Args = { hero: string }

local ROW_HEIGHT, ROW_GAP, ROWS_SHOWN = 98, 8, 6
local STATS = { "base_hp", "mana", "regen", "summon", "charge", "affinity" }

local function draw_entry(args: Args, id: string, area: rect.Rect)
	local own, hero = account.get(), content.heroes[id]
	local owned = own.heroes[id]
	if ui.card(id, area, { selected = args.hero == id, first = args.hero == id, color = "panel" }).clicked then
		args.hero = id
	end
	local ring = if owned then looks.rarity(owned.rarity).color else "button"
	medallion(id, area.x + 48, area.y + area.height / 2, 36, { ring = ring, dark = owned == nil })
	if not owned then
		ui.icon("icons/lock", area.x + 48, area.y + area.height / 2, 26)
	end
	local leads = account.active_hero(own) == id
	local standing = if leads then "hero.leading" elseif owned then "hero.level" else "hero.locked"
	ui.sheet({
		{ text = hero.name, size = 20, font = "title" },
		{
			text = text(standing, { level = owned and owned.level }),
			color = if leads then "accent" else "dim",
			gap = 0,
		},
	}, rect.new(area.x + 98, area.y + 22, area.width - 106, 56))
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
	local portrait, words = rect.left(area, area.height, 20)
	local x, y = rect.middle(portrait)
	gfx.sprite("fx/glow", x, y, { width = 250, tint = element.color, alpha = 0.5 })
	medallion(id, x, y, area.height / 2 - 4, { ring = if owned then looks.rarity(owned.rarity).color else "button" })
	local bar, rest = rect.bottom(words, 24, 6)
	local kind = if owned
		then text("hero.kind", { rarity = content.rarities[owned.rarity].name, element = element.name })
		else text("hero.unknown", { element = element.name })
	ui.sheet({
		{ text = text("hero.name", hero), size = 26, font = "title", color = "accent" },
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

local function draw_detail(id: string, area: rect.Rect)
	local own = account.get()
	local owned: account.Hero? = own.heroes[id]
	local heading, rest = rect.top(area, 176, 18)
	local buttons, stats = rect.bottom(rest, 56, 10)
	local level = if owned then owned.level else 1
	draw_heading(id, owned, heading)
	ui.sheet(stat_lines(id, level, owned ~= nil and level < cards.MAX_HERO_LEVEL), stats)
	if not owned then
		ui.well(buttons)
		ui.label(text("hero.how"), buttons, { color = "warning", align = "center" })
		return
	end
	local cells, xp, price = rect.columns(buttons, 3, 10), account.level_price(level)
	grow("level_up", id, if xp then price else nil, cells[1])
	grow("promote", id, account.promote_price(owned.rarity), cells[2])
	local leads = if account.active_hero(own) == id then text("hero.leads") else nil
	if ui.button(text("hero.lead"), cells[3], { style = "primary", size = 16, disabled = leads }) then
		ledger.send("set_hero", { hero = id })
	end
end

screens.define("heroes", {
	draw = function(args: Args)
		local ids = catalogue.ids("heroes")
		if not content.heroes[args.hero or ""] then
			args.hero = ledger.summoner().hero
			ui.scroll_to("heroes", math.max((table.find(ids, args.hero) or 1) - ROWS_SHOWN, 0) * (ROW_HEIGHT + ROW_GAP))
		end
		local list, rest = rect.left(page.open(text("heroes.title")), 264, 16)
		local feats, detail = rect.right(rest, 320, 16)
		local shape: ui.Shape = { count = #ids, height = ROW_HEIGHT, gap = ROW_GAP }
		ui.list("heroes", list, shape, function(index: number, cell: rect.Rect)
			draw_entry(args, ids[index], cell)
		end)
		draw_detail(args.hero, ui.panel(detail))
		milestones.draw(args.hero, ui.panel(feats))
		fx.draw()
	end,
})

return nil
