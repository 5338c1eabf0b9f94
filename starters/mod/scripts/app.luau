--!strict
-- What the mod shows. Screens read the world, and change it only by sending commands.
local input = require("@engine/input")
local main = require("./main")
local notify = require("@lib/notify")
local play = require("@lib/play")
local rules = require("@engine/rules")
local run = require("@engine/run")
local text = require("@lib/text")

rules.wrap("app.frame", function(frame: (number) -> (), dt: number)
	if run.active() and input.pressed("wish") and play.send("wish") then
		notify.toast(text("wishes.left", { count = main.wishes_left() }), "good")
	end
	frame(dt)
end)
