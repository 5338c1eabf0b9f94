--!strict
-- The choice of a tower's next form. It asks the rules on every frame, so it follows a reload while it is open.
local run = require("@engine/run")
local world = require("@engine/world")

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
local card = require("../tutorial/card")
local ceremony = require("./ceremony")
local content = require("../../content")
local describe = require("../../queries/describe")
local forms = require("../../queries/forms")
local quotes = require("../../queries/quotes")
local widgets = require("../widgets")

type Args = { tower: world.Entity, hint: string? }

local CARD_WIDTH, CARD_HEIGHT, MOST_ACROSS = 264, 428, 4
local HEIGHT = 584
-- The portrait shrinks, down to the least of these, to leave the effects at the size that the player has asked for.
local PORTRAIT, LEAST_PORTRAIT, EFFECTS_HEIGHT, EFFECTS_SIZE = 96, 24, 90, 14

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

local function draw_figures(offer: quotes.Offer, now: number, area: rect.Rect)
	local species, row = content.species[offer.to], rect.stack(area, 4)
	local cells = rect.columns(row(44), 3, 4)
	widgets.stat("icons/damage", text("stat_name.damage"), format.figure(species.damage), cells[1])
	widgets.stat("icons/rate", text("stat_name.rate"), format.figure(species.attacks_per_second), cells[2])
	widgets.stat("icons/range", text("stat_name.range"), format.figure(species.range), cells[3])
	widgets.change(text("stat_name.dps"), format.figure(now), format.figure(offer.dps), offer.dps - now, row(20))
	local level = content.stages[species.stage].base_max_level
	local later =
		text("digivolve.later", { dps = format.figure(offer.ready_dps), level = level, cap = offer.level_cap })
	ui.label(later, row(18), { size = 13, color = "dim" })
	ui.paragraph(widgets.effects(offer.to) or species.description, row(area.height - 94), { size = EFFECTS_SIZE })
end

local function draw_offer(
	tower: world.Entity,
	offer: quotes.Offer,
	now: number,
	portrait: number,
	area: rect.Rect
): boolean
	local species = content.species[offer.to]
	ui.panel(
		area,
		{ color = if offer.offered then "card" else "popup", edge = if offer.offered then "good" else "disabled" }
	)
	local button, rest = rect.bottom(rect.inset(area, 12, 10), 40, 6)
	local row = rect.stack(rest, 2)
	local role_height = if species.role then 22 else 0
	widgets.portrait(offer.to, row(portrait))
	ui.label(species.name, row(28), { size = 21, font = "bold", align = "center" })
	if species.role then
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
	draw_figures(offer, now, (rect.bottom(rest, rest.height - portrait - role_height - 80)))
	local refusal = run.check("digivolve", { tower = tower, to = offer.to })
	return ui.button(text(if offer.offered then "digivolve.choose" else "digivolve.locked"), button, {
		id = offer.to,
		label = text("digivolve.become", { name = species.name }),
		style = "primary",
		disabled = refusal,
		first = refusal == nil,
	})
end

local function portrait_height(offers: { quotes.Offer }): number
	local height = PORTRAIT
	for _, offer in offers do
		local species = content.species[offer.to]
		local needed = widgets.height(widgets.effects(offer.to) or species.description, CARD_WIDTH - 24, EFFECTS_SIZE)
		height = math.min(height, PORTRAIT + EFFECTS_HEIGHT - needed - (if species.role then 22 else 0))
	end
	return math.max(height, LEAST_PORTRAIT)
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
	local footer, body = rect.bottom(dialog.frame(text("digivolve.title"), width, HEIGHT), 44, 12)
	local chosen: string?, portrait = nil, portrait_height(preview.offers)
	local list = rect.center(body, across * (CARD_WIDTH + 12) - 12, body.height)
	ui.list(
		"offers",
		list,
		{ count = #preview.offers, columns = across, height = CARD_HEIGHT, gap = 12 },
		function(index, cell)
			local offer = preview.offers[index]
			chosen = if draw_offer(args.tower, offer, preview.dps, portrait, cell) then offer.to else chosen
		end
	)
	card.draw_under("digivolve", args, rect.center(rect.window(), width, HEIGHT))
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
