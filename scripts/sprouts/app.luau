--!strict
-- The screens of Sprouts. It is played by keys or pad alone, and on a touch screen the pad is drawn.
local shell = require("@lib/shell")

local flow = require("./screens/flow")
local pad = require("./screens/pad")
local playback = require("./screens/map/playback")

require("./screens/map/screen")
require("./screens/menus/guide")
require("./screens/menus/library")
require("./screens/menus/main_menu")
require("./screens/menus/seed")
require("./screens/menus/sprout_select")
require("./screens/menus/summary")
require("./screens/menus/totem_select")
require("./screens/windows/assignment")
require("./screens/windows/bag")
require("./screens/windows/battle")
require("./screens/windows/commune")
require("./screens/windows/conversion")
require("./screens/windows/foes")
require("./screens/windows/overview")
require("./screens/windows/pause")
require("./screens/windows/registry")

shell.start({
	first = "main_menu",
	playing = "in_run",
	theme = "forest",
	mouse = false,
	pad = pad,
	before = flow.update,
	busy = playback.busy,
})
