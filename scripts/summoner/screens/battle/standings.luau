--!strict
-- Along the top of the window: both bases, and the clock between them.
local battle = require("../../queries/battle")
local caption = require("./caption")
local card_sheet = require("../parts/card_sheet")
local cards = require("../../queries/cards")
local content = require("../../content")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local growth = require("../parts/growth")
local looks = require("../parts/looks")
local medallion = require("../parts/medallion")
local rect = require("@lib/rect")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")
local world = require("@engine/world")

local WIDTH = 400

local function describe_side(side: number): string
	local owner = battle.side(side)
	local ai = if owner.ai then content.ai_levels[owner.ai].name else nil
	local duel: content.Duel? = content.duels[owner.duel or ""]
	local id = if owner.ghost then "battle.side.ghost" elseif ai and not duel then "battle.side.ai" else "hero.at_level"
	return text(id, { name = duel and duel.rival or content.heroes[owner.hero].name, level = owner.level, ai = ai })
end

--- A hero's signature, and what its levels have added.
local function explain_side(side: number)
	local owner, signature = battle.side(side), battle.slot_kit(side, nil) :: cards.Kit
	local gains = growth.gains(owner.hero, 1, owner.level)
	local lines: { ui.Line } = {
		{ text = describe_side(side), size = 18, font = "bold", color = looks.SIDES[side] },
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
	local owner = battle.side(side)
	local tint, charge = looks.element(content.heroes[owner.hero].affinity).color, battle.charge(side)
	local has_signature = not (owner.signature_used or owner.exhausted)
	if has_signature and charge >= 1 then
		gfx.sprite("auras/rays", x, 28, { width = 92, tint = tint, rotation = tween.wave(12) * 2, additive = true })
	end
	medallion(owner.hero, x, 28, 24, { ring = looks.SIDES[side] })
	if has_signature and charge > 0 then
		gfx.arc(x, 28, 27, 0, charge * 2 * math.pi, { stroke = tint, width = 3 })
	end
	if ui.over(rect.new(x - 28, 0, 56, 56)) then
		explain_side(side)
	end
end

local function draw_side(side: number, window: rect.Rect)
	local owner, ours = battle.side(side), side == battle.LEFT
	local base = world.need(owner.base, battle.Unit)
	local area = rect.new(if ours then 66 else window.width - 66 - WIDTH, 4, WIDTH, 42)
	local words, bar = rect.top(area, 22, 2)
	draw_hero(side, if ours then 32 else window.width - 32)
	local style: gfx.TextStyle = { size = 15, font = "bold", outline = "ink", align = if ours then "left" else "right" }
	local near, far = rect.left(words, if ours then WIDTH - 96 else 90, 6)
	ui.label(describe_side(side), if ours then near else far, style)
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

local function draw_clock(window: rect.Rect)
	local tuning, overtime = content.tuning, battle.is_overtime()
	local area = rect.new(window.width / 2 - 74, -10, 148, 62)
	local note, digits = rect.bottom(rect.new(area.x, 0, area.width, 49), 17)
	local tone = if overtime then "bad" else "text"
	ui.box(
		area,
		{ fill = "#120d1fe8", stroke = if overtime then looks.SIDES[battle.RIGHT] else "#f5c45160", radius = 10 }
	)
	ui.label(
		format.ticks(tuning.match_ticks - battle.match().now + 1),
		digits,
		{ size = 26, font = "bold", align = "center", color = tone }
	)
	local wait = format.ticks(math.max(tuning.overtime.after_ticks - battle.match().now + 1, 0))
	local words = if overtime then text("battle.overtime") else text("battle.overtime.at", { time = wait })
	ui.label(words, note, { size = 12, align = "center", color = if overtime then "bad" else "dim" })
end

local function standings()
	local window = rect.window()
	draw_side(battle.LEFT, window)
	draw_side(battle.RIGHT, window)
	draw_clock(window)
end

return standings
