--!strict
-- An area whose contents two fingers enlarge and move, as they would a map.
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local controls = require("../controls")
local focus = require("./focus")
local pointer = require("./pointer")
local rect = require("../rect")

export type Options = {
	--- The largest factor; 3 by default.
	most: number?,
	--- Lets one finger move the contents too, unless it drags something that has a `drag`.
	swipe: boolean?,
}

local MOST = 3

local zoom = {}

local function follow_fingers(view: focus.Zoom, area: rect.Rect, key: string, most: number)
	local factor, across, down = input.pinch()
	local _, x, y = pointer.over(area)
	if controls.mouse() and rect.contains(area, x, y) then
		local growth = math.clamp(view.scale * factor, 1, most) / view.scale
		view.x, view.y = x + (view.x + across - x) * growth, y + (view.y + down - y) * growth
		view.scale *= growth
	end
	local swipe = pointer.swipe(key)
	if swipe then
		view.x, view.y = view.x + swipe.x, view.y + swipe.y
	end
	view.x = math.clamp(view.x, (area.x + area.width) * (1 - view.scale), area.x * (1 - view.scale))
	view.y = math.clamp(view.y, (area.y + area.height) * (1 - view.scale), area.y * (1 - view.scale))
end

--- Runs `draw` clipped to the area and under the player's zoom, and gives it the factor. Without a finger it is 1,
--- since nothing else could zoom back out.
function zoom.area(area: rect.Rect, draw: (scale: number) -> (), given: Options?)
	local options: Options = given or {}
	local memory, key = focus.memory(), focus.key("ui.zoom")
	local view = if memory.zoom and input.touching() then memory.zoom else { x = 0, y = 0, scale = 1 }
	memory.zoom = view
	follow_fingers(view, area, key, options.most or MOST)
	gfx.group({ x = view.x, y = view.y, scale = view.scale, clip = area }, function()
		draw(view.scale)
	end)
	if options.swipe and view.scale > 1 then
		pointer.offer_swipe(key, area, "both")
	end
end

return table.freeze(zoom)
