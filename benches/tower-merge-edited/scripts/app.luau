--!strict
local content = require("@tower-merge/content")
local edited = require("./main")
local gfx = require("@engine/gfx")
local rules = require("@engine/rules")

rules.wrap("app.frame", function(inner: (number) -> (), dt: number)
	inner(dt)
	gfx.sprite("edited", 40, 40)
	gfx.text(`{content.tuning.starting_digibytes} {edited()}`, 80, 30)
end)
