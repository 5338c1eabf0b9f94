--!strict
-- Along the top of the window: both bases, and the clock between them.
local battle = require("../../queries/battle")
local content = require("../../content")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local medallion = require("../parts/medallion")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")
local world = require("@engine/world")

local WIDTH = 330

local function describe_side(side: number): string
	local owner = battle.side(side)
	local ai = if owner.ai then content.ai_levels[owner.ai].name else nil
	local id = if owner.ghost then "battle.side.ghost" elseif ai then "battle.side.ai" else "hero.at_level"
	return text(id, { name = content.heroes[owner.hero].name, level = owner.level, ai = ai })
end

local function draw_side(side: number, window: rect.Rect)
	local owner, ours = battle.side(side), side == battle.LEFT
	local base = world.need(owner.base, battle.Unit)
	local area = rect.new(if ours then 66 else window.width - 66 - WIDTH, 4, WIDTH, 42)
	local words, bar = rect.top(area, 22, 2)
	medallion(owner.hero, if ours then 32 else window.width - 32, 28, 25, { ring = looks.SIDES[side] })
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
	local from = format.ticks(tuning.match_ticks - tuning.overtime.after_ticks)
	local words = if overtime then text("battle.overtime") else text("battle.overtime.at", { time = from })
	ui.label(words, note, { size = 12, align = "center", color = if overtime then "bad" else "dim" })
end

local function standings()
	local window = rect.window()
	draw_side(battle.LEFT, window)
	draw_side(battle.RIGHT, window)
	draw_clock(window)
end

return standings
