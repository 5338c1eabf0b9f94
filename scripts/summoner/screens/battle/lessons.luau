--!strict
-- The first match teaches the controls, one lesson at a time. Each ends when the player has done it, or asks to go on.
local account = require("../../queries/account")
local aim = require("./aim")
local battle = require("../../queries/battle")
local camera = require("./camera")
local compact = require("@lib/compact")
local content = require("../../content")
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local layout = require("./layout")
local ledger = require("../parts/ledger")
local reading = require("../parts/reading")
local rect = require("@lib/rect")
local seat = require("./seat")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")
local world = require("@engine/world")

--- `age` is the seconds that the lesson has shown.
export type Progress = { step: number, age: number }

--- `spot` names the control that it is about.
type Lesson = { id: string, icon: string, spot: "hand" | "gem" | "hold" | "signature", done: (() -> boolean)? }

-- A lesson that the player ignores gives way after this long.
local PATIENCE_SECONDS = 22

local function has_played(): boolean
	return #battle.side(seat.own()).played > 0
end

local function has_held(): boolean
	for _, unit in world.query(battle.Unit) do
		if unit.held and unit.side == seat.own() then
			return true
		end
	end
	return false
end

local LESSONS: { Lesson } = {
	{ id = "summon", icon = "icons/cards", spot = "hand", done = has_played },
	{ id = "mana", icon = "icons/mana", spot = "gem" },
	{ id = "hold", icon = "icons/hold", spot = "hold", done = has_held },
	{ id = "swell", icon = "icons/squad", spot = "hand" },
	{ id = "signature", icon = "icons/power", spot = "signature" },
}

local lessons = {}

--- Where a match's lessons begin, or nil if the player has had them.
function lessons.begin(): Progress?
	local is_due = battle.match().ticket ~= nil and not account.get().flags.taught
	return if is_due then { step = 1, age = 0 } else nil
end

local function first_summon(): number?
	for slot = 1, content.tuning.hand_size do
		local kit = aim.kit(slot)
		if kit and kit.form ~= "spell" and not aim.refusal(slot) then
			return slot
		end
	end
	return nil
end

--- The battle waits for the first card, once there is one to play.
function lessons.waits(progress: Progress): boolean
	return progress.step == 1 and first_summon() ~= nil
end

local function draw_drag(card: rect.Rect)
	local from_x, from_y = card.x + card.width / 2, card.y - 12
	local to_x, to_y =
		camera.to_window(battle.match().field.width * 0.38, battle.match().field.height * compact.pick(0.3, 0.55))
	for dot = 0, 9 do
		local along = (dot + tween.wave(1.2) * 0.3 + 0.5) / 10
		local x, y = ease.lerp(from_x, to_x, ease.into(along)), ease.lerp(from_y, to_y + 20, along)
		gfx.circle(x, y, 5, { fill = "#ffe9a8", stroke = "#120d1f", alpha = 0.4 + along * 0.6 })
	end
	gfx.sprite("fx/circle", to_x, to_y, { width = 100, height = 46, tint = "#ffe9a8" })
end

local function lines_of(step: number): { ui.Line }
	local lesson, count = LESSONS[step], { step = step, steps = #LESSONS }
	local by_touch = `lesson.{lesson.id}.touch`
	local id = if ui.finger() and content.texts[by_touch] then by_touch else `lesson.{lesson.id}.text`
	local body = text(id, { key = ui.key_name("hold") })
	return {
		{
			text = text(`lesson.{lesson.id}`),
			icon = lesson.icon,
			size = 19,
			font = "title",
			color = "accent",
			value = text("lesson.count", count),
		},
		{ text = body, size = 16 },
	}
end

--- Draws the lesson's panel. Returns the places of its words and of its two buttons. On a phone it lies over the enemy's
--- half, and leaves the player's own free to play in.
local function draw_panel(lines: { ui.Line }): (rect.Rect, { rect.Rect })
	local stage = camera.stage()
	if compact.on() then
		local area = rect.new(stage.width / 2 + 16, stage.y + 4, stage.width / 2 - 22, 0)
		area.height = math.min(ui.sheet_height(reading.sized(lines), area.width - 20) + 67, stage.height - 8)
		ui.panel(area, { edge = "accent", alpha = 0.95 })
		local buttons, words = rect.bottom(rect.inset(area, 10, 8), 44, 6)
		local cells = rect.columns(buttons, 2, 8)
		return words, { cells[2], cells[1] }
	end
	local area = rect.new(layout.bar().x + 280, stage.y + 2, 720, 104)
	local buttons, words = rect.right(rect.inset(ui.panel(area, { edge = "accent", alpha = 0.95 }), 0, -6), 130, 14)
	return words, rect.rows(buttons, 2, 6)
end

local function draw_ring(at: layout.Controls, lesson: Lesson)
	local spots = { hand = at.hand, gem = at.gem, hold = at.hold, signature = at.signature } :: { [string]: rect.Rect }
	local spot, bar = spots[lesson.spot], layout.bar()
	local column = rect.new(spot.x - 6, bar.y - 6, spot.width + 12, bar.height + 1)
	ui.ring(compact.pick(spot, column), 10, 0.7 + 0.3 * tween.wave(1.2))
end

--- Draws the lesson. Returns false once the last is over.
function lessons.draw(progress: Progress, at: layout.Controls, dt: number): boolean
	local lesson, slot = LESSONS[progress.step], first_summon()
	local lines = lines_of(progress.step)
	local words, rows = draw_panel(lines)
	reading.draw("lesson", lines, words)
	draw_ring(at, lesson)
	if progress.step == 1 and slot and aim.slot() == 0 then
		draw_drag(at.slots[slot])
	end
	progress.age += if ui.live() and progress.step > 1 then dt else 0
	local onward = text(if progress.step == #LESSONS then "lesson.done" else "lesson.next")
	local asked = ui.button(onward, rows[1], { id = "lesson", size = 15, style = "primary", action = "confirm" })
	if asked or progress.age > PATIENCE_SECONDS or (lesson.done and lesson.done()) then
		progress.step, progress.age = progress.step + 1, 0
	end
	if ui.button(text("lesson.skip"), rows[2], { size = 15 }) or progress.step > #LESSONS then
		ledger.send("set_flag", { key = "taught" })
		return false
	end
	return true
end

return table.freeze(lessons)
