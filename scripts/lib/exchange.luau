--!strict
-- Files that come from other players, or go to them: a picker for what is on offer, and the word on an export.
local saves = require("@engine/saves")

local dialog = require("./dialog")
local rect = require("./rect")
local screens = require("./screens")
local text = require("./text")
local tween = require("./tween")
local ui = require("./ui")

type Picker = { args: any, offers: { saves.Offer }, folder: string, looked: number? }

local LOOK_SECONDS = 1

local exchange = {}

local function draw_picker(picker: Picker, what: string): string?
	local help, rest = rect.top(dialog.frame(text(`ui.import.{what}`), 720, 520), 76, 12)
	local footer, list = rect.bottom(rest, 46, 18)
	ui.paragraph(text("ui.import.help", { folder = picker.folder }), help, { size = 16, color = "dim" })
	if #picker.offers == 0 then
		ui.well(list)
		ui.icon("ui/import", list.x + list.width / 2, list.y + list.height / 2 - 44, 44, "dim")
		ui.label(text("ui.import.none"), list, { color = "dim", align = "center" })
	end
	local chosen: string? = nil
	ui.list("offers", list, { count = #picker.offers, height = 46 }, function(index: number, cell: rect.Rect)
		local offer = picker.offers[index]
		if ui.button(offer.name, cell, { icon = if offer.dropped then "ui/import" else "ui/folder", size = 16 }) then
			chosen = offer.id
		end
	end)
	if ui.button(text("ui.cancel"), (rect.right(footer, 200)), { action = "back" }) then
		screens.pop()
	end
	return chosen
end

--- Declares a picker of saves or replays, and returns the function that opens it. `pick` gets the offer's id.
function exchange.define(name: string, what: "save" | "replay", pick: (offer: string, args: any) -> ()): (any) -> ()
	screens.define(name, {
		overlay = true,
		draw = function(picker: Picker)
			if tween.now() - (picker.looked or -LOOK_SECONDS) >= LOOK_SECONDS then
				picker.offers, picker.folder = saves.offers(what)
				picker.looked = tween.now()
			end
			local offer = draw_picker(picker, what)
			if offer then
				screens.pop()
				pick(offer, picker.args)
			end
		end,
	})
	return function(args: any)
		screens.push(name, { args = args, offers = {}, folder = "" })
	end
end

--- Tells the player the result of `saves.export` or `replays.export`.
function exchange.report_export(exported: boolean, detail: string)
	if exported then
		dialog.tell(text("ui.export.done"), text("ui.export.path", { path = detail }))
	else
		dialog.tell(text("ui.export.failed"), detail)
	end
end

return table.freeze(exchange)
