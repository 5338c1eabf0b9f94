--!strict
-- The count of frames a second, for the setting "show_fps".
local app = require("@engine/app")
local gfx = require("@engine/gfx")

local settings = require("@lib/settings")
local text = require("@lib/text")

local SAMPLE_SECONDS = 0.5
-- Above every screen.
local LAYER = 10000

local view = app.state("tower_merge.frame_counter", { frames = 0, seconds = 0, rate = 0 })

--- Counts a frame, and draws the rate if the player wants it.
return function(dt: number)
	local count = view()
	count.frames += 1
	count.seconds += dt
	if count.seconds >= SAMPLE_SECONDS then
		count.frames, count.seconds, count.rate = 0, 0, math.round(count.frames / count.seconds)
	end
	if settings.get("show_fps") then
		gfx.group({ layer = LAYER }, function()
			local width, height = gfx.size()
			local style: gfx.TextStyle =
				{ size = 12, font = "mono", outline = "#000000", align = "right", valign = "bottom" }
			style.color, style.loose = "#8bffb0", true
			gfx.text(text("hud.fps", { rate = count.rate }), width - 4, height, style)
		end)
	end
end
