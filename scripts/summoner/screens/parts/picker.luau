--!strict
-- A screen on which the player puts one card on the line, with the terms in plain sight.
local account = require("../../queries/account")
local browser = require("./browser")
local card_face = require("./card_face")
local card_sheet = require("./card_sheet")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local inspector = require("./inspector")
local page = require("./page")
local reading = require("./reading")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- Each function gets the arguments that the screen was opened with.
export type Definition = {
	cards: (args: any) -> { account.Owned },
	--- A card to show beside the terms.
	exhibit: ((args: any) -> cards.Card)?,
	terms: (args: any) -> { ui.Line },
	refusal: (card: number, args: any) -> string?,
	pick: (card: number, args: any) -> (),
}

local function draw_choice(name: string, definition: Definition, args: any, area: rect.Rect)
	local card = account.card(account.get(), args.selected or 0)
	if not card then
		inspector.draw(nil, area, text("picker.vacant"))
		return
	end
	local button, rest = rect.bottom(page.panel(area), compact.pick(44, 52), 10)
	inspector.describe(card, rest)
	local options: ui.Options = { style = "danger", disabled = definition.refusal(card.id, args) }
	if ui.button(text(`{name}.pick`), button, options) then
		screens.pop()
		definition.pick(card.id, args)
	end
end

--- Returns the rest of the area.
local function draw_exhibit(card: cards.Card, area: rect.Rect): rect.Rect
	local face, rest = rect.right(area, area.height / card_face.SHAPE, compact.pick(6, 12))
	card_face.draw(card_face.kit(card), face, { small = compact.on() })
	if ui.over(face) then
		card_sheet.tooltip(card, nil, face)
	end
	return rest
end

--- Registers the screen. Its words are the texts `NAME.title` and `NAME.pick`.
local function picker(name: string, definition: Definition)
	screens.define(name, {
		draw = function(args: any)
			local side, rest = rect.right(page.open(text(`{name}.title`)), inspector.width(), page.gap())
			local terms, grid = rect.top(rest, compact.pick(100, 112), compact.pick(10, 18))
			if definition.exhibit then
				terms = draw_exhibit(definition.exhibit(args), terms)
			end
			reading.draw("terms", definition.terms(args), page.panel(terms))
			browser.grid(definition.cards(args), grid, args.selected, function(card, _, response)
				args.selected = if response.clicked then card.id else args.selected
			end)
			draw_choice(name, definition, args, side)
		end,
	})
end

return picker
