--!strict
-- Lists the widgets that take input, for a test that asks whether a finger can hit them.
local controls = require("../controls")
local rect = require("../rect")

--- `area` is in window units.
export type Target = { name: string, area: rect.Rect }

-- It is nil except while `collect` runs.
local found: { Target }? = nil

local targets = {}

--- Notes a widget of the current group, if it is live and a test is collecting.
function targets.note(name: string, area: rect.Rect)
	if found and controls.live() then
		table.insert(found, { name = name, area = rect.to_window(area) })
	end
end

--- The widgets that are noted while `draw_frame` runs.
function targets.collect(draw_frame: () -> ()): { Target }
	local list: { Target } = {}
	found = list
	draw_frame()
	found = nil
	return list
end

return table.freeze(targets)
