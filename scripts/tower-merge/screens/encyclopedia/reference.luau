--!strict
-- The encyclopedia's two lists: the DNA pairs, and what each mark on the field means.
local engine_content = require("@engine/content")

local compact = require("@lib/compact")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../../content")
local describe = require("../../queries/describe")
local entry = require("./entry")
local forms = require("../../queries/forms")
local knowledge = require("./knowledge")
local look = require("../look")
local widgets = require("../widgets")

type Rect = rect.Rect
type Section = { kind: string, emblem: (string) -> { icon: string }, describe: (string) -> string }

local SECTIONS: { Section } = {
	{ kind = "enemy_types", emblem = look.enemy_type, describe = describe.enemy_type },
	{ kind = "modifiers", emblem = look.modifier, describe = describe.modifier },
	{ kind = "statuses", emblem = look.status, describe = describe.status },
	{ kind = "abilities", emblem = look.ability, describe = describe.ability },
}

local reference = {}

local function draw_recipe(recipe: content.Dna, area: Rect): string?
	local chosen: string? = nil
	ui.well(area)
	for index, cell in rect.columns(rect.inset(area, 6, 5), 3, 34) do
		local id = recipe.parents[index] or recipe.result
		local hidden = not knowledge.sighted(id)
		local edge = if index == 3 then "#ff7ac8" else nil
		chosen = if ui.card(`{recipe.id} {index}`, cell, { edge = edge }).clicked then id else chosen
		local name, picture = rect.bottom(rect.inset(cell, 3, 2), 18)
		widgets.figure(id, picture, hidden)
		entry.mark(id, cell)
		ui.label(knowledge.name(id), name, { size = 14, font = "bold", align = "center" })
		if index < 3 then
			ui.icon(
				if index == 1 then "ui/plus" else "icons/dna",
				cell.x + cell.width + 17,
				cell.y + cell.height / 2,
				22
			)
		end
	end
	return chosen
end

--- Draws the DNA pairs. Returns a species if the player picks one.
function reference.draw_dna(area: Rect): string?
	local note, body = rect.top(widgets.panel(area), compact.pick(34, 28), 10)
	local chosen: string? = nil
	local rules = text("book.dna_rules", { price = widgets.price(content.tuning.dna_fee) })
	if compact.on() then
		ui.paragraph(rules, note, { size = 14, align = "center", valign = "middle" })
	else
		ui.label(rules, note, { size = 16, align = "center" })
	end
	local shape: ui.Shape =
		{ count = #forms.recipes, columns = compact.pick(1, 2), height = compact.pick(88, 100), gap = 9 }
	ui.list("recipes", body, shape, function(index, cell)
		chosen = draw_recipe(forms.recipes[index], cell) or chosen
	end)
	return chosen
end

local function draw_section(section: Section, area: Rect)
	local ids, entries = engine_content.ids(section.kind), engine_content.kind(section.kind)
	local shape: ui.Shape = { count = #ids, columns = compact.pick(2, 1), height = 63, gap = 5 }
	ui.list(section.kind, area, shape, function(row: number, cell: Rect)
		local id = ids[row]
		ui.card(`{section.kind} {id}`, cell, { silent = true })
		local icon, words = rect.left(rect.inset(cell, 8, 3), 30, 8)
		local name, meaning = rect.top(words, 21)
		ui.icon(section.emblem(id).icon, icon.x + 15, icon.y + icon.height / 2, 30)
		ui.label(entries[id].name, name, { size = 15, font = "bold" })
		ui.paragraph(section.describe(id), meaning, { size = 13, color = "dim" })
	end)
end

--- Draws the sections side by side, or on a phone the chosen one under their tabs. Returns the one now chosen.
function reference.draw_marks(chosen: number, area: Rect): number
	local names = {}
	for index, section in SECTIONS do
		names[index] = text(`book.{section.kind}`)
	end
	if compact.on() then
		local tabs, body = rect.top(widgets.panel(area), 50, 8)
		draw_section(SECTIONS[chosen], body)
		return ui.tabs("sections", tabs, names, chosen, false)
	end
	for index, column in rect.columns(area, #SECTIONS, 10) do
		local heading, body = rect.top(rect.inset(ui.panel(column), -4), 28, 10)
		ui.label(names[index], heading, { size = 19, font = "bold", color = "accent" })
		draw_section(SECTIONS[index], body)
	end
	return chosen
end

return table.freeze(reference)
