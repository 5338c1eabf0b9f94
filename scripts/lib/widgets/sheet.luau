--!strict
-- Lines of wrapped text, one under another, that shrink together to fit their area.
local gfx = require("@engine/gfx")

local lettering = require("./lettering")
local paint = require("./paint")
local rect = require("../rect")

export type Line = {
	text: string,
	size: number?,
	color: string?,
	--- One of `gfx`'s fonts.
	font: string?,
	--- Art before the text.
	icon: string?,
	--- Text at the right end.
	value: string?,
	--- The space above it; 3 by default.
	gap: number?,
}

local SCALES = { 1, 0.93, 0.86, 0.79, 0.72, 0.65, 0.58 }

local sheet = {}

local function set_line(line: Line, area: rect.Rect, y: number, scale: number, drawn: boolean): number
	local size = math.round((line.size or 15) * scale)
	local indent, value_width = if line.icon then size * 1.3 + 6 else 0, 0
	if line.value then
		local value: gfx.TextStyle = { size = size, font = "bold", color = line.color, align = "right" }
		value_width = 10
			+ (
				if drawn
					then lettering.text(line.value, area.x + area.width, y, value)
					else lettering.measure(line.value, value)
			)
	end
	local style: gfx.TextStyle =
		{ size = size, font = line.font :: any, color = line.color, width = area.width - indent - value_width }
	if not drawn then
		return (select(2, lettering.measure(line.text, style)))
	elseif line.icon then
		local tint = if string.sub(line.icon, 1, 3) == "ui/" then line.color else nil
		paint.icon(line.icon, area.x + size * 0.65, y + size * 0.7, size * 1.3, tint)
	end
	return (select(2, lettering.text(line.text, area.x + indent, y, style)))
end

local function set(lines: { Line }, area: rect.Rect, scale: number, drawn: boolean): number
	local y = area.y
	for index, line in lines do
		y += if index > 1 then (line.gap or 3) * scale else 0
		y += set_line(line, area, y, scale, drawn)
	end
	return y - area.y
end

--- The height that the lines take at their full size.
function sheet.height(lines: { Line }, width: number): number
	return set(lines, rect.new(0, 0, width, 0), 1, false)
end

--- Draws the lines from the top of an area. Returns the height that they took.
function sheet.draw(lines: { Line }, area: rect.Rect): number
	for _, scale in SCALES do
		if set(lines, area, scale, false) <= area.height + 0.5 then
			return set(lines, area, scale, true)
		end
	end
	local height = 0
	gfx.group({ clip = area }, function()
		height = math.min(set(lines, area, SCALES[#SCALES], true), area.height)
	end)
	return height
end

return table.freeze(sheet)
