--!strict
local app = require("@engine/app")
local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local gfx = require("@engine/gfx")
local lobby = require("@lib/lobby")
local online = require("@engine/online")
local replays = require("@engine/replays")
local run = require("@engine/run")
local screens = require("@lib/screens")
local shell = require("@lib/shell")
local text = require("@lib/text")
local ui = require("@lib/ui")

local play = require("./screens/play")

local ask_to_concede = dialog.define_confirmation("concede", online.concede)

screens.define("floe", {
	transition = "none",
	draw = function(_, dt: number)
		local width, height = gfx.size()
		gfx.group({ scale = math.min(width / 320, height / 180) }, function()
			play(dt)
		end)
		if online.status() and ui.pressed("back") then
			ask_to_concede({ title = text("concede.ask"), yes = text("concede"), danger = true })
		elseif not (online.status() or replays.watching()) and ui.pressed("online") then
			run.stop()
			screens.push("lobby")
		end
	end,
})

-- The kit's screens need more units than the art has pixels, so while they may show, the floe is scaled up instead.
local function choose_units()
	if online.status() or replays.watching() or screens.top() ~= "floe" then
		compact.follow_window()
	else
		gfx.display({ least_size = { width = 320, height = 180 } })
	end
end

-- A match is too short to be worth going on with at the next start.
app.on_close(function()
	if not online.status() then
		run.stop()
	end
end)

lobby.define({})
shell.start({ first = "floe", playing = "floe", before = choose_units })
