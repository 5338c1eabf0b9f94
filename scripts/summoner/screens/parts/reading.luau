--!strict
-- Lines of text that may be too many for their area. A desktop shrinks them to fit. A phone scrolls them instead,
-- because its letters are already as small as can be read.
local compact = require("@lib/compact")
local rect = require("@lib/rect")
local ui = require("@lib/ui")

local PHONE_SCALE = 0.85
local SCROLL_BAR = 14

local reading = {}

--- Lines whose sizes were chosen for a desktop, at the sizes that suit this window.
function reading.sized(lines: { ui.Line }): { ui.Line }
	if not compact.on() then
		return lines
	end
	local sized: { ui.Line } = {}
	for index, line in lines do
		sized[index] = table.clone(line)
		sized[index].size = math.round((line.size or 15) * PHONE_SCALE)
		sized[index].gap = math.ceil((line.gap or 3) / 2)
	end
	return sized
end

--- The height that `reading.sized` lines take in an area that may need a scroll bar.
function reading.height(lines: { ui.Line }, area: rect.Rect): number
	local height = ui.sheet_height(lines, area.width)
	return if height > area.height then ui.sheet_height(lines, area.width - SCROLL_BAR) else height
end

--- `id` tells the area from others that scroll on its screen.
function reading.draw(id: string, lines: { ui.Line }, area: rect.Rect)
	if not compact.on() then
		ui.sheet(lines, area)
		return
	end
	local sized = reading.sized(lines)
	ui.scroll(id, area, reading.height(sized, area), function(contents: rect.Rect)
		ui.sheet(sized, contents)
	end)
end

return table.freeze(reading)
