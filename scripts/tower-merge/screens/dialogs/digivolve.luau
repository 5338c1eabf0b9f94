--!strict
-- The choice of a tower's next form. It asks the rules on every frame, so it follows a reload while it is open.
local run = require("@engine/run")
local world = require("@engine/world")

local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local notify = require("@lib/notify")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local ceremony = require("./ceremony")
local content = require("../../content")
local describe = require("../../queries/describe")
local forms = require("../../queries/forms")
local frame = require("./frame")
local quotes = require("../../queries/quotes")
local widgets = require("../widgets")

type Args = { tower: world.Entity, hint: string? }

local CARD_WIDTH, CARD_HEIGHT, MOST_ACROSS = 264, 428, 4
local HEIGHT = 584
-- The portrait shrinks, down to the least of these, to leave the effects at the size that the player has asked for.
local PORTRAIT, LEAST_PORTRAIT, EFFECTS_HEIGHT, EFFECTS_SIZE = 96, 24, 90, 14
-- On a phone an offer is a row: a portrait, the form's name and needs, its figures, and the button.
local ROW_PORTRAIT, ROW_FACTS, ROW_BUTTON, ROW_GAP, ROW_SIZE = 68, 190, 88, 6, 13

local digivolve = {}

-- A form that is new to the run gets the animation; one seen before only flashes on the field.
local function become(tower: world.Entity, to: string)
	local from, new = world.need(tower, board.Tower).species, not campaign.tally().owned[to]
	if play.send("digivolve", { tower = tower, to = to }) then
		screens.pop_to("play")
		if new then
			ceremony.play({ from }, to)
		end
	end
end

local function effect_words(offer: quotes.Offer): string
	return widgets.effects(offer.to) or content.species[offer.to].description
end

local function draw_figures(offer: quotes.Offer, now: number, area: rect.Rect)
	local species, row = content.species[offer.to], rect.stack(area, compact.pick(0, 4))
	local cells, stat = rect.columns(row(compact.pick(18, 44)), 3, 4), compact.pick(widgets.stat_line, widgets.stat)
	stat("icons/damage", text("stat_name.damage"), format.figure(species.damage), cells[1])
	stat("icons/rate", text("stat_name.rate"), format.figure(species.attacks_per_second), cells[2])
	stat("icons/range", text("stat_name.range"), format.figure(species.range), cells[3])
	widgets.change(text("stat_name.dps"), format.figure(now), format.figure(offer.dps), offer.dps - now, row(20))
	local level = content.stages[species.stage].base_max_level
	local later =
		text("digivolve.later", { dps = format.figure(offer.ready_dps), level = level, cap = offer.level_cap })
	ui.label(later, row(18), { size = 13, color = "dim" })
	local effects = row(area.height - compact.pick(56, 94))
	ui.paragraph(effect_words(offer), effects, { size = compact.pick(ROW_SIZE, EFFECTS_SIZE) })
end

local function draw_facts(offer: quotes.Offer, area: rect.Rect)
	local species, row = content.species[offer.to], rect.stack(area, compact.pick(0, 2))
	ui.label(species.name, row(compact.pick(24, 28)), { size = compact.pick(18, 21), font = "bold", align = "center" })
	if species.role and compact.on() then
		ui.paragraph(species.role, row(32), { size = 12, color = "money", align = "center", valign = "middle" })
	elseif species.role then
		ui.label(species.role, row(20), { size = 14, color = "money", align = "center" })
	end
	local facts = rect.columns(row(22), 2)
	widgets.attribute(species.attribute, facts[1], 14, true)
	local window = text("dp", { dp = describe.window(offer) })
	local tint = if offer.offered then "good" else "bad"
	widgets.tag(if offer.offered then "icons/dp" else "icons/lock", window, facts[2], {
		size = 14,
		font = "bold",
		align = "center",
		color = tint,
	})
	widgets.air(forms.hits_flying(offer.to), row(20))
end

type Parts = { portrait: rect.Rect, facts: rect.Rect, figures: rect.Rect, button: rect.Rect }

local function card_parts(offer: quotes.Offer, portrait: number, area: rect.Rect): Parts
	local button, rest = rect.bottom(rect.inset(area, 12, 10), 40, 6)
	local picture, below = rect.top(rest, portrait, 2)
	local facts, figures = rect.top(below, if content.species[offer.to].role then 100 else 78)
	return { portrait = picture, facts = facts, figures = figures, button = button }
end

local function row_parts(area: rect.Rect): Parts
	local picture, rest = rect.left(rect.inset(area, ROW_GAP), ROW_PORTRAIT, ROW_GAP)
	local button, middle = rect.right(rest, ROW_BUTTON, ROW_GAP)
	local facts, figures = rect.left(middle, ROW_FACTS, ROW_GAP)
	return { portrait = picture, facts = facts, figures = figures, button = rect.center(button, ROW_BUTTON, 56) }
end

local function draw_offer(tower: world.Entity, offer: quotes.Offer, now: number, area: rect.Rect, parts: Parts): boolean
	ui.panel(
		area,
		{ color = if offer.offered then "card" else "popup", edge = if offer.offered then "good" else "disabled" }
	)
	widgets.portrait(offer.to, parts.portrait)
	draw_facts(offer, parts.facts)
	draw_figures(offer, now, parts.figures)
	local refusal = run.check("digivolve", { tower = tower, to = offer.to })
	return ui.button(text(if offer.offered then "digivolve.choose" else "digivolve.locked"), parts.button, {
		id = offer.to,
		label = text("digivolve.become", { name = content.species[offer.to].name }),
		style = "primary",
		disabled = refusal,
		first = refusal == nil,
	})
end

local function portrait_height(offers: { quotes.Offer }): number
	local height = PORTRAIT
	for _, offer in offers do
		local needed = widgets.height(effect_words(offer), CARD_WIDTH - 24, EFFECTS_SIZE)
		height =
			math.min(height, PORTRAIT + EFFECTS_HEIGHT - needed - (if content.species[offer.to].role then 22 else 0))
	end
	return math.max(height, LEAST_PORTRAIT)
end

-- Returns the form that the player has chosen, as does `draw_rows`.
local function draw_cards(tower: world.Entity, preview: quotes.Evolution, across: number, area: rect.Rect): string?
	local chosen: string?, portrait = nil, portrait_height(preview.offers)
	local list = rect.center(area, across * (CARD_WIDTH + 12) - 12, area.height)
	local shape: ui.Shape = { count = #preview.offers, columns = across, height = CARD_HEIGHT, gap = 12 }
	ui.list("offers", list, shape, function(index, cell)
		local offer = preview.offers[index]
		chosen = if draw_offer(tower, offer, preview.dps, cell, card_parts(offer, portrait, cell))
			then offer.to
			else chosen
	end)
	return chosen
end

-- A phone shows only two or three rows at once, so the forms on offer come before the locked ones.
local function draw_rows(tower: world.Entity, preview: quotes.Evolution, area: rect.Rect): string?
	local offers, open, height, chosen = {}, 0, 0, nil :: string?
	local width = row_parts(rect.inset(area, 7, 0)).figures.width
	for _, offer in preview.offers do
		open += if offer.offered then 1 else 0
		table.insert(offers, if offer.offered then open else #offers + 1, offer)
		local facts = if content.species[offer.to].role then 98 else 66
		height = math.max(height, facts, 56 + widgets.height(effect_words(offer), width, ROW_SIZE))
	end
	ui.list("offers", area, { count = #offers, height = height + 2 * ROW_GAP, gap = ROW_GAP }, function(index, cell)
		chosen = if draw_offer(tower, offers[index], preview.dps, cell, row_parts(cell))
			then offers[index].to
			else chosen
	end)
	return chosen
end

local function draw_footer(row: board.Tower, preview: quotes.Evolution, area: rect.Rect): boolean
	local cancel, words = rect.right(area, 150, 12)
	local standing = text("digivolve.standing", {
		name = content.species[row.species].name,
		dp = row.dp,
		origin = content.stages[row.origin].name,
		limit = forms.stage_limit(row).name,
	})
	local lines = rect.rows(words, 2)
	ui.label(standing, lines[1], { size = 15, color = "dim" })
	local fee = text("digivolve.fee", { price = widgets.price(preview.fee or 0) })
	ui.label(preview.refusal or fee, lines[2], { size = 16, color = if preview.refusal then "warning" else "money" })
	return ui.button(text("ui.cancel"), cancel, { action = "back" })
end

local function draw(args: Args)
	local row = world.get(args.tower, board.Tower)
	if not row then
		return screens.pop_to("play")
	end
	local preview = quotes.evolution(row)
	local across = math.clamp(#preview.offers, 1, MOST_ACROSS)
	local width = math.max(across * (CARD_WIDTH + 12) + 40, 640)
	local inside = frame(text("digivolve.title"), width, HEIGHT, { screen = "digivolve", args = args })
	local footer, body = rect.bottom(inside, 44, 12)
	local chosen = if compact.on()
		then draw_rows(args.tower, preview, body)
		else draw_cards(args.tower, preview, across, body)
	if draw_footer(row, preview, footer) then
		screens.pop()
	elseif chosen then
		become(args.tower, chosen)
	end
end

screens.define("digivolve", { overlay = true, draw = draw })

--- Shows a tower's paths, or takes the only one on offer if the player does not want to be asked.
function digivolve.begin(tower: world.Entity)
	local preview, offered = quotes.evolution(world.need(tower, board.Tower)), {}
	for _, offer in preview.offers do
		if offer.offered then
			table.insert(offered, offer.to)
		end
	end
	if #preview.offers == 0 then
		notify.refuse(preview.refusal)
	elseif #offered == 1 and not preview.refusal and not settings.get("confirm_digivolve") then
		become(tower, offered[1])
	else
		dialog.open("digivolve", { tower = tower })
	end
end

return table.freeze(digivolve)
