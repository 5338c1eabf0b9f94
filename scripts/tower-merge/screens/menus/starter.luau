--!strict
-- The choice of a first partner, and for a returning player whether to see the hints again.
local dialog = require("@lib/dialog")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local ui = require("@lib/ui")

local coach = require("../tutorial/coach")
local content = require("../../content")
local forms = require("../../queries/forms")
local records = require("../../queries/records")
local session = require("../session")
local widgets = require("../widgets")

type Args = { slot: string?, trial: records.Trial? }
type Choice = { slot: string?, trial: records.Trial?, starter: string, remember: boolean? }

local COLUMNS, CARD_HEIGHT, GAP = 4, 282, 12
local FORMS_SHOWN = 2
-- A player who has cleared this wave has been through the lessons.
local VETERAN_WAVE = 10

local function draw_line(starter: string, area: rect.Rect)
	ui.well(area)
	local species: string? = starter
	for _, cell in rect.columns(rect.inset(area, 4, 2), FORMS_SHOWN, 2) do
		species = if species then forms.offers(species, 0)[1] else nil
		if species then
			local name, picture = rect.bottom(cell, 18)
			ui.icon("ui/right", cell.x + 18, picture.y + picture.height / 2 + 4, 16, "dim")
			widgets.figure(species, picture)
			ui.label(content.species[species].name, name, { size = 14, align = "center" })
		end
	end
end

local function draw_card(id: string, first: boolean, area: rect.Rect): boolean
	local species = content.species[id]
	local chosen = ui.card(id, area, { first = first, edge = widgets.edge(id) }).clicked
	local line = rect.stack(rect.inset(area, 12), 6)
	local picture, words = rect.left(line(112), 112, 10)
	local fact = rect.stack(words, 2)
	widgets.portrait(id, picture)
	ui.label(species.name, fact(34), { size = 23, font = "bold" })
	widgets.attribute(species.attribute, fact(24), 16)
	ui.label(content.families[species.family].name, fact(22), { size = 15, color = "dim" })
	ui.label(species.role or "", fact(24), { size = 16, font = "bold", color = "money" })
	ui.paragraph(species.description, line(42), { size = 15, valign = "middle" })
	draw_line(id, line(92))
	return chosen
end

local function choose(args: Args, starter: string)
	if records.get().best_wave >= VETERAN_WAVE and not coach.answered() then
		screens.push("tutorial_offer", { slot = args.slot, trial = args.trial, starter = starter })
	else
		session.start(starter, args.slot, args.trial)
	end
end

local function draw(args: Args)
	local page, back = widgets.page(text("starter.title"))
	local tip, body = rect.bottom(page, 28, 10)
	local starters, chosen = content.tuning.starters, nil :: string?
	ui.list(
		"starters",
		body,
		{ count = #starters, columns = COLUMNS, height = CARD_HEIGHT, gap = GAP },
		function(index, cell)
			chosen = if draw_card(starters[index], index == 1, cell) then starters[index] else chosen
		end
	)
	local origin = forms.stage_of(starters[1])
	local limit = forms.stage_limit({ species = starters[1], level = 1, dp = 0, origin = origin.id })
	local words = text("starter.tip", { origin = origin.name, limit = limit.name })
	widgets.tag("icons/hint", words, tip, { size = 16, color = "dim", align = "center" })
	if chosen then
		choose(args, chosen)
	elseif back then
		screens.pop()
	end
end

local function answer(choice: Choice, wanted: boolean)
	if wanted then
		coach.reset()
	end
	settings.set("show_tutorial", wanted)
	if choice.remember then
		coach.stop_asking()
	end
	session.start(choice.starter, choice.slot, choice.trial)
end

local function draw_offer(choice: Choice)
	local line = rect.stack(dialog.frame(text("offer.title"), 540, 272), 14)
	ui.paragraph(text("offer.question"), line(44), { size = 18 })
	local buttons = rect.columns(line(48), 2, 12)
	choice.remember = ui.toggle(text("offer.remember"), line(44), choice.remember == true)
	if ui.button(text("offer.yes"), buttons[1]) then
		answer(choice, true)
	elseif ui.button(text("offer.no"), buttons[2], { style = "primary", first = true }) then
		answer(choice, false)
	elseif ui.pressed("back") then
		screens.pop()
	end
end

screens.define("starter", { draw = draw })
screens.define("tutorial_offer", { overlay = true, draw = draw_offer })

return nil
