--!strict
-- Every card that the player owns, and the place to buy, dismantle and transmute them.
local account = require("../queries/account")
local browser = require("./parts/browser")
local card_face = require("./parts/card_face")
local compact = require("@lib/compact")
local content = require("../content")
local fx = require("@lib/fx")
local inspector = require("./parts/inspector")
local ledger = require("./parts/ledger")
local page = require("./parts/page")
local profile = require("@engine/profile")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

type Args = { browser: browser.Browser, selected: number? }

--- Where the screen's parts are. A phone has no `side` panel.
type Areas = { controls: rect.Rect, grid: rect.Rect, count: rect.Rect, buy: rect.Rect, side: rect.Rect? }

local function areas(body: rect.Rect): Areas
	if compact.on() then
		local top, rest = rect.top(body, 44, 12)
		local buy, controls = rect.right(top, 116, 6)
		local count, grid = rect.bottom(rest, 16, 8)
		return { controls = controls, grid = grid, count = count, buy = buy }
	end
	local side, rest = rect.right(body, inspector.width(), 16)
	local footer, above = rect.bottom(rest, 50, 16)
	local controls, grid = rect.top(above, 40, 16)
	local buy, count = rect.right(footer, 200, 12)
	return { controls = controls, grid = grid, count = count, buy = buy, side = side }
end

local function draw_count(shown: number, area: rect.Rect)
	local own, variants, found, all = account.get(), {}, 0, 0
	for _, card in own.cards do
		variants[card.variant] = true
	end
	for id in content.variants do
		all += 1
		found += if variants[id] then 1 else 0
	end
	local values = { shown = shown, owned = #own.cards, found = found, all = all }
	ui.label(text("collection.count", values), area, { size = compact.pick(12, 17), color = "dim" })
end

local function draw_buy(args: Args, area: rect.Rect)
	if
		ledger.button(
			text("collection.buy"),
			content.economy.drops.price,
			area,
			{ disabled = profile.check("buy_drop") }
		)
	then
		local bought, card = ledger.send("buy_drop")
		if bought then
			args.selected = card
			screens.push("rewards", { cards = { card } })
		end
	end
end

screens.define("collection", {
	draw = function(args: Args)
		args.browser = args.browser or browser.new()
		local own, at = account.get(), areas(page.open(text("collection.title")))
		browser.controls(args.browser, at.controls)
		local shown = browser.shown(args.browser)
		browser.grid(shown, at.grid, if at.side then args.selected else nil, function(card, cell, response)
			if table.find(own.decks[own.deck].cards, card.id) then
				card_face.tag(text("deck.tag"), cell, theme.color("accent"))
			end
			if response.clicked then
				args.selected = card.id
				theme.sound("move")
				if not at.side then
					screens.push("card", { card = card.id })
				end
			end
		end)
		if not account.card(own, args.selected or 0) then
			args.selected = if shown[1] then shown[1].id else nil
		end
		draw_count(#shown, at.count)
		draw_buy(args, at.buy)
		if at.side then
			inspector.draw((account.card(account.get(), args.selected or 0)), at.side, text("picker.vacant"))
		end
		fx.draw()
	end,
})

return nil
