local layout = require("@engine/layout")
local test = require("@engine/test")

local AREA = { x = 10, y = 20, width = 300, height = 100 }

test.case("spare room is shared out after padding, gaps and fixed sizes", function()
	local children = { { id = "side", width = 40 }, { id = "one", grow = 1 }, { id = "two", grow = 2 } }
	test.equal(layout.solve(AREA, { direction = "row", padding = 5, gap = 5, children = children }), {
		side = { x = 15, y = 25, width = 40, height = 90 },
		one = { x = 60, y = 25, width = 80, height = 90 },
		two = { x = 145, y = 25, width = 160, height = 90 },
	})
end)

test.case("boxes centre, and nested ones add up their offsets", function()
	local card = { width = 100, height = 40, padding = 10, children = { { id = "title", grow = 1 } } }
	local rects = layout.solve(AREA, { align = "center", justify = "center", children = { card } })
	test.equal(rects.title, { x = 120, y = 60, width = 80, height = 20 })
end)

test.case("a row wraps", function()
	local children = { { width = 200, height = 30 }, { id = "next", width = 200, height = 30 } }
	local rects = layout.solve(AREA, { direction = "row", wrap = true, gap = 4, children = children })
	test.equal(rects.next, { x = 10, y = 54, width = 200, height = 30 })
end)

test.case("a misspelt field and a box that holds itself are errors", function()
	test.raises("did you mean `padding`", function()
		layout.solve(AREA, { pading = 1 })
	end)
	local endless = {}
	endless.children = { endless }
	test.raises("nested 32 deep", function()
		layout.solve(AREA, endless)
	end)
end)
