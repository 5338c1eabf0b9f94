-- Brings the screens to a board that a test has set up.
local player = require("@engine/player")
local scene = require("../scene")
local screens = require("@lib/screens")
local shown = require("@sprouts/screens/map/shown")

local stage = {}

--- Opens a scene, lets `arrange` fill it, and shows it on the map with the cursor on the Totem.
function stage.open(arrange, options)
	scene.open(options)
	arrange()
	player.frames(1)
	screens.reset("in_run")
	shown.outdate()
	player.frames(4, 0.5)
end

function stage.top()
	return (screens.top())
end

--- The bare Glade with its Decay Totem close by, for a short run.
function stage.short_map(guard_level)
	local patch = table.clone(scene.BARE_GLADE)
	patch["maps/map.glade/decay_totems"] = { { x = 7, y = 6 } }
	patch["maps/map.glade/guard_level"] = guard_level
	patch["maps/map.glade/guards"] = {}
	return patch
end

return stage
