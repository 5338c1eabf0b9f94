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
	if run.active() and input.pressed("my-starter.wish") and play.send("my-starter.wish") then
		notify.toast(text("my-starter.left", { count = main.wishes_left() }), "good")
	end
	frame(dt)
end)
