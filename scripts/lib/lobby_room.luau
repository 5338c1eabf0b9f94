--!strict
-- The lobby inside a room: its code and link, who is there, the game's own picker, and the way to begin.
local input = require("@engine/input")
local online = require("@engine/online")

local compact = require("./compact")
local dialog = require("./dialog")
local notify = require("./notify")
local rect = require("./rect")
local text = require("./text")
local ui = require("./ui")

--- The game's own part of the room. It is told when the entry has been given, and can no longer change.
export type Picker = (area: rect.Rect, is_locked: boolean) -> ()

local room = {}

local function copy_button(id: string, words: string, area: rect.Rect)
	if ui.button(text(id), area, { size = 15 }) then
		input.copy(words)
		notify.toast(text("ui.online.copied"), "good")
	end
end

local function draw_address(status: online.Status, area: rect.Rect)
	local buttons, rest = rect.bottom(area, compact.TARGET, compact.pick(4, 8))
	local code, link = rect.top(rest, compact.pick(32, 44))
	local grouped = string.gsub(status.code, "^(....)(....)", "%1-%2-")
	ui.label(grouped, code, { size = compact.pick(26, 34), font = "bold", align = "center" })
	ui.paragraph(status.link, link, { size = 13, color = "dim", align = "center", valign = "middle" })
	local cells = rect.columns(buttons, 2, 8)
	copy_button("ui.online.copy_link", status.link, cells[1])
	copy_button("ui.online.copy_code", status.code, cells[2])
end

local function draw_seat(name: string, is_there: boolean, is_ready: boolean, area: rect.Rect)
	local standing = if not is_there then "away" elseif is_ready then "ready" else "choosing"
	local tone = if not is_there then "dim" elseif is_ready then "good" else "warning"
	local icon, words = rect.left(rect.inset(area, 10, 0), 22, 8)
	local halves = rect.columns(words, 2, 6)
	ui.well(area)
	ui.icon(if standing == "ready" then "ui/check" else "ui/clock", icon.x + 11, icon.y + icon.height / 2, 20, tone)
	ui.label(text(name), halves[1], { size = 16, font = "bold" })
	ui.label(text(`ui.online.seat.{standing}`), halves[2], { size = 16, color = tone, align = "right" })
end

local function draw_seats(status: online.Status, area: rect.Rect)
	local note, seats = rect.bottom(area, 20, 4)
	local rows = rect.rows(seats, 2, 6)
	draw_seat("ui.online.you", true, status.is_ready, rows[1])
	draw_seat("ui.online.friend", status.is_together, status.is_other_ready, rows[2])
	if status.is_together then
		local words = text("ui.online.round_trip", { milliseconds = math.round(status.round_trip * 1000) })
		ui.label(words, note, { size = 13, color = "dim", align = "right" })
	end
end

--- What the player can do next, unless the engine has something more pressing to say.
local function advice(status: online.Status): string
	if status.message and status.ending ~= "conceded" then
		return status.message
	elseif status.stage == "asking" or status.stage == "connecting" then
		return text("ui.online.connecting")
	elseif not status.is_together then
		return text("ui.online.share")
	end
	return text(if status.is_ready then "ui.online.await" else "ui.online.confirm")
end

local function draw_failure(status: online.Status)
	local button, words = rect.bottom(dialog.frame(text("ui.online.failed"), 620, 280), 46, 10)
	ui.paragraph(status.message or "", words, { size = 17 })
	if ui.button(text("ui.back"), (rect.right(button, 200)), { style = "primary", action = "back" }) then
		online.leave()
	end
end

--- Returns whether the player has asked to be ready.
function room.draw(status: online.Status, picker: Picker?): boolean
	if status.stage == "failed" then
		draw_failure(status)
		return false
	end
	local gap, top_height = compact.pick(8, 18), compact.pick(134, 148)
	local height = top_height + compact.pick(108, 172) + (if picker then compact.pick(68, 122) else 0)
	local top, rest = rect.top(dialog.frame(text("ui.online.room"), 800, height), top_height, gap)
	local footer, middle = rect.bottom(rest, 52, gap)
	local halves = rect.columns(top, 2, compact.pick(16, 32))
	draw_address(status, halves[1])
	draw_seats(status, halves[2])
	if picker then
		picker(middle, status.is_ready)
	end
	local leave, after = rect.left(footer, 180, 12)
	local ready, words = rect.right(after, 180, 12)
	ui.paragraph(advice(status), words, { size = compact.pick(13, 15), align = "center", valign = "middle" })
	local options: ui.Options = { style = "primary", first = true, icon = "ui/check" }
	options.disabled = status.is_ready or status.stage == "asking"
	local is_asked = ui.button(text("ui.online.ready"), rect.inset(ready, 0, 3), options)
	if ui.button(text("ui.online.leave"), rect.inset(leave, 0, 3), { action = "back", size = 15 }) then
		online.leave()
	end
	return is_asked
end

return table.freeze(room)
