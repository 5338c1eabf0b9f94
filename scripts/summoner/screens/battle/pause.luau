--!strict
-- The menu that stops a battle.
local account = require("../../loop/account")
local cards = require("../../cards/cards")
local dialog = require("@lib/dialog")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local ROW, GAP = 48, 10

local confirm = dialog.define("concede", function(choice: string)
	if choice == "yes" then
		screens.pop_to("battle")
		play.send("concede")
	end
end)

local function ask_to_concede()
	local own = account.get()
	local stake = account.card(own, own.match and own.match.wager or 0)
	confirm({
		title = text("pause.concede.ask"),
		text = if stake then text("pause.concede.wager", { card = cards.name(stake) }) else text("pause.concede.terms"),
		options = { dialog.cancel(), { id = "yes", label = text("pause.concede.yes"), style = "danger" } },
	})
end

screens.define("pause", {
	overlay = true,
	draw = function()
		local entries = screens.entries("pause")
		local row = rect.stack(dialog.frame(text("pause.title"), 380, 92 + (4 + #entries) * (ROW + GAP)), GAP)
		if ui.button(text("pause.resume"), row(ROW), { style = "primary", action = "back" }) or ui.pressed("pause") then
			screens.pop()
		end
		if ui.button(text("help.title"), row(ROW), { icon = "ui/book" }) then
			screens.push("help")
		end
		if ui.button(text("ui.settings.title"), row(ROW), { icon = "ui/gear" }) then
			screens.push("settings")
		end
		for _, entry in entries do
			if ui.button(entry.label, row(ROW)) then
				entry.choose()
			end
		end
		if ui.button(text("pause.concede"), row(ROW), { style = "danger", icon = "ui/flag" }) then
			ask_to_concede()
		end
	end,
})

return nil
