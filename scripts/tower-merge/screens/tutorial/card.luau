--!strict
-- A hint as the player reads it: a card beside the field, or a strip under a dialog.
local gfx = require("@engine/gfx")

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

local function draw_buttons(id: string, area: rect.Rect)
	local dismiss, rest = rect.right(area, 96, 6)
	local tick, skips = rect.top(rest, 20, 1)
	draw_tick_box(id, rect.inset(tick, 8, 0))
	local all, wave = rect.left(skips, skips.width * 0.43, 2)
	if ui.button(text("hint.skip_all"), all, QUIET) then
		settings.set("show_tutorial", false)
		notify.toast(text("hint.skipped"))
	end
	if
		ui.button(text("hint.skip_wave", { wave = math.max(campaign.place(content.hints[id].wave), 1) }), wave, QUIET)
	then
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

--- Shows a dialog's hint under it. The dialog keeps it in `args`, so it counts as seen at once and yet stays up.
function card.draw_under(dialog: string, args: { hint: string? }, frame: rect.Rect)
	local due = if args.hint then nil else coach.due(dialog)
	if due then
		args.hint = due.id
		coach.dismiss(due.id)
	end
	local hint = content.hints[args.hint or ""]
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
