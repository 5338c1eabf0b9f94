--!strict
-- The first match teaches the controls, one lesson at a time. Each ends when the player has done it, or asks to go on.
local account = require("../../queries/account")
local aim = require("./aim")
local battle = require("../../queries/battle")
local camera = require("./camera")
local content = require("../../content")
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local hand = require("./hand")
local ledger = require("../parts/ledger")
local rect = require("@lib/rect")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")
local world = require("@engine/world")

--- `age` is the seconds that the lesson has shown.
export type Progress = { step: number, age: number }

--- `spot` is the part of the bottom bar that it is about, as x and width.
type Lesson = { id: string, icon: string, spot: { number }, done: (() -> boolean)? }

-- A lesson that the player ignores gives way after this long.
local PATIENCE_SECONDS = 22

local function has_played(): boolean
	return #battle.side(battle.LEFT).played > 0
end

local function has_held(): boolean
	for _, unit in world.query(battle.Unit) do
		if unit.held and unit.side == battle.LEFT then
			return true
		end
	end
	return false
end

local LESSONS: { Lesson } = {
	{ id = "summon", icon = "icons/cards", spot = { 460, 420 }, done = has_played },
	{ id = "mana", icon = "icons/mana", spot = { 270, 190 } },
	{ id = "hold", icon = "icons/hold", spot = { 1088, 186 }, done = has_held },
	{ id = "swell", icon = "icons/squad", spot = { 460, 420 } },
	{ id = "signature", icon = "icons/power", spot = { 962, 120 } },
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

local function draw_drag(bar: rect.Rect, slot: number)
	local from_x, from_y = rect.middle(hand.slot_area(bar, slot))
	local to_x, to_y = camera.to_window(battle.match().field.width * 0.38, battle.match().field.height * 0.55)
	for dot = 0, 9 do
		local along = (dot + tween.wave(1.2) * 0.3 + 0.5) / 10
		local x, y = ease.lerp(from_x, to_x, ease.into(along)), ease.lerp(from_y - 76, to_y + 20, along)
		gfx.circle(x, y, 5, { fill = "#ffe9a8", stroke = "#120d1f", alpha = 0.4 + along * 0.6 })
	end
	gfx.sprite("fx/circle", to_x, to_y, { width = 100, height = 46, tint = "#ffe9a8" })
end

local function draw_words(step: number, words: rect.Rect)
	local lesson, count = LESSONS[step], { step = step, steps = #LESSONS }
	ui.sheet({
		{
			text = text(`lesson.{lesson.id}`),
			icon = lesson.icon,
			size = 19,
			font = "title",
			color = "accent",
			value = text("lesson.count", count),
		},
		{ text = text(`lesson.{lesson.id}.text`), size = 16 },
	}, words)
end

--- Draws the lesson. Returns false once the last is over.
function lessons.draw(progress: Progress, bar: rect.Rect, dt: number): boolean
	local lesson, slot = LESSONS[progress.step], first_summon()
	local area = rect.new(bar.x + 280, camera.stage().y + 2, 720, 104)
	local buttons, words = rect.right(rect.inset(ui.panel(area, { edge = "accent", alpha = 0.95 }), 0, -6), 130, 14)
	local rows = rect.rows(buttons, 2, 6)
	draw_words(progress.step, words)
	ui.ring(
		rect.new(bar.x + lesson.spot[1], bar.y - 6, lesson.spot[2], bar.height + 1),
		10,
		0.7 + 0.3 * tween.wave(1.2)
	)
	if progress.step == 1 and slot and aim.slot() == 0 then
		draw_drag(bar, slot)
	end
	progress.age += if ui.live() and progress.step > 1 then dt else 0
	local asked = ui.button(text("lesson.next"), rows[1], { size = 15, style = "primary", action = "confirm" })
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
