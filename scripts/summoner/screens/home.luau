--!strict
-- The main menu, with the active hero in the eclipse and the pride of the deck beneath it.
local account = require("../queries/account")
local app = require("@engine/app")
local cards = require("../queries/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local creature = require("@lib/creature")
local gfx = require("@engine/gfx")
local ledger = require("./parts/ledger")
local looks = require("./parts/looks")
local medallion = require("./parts/medallion")
local memo = require("@lib/memo")
local menu = require("@lib/menu")
local page = require("./parts/page")
local profile = require("@engine/profile")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

-- Where the deck's strongest units stand, from the middle of the page.
local GUARD = { { -262, 534 }, { 262, 534 }, { -404, 572 }, { 404, 572 } }
local PLACES = {
	{ "deck", "icons/cards" },
	{ "collection", "icons/essence" },
	{ "heroes", "icons/glory" },
	{ "replays", "icons/replay" },
}

local function champions(own: account.Account): { cards.Card }
	local best: { cards.Card } = {}
	local deck = account.cards_of(own, own.decks[own.deck])
	table.sort(deck, function(first: cards.Card, second: cards.Card): boolean
		return cards.power(first) > cards.power(second)
	end)
	local seen = {}
	for _, card in deck do
		local archetype = cards.archetype(card)
		if archetype.form == "unit" and not seen[archetype.id] and #best < #GUARD then
			seen[archetype.id] = true
			table.insert(best, card)
		end
	end
	return best
end

local function draw_hero(own: account.Account, area: rect.Rect)
	local id, x = account.active_hero(own), area.x + area.width / 2
	gfx.sprite("scenery/terrace", x, area.y + 480, { anchor_y = 0 })
	for index, card in champions(own) do
		local figure, palette = looks.figure(cards.kit(card))
		local pose: creature.Pose = { size = 116, palette = palette, flip = index % 2 == 0, phase = index }
		pose.swap, pose.hue, pose.shadow = looks.rarity_rim(card.rarity), card.look.hue, true
		creature.draw(figure, x + GUARD[index][1], area.y + GUARD[index][2], pose)
	end
	medallion(id, x, area.y + 296, 128, { ring = looks.rarity(own.heroes[id].rarity).color })
	local name: gfx.TextStyle = { size = 26, font = "title", align = "center", outline = "ink" }
	ui.label(text("hero.name", content.heroes[id]), rect.new(x - 175, area.y + 446, 350, 36), name)
	local record = { level = own.heroes[id].level, wins = own.record.win, streak = own.streak }
	ui.label(text("home.record", record), rect.new(x - 175, area.y + 508, 350, 24), { size = 16, align = "center" })
end

local has_growth = memo(function(own: account.Account): boolean
	for _, hero in catalogue.ids("heroes") do
		for _, milestone in catalogue.ids("milestones") do
			if not profile.check("unlock_hero", { hero = hero, milestone = milestone }) then
				return true
			end
		end
	end
	return profile.check("level_up", { hero = account.active_hero(own) }) == nil
end)

local function draw_menu(own: account.Account, area: rect.Rect)
	local fights = rect.columns(rect.new(area.x + 370, area.y + 566, 540, 62), 2, 14)
	if
		ui.button(text("campaign.title"), fights[1], { style = "primary", size = 23, icon = "ui/flag", first = true })
	then
		screens.push("campaign")
	end
	if ui.button(text("skirmish.title"), fights[2], { style = "primary", size = 23, icon = "ui/sword" }) then
		screens.push("skirmish")
	end
	for index, cell in rect.columns(rect.new(area.x + 260, area.y + 644, 760, 50), #PLACES, 12) do
		local name = PLACES[index][1]
		if ui.button(text(`{name}.title`), cell, { icon = PLACES[index][2] }) then
			screens.push(name)
		end
		if name == "heroes" and has_growth(own, ledger.revision()) then
			gfx.circle(
				cell.x + cell.width - 4,
				cell.y + 4,
				8,
				{ fill = theme.color("good"), stroke = theme.color("ink") }
			)
		end
	end
end

local function draw_corner(area: rect.Rect)
	local cells = rect.columns(rect.new(area.x + 20, area.y + 20, 410, 36), 3, 6)
	if ui.button(text("ui.settings.title"), cells[1], { size = 15, icon = "ui/gear" }) then
		screens.push("settings")
	end
	if ui.button(text("help.title"), cells[2], { size = 15 }) then
		screens.push("help")
	end
	if ui.button(text("home.quit"), cells[3], { size = 15, icon = "ui/exit" }) then
		app.quit()
	end
	local row = rect.stack(rect.new(area.x + 20, area.y + 64, 200, 600), 6)
	for _, entry in menu.added("main") do
		if ui.button(entry.label, row(36), { size = 15 }) then
			entry.choose()
		end
	end
end

screens.define("home", {
	music = "sanctum",
	draw = function()
		local own, area = account.get(), rect.page()
		page.backdrop(0)
		local style: gfx.TextStyle = { size = 58, font = "title", color = "accent", align = "center", outline = "ink" }
		ui.label(text("home.title"), rect.new(area.x + 290, area.y + 66, 700, 78), style)
		ledger.purse(rect.new(area.x + 850, area.y + 20, 410, 36))
		draw_hero(own, area)
		draw_menu(own, area)
		draw_corner(area)
	end,
})

return nil
