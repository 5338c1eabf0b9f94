--!strict
-- The player's mana, cards and signature, along the bottom of the window.
local aim = require("./aim")
local battle = require("../../queries/battle")
local caption = require("./caption")
local card_face = require("../parts/card_face")
local card_sheet = require("../parts/card_sheet")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local ease = require("@lib/ease")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local growth = require("../parts/growth")
local layout = require("./layout")
local looks = require("../parts/looks")
local medallion = require("../parts/medallion")
local posted = require("./posted")
local rect = require("@lib/rect")
local seat = require("./seat")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local hand = {}

-- A side's mana as a row of cells, of which the last `cost` full ones are about to be spent.
local function mana_cells(side: number, area: rect.Rect, cost: number)
	local amount = if side == seat.own() then posted.mana_left() else battle.mana(side)
	for index, cell in rect.columns(area, battle.hero_stats(side).mana_cap, 2) do
		local filled = math.clamp(amount - index + 1, 0, 1)
		local level = rect.bottom(cell, cell.height * filled)
		ui.box(cell, { fill = "#070412", stroke = if index <= cost then "#ffffff" else "#ffffff20", radius = 3 })
		if filled > 0 then
			ui.box(level, { fill = "#a9c6ff", fill_to = "#3f62e8", radius = 3, alpha = if filled < 1 then 0.45 else 1 })
		end
	end
end

--- A phone has only the gem, with no words beside it.
local function draw_mana(area: rect.Rect, cells: rect.Rect)
	local amount, cap, chosen = posted.mana_left(), battle.hero_stats(seat.own()).mana_cap, aim.kit(aim.slot())
	local gem, words = rect.left(area, 62, 8)
	local x, y = rect.middle(gem)
	local is_full = amount >= cap and battle.cards_left(seat.own()) > 0
	gfx.sprite(
		"fx/glow",
		x,
		y,
		{ width = 110, tint = theme.color("mana"), alpha = if is_full then 0.8 + 0.2 * tween.wave(0.9) else 0.3 }
	)
	gfx.sprite("icons/mana", x, y, { width = 64 })
	ui.label(tostring(math.floor(amount)), gem, { size = 32, font = "bold", color = "#ffffff", align = "center" })
	mana_cells(seat.own(), cells, if chosen then chosen.mana else 0)
	if compact.on() then
		return
	end
	ui.sheet({
		{ text = text("battle.mana"), size = 19, font = "title" },
		{
			text = text(if is_full then "battle.mana.full" else "battle.mana.cap", { cap = cap }),
			size = 14,
			color = if is_full then "warning" else "dim",
			gap = 0,
		},
	}, rect.inset(words, 0, 8))
end

local function describe(side: number, index: number)
	local kit = battle.card_kit(side, index)
	local count = if kit.form == "spell" then 1 else battle.squad_size(side, kit)
	caption.show(card_sheet.headed(battle.side(side).cards[index], battle.summoner(side), count))
end

local function draw_card(slot: number, home: rect.Rect)
	local kit, owner = aim.kit(slot), battle.side(seat.own())
	if not kit then
		ui.well(rect.inset(home, 2, 8))
		return
	end
	local options: ui.Options = { action = `card_{slot}`, drag = { slot = slot }, silent = true, label = `slot {slot}` }
	local response, chosen = ui.area(`slot/{slot}`, home, options), aim.slot() == slot
	local rise = tween.switch(`rise/{slot}`, chosen) * compact.pick(8, 3)
	local area = rect.move(home, 0, -rise)
	local short = math.clamp(1 - posted.mana_left() / math.max(kit.mana, 1), 0, 1)
	local style: card_face.Style =
		{ glow = if chosen then 1 else response.glow, count = battle.squad_size(seat.own(), kit) }
	card_face.flip(kit, area, ease.out(tween.progress(`deal/{slot}`, 0.4)), style)
	if short > 0 then
		ui.box(area, { fill = "#0a0718", radius = 8, alpha = 0.4 })
		ui.box((rect.top(area, area.height * short)), { fill = "#0a0718", radius = 8, alpha = 0.4 })
	end
	if chosen then
		ui.ring(area)
	end
	if (chosen and not compact.on() and not ui.over(layout.bar())) or (response.hovered and not ui.dragging()) then
		describe(seat.own(), owner.hand[slot])
	end
	if not compact.on() then
		ui.key(`card_{slot}`, area.x + (area.width - ui.key_width(`card_{slot}`)) / 2, area.y + 12)
	end
	if response.clicked then
		aim.choose(slot)
	end
end

local function draw_pile(area: rect.Rect)
	local owner, row = battle.side(seat.own()), rect.stack(area, 2)
	local next_card = owner.pile[#owner.pile]
	ui.label(
		text("battle.next"),
		row(compact.pick(16, 18)),
		{ size = compact.pick(12, 13), color = "dim", align = "center" }
	)
	local face = rect.center(row(compact.pick(56, 70)), compact.pick(44, 52), compact.pick(56, 70))
	if next_card then
		card_face.draw(battle.card_kit(seat.own(), next_card), face, { small = true })
	else
		ui.well(face)
	end
	if next_card and ui.over(face) and not ui.dragging() then
		describe(seat.own(), next_card)
	end
	ui.label(
		text("battle.pile", { count = #owner.pile }),
		row(compact.pick(16, 18)),
		{ size = compact.pick(12, 13), font = "bold", align = "center" }
	)
end

local function signature_state(): string
	local owner, charge = battle.side(seat.own()), battle.charge(seat.own())
	if owner.signature_used or owner.exhausted or posted.has(nil) then
		return text("battle.spent")
	end
	local waiting = battle.hero_stats(seat.own()).charge_ticks * (1 - charge)
	return if charge < 1 then format.ticks(waiting) else content.heroes[owner.hero].signature.name
end

local function draw_seal(x: number, y: number, tint: string, ready: boolean)
	local radius = compact.pick(33, 40)
	if ready then
		gfx.sprite(
			"auras/rays",
			x,
			y,
			{ width = radius * 3.3, tint = tint, rotation = tween.wave(12) * 2, additive = true }
		)
	end
	medallion(
		battle.side(seat.own()).hero,
		x,
		y,
		radius,
		{ dark = not ready, ring = if aim.slot() == aim.SIGNATURE then "focus" elseif ready then tint else "button" }
	)
	if not ready and battle.charge(seat.own()) < 1 then
		gfx.arc(x, y, radius + 1, 0, battle.charge(seat.own()) * 2 * math.pi, { stroke = tint, width = 5 })
	end
end

local function draw_signature(area: rect.Rect)
	local ready = aim.refusal(aim.SIGNATURE) == nil
	local options: ui.Options = { action = "signature", silent = true, label = "signature" }
	options.drag = if ready then { slot = aim.SIGNATURE } else nil
	local response, kit = ui.area("signature", area, options), aim.kit(aim.SIGNATURE) :: cards.Kit
	local words, disc = rect.bottom(area, compact.pick(17, 20))
	local x, y = rect.middle(disc)
	local tint = looks.element(kit.element).color
	draw_seal(x, y, tint, ready)
	aim.draw_refusal(x, y)
	if not compact.on() then
		ui.key("signature", x + 24, y - 34)
	end
	ui.label(signature_state(), words, {
		size = compact.pick(13, 14),
		font = "bold",
		align = "center",
		color = if ready then "text" else "dim",
		outline = "ink",
	})
	if (response.hovered and not ui.dragging()) or (aim.slot() == aim.SIGNATURE and not compact.on()) then
		local effect = text("battle.once", { effect = card_sheet.prose(kit) })
		caption.show({ { text = kit.name, size = 18, font = "bold", color = tint }, { text = effect } })
	end
	if response.clicked then
		aim.choose(aim.SIGNATURE)
	end
end

function hand.draw(at: layout.Controls)
	draw_mana(at.gem, at.cells)
	draw_pile(at.pile)
	draw_signature(at.signature)
	for slot, home in at.slots do
		draw_card(slot, home)
	end
end

--- The hero's level, and what the next one would add.
function hand.draw_growth(area: rect.Rect)
	local owner = battle.side(seat.own())
	ui.sheet({
		{
			text = text("hero.at_level", { name = content.heroes[owner.hero].name, level = owner.level }),
			font = "bold",
			icon = "icons/xp",
		},
		{ text = growth.next(owner.hero, owner.level), size = 13, color = "dim", gap = 1 },
	}, area)
end

--- In a replay: one side's hand and mana, small enough to sit above the viewer's controls.
function hand.draw_open(side: number, area: rect.Rect)
	local owner = battle.side(side)
	local faces, rest = rect.left(area, 176, 14)
	for slot, cell in rect.columns(faces, content.tuning.hand_size, 10) do
		if owner.hand[slot] > 0 then
			card_face.draw(battle.card_kit(side, owner.hand[slot]), cell, { small = true })
			if ui.over(cell) then
				describe(side, owner.hand[slot])
			end
		end
	end
	mana_cells(side, rect.inset(rest, 0, 13), 0)
end

return table.freeze(hand)
