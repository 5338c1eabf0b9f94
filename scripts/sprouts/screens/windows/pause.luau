--!strict
-- The overlay "pause": help, settings, and the two ways out of a run.
local dialog = require("@lib/dialog")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")

local orders = require("../orders")
local page = require("../menus/page")

local ask = dialog.define("leave_run", function(choice: string)
	if choice == "leave" then
		orders.leave()
	elseif choice == "abandon" and orders.send("abandon") then
		screens.pop_to("in_run")
	end
end)

local function confirm(title: string, words: string, id: string, label: string)
	local options: { dialog.Option } = { dialog.cancel(), { id = id, label = text(label), style = "danger" } }
	ask({ title = text(title), text = text(words), options = options })
end

local function leave()
	if orders.save() then
		orders.leave()
	else
		confirm("pause.unsaved", "pause.unsaved_text", "leave", "pause.leave_anyway")
	end
end

local function abandon()
	confirm("pause.abandon_title", "pause.abandon_text", "abandon", "pause.abandon")
end

screens.define("pause", {
	overlay = true,
	draw = function()
		local list: { screens.MenuEntry } = {
			{ label = text("pause.resume"), choose = screens.pop },
			page.opener("menu.guide", "guide"),
			page.opener("menu.settings", "settings"),
		}
		for _, entry in screens.entries("pause") do
			table.insert(list, entry)
		end
		table.insert(list, { label = text("pause.leave"), choose = leave })
		table.insert(list, { label = text("pause.abandon"), choose = abandon })
		local body = dialog.frame(text("pause.title"), 400, math.min(140 + #list * 58, 690))
		local footer, buttons = rect.bottom(body, 28, 14)
		page.menu(list, buttons)
		page.hints(footer, "confirm", "hint.choose", "back", "hint.close")
		page.back()
	end,
})

return nil
