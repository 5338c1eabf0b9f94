--!strict
-- Opens the game when it was closed in a duel. The duel and its wager stand until the player goes on or concedes.
local account = require("../queries/account")
local app = require("@engine/app")
local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local flow = require("./flow")
local looks = require("./parts/looks")
local matches = require("./matches")
local page = require("./parts/page")
local pause = require("./battle/pause")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local confirm_concede = dialog.define_confirmation("concede_waiting", function()
	matches.leave()
	flow.go_home()
end)

local function terms(): { ui.Line }
	local match = account.get().match
	local enemy = match and looks.name(match.enemy, match.duel)
	local lines: { ui.Line } = {
		{ text = if enemy then text("resume.against", { name = enemy }) else text("resume.kept"), size = 18 },
	}
	if match and match.wager then
		table.insert(lines, { text = text("resume.wager"), icon = "ui/warning", color = "accent", size = 18, gap = 10 })
	end
	return lines
end

screens.define("resume", {
	music = "sanctum",
	draw = function()
		page.backdrop(0.5)
		local buttons, words = rect.bottom(dialog.frame(text("resume.title"), 680, compact.pick(190, 270)), 48, 14)
		local cells = rect.columns(buttons, 3, 12)
		ui.sheet(terms(), words)
		if ui.button(text("resume.continue"), cells[1], { style = "primary", first = true }) then
			matches.resume()
		end
		if ui.button(text("pause.concede"), cells[2], { icon = "ui/flag" }) then
			confirm_concede(pause.concession())
		end
		if ui.button(text("home.quit"), cells[3], { icon = "ui/exit" }) then
			app.quit()
		end
	end,
})

return nil
