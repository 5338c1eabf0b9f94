--!strict
-- The screens of Digimon Tower Merge.
local app = require("@engine/app")

local shell = require("@lib/shell")

local count_frame = require("./screens/frame_counter")
local director = require("./screens/director")
local session = require("./screens/session")

require("./screens/dialogs/wave_summary")
require("./screens/encyclopedia/book")
require("./screens/menus/ending")
require("./screens/menus/leaderboard")
require("./screens/menus/pause")
require("./screens/menus/save_slots")
require("./screens/menus/setup")
require("./screens/menus/starter")
require("./screens/menus/title")
require("./screens/play")

app.on_close(session.close)

shell.start({
	first = "title",
	playing = "play",
	theme = "tower_merge",
	compact = true,
	before = function(dt: number)
		director.update(dt)
		count_frame(dt)
	end,
})
