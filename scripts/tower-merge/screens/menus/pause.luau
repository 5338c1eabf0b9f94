--!strict
-- The pause menu.
local app = require("@engine/app")
local run = require("@engine/run")

local dialog = require("@lib/dialog")
local fx = require("@lib/fx")
local menu = require("@lib/menu")
local play = require("@lib/play")
local screens = require("@lib/screens")
local text = require("@lib/text")

local campaign = require("../../queries/campaign")
local session = require("../session")

type Exit = { quit: boolean, unsaved: boolean }

local ask_to_leave: (dialog.Confirmation) -> ()

local function offer_exit(exit: Exit)
	local note = if exit.unsaved
		then "pause.unsaved"
		elseif campaign.save_point() then "pause.mid_wave"
		else "pause.saved"
	local label = text(if exit.quit then "menu.quit" else "menu.main")
	ask_to_leave({ title = text("pause.leave"), text = text(note), yes = label, danger = exit.unsaved, args = exit })
end

-- If the save on the way out fails, the player is asked again and told so.
ask_to_leave = dialog.define_confirmation("leave_question", function(exit: Exit)
	if not exit.unsaved and not session.save() then
		offer_exit({ quit = exit.quit, unsaved = true })
	elseif exit.quit then
		app.quit()
	else
		session.leave("title")
	end
end)

local function way_out(label: string, icon: string, quit: boolean): menu.Entry
	local function choose()
		offer_exit({ quit = quit, unsaved = session.view().slot == nil })
	end
	return { label = text(label), icon = icon, choose = choose }
end

local function restart()
	if play.send("restart_wave") then
		fx.clear()
		screens.pop()
	end
end

local function entries(): ({ menu.Entry }, { menu.Entry })
	local own: { menu.Entry } = {
		{ label = text("pause.restart"), icon = "ui/restart", disabled = run.check("restart_wave"), choose = restart },
		menu.opener(text("menu.save"), "slots", "ui/save", { saving = true }),
		menu.opener(text("menu.encyclopedia"), "encyclopedia", "ui/book"),
	}
	return own, { way_out("menu.main", "ui/menu", false), way_out("menu.quit", "ui/exit", true) }
end

menu.define_pause({ entries = entries, action = "pause" })

return nil
