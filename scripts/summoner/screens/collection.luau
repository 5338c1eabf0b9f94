--!strict
-- Every card that the player owns, and the place to buy, dismantle and transmute them.
local account = require("../queries/account")
local browser = require("./parts/browser")
local card_face = require("./parts/card_face")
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

local function draw_footer(args: Args, shown: number, area: rect.Rect)
	local own, variants, found, all = account.get(), {}, 0, 0
	for _, card in own.cards do
		variants[card.variant] = true
	end
	for id in content.variants do
		all += 1
		found += if variants[id] then 1 else 0
	end
	local buy, words = rect.right(area, 200, 12)
	ui.label(
		text("collection.count", { shown = shown, owned = #own.cards, found = found, all = all }),
		words,
		{ color = "dim" }
	)
	if
		ledger.button(
			text("collection.buy"),
			content.economy.drops.price,
			buy,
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
		local side, rest = rect.right(page.open(text("collection.title")), inspector.WIDTH, 16)
		local footer, grid = rect.bottom(rest, 50, 16)
		local own = account.get()
		local shown = browser.draw(args.browser, grid, args.selected, function(card, cell, response)
			if table.find(own.decks[own.deck].cards, card.id) then
				card_face.tag(text("deck.tag"), cell, theme.color("accent"))
			end
			if response.clicked then
				args.selected = card.id
				theme.sound("move")
			end
		end)
		if not account.card(own, args.selected or 0) then
			args.selected = if shown[1] then shown[1].id else nil
		end
		draw_footer(args, #shown, footer)
		inspector.draw((account.card(account.get(), args.selected or 0)), side, text("picker.vacant"))
		fx.draw()
	end,
})

return nil
