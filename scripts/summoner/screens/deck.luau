--!strict
-- The deck builder: the collection on the left, and the deck in use with its mana curve on the right.
local account = require("../queries/account")
local audio = require("@engine/audio")
local browser = require("./parts/browser")
local card_face = require("./parts/card_face")
local card_sheet = require("./parts/card_sheet")
local cards = require("../queries/cards")
local color = require("@lib/color")
local compact = require("@lib/compact")
local content = require("../content")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local inspector = require("./parts/inspector")
local ledger = require("./parts/ledger")
local looks = require("./parts/looks")
local medallion = require("./parts/medallion")
local muster = require("./parts/muster")
local page = require("./parts/page")
local profile = require("@engine/profile")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

--- A phone has no room to list the deck, so there `deck_only` has the grid show it in place of the collection.
type Args = { browser: browser.Browser, deck_only: boolean? }

-- The curve's last column takes every cost from here up.
local TOP_COST = 7
local LONGEST_NAME = 24

screens.define("rename_deck", {
	overlay = true,
	draw = function(args: { name: string })
		local buttons, rest = rect.bottom(dialog.frame(text("deck.rename"), 500, 220), 46, 16)
		local cells = rect.columns(buttons, 2, 12)
		args.name = ui.entry(text("deck.name"), rest, args.name, LONGEST_NAME)
		local options: ui.Options = { style = "primary", disabled = profile.check("rename_deck", { name = args.name }) }
		local renamed = ui.button(text("ui.ok"), cells[1], options) and ledger.send("rename_deck", { name = args.name })
		if ui.button(text("ui.cancel"), cells[2], { action = "back" }) or renamed then
			screens.pop()
		end
	end,
})

local confirm = dialog.define_confirmation("confirm_deck", function(command: string)
	ledger.send(command)
end)

local open_menu = dialog.define_menu("deck_menu", function(choice: string)
	local own = account.get()
	if choice == "rename" then
		screens.push("rename_deck", { name = own.decks[own.deck].name })
	elseif choice == "new_deck" or choice == "copy" then
		ledger.send("new_deck", { copy = choice == "copy" })
	elseif choice ~= "cancel" then
		local title = text(`deck.{choice}.ask`, { name = own.decks[own.deck].name })
		confirm({
			title = title,
			text = text("deck.cards_stay"),
			yes = text(`deck.{choice}`),
			danger = true,
			args = choice,
		})
	end
end)

local function menu_options(): { dialog.Option }
	local full = profile.check("new_deck")
	return {
		{ id = "rename", label = text("deck.rename") },
		{ id = "new_deck", label = text("deck.new_deck"), disabled = full },
		{ id = "copy", label = text("deck.copy"), disabled = full },
		{ id = "clear_deck", label = text("deck.clear_deck") },
		{ id = "delete_deck", label = text("deck.delete_deck"), disabled = profile.check("delete_deck") },
	}
end

local function draw_heading(area: rect.Rect)
	local portrait, rest = rect.left(area, area.height, compact.pick(6, 8))
	local menu, choice = rect.right(rest, area.height, compact.pick(6, 8))
	local hero = ui.area("hero", portrait, { tooltip = text("deck.change_hero"), label = text("deck.change_hero") })
	local x, y = rect.middle(portrait)
	medallion(ledger.summoner().hero, x, y, portrait.height / 2, { ring = if hero.glow > 0.5 then "focus" else nil })
	muster.choose_deck(choice)
	if ui.button("", menu, { icon = "ui/menu", label = text("deck.menu"), tooltip = text("deck.menu") }) then
		open_menu({ options = menu_options(), x = menu.x - 150, y = menu.y + menu.height + 4 })
	elseif hero.clicked then
		screens.push("heroes")
	end
end

local function draw_curve(list: { account.Owned }, area: rect.Rect)
	local counts, most = table.create(TOP_COST, 0), 1
	for _, card in list do
		local cost = math.clamp(cards.archetype(card).mana, 1, TOP_COST)
		counts[cost] += 1
		most = math.max(most, counts[cost])
	end
	ui.well(area)
	for cost, cell in rect.columns(rect.inset(area, 10, 4), TOP_COST, compact.pick(6, 8)) do
		local foot, column = rect.bottom(cell, 20, 1)
		local bar, above = rect.bottom(column, 2 + (column.height - 20) * counts[cost] / most)
		ui.box(bar, { fill = color.lighten(theme.color("mana"), 0.3), fill_to = theme.color("mana"), radius = 2 })
		if counts[cost] > 0 then
			ui.label(tostring(counts[cost]), (rect.bottom(above, 18)), { size = 13, font = "bold", align = "center" })
		end
		ui.label(
			if cost == TOP_COST then text("deck.top_cost", { cost = cost }) else tostring(cost),
			foot,
			{ size = 13, color = "dim", align = "center" }
		)
	end
end

local function toggle(card: account.Owned)
	local own = account.get()
	local command = if table.find(own.decks[own.deck].cards, card.id) then "remove_card" else "add_card"
	if ledger.send(command, { card = card.id }) then
		audio.play("pick", { pitch = if command == "add_card" then 1.2 else 0.8 })
	end
end

local function draw_row(card: account.Owned, area: rect.Rect)
	local archetype, y = cards.archetype(card), area.y + area.height / 2
	local response = ui.area(`row/{card.id}`, area, { silent = true, label = `row {card.id}` })
	ui.box(area, { fill = theme.color(if response.glow > 0.5 then "button" else "card"), radius = 6 })
	ui.icon("icons/mana", area.x + 16, y, 22)
	ui.label(tostring(archetype.mana), (rect.left(area, 32)), { size = 14, font = "bold", align = "center" })
	ui.label(cards.name(card), rect.inset(area, 36, 0), { size = 15, color = looks.rarity(card.rarity).color })
	ui.icon(
		if response.glow > 0.5 then "ui/minus" else looks.element(archetype.element).icon,
		area.x + area.width - 16,
		y,
		18
	)
	if response.glow > 0.9 then
		card_sheet.tooltip(card, ledger.summoner(), area)
	end
	if response.clicked then
		toggle(card)
	end
end

local function draw_rows(list: { account.Owned }, area: rect.Rect)
	ui.list("deck", rect.inset(area, 0, 4), { count = #list, height = 28, gap = 3 }, function(index, cell)
		draw_row(list[index], cell)
	end)
end

local function draw_deck(args: Args, area: rect.Rect)
	local list, total = browser.deck(), 0
	for _, card in list do
		total += cards.archetype(card).mana
	end
	local footer, rest = rect.bottom(area, 44, compact.pick(2, 14))
	local row = rect.stack(rest, compact.pick(4, 8))
	draw_heading(row(compact.pick(44, 42)))
	local size = text("deck.size", { count = #list, most = content.tuning.deck.max_cards })
	local mean = text("deck.mean", { mana = format.number(total / math.max(#list, 1), 1) })
	ui.sheet({ { text = size, value = mean, size = compact.pick(13, 16), font = "bold" } }, row(compact.pick(19, 24)))
	draw_curve(list, row(compact.pick(78, 92)))
	local fill, verdict = rect.right(footer, compact.pick(90, 110), compact.pick(6, 10))
	if compact.on() then
		local options: ui.Options = { size = 14, selected = args.deck_only }
		args.deck_only = ui.button(text("deck.only"), verdict, options) ~= (args.deck_only == true)
		verdict = row(rest.height - 153)
	else
		draw_rows(list, row(rest.height - 182))
	end
	local fault = cards.deck_fault(list :: any)
	local style: gfx.TextStyle =
		{ size = compact.pick(12, 14), color = if fault then "bad" else "good", valign = "middle" }
	local absent = account.get().decks[account.get().deck].absent
	local ready = if absent and #absent > 0 then text("deck.ready.without", { count = #absent }) else text("deck.ready")
	ui.paragraph(fault or ready, verdict, style)
	if ui.button(text("deck.fill"), fill, { size = 16, tooltip = text("deck.fill.help") }) then
		ledger.send("fill_deck")
	end
end

local function visit(card: account.Owned, cell: rect.Rect, response: ui.Response)
	local own = account.get()
	if table.find(own.decks[own.deck].cards, card.id) then
		card_face.tag(text("deck.tag"), cell, theme.color("accent"))
	else
		ui.box(cell, { fill = theme.color("ink"), radius = 10, alpha = 0.45 * (1 - response.glow) })
		card_face.tag(text("deck.add"), cell, theme.color("good"))
	end
	if response.glow > 0.9 then
		card_sheet.tooltip(card, ledger.summoner(), cell)
	end
	if response.clicked then
		toggle(card)
	end
end

local function in_deck(list: { account.Owned }): { account.Owned }
	local own, found = account.get(), {}
	for _, card in list do
		if table.find(own.decks[own.deck].cards, card.id) then
			table.insert(found, card)
		end
	end
	return found
end

--- The places of the grid's controls, the grid and the deck's panel.
local function areas(body: rect.Rect): (rect.Rect, rect.Rect, rect.Rect)
	if compact.on() then
		local controls, rest = rect.top(body, 44, 6)
		local side, grid = rect.right(rest, 256, 6)
		return controls, (rect.bottom(grid, grid.height - 6)), side
	end
	local side, rest = rect.right(body, inspector.width(), 16)
	local controls, grid = rect.top(rest, 40, 16)
	return controls, grid, side
end

screens.define("deck", {
	draw = function(args: Args)
		args.browser = args.browser or browser.new()
		local controls, grid, side = areas(page.open(text("deck.title")))
		browser.controls(args.browser, controls)
		local shown = browser.shown(args.browser)
		browser.grid(if args.deck_only and compact.on() then in_deck(shown) else shown, grid, nil, visit)
		draw_deck(args, page.panel(side))
	end,
})

return nil
