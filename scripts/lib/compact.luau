--!strict
-- Whether the window is as small as a phone's, so that screens should use the layouts made for one.
local gfx = require("@engine/gfx")

-- What a phone of 844 x 390 points has left beside its notch. On it, a window unit is at least a point.
local PHONE = { width = 750, height = 369 }
local DESKTOP = { width = 1280, height = 720 }
local TALLEST_PHONE = 500

--- On a phone, `TEXT` is the smallest size of text, and `TARGET` the least width and height of a thing to tap.
local compact = { TEXT = 12, TARGET = 44 }

--- Picks the window's units for the next frame. `shell.start` calls it for a game that has `compact` layouts.
function compact.follow_window()
	local _, height = gfx.window()
	gfx.display({ least_size = if height <= TALLEST_PHONE then PHONE else DESKTOP })
end

--- Whether this frame is a phone's. `gfx.size` is then at least 750 x 369.
function compact.on(): boolean
	local width, height = gfx.size()
	return width < DESKTOP.width - 1 or height < DESKTOP.height - 1
end

--- The first value on a phone, and the second elsewhere.
function compact.pick<T>(phone: T, desktop: T): T
	return if compact.on() then phone else desktop
end

return table.freeze(compact)
