--!strict
-- A card as a picture. It is laid out at 120 x 160, scaled to its area, and widened if that is wider. On a phone its
-- words are not scaled with it, so that they can be read on a card of any size.
local cards = require("../../queries/cards")
local color = require("@lib/color")
local compact = require("@lib/compact")
local content = require("../../content")
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local looks = require("./looks")
local rect = require("@lib/rect")
local settings = require("@lib/settings")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

--- A `small` card shows only its picture and its cost. `glow` runs from 0 to 1, and wakes the figure. `count` is
--- the size of its squad, if that is not the kit's own.
export type Style = { small: boolean?, glow: number?, alpha: number?, count: number? }

type Shades = { tint: string, top: string, bottom: string, pale: string }

local WIDTH, HEIGHT = 120, 160
local SQUADS = {
	{ rect.new(14, 5, 92, 92) },
	{ rect.new(4, 6, 76, 76), rect.new(38, 22, 80, 80) },
	{ rect.new(26, 0, 70, 70), rect.new(0, 26, 72, 72), rect.new(48, 26, 72, 72) },
}

-- Working these out on every frame is a third of what a grid of cards costs. They follow from their keys alone.
local known_kits: { [string]: cards.Kit } = {}
local known_shades: { [string]: Shades } = {}

local card_face = {}

--- A card's height for each unit of width.
card_face.SHAPE = HEIGHT / WIDTH

--- A card's kit, under no hero.
function card_face.kit(card: cards.Card): cards.Kit
	local rolls, look = card.rolls, card.look
	local key = `{card.variant} {card.rarity} {rolls[1]} {rolls[2]} {card.quirk} {look.hue} {look.aura} {look.particle}`
	known_kits[key] = known_kits[key] or cards.kit(card)
	return known_kits[key]
end

local function shades_of(element: string, hue: number): Shades
	local key = `{element} {hue}`
	if not known_shades[key] then
		local tint = color.shift_hue(looks.element(element).color, hue)
		local top, bottom = color.darken(tint, 0.88), color.darken(tint, 0.56)
		known_shades[key] = { tint = tint, top = top, bottom = bottom, pale = color.lighten(tint, 0.5) }
	end
	return known_shades[key]
end

local function draw_motes(art: string, count: number, tint: string, width: number)
	for index = 1, count do
		local life = (tween.ambient() * 0.22 + ease.noise(index, 1)) % 1
		local mote: gfx.Sprite = { width = 5 + ease.noise(index, 2) * 6, tint = tint, alpha = ease.arch(life) }
		gfx.sprite(art, 14 + (index * 0.618 % 1) * (width - 28), 90 - life * 76, mote)
	end
end

local function draw_picture(kit: cards.Kit, lively: boolean, width: number)
	local rarity, hue = looks.rarity(kit.rarity), if kit.look then kit.look.hue else 0
	local shades = shades_of(kit.element, hue)
	local aura, mote = looks.rolled(kit)
	gfx.rect(4, 4, width - 8, 94, { fill = shades.top, fill_to = shades.bottom, radius = 7 })
	gfx.rect(4, 96, width - 8, 60, { fill = "#221a44", fill_to = "#100b22", radius = 7 })
	gfx.sprite(
		aura,
		width / 2,
		51,
		{ width = 90, rotation = tween.ambient() * 0.2, tint = shades.tint, alpha = rarity.aura }
	)
	local figure, palette = looks.figure(kit)
	for index, place in SQUADS[math.min(math.ceil(kit.count / 2), #SQUADS)] do
		local swap = looks.rarity_rim(kit.rarity)
		creature.portrait(
			figure,
			rect.move(place, (width - WIDTH) / 2, 0),
			{ palette = palette, hue = hue, swap = swap, phase = hue + index, rigid = not lively }
		)
	end
	if kit.emblem then
		gfx.sprite(kit.emblem, 19, 81, { width = 22, tint = rarity.color })
	end
	draw_motes(mote, rarity.motes, if rarity.flourish then rarity.color else shades.pale, width)
	gfx.sprite(rarity.frame, width / 2, HEIGHT / 2, { width = width, height = HEIGHT })
end

local function draw_number(icon: string, value: number?, x: number)
	if value and value > 0 then
		gfx.sprite(icon, x, 145, { width = 15 })
		gfx.text(tostring(value), x + 10, 145, { size = 14, font = "bold", color = "#ffffff", valign = "middle" })
	end
end

local function draw_count(kit: cards.Kit, count: number, pill: rect.Rect, size: number)
	local fill = if count > kit.count then "#1f7a44" else "#120d1f"
	ui.box(pill, { fill = fill, stroke = "#ffffff70", radius = pill.height / 2, alpha = 0.92 })
	local style: gfx.TextStyle = { size = size, font = "bold", color = "#ffffff", align = "center", valign = "middle" }
	local x, y = rect.middle(pill)
	gfx.text(text("sheet.count", { count = count }), x, y, style)
end

local function draw_cost(kit: cards.Kit, x: number, y: number, width: number, size: number)
	gfx.sprite("icons/mana", x, y, { width = width })
	local style: gfx.TextStyle = { size = size, font = "bold", color = "#ffffff", align = "center", valign = "middle" }
	gfx.text(tostring(kit.mana), x, y, style)
end

--- A card's name or, where that would not fit, its variant's alone.
local function fitting_name(kit: cards.Kit, area: rect.Rect): string
	local _, height = gfx.measure(kit.name, { size = compact.TEXT, font = "bold", width = area.width })
	local variant: content.Variant? = content.variants[kit.variant or ""]
	return if variant and height > area.height + 1 then variant.name else kit.name
end

local function draw_phone_words(kit: cards.Kit, area: rect.Rect, style: Style)
	if style.small then
		draw_cost(kit, area.x + area.width / 2, area.y + area.height - 11, 22, 13)
		return
	end
	local name, picture = rect.bottom(area, area.height * 0.4)
	draw_cost(kit, area.x + 12, area.y + 13, 27, 16)
	local is_large = area.height > 130
	local room = rect.inset(name, if is_large then 8 else 4, 0)
	local size = if is_large then 14 else compact.TEXT
	ui.paragraph(fitting_name(kit, room), room, { size = size, font = "bold", align = "center", valign = "middle" })
	if kit.form ~= "spell" then
		local pill = rect.new(area.x + area.width - 35, picture.y + picture.height - 18, 31, 16)
		draw_count(kit, style.count or kit.count, pill, 12)
	end
end

local function draw_words(kit: cards.Kit, count: number)
	draw_cost(kit, 16, 17, 32, 19)
	gfx.sprite(looks.element(kit.element).icon, 104, 17, { width = 19 })
	ui.paragraph(kit.name, rect.new(8, 102, 104, 34), { size = 14, font = "bold", align = "center", valign = "middle" })
	if kit.form == "spell" then
		local lead = cards.lead_effect(kit)
		local icon = if lead and lead.op == "damage" then "damage" elseif lead and lead.op == "heal" then "heal" else nil
		draw_number(`icons/{icon or "shield"}`, if lead then cards.amount(lead) else nil, 23)
		draw_number("icons/radius", cards.reach(kit), 70)
	else
		draw_count(kit, count, rect.new(70, 72, 44, 22), 17)
		draw_number("icons/damage", kit.damage, 23)
		draw_number("icons/hp", kit.hp, 70)
	end
end

function card_face.draw(kit: cards.Kit, area: rect.Rect, given: Style?)
	local style: Style, rarity = given or {}, looks.rarity(kit.rarity)
	local glow = math.max(style.glow or 0, if rarity.flourish then 0.55 + 0.2 * tween.wave(2) else 0)
	local scale = math.min(area.width / WIDTH, area.height / HEIGHT)
	local width, on_phone = area.width / scale, compact.on()
	gfx.group({ x = area.x, y = area.y, scale = scale, alpha = style.alpha }, function()
		if glow > 0 then
			gfx.rect(-2, -2, width + 4, HEIGHT + 4, { fill = rarity.color, radius = 12, blur = 10, alpha = glow * 0.8 })
		end
		draw_picture(kit, (style.glow or 0) > 0, width)
		if not on_phone and style.small then
			draw_cost(kit, WIDTH / 2, 126, 58, 38)
		elseif not on_phone then
			draw_words(kit, style.count or kit.count)
		end
	end)
	if on_phone then
		draw_phone_words(kit, area, style)
	end
end

--- A card that turns face up as `turned` runs from 0 to 1.
function card_face.flip(kit: cards.Kit, area: rect.Rect, turned: number, style: Style?)
	local x, y = rect.middle(area)
	local narrow = if settings.calm() then 1 else math.max(math.abs(math.cos(turned * math.pi)), 0.02)
	gfx.group({ x = x, y = y, scale = narrow, scale_y = 1 }, function()
		if turned < 0.5 then
			gfx.sprite("frames/back", 0, 0, { width = area.width, height = area.height })
		else
			card_face.draw(kit, rect.move(area, -x, -y), style)
		end
	end)
end

--- A tag that hangs on the top edge of a card.
function card_face.tag(words: string, area: rect.Rect, fill: string)
	local style: gfx.TextStyle = { size = 12, font = "bold", color = "ink", align = "center" }
	local edge = rect.new(area.x, area.y - 4, area.width, 18)
	-- On a phone it keeps to the right, since the cost takes more of the edge.
	local width = ui.measure(words, style) + compact.pick(10, 14)
	local tag = compact.pick((rect.right(edge, width)), rect.center(edge, width, 18))
	ui.box(tag, { fill = fill, stroke = "#120d1f", radius = 9 })
	ui.label(words, tag, style)
end

return table.freeze(card_face)
