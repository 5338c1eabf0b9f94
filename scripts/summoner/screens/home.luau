--!strict
-- The main menu, with the active hero in the eclipse and the pride of the deck beneath it.
local account = require("../queries/account")
local app = require("@engine/app")
local cards = require("../queries/cards")
local catalogue = require("@engine/content")
local compact = require("@lib/compact")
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

--- Where the menu's parts are. `fights`, `places` and `corner` have a cell for each button, and `added` is the column of
--- the mods' lines.
type Areas = {
	title: rect.Rect,
	purse: rect.Rect,
	name: rect.Rect,
	record: rect.Rect,
	fights: { rect.Rect },
	places: { rect.Rect },
	corner: { rect.Rect },
	added: rect.Rect,
}

local function desktop_areas(): Areas
	local area = rect.page()
	local function at(x: number, y: number, width: number, height: number): rect.Rect
		return rect.new(area.x + x, area.y + y, width, height)
	end
	return {
		title = at(290, 66, 700, 78),
		purse = at(850, 20, 410, 36),
		name = at(465, 446, 350, 36),
		record = at(465, 508, 350, 24),
		fights = rect.columns(at(290, 566, 700, 62), 3, 14),
		places = rect.columns(at(260, 644, 760, 50), #PLACES, 12),
		corner = rect.columns(at(20, 20, 410, 36), 3, 6),
		added = at(20, 64, 200, 600),
	}
end

local function phone_areas(): Areas
	local top, rest = rect.top(page.area(), 44, 6)
	local places, body = rect.bottom(rest, 48, 6)
	local title, added = rect.top((rect.left(body, 220)), 76, 6)
	local name, record = rect.top(rect.center((rect.bottom(body, 66)), 270, 66), 28, 12)
	return {
		title = title,
		purse = rect.inset(rect.right(top, 380), 0, 6),
		name = name,
		record = record,
		fights = rect.rows(rect.move((rect.top((rect.right(body, 200)), 196)), 0, 14), 3, 8),
		places = rect.columns(places, #PLACES, 6),
		corner = rect.columns((rect.left(top, 156)), 3, 6),
		added = (rect.left(added, 170)),
	}
end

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

local function draw_hero(own: account.Account, at: Areas)
	local id = account.active_hero(own)
	local scene, scale = page.scene()
	gfx.group({ x = scene.x + scene.width / 2, y = scene.y, scale = scale }, function()
		gfx.sprite("scenery/terrace", 0, 480, { anchor_y = 0 })
		for index, card in champions(own) do
			local figure, palette = looks.figure(cards.kit(card))
			local pose: creature.Pose = { size = 116, palette = palette, flip = index % 2 == 0, phase = index }
			pose.swap, pose.hue, pose.shadow = looks.rarity_rim(card.rarity), card.look.hue, true
			creature.draw(figure, GUARD[index][1], GUARD[index][2] - compact.pick(10, 0), pose)
		end
		medallion(id, 0, 296, 128, { ring = looks.rarity(own.heroes[id].rarity).color })
	end)
	local name: gfx.TextStyle = { size = compact.pick(18, 26), font = "title", align = "center", outline = "ink" }
	ui.label(text("hero.name", content.heroes[id]), at.name, name)
	local record = { level = own.heroes[id].level, wins = own.record.win, streak = own.streak }
	ui.label(text("home.record", record), at.record, { size = compact.pick(13, 16), align = "center" })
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

local function draw_menu(own: account.Account, at: Areas)
	local fights = at.fights
	if
		ui.button(text("campaign.title"), fights[1], { style = "primary", size = 23, icon = "ui/flag", first = true })
	then
		screens.push("campaign")
	end
	if ui.button(text("skirmish.title"), fights[2], { style = "primary", size = 23, icon = "ui/sword" }) then
		screens.push("skirmish")
	end
	if ui.button(text("ui.online.title"), fights[3], { style = "primary", size = 23, icon = "icons/squad" }) then
		screens.push("lobby")
	end
	for index, cell in at.places do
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

--- On a phone it shows only its icon.
local function corner_button(id: string, area: rect.Rect, icon: string?): boolean
	return ui.button(compact.pick("", text(id)), area, { size = 15, icon = icon, label = text(id) })
end

local function draw_corner(at: Areas)
	if corner_button("ui.settings.title", at.corner[1], "ui/gear") then
		screens.push("settings")
	end
	if corner_button("help.title", at.corner[2], if compact.on() then "ui/book" else nil) then
		screens.push("help")
	end
	if corner_button("home.quit", at.corner[3], "ui/exit") then
		app.quit()
	end
	local row = rect.stack(at.added, 6)
	for _, entry in menu.added("main") do
		if ui.button(entry.label, row(compact.pick(44, 36)), { size = 15 }) then
			entry.choose()
		end
	end
end

screens.define("home", {
	music = "sanctum",
	draw = function()
		local own, at = account.get(), compact.pick(phone_areas, desktop_areas)()
		page.backdrop(0)
		local style: gfx.TextStyle = {
			size = compact.pick(29, 58),
			font = "title",
			color = "accent",
			align = "center",
			valign = "middle",
			outline = "ink",
		}
		ui.paragraph(text("home.title"), at.title, style)
		ledger.purse(at.purse)
		draw_hero(own, at)
		draw_menu(own, at)
		draw_corner(at)
	end,
})

return nil
