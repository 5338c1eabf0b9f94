--!strict
-- The screen "ui.entries": the lines that mods added to a menu, when they are too many for the menu itself.
local dialog = require("./dialog")
local rect = require("./rect")
local screens = require("./screens")
local text = require("./text")
local ui = require("./ui")

screens.define("ui.entries", {
	overlay = true,
	draw = function(args: { menu: string })
		local entries = screens.all_entries(args.menu)
		local footer, body = rect.bottom(dialog.frame(text("ui.entries"), 440, 500), 46, 14)
		ui.list("entries", body, { count = #entries, height = 46 }, function(index: number, cell: rect.Rect)
			if ui.button(entries[index].label, cell) then
				-- An entry expects its own menu to be on top.
				screens.pop()
				entries[index].choose()
			end
		end)
		if ui.button(text("ui.back"), footer, { action = "back", style = "primary" }) then
			screens.pop()
		end
	end,
})

return nil
