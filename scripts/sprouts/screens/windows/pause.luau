--!strict
-- The overlay "pause": help, settings, and the two ways out of a run.
local dialog = require("@lib/dialog")
local menu = require("@lib/menu")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local orders = require("../orders")

local ask_to_leave = dialog.define_confirmation("leave_unsaved", orders.leave)

local ask_to_abandon = dialog.define_confirmation("abandon", function()
	if orders.send("abandon") then
		screens.pop_to("in_run")
	end
end)

local function warning(title: string, words: string, yes: string): dialog.Confirmation
	return { title = text(title), text = text(words), yes = text(yes), danger = true }
end

local function leave()
	if orders.save() then
		orders.leave()
	else
		ask_to_leave(warning("pause.unsaved", "pause.unsaved_text", "pause.leave_anyway"))
	end
end

local function abandon()
	ask_to_abandon(warning("pause.abandon_title", "pause.abandon_text", "pause.abandon"))
end

local function entries(): ({ menu.Entry }, { menu.Entry })
	local exits: { menu.Entry } = {
		{ label = text("pause.leave"), icon = "ui/save", choose = leave },
		{ label = text("pause.abandon"), icon = "ui/flag", choose = abandon },
	}
	return { menu.opener(text("menu.guide"), "guide", "ui/book") }, exits
end

local function hints(): { ui.Hint }
	return { { action = "confirm", label = text("hint.choose") }, { action = "back", label = text("hint.close") } }
end

menu.define_pause({ entries = entries, hints = hints })

return nil
