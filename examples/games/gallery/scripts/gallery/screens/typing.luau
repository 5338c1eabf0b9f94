--!strict
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local note = app.state("note", { words = "" })

return function()
	note().words ..= input.typed()
	if input.pressed("copy") then
		input.copy(note().words)
	end
	local width = gfx.text(`Type or paste; F2 copies: {note().words}`, 60, 50)
	gfx.text(input.composing(), 60 + width, 50, { color = "#ffd27f" })
end
