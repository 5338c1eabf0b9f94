--!strict
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local jump = app.state("jump", { key = "j", is_listening = false })

return function()
	local device, name = input.any_pressed()
	if jump().is_listening and device == "keyboard" and name then
		jump().key, jump().is_listening = name, false
	elseif input.pressed("rebind") then
		jump().is_listening = true
	end
	input.bind("jump", { keys = { jump().key } })
	gfx.text(if jump().is_listening then "Press a key" else `{jump().key} jumps, and Tab changes that`, 60, 50)
	gfx.sprite("sign", 640, if input.held("jump") then 200 else 400)
end
