--!strict
-- A hint as the player reads it: a card beside the field, or a strip over a phone's field or by a dialog.
local gfx = require("@engine/gfx")

local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local ease = require("@lib/ease")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local settings = require("@lib/settings")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local campaign = require("../../queries/campaign")
local coach = require("./coach")
local content = require("../../content")
local fill = require("./figures")
local widgets = require("../widgets")

local STRIP_HEIGHT = 66
local WIDEST_PHONE_STRIP, PHONE_SIZE = 600, 13
local QUIET: ui.Options = { style = "quiet", size = 13 }

local card = {}

local function draw_picture(hint: content.Hint, species: string?, area: rect.Rect)
	local known = species ~= nil and (content.species[species] or content.enemies[species]) ~= nil
	local path = if species and hint.teases and content.species[species] then content.species[species].paths[1] else nil
	if path then
		widgets.portrait(path.to, area, true)
	elseif species and known then
		widgets.portrait(species, area)
	else
		local x, y = rect.middle(area)
		ui.well(area)
		ui.icon(hint.icon, x, y + tween.wave(2) * 2, area.width * 0.62)
	end
end

local function draw_tick_box(id: string, area: rect.Rect)
	local box, words = rect.left(area, 16, 6)
	local square = rect.center(box, 16, 16)
	if ui.area(`again {id}`, area, { focusable = false }).clicked then
		coach.set_repeats(id, not coach.repeats(id))
	end
	ui.box(square, { stroke = theme.color("dim"), width = 1.5, radius = 3 })
	if not coach.repeats(id) then
		ui.icon("ui/check", square.x + 8, square.y + 8, 13, "spotlight")
	end
	ui.label(text("hint.never_again"), words, { size = 13 })
end

local function skip_all()
	settings.set("show_tutorial", false)
	notify.toast(text("hint.skipped"))
end

-- A hint can come long after its own wave, above all in the short run, and then that wave's number would only puzzle.
local function skip_lesson_label(id: string): string
	local wave = content.hints[id].wave
	return if wave == campaign.run().wave
		then text("hint.skip_wave", { wave = campaign.place(wave) })
		else text("hint.skip_lesson")
end

local open_options = dialog.define_menu("hint_options", function(choice: string, id: string)
	if choice == "again" then
		coach.set_repeats(id, not coach.repeats(id))
	elseif choice == "lesson" then
		coach.skip_lesson(content.hints[id].wave)
	elseif choice == "all" then
		skip_all()
	end
end)

-- A phone has no room for the tick box and the two ways to skip, so they are in a menu.
local function draw_options_button(id: string, area: rect.Rect)
	if widgets.icon_button(text("hint.options"), "ui/menu", area) then
		local options: { dialog.Option } = {
			{ id = "again", label = text(if coach.repeats(id) then "hint.never_again" else "hint.again") },
			{ id = "lesson", label = skip_lesson_label(id) },
			{ id = "all", label = text("hint.skip_all") },
		}
		open_options({ options = options, args = id })
	end
end

local function draw_buttons(id: string, area: rect.Rect)
	local dismiss, rest = rect.right(area, 96, 6)
	local tick, skips = rect.top(rest, 20, 1)
	draw_tick_box(id, rect.inset(tick, 8, 0))
	local all, wave = rect.left(skips, skips.width * 0.43, 2)
	if ui.button(text("hint.skip_all"), all, QUIET) then
		skip_all()
	end
	if ui.button(skip_lesson_label(id), wave, QUIET) then
		coach.skip_lesson(content.hints[id].wave)
	end
	if ui.button(text("hint.dismiss"), dismiss, { color = "spotlight", size = 16 }) then
		coach.dismiss(id)
	end
end

function card.draw(showing: coach.Showing, area: rect.Rect)
	local hint = content.hints[showing.id]
	gfx.group({ alpha = 0.3 + 0.7 * ease.out(tween.progress("hint", 0.3)) }, function()
		ui.panel(area, { edge = "spotlight", color = "#2a2848" })
		local buttons, rest = rect.bottom(rect.inset(area, 12, 8), 44, 2)
		local picture, words = rect.left(rest, 76, 12)
		local heading, body = rect.top(words, 28, 2)
		draw_picture(hint, showing.species, rect.center(picture, 76, 76))
		ui.label(fill(hint, "title"), heading, { size = 21, font = "bold", color = "spotlight" })
		ui.paragraph(fill(hint, "text"), body, { size = 16 })
		draw_buttons(showing.id, buttons)
	end)
end

-- Draws a phone's strip against one edge of a room, as high as its words need. Returns it, and the room at its right
-- end that was kept for buttons.
local function draw_phone_strip(
	hint: content.Hint,
	species: string?,
	room: rect.Rect,
	edge: "top" | "bottom",
	kept: number
): (rect.Rect, rect.Rect)
	local words, side = fill(hint, "text"), compact.TARGET
	local needed = widgets.height(words, room.width - side - kept - 24, PHONE_SIZE) + 20
	local area = (if edge == "top" then rect.top else rect.bottom)(room, math.max(needed, side) + 10)
	local picture, rest = rect.left(rect.inset(area, 6, 5), side, 6)
	local buttons, middle = rect.right(rest, kept, 6)
	local heading, body = rect.top(middle, 20)
	ui.panel(area, { edge = "spotlight", color = "#2a2848" })
	draw_picture(hint, species, rect.center(picture, side, side))
	ui.label(fill(hint, "title"), heading, { size = 15, font = "bold", color = "spotlight" })
	ui.paragraph(words, body, { size = PHONE_SIZE })
	return area, rect.center(buttons, kept, side)
end

--- The hint of a phone's play screen, along the top or the bottom of a room.
function card.draw_strip(showing: coach.Showing, room: rect.Rect, edge: "top" | "bottom")
	gfx.group({ alpha = 0.3 + 0.7 * ease.out(tween.progress("hint", 0.3)) }, function()
		local middle = rect.center(room, math.min(room.width, WIDEST_PHONE_STRIP), room.height)
		local _, buttons = draw_phone_strip(content.hints[showing.id], showing.species, middle, edge, 116)
		local options, dismiss = rect.left(buttons, compact.TARGET, 4)
		draw_options_button(showing.id, options)
		if ui.button(text("hint.dismiss"), dismiss, { color = "spotlight", size = 15 }) then
			coach.dismiss(showing.id)
		end
	end)
end

-- The dialog keeps its hint in `args`, so that it counts as seen at once and yet stays up.
local function hint_of(screen: string, args: { hint: string? }): content.Hint?
	local due = if args.hint then nil else coach.due(screen)
	if due then
		args.hint = due.id
		coach.dismiss(due.id)
	end
	return content.hints[args.hint or ""]
end

--- Shows a dialog's hint on a phone, along one edge of a room. Returns the height that it took, or 0 with no hint.
function card.draw_along(screen: string, args: { hint: string? }, room: rect.Rect, edge: "top" | "bottom"): number
	local hint = hint_of(screen, args)
	if not hint then
		return 0
	end
	local area, button = draw_phone_strip(hint, nil, room, edge, compact.TARGET)
	draw_options_button(hint.id, button)
	return area.height
end

--- Shows a dialog's hint under it.
function card.draw_under(screen: string, args: { hint: string? }, frame: rect.Rect)
	local hint = hint_of(screen, args)
	if hint then
		local wanted = rect.new(frame.x, frame.y + frame.height + 8, frame.width, STRIP_HEIGHT)
		local area = rect.keep_inside(wanted, rect.inset(rect.window(), 4))
		ui.panel(area, { edge = "spotlight", color = "#2a2848" })
		local icon, words = rect.left(rect.inset(area, 12, 6), 36, 10)
		local top, body = rect.top(words, 20)
		local tick, heading = rect.right(top, 170, 6)
		draw_tick_box(hint.id, tick)
		ui.icon(hint.icon, icon.x + 18, icon.y + icon.height / 2, 36)
		ui.label(fill(hint, "title"), heading, { size = 16, font = "bold", color = "spotlight" })
		ui.paragraph(fill(hint, "text"), body, { size = 14 })
	end
end

return table.freeze(card)
