--!strict
-- Draws the graves under the units, names the one pointed at, and marks each raising.
local api = require("@summoner/api")
local events = require("@engine/events")
local fx = require("@lib/fx")
local graves = require("./graves")
local play = require("@lib/play")
local playfield = require("@lib/playfield")
local text = require("@lib/text")
local world = require("@engine/world")

local screen = api.screen()
local numbers = graves.numbers

screen.draw("under", function()
	for _, grave in world.query(graves.Grave) do
		if screen.shows_point(grave.x, grave.y) then
			local alpha = math.min(1, (grave.ends - world.tick()) / numbers.fade_ticks)
			playfield.sprite("gravedigger/grave", grave.x, grave.y, numbers.grave_width, { alpha = alpha })
		end
	end
end)

screen.draw("over", function()
	fx.draw("gravedigger")
	local x, y = screen.pointed()
	if not (x and y) then
		return
	end
	local _, grave = graves.nearest(x, y, numbers.grave_width)
	if grave and screen.shows_point(grave.x, grave.y) then
		local epitaph = text("gravedigger.epitaph", { name = api.cards.name(api.cards.plain(grave.variant)) })
		playfield.text(epitaph, grave.x, grave.y - numbers.grave_width, { align = "center", outline = "#120d1f" })
	end
end)

play.on(events.handle(graves.opened), function(at: graves.Opened)
	if screen.shows_point(at.x, at.y) then
		local x, y = playfield.point(at.x, at.y)
		fx.burst("gravedigger.souls", x, y, { space = "gravedigger" })
	end
end)

return nil
