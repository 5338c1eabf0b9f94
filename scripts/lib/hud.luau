--!strict
-- Slots on the run's screen that mods ask for, and that the game's layout makes room for.
local gfx = require("@engine/gfx")

local compact = require("./compact")
local rect = require("./rect")
local ui = require("./ui")

export type Slot = {
	width: number,
	height: number,
	--- Reads input and draws, as a screen does. `area` always has the stated size.
	draw: (area: rect.Rect) -> (),
	--- While it returns false, the slot takes no room.
	shown: (() -> boolean)?,
}

type Placed = { slot: Slot, area: rect.Rect }

local GAP = 6
-- Slots that do not fit their room shrink together through these sizes, and past the last they scroll. On a phone
-- they keep their size, so that they can still be read and tapped.
local SCALES, PHONE_SCALES = { 1, 0.9, 0.8, 0.7 }, { 1 }
local SCROLL_BAR = 14

local slots: { Slot } = {}

local hud = {}

local function is_length(value: unknown): boolean
	return type(value) == "number" and value > 0 and value < math.huge
end

--- A mod takes a slot. Slots are laid out like words, in the order that they were added.
function hud.add_slot(slot: Slot)
	if typeof(slot) ~= "table" or not is_length(slot.width) or not is_length(slot.height) then
		error('a HUD slot needs a "width" and a "height" above 0', 2)
	elseif typeof(slot.draw) ~= "function" then
		error('a HUD slot needs a function "draw"', 2)
	end
	table.insert(slots, slot)
end

-- Sets the slots in rows of at most `width`, from (0, 0). Also returns the width and the height that they take.
local function flow(width: number): ({ Placed }, number, number)
	local placed: { Placed } = {}
	local x, y = 0, 0
	local right, bottom = 0, 0
	for _, slot in slots do
		if not slot.shown or slot.shown() then
			if x > 0 and x + slot.width > width then
				x, y = 0, bottom + GAP
			end
			table.insert(placed, { slot = slot, area = rect.new(x, y, slot.width, slot.height) })
			right = math.max(right, x + slot.width)
			bottom = math.max(bottom, y + slot.height)
			x += slot.width + GAP
		end
	end
	return placed, right, bottom
end

--- The width and the height that the slots need in a room that is `width` wide. Both are 0 while there are none.
function hud.size(width: number): (number, number)
	local _, right, bottom = flow(width)
	return math.min(right, width), bottom
end

--- Cuts the room that the slots need, up to a height of `most`, off the top or the bottom of an area. Returns that
--- room, and what is left, which is all of the area while there are no slots.
function hud.cut(area: rect.Rect, side: "top" | "bottom", most: number): (rect.Rect, rect.Rect)
	local _, height = hud.size(area.width)
	local cut = if side == "top" then rect.top else rect.bottom
	return cut(area, math.min(height, most), if height > 0 then GAP else 0)
end

local function draw_placed(placed: { Placed }, corner: rect.Rect, scale: number)
	gfx.group({ x = corner.x, y = corner.y, scale = scale }, function()
		for _, each in placed do
			-- A click on a slot's bare parts must not fall through to the field.
			ui.area("ui.hud", each.area, { focusable = false, silent = true, small = true })
			each.slot.draw(each.area)
		end
	end)
end

--- Draws the slots in the room that the game has made, from its top left corner. Call it after drawing the field.
function hud.draw(room: rect.Rect)
	if #slots == 0 then
		return
	end
	local scales = compact.pick(PHONE_SCALES, SCALES)
	for _, scale in scales do
		local placed, right, bottom = flow(room.width / scale)
		if right * scale <= room.width + 0.5 and bottom * scale <= room.height + 0.5 then
			return draw_placed(placed, room, scale)
		end
	end
	local width = room.width - SCROLL_BAR
	local placed, right, bottom = flow(width / scales[#scales])
	local scale = math.min(scales[#scales], width / right)
	ui.scroll("ui.hud.slots", room, bottom * scale, function(contents: rect.Rect)
		draw_placed(placed, contents, scale)
	end)
end

return table.freeze(hud)
