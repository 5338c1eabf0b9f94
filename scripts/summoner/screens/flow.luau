--!strict
-- Keeps the stack of screens true to the profile and the world, however those came to change.
local account = require("../loop/account")
local app = require("@engine/app")
local matches = require("../loop/matches")
local page = require("./parts/page")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local run = require("@engine/run")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local state = app.state("summoner.flow", { arrived = false })

local flow = {}

--- Goes home, by way of whatever the player has yet to be shown.
function flow.go_home()
	local own = account.get()
	screens.reset(if own.flags.fate_seen then "home" else "fate")
	if own.summary and own.flags.fate_seen then
		screens.push("summary")
	end
end

local function arrive()
	local arrived, reason = matches.arrive()
	if arrived then
		flow.go_home()
	else
		screens.reset("stalled", { reason = reason })
	end
end

-- With a profile that cannot be stored, nothing else would work.
screens.define("stalled", {
	draw = function(args: { reason: string })
		page.backdrop(0.72)
		local buttons, words = rect.bottom(ui.panel(rect.center(rect.window(), 640, 240)), 48, 12)
		local cells = rect.columns(buttons, 2, 12)
		ui.sheet(
			{ { text = text("stalled.title"), size = 26, font = "title" }, { text = args.reason, size = 17 } },
			words
		)
		if ui.button(text("stalled.retry"), cells[1], { style = "primary" }) then
			arrive()
		elseif ui.button(text("home.quit"), cells[2]) then
			app.quit()
		end
	end,
})

--- Runs before the screens on every frame.
function flow.follow()
	if not state().arrived and not replays.watching() then
		state().arrived = true
		arrive()
	end
	if run.active() and not screens.has("battle") then
		screens.reset("battle")
	elseif not run.active() and screens.has("battle") then
		flow.go_home()
	end
end

return table.freeze(flow)
