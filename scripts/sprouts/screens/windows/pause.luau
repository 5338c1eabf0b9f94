--!strict
-- The overlay "pause": help, settings, and the two ways out of a run.
local dialog = require("@lib/dialog")
local menu = require("@lib/menu")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local orders = require("../orders")

local leave = menu.define_exit("leave_unsaved", { save = orders.save, leave = orders.leave })

local abandon = menu.define_exit("abandon", {
	question = function(): dialog.Confirmation
		return {
			title = text("pause.abandon_title"),
			text = text("pause.abandon_text"),
			yes = text("pause.abandon"),
			danger = true,
		}
	end,
	leave = function()
		if orders.send("abandon") then
			screens.pop_to("in_run")
		end
	end,
})

local function entries(): ({ menu.Entry }, { menu.Entry })
	local exits = { leave(text("pause.leave"), "ui/save"), abandon(text("pause.abandon"), "ui/flag") }
	return { menu.opener(text("menu.guide"), "guide", "ui/book") }, exits
end

local function hints(): { ui.Hint }
	return { { action = "confirm", label = text("hint.choose") }, { action = "back", label = text("hint.close") } }
end

menu.define_pause({ entries = entries, hints = hints })

return nil
