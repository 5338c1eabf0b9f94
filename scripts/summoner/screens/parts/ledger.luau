--!strict
-- The screens' door to the profile, and how they show its currencies.
local account = require("../../queries/account")
local app = require("@engine/app")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local notify = require("@lib/notify")
local profile = require("@engine/profile")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- Any table with amounts by currency: a purse, a reward or a summary's pay.
export type Amounts = any

local CURRENCIES = { "gold", "essence", "fragments", "glory", "xp", "cards" }

local state = app.state("summoner.ledger", { revision = 0 })

local ledger = {}

--- Sends a profile command. Returns whether it was accepted, and its result. If not, the player is told why.
function ledger.send(command: string, args: { [string]: any }?): (boolean, any)
	local accepted, result = profile.send(command, args)
	if not accepted then
		notify.refuse(result)
	end
	state().revision += 1
	return accepted, result
end

--- Rises with each `send`, for what is too slow to work out on every frame.
function ledger.revision(): number
	return state().revision
end

--- The hero of the deck in use.
function ledger.summoner(): cards.Summoner
	local own = account.get()
	local hero = account.active_hero(own)
	return { hero = hero, level = own.heroes[hero].level }
end

--- The currencies of which there is any, in the order shown.
function ledger.present(amounts: Amounts): { string }
	local found = {}
	for _, currency in CURRENCIES do
		if (amounts[currency] or 0) > 0 then
			table.insert(found, currency)
		end
	end
	return found
end

--- Such as "20 Essence and 2 Fragments".
function ledger.words(purse: content.Purse): string
	local amounts: Amounts, words = purse, ""
	for index, currency in ledger.present(amounts) do
		local part = text(`currency.{currency}.amount`, { amount = amounts[currency] })
		words = if index == 1 then part else text("currency.pair", { first = words, second = part })
	end
	return words
end

--- Icons and numbers in the middle of an area. The numbers of a `gain` have their sign.
function ledger.amounts(amounts: Amounts, area: rect.Rect, size: number, gain: boolean?)
	local style: gfx.TextStyle = { size = size, font = "bold", valign = "middle" }
	local shown, icon, gap = ledger.present(amounts), size * 1.25, size * 0.7
	local word: (number) -> string = if gain then format.signed else format.count
	local width = -gap
	for _, currency in shown do
		width += icon + 3 + ui.measure(word(amounts[currency]), style) + gap
	end
	local x, y = area.x + (area.width - width) / 2, area.y + area.height / 2
	for _, currency in shown do
		ui.icon(`icons/{currency}`, x + icon / 2, y, icon)
		x += icon + 3 + ui.text(word(amounts[currency]), x + icon + 3, y, style) + gap
	end
end

--- A button with a price under its label, or with `gain` a payment.
function ledger.button(
	label: string,
	price: content.Purse?,
	area: rect.Rect,
	options: ui.Options,
	gain: boolean?
): boolean
	options.id = label
	local pressed = ui.button("", area, options)
	local inside = rect.inset(area, 6, 4)
	local rows = if price then rect.rows(inside, 2) else { inside }
	ui.label(
		label,
		rows[1],
		{ size = compact.pick(14, 16), font = "bold", align = "center", color = options.disabled and "dim" or "text" }
	)
	if price then
		ledger.amounts(price, rows[2], compact.pick(13, 14), gain)
	end
	return pressed
end

--- The player's balances.
function ledger.purse(area: rect.Rect)
	local own: Amounts = account.get()
	for index, cell in rect.columns(area, 4, 6) do
		local currency = CURRENCIES[index]
		ui.box(cell, { fill = "#0c0820c8", stroke = "#f5c45138", radius = cell.height / 2 })
		ui.icon(`icons/{currency}`, cell.x + 19, cell.y + cell.height / 2, 24)
		local number = rect.new(cell.x + 34, cell.y, cell.width - 46, cell.height)
		ui.label(tostring(own[currency]), number, { size = compact.pick(15, 17), font = "bold", align = "right" })
		if ui.over(cell) then
			ui.tooltip(cell, text(`currency.{currency}.use`), text(`currency.{currency}`))
		end
	end
end

return table.freeze(ledger)
