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

local session = require("../session")

type Way = { quit: boolean }

local function question(way: Way): dialog.Confirmation
	local unsaved = session.view().slot == nil
	return {
		title = text("pause.leave"),
		text = text(if unsaved then "pause.unsaved" else "pause.saved"),
		yes = text(if way.quit then "menu.quit" else "menu.main"),
		danger = unsaved,
	}
end

local way_out = menu.define_exit("leave_question", {
	question = question,
	-- The question has already warned a player whose run has no slot.
	save = function(): boolean
		return session.view().slot == nil or session.suspend()
	end,
	leave = function(way: Way)
		if way.quit then
			app.quit()
		else
			session.leave()
		end
	end,
})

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
	local exits = {
		way_out(text("menu.main"), "ui/menu", { quit = false }),
		way_out(text("menu.quit"), "ui/exit", { quit = true }),
	}
	return own, exits
end

menu.define_pause({ entries = entries, action = "pause" })

return nil
