--!strict
-- Files that come from other players, or go to them: a picker for what is on offer, and the word on an export.
local replays = require("@engine/replays")
local saves = require("@engine/saves")

local compact = require("./compact")
local dialog = require("./dialog")
local rect = require("./rect")
local screens = require("./screens")
local text = require("./text")
local tween = require("./tween")
local ui = require("./ui")

type Picker = { args: any, offers: { saves.Offer }, folder: string, looked: number?, chosen: string?, checked: number? }

local LOOK_SECONDS = 0.25

local exchange = {}

local function draw_offers(picker: Picker, list: rect.Rect)
	if #picker.offers == 0 then
		ui.well(list)
		ui.icon("ui/import", list.x + list.width / 2, list.y + list.height / 2 - 44, 44, "dim")
		ui.label(text("ui.import.none"), list, { color = "dim", align = "center" })
	end
	ui.list("offers", list, { count = #picker.offers, height = 46 }, function(index: number, cell: rect.Rect)
		local offer = picker.offers[index]
		if ui.button(offer.name, cell, { icon = if offer.dropped then "ui/import" else "ui/folder", size = 16 }) then
			picker.chosen = offer.id
		end
	end)
end

local function draw_picker(picker: Picker, what: string)
	local help, rest = rect.top(dialog.frame(text(`ui.import.{what}`), 720, 520), compact.pick(44, 76), 12)
	local footer, list = rect.bottom(rest, 46, compact.pick(12, 18))
	if picker.chosen then
		ui.paragraph(text("ui.import.checking"), help, { size = 16, color = "dim" })
		ui.bar(rect.center(list, list.width, 16), picker.checked or 0)
	else
		local how = if saves.has_folder() then "ui.import.help" else "ui.import.help.page"
		ui.paragraph(text(how, { folder = picker.folder }), help, { size = 16, color = "dim" })
		draw_offers(picker, list)
		if ui.button(text("ui.import.browse"), (rect.left(footer, 240)), { icon = "ui/folder" }) then
			saves.browse()
		end
	end
	if ui.button(text("ui.cancel"), (rect.right(footer, 200)), { action = "back" }) then
		screens.pop()
	end
end

-- A file that arrives while the picker is open has been picked in the system's dialog or dropped, so it is the choice.
local function look(picker: Picker, what: "save" | "replay")
	local before, was_open = picker.offers[1], picker.looked ~= nil
	picker.offers, picker.folder = saves.offers(what)
	picker.looked = tween.now()
	local first = picker.offers[1]
	if was_open and first and first.dropped and not (before and before.id == first.id) then
		picker.chosen = first.id
	end
end

--- Declares a picker of saves or replays, and returns the function that opens it, with the system's dialog over it.
--- `pick` gets the offer's id. A replay has by then been checked, a little in each frame.
function exchange.define(name: string, what: "save" | "replay", pick: (offer: string, args: any) -> ()): (any) -> ()
	screens.define(name, {
		overlay = true,
		draw = function(picker: Picker)
			if not picker.chosen and tween.now() - (picker.looked or -LOOK_SECONDS) >= LOOK_SECONDS then
				look(picker, what)
			end
			draw_picker(picker, what)
			local offer = picker.chosen
			if not offer or screens.top() ~= name then
				return
			end
			local checked: number?, reason: string? = 1, nil
			if what == "replay" then
				checked, reason = replays.check(offer)
			end
			picker.checked = checked
			if not checked then
				screens.pop()
				dialog.tell(text("ui.import.failed"), reason or "")
			elseif checked == 1 then
				screens.pop()
				pick(offer, picker.args)
			end
		end,
	})
	return function(args: any)
		screens.push(name, { args = args, offers = {}, folder = "" })
		saves.browse()
	end
end

--- Takes the result of `saves.export` or `replays.export`, and has the player choose where the file goes.
function exchange.report_export(exported: boolean, detail: string)
	if exported then
		saves.deliver(detail)
		local where = if saves.has_folder() then "ui.export.path" else "ui.export.downloaded"
		dialog.tell(text("ui.export.done"), text(where, { path = detail }))
	else
		dialog.tell(text("ui.export.failed"), detail)
	end
end

return table.freeze(exchange)
