--!strict
-- Along the top of the window: both bases, and the clock between them.
local battle = require("../../queries/battle")
local camera = require("./camera")
local caption = require("./caption")
local card_sheet = require("../parts/card_sheet")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local growth = require("../parts/growth")
local layout = require("./layout")
local looks = require("../parts/looks")
local medallion = require("../parts/medallion")
local rect = require("@lib/rect")
local seat = require("./seat")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")
local world = require("@engine/world")

local function name_of(side: number): string
	local owner = battle.side(side)
	return looks.name(owner.hero, owner.duel) or owner.hero
end

local function describe_side(side: number): string
	local owner = battle.side(side)
	local ai = if owner.ai then content.ai_levels[owner.ai].name else nil
	local duel: content.Duel? = content.duels[owner.duel or ""]
	local id = if owner.ghost then "battle.side.ghost" elseif ai and not duel then "battle.side.ai" else "hero.at_level"
	return text(id, { name = name_of(side), level = owner.level, ai = ai })
end

--- A hero's signature, and what its levels have added.
local function explain_side(side: number)
	local owner, signature = battle.side(side), battle.slot_kit(side, nil) :: cards.Kit
	local gains = growth.gains(owner.hero, 1, owner.level)
	local lines: { ui.Line } = {
		{ text = describe_side(side), size = 18, font = "bold", color = looks.side(side) },
		{ text = text("hero.stat.regen"), value = growth.mana_rate(battle.hero_stats(side).regen) },
		{ text = text("sheet.quirk", { name = signature.name, what = card_sheet.prose(signature) }) },
	}
	if gains then
		table.insert(lines, { text = text("growth.so_far"), value = gains, color = "good" })
	end
	caption.show(lines)
end

--- A ring that fills as the signature charges, and shines until it is spent.
local function draw_hero(side: number, x: number)
	local y, radius = layout.top() / 2, compact.pick(18, 24)
	local owner = battle.side(side)
	local tint, charge = looks.element(content.heroes[owner.hero].affinity).color, battle.charge(side)
	local has_signature = not (owner.signature_used or owner.exhausted)
	if has_signature and charge >= 1 then
		gfx.sprite(
			"auras/rays",
			x,
			y,
			{ width = compact.pick(68, 92), tint = tint, rotation = tween.wave(12) * 2, additive = true }
		)
	end
	medallion(owner.hero, x, y, radius, { ring = looks.side(side), duel = owner.duel })
	if has_signature and charge > 0 then
		gfx.arc(x, y, radius + 3, 0, charge * 2 * math.pi, { stroke = tint, width = 3 })
	end
	if ui.over(rect.new(x - y, 0, 2 * y, 2 * y)) then
		explain_side(side)
	end
end

local function draw_side(side: number, room: rect.Rect)
	local owner, ours = battle.side(side), side == seat.own()
	local base = world.need(owner.base, battle.Unit)
	local width, indent, middle = compact.pick(room.width / 2 - 106, 400), compact.pick(48, 66), compact.pick(22, 32)
	local area =
		rect.new(room.x + (if ours then indent else room.width - indent - width), 4, width, compact.pick(37, 42))
	local words, bar = rect.top(area, compact.pick(17, 22), 2)
	draw_hero(side, room.x + (if ours then middle else room.width - middle))
	local style: gfx.TextStyle =
		{ size = compact.pick(12, 15), font = "bold", outline = "ink", align = if ours then "left" else "right" }
	local count = compact.pick(66, 90)
	local near, far = rect.left(words, if ours then width - count - 6 else count, 6)
	ui.label(compact.pick(name_of(side), describe_side(side)), if ours then near else far, style)
	local left = if owner.exhausted
		then text("battle.exhausted")
		else text("muster.cards", { count = battle.cards_left(side) })
	style.align, style.color = if ours then "right" else "left", if owner.exhausted then "bad" else "dim"
	ui.label(left, if ours then far else near, style)
	ui.box(rect.inset(bar, -2), { fill = "#0a0718", radius = 9 })
	ui.bar(
		bar,
		base.hp / base.max_hp,
		{ id = `base/{side}`, color = if ours then "#26a6d0" else "#e0384c", label = tostring(base.hp) }
	)
	local step = content.tuning.rally.every_percent
	for left_over = 100 - step, 1, -step do
		gfx.rect(bar.x + bar.width * left_over / 100 - 1, bar.y + bar.height - 4, 2, 6, { fill = "#ffe9a8" })
	end
end

--- What comes next. A phone has no caption to count down to the next stage, so its clock does.
local function clock_note(): string
	local index, until_stage = battle.stage()
	if battle.is_overtime() then
		return text("battle.overtime")
	elseif until_stage and compact.on() then
		return text(
			"battle.stage.at",
			{ name = content.tuning.swell[index + 1].name, time = format.ticks(until_stage) }
		)
	end
	local wait = math.max(content.tuning.overtime.after_ticks - battle.match().now + 1, 0)
	return text("battle.overtime.at", { time = format.ticks(wait) })
end

local function draw_clock(room: rect.Rect)
	local tuning, overtime, width = content.tuning, battle.is_overtime(), compact.pick(106, 148)
	local area = rect.new(room.x + (room.width - width) / 2, -10, width, compact.pick(54, 62))
	local note, digits = rect.bottom(rect.new(area.x, 0, area.width, compact.pick(42, 49)), 17)
	local tone = if overtime then "bad" else "text"
	ui.box(
		area,
		{ fill = "#120d1fe8", stroke = if overtime then looks.side(seat.enemy()) else "#f5c45160", radius = 10 }
	)
	ui.label(
		format.ticks(tuning.match_ticks - battle.match().now + 1),
		digits,
		{ size = compact.pick(21, 26), font = "bold", align = "center", color = tone }
	)
	ui.label(clock_note(), note, { size = 12, align = "center", color = if overtime then "bad" else "dim" })
	if ui.over(area) then
		caption.show_standing()
	end
end

local function standings()
	local room = layout.standings()
	if compact.on() and not camera.is_whole() then
		-- The close view runs on under this strip.
		ui.box((rect.top(rect.window(), layout.top())), { fill = "#120d1fe8" })
	end
	draw_side(seat.own(), room)
	draw_side(seat.enemy(), room)
	draw_clock(room)
end

return standings
