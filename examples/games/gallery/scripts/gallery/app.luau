--!strict
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local shell = require("@lib/shell")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local PAGES: { { name: string, draw: (time: number) -> () } } = {
	{ name = "Lamp", draw = require("./screens/lamp") },
	{ name = "Pictures", draw = require("./screens/pictures") },
	{ name = "Letters", draw = require("./screens/letters") },
	{ name = "Blending", draw = require("./screens/blending") },
	{ name = "Sticks", draw = require("./screens/sticks") },
	{ name = "Touch", draw = require("./screens/touch") },
	{ name = "Rebinding", draw = require("./screens/rebinding") },
	{ name = "Typing", draw = require("./screens/typing") },
}

screens.define("gallery", {
	navigable = false,
	draw = function(args: { page: number? })
		PAGES[args.page or 1].draw(tween.ambient())
		for index, cell in rect.columns((rect.bottom(rect.inset(rect.window(), 16), 48)), #PAGES, 8) do
			if ui.button(PAGES[index].name, cell, { selected = index == (args.page or 1) }) then
				args.page = index
			end
		end
	end,
})

shell.start({ first = "gallery", theme = "gallery" })
