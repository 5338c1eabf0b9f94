--!strict
-- The choice of a first partner, and for a returning player whether to see the hints again.
local compact = require("@lib/compact")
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
local PHONE_GAP = 6
local FORMS_SHOWN = 2
-- A player who has cleared this wave has been through the lessons.
local VETERAN_WAVE = 10

local function draw_line(starter: string, area: rect.Rect)
	ui.well(area)
	local species: string? = starter
	for _, cell in rect.columns(rect.inset(area, compact.pick(0, 4), 2), FORMS_SHOWN, 2) do
		species = if species then forms.offers(species, 0)[1] else nil
		if species then
			local name, picture = rect.bottom(cell, compact.pick(15, 18))
			ui.icon("ui/right", cell.x + compact.pick(12, 18), picture.y + picture.height / 2 + 4, 16, "dim")
			widgets.figure(species, picture)
			ui.label(content.species[species].name, name, { size = 14, align = "center" })
		end
	end
end

-- A phone's card leaves the family and the description to a long press.
local function draw_phone_card(id: string, first: boolean, area: rect.Rect): boolean
	local species = content.species[id]
	local tip = text("meaning", { name = content.families[species.family].name, meaning = species.description })
	local chosen = ui.card(id, area, { first = first, edge = widgets.edge(id), tooltip = tip }).clicked
	local heading, line = rect.top(rect.inset(area, 5), 62, 4)
	local picture, words = rect.left(heading, 56, 5)
	local fact = rect.stack(words)
	widgets.portrait(id, picture)
	ui.label(species.name, fact(24), { size = 17, font = "bold" })
	widgets.attribute(species.attribute, fact(19), 13)
	ui.label(species.role or "", fact(19), { size = 13, font = "bold", color = "money" })
	draw_line(id, line)
	return chosen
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
	local tip, body = rect.bottom(page, compact.pick(20, 28), compact.pick(6, 10))
	local starters, chosen = content.tuning.starters, nil :: string?
	local height, draw_one =
		compact.pick((body.height - PHONE_GAP) / 2, CARD_HEIGHT), compact.pick(draw_phone_card, draw_card)
	local shape: ui.Shape =
		{ count = #starters, columns = COLUMNS, height = height, gap = compact.pick(PHONE_GAP, GAP) }
	ui.list("starters", body, shape, function(index, cell)
		chosen = if draw_one(starters[index], index == 1, cell) then starters[index] else chosen
	end)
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
	local line = rect.stack(dialog.frame(text("offer.title"), 540, compact.pick(222, 272)), 14)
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
