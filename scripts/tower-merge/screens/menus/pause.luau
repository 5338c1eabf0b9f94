--!strict
-- The pause menu.
local app = require("@engine/app")
local run = require("@engine/run")

local dialog = require("@lib/dialog")
local fx = require("@lib/fx")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local session = require("../session")
local waves = require("../../rules/waves")

type Exit = { quit: boolean, unsaved: boolean }

local ROW_HEIGHT, GAP = 46, 8

local ask_to_leave: (dialog.Question) -> ()

local function offer_exit(exit: Exit)
	local label = text(if exit.quit then "menu.quit" else "menu.main")
	local note = if exit.unsaved then "pause.unsaved" elseif waves.save_point() then "pause.mid_wave" else "pause.saved"
	local leave: dialog.Option = { id = "leave", label = label, style = if exit.unsaved then "danger" else "primary" }
	leave.first = not exit.unsaved
	ask_to_leave({ title = text("pause.leave"), text = text(note), options = { dialog.cancel(), leave }, args = exit })
end

-- If the save on the way out fails, the player is asked again and told so.
ask_to_leave = dialog.define("leave_question", function(choice: string, exit: Exit)
	if choice ~= "leave" then
		return
	elseif not exit.unsaved and not session.save() then
		offer_exit({ quit = exit.quit, unsaved = true })
	elseif exit.quit then
		app.quit()
	else
		session.leave("title")
	end
end)

local function draw()
	local entries = screens.entries("pause")
	local line = rect.stack(dialog.frame(text("pause.title"), 380, 92 + (7 + #entries) * (ROW_HEIGHT + GAP)), GAP)
	local function button(id: string, icon: string, disabled: string?): boolean
		return ui.button(text(id), line(ROW_HEIGHT), { icon = icon, disabled = disabled })
	end
	local resume: ui.Options = { icon = "ui/play", style = "primary", first = true }
	if ui.button(text("pause.resume"), line(ROW_HEIGHT), resume) or ui.pressed("back") or ui.pressed("pause") then
		screens.pop()
	end
	if button("pause.restart", "ui/restart", run.check("restart_wave")) and play.send("restart_wave") then
		fx.clear()
		screens.pop()
	end
	if button("menu.save", "ui/save") then
		screens.push("slots", { saving = true })
	end
	if button("menu.encyclopedia", "ui/book") then
		screens.push("encyclopedia")
	end
	if button("menu.settings", "ui/gear") then
		screens.push("settings")
	end
	for _, entry in entries do
		if ui.button(entry.label, line(ROW_HEIGHT)) then
			entry.choose()
		end
	end
	local home, quit = button("menu.main", "ui/menu"), button("menu.quit", "ui/exit")
	if home or quit then
		offer_exit({ quit = quit, unsaved = session.view().slot == nil })
	end
end

screens.define("pause", { overlay = true, draw = draw })

return nil
