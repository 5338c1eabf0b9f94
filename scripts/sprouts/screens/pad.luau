--!strict
-- The on-screen pad, for playing by touch. It has every button that actions.ron and the kit's lists use.
local touch_pad = require("@lib/touch_pad")

local pad: touch_pad.Layout = {
	left = { { "lt", "lb" }, { "select" }, {}, { "up" }, { "left", "right" }, { "down" } },
	-- Start ends the turn, so a gap keeps it from the thumb that rests on A.
	right = { { "rb", "rt" }, { "start" }, {}, { "y" }, { "x", "b" }, { "a" } },
}

return pad
