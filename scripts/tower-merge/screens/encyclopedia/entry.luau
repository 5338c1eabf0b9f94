--!strict
-- One species' page: its figures, and the species on either side of it.
local compact = require("@lib/compact")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../../content")
local describe = require("../../queries/describe")
local forms = require("../../queries/forms")
local knowledge = require("./knowledge")
local look = require("../look")
local widgets = require("../widgets")

type Rect = rect.Rect
type Link = { species: string, words: string }

local entry = {}

--- Puts a star in the corner of a card whose species the player has raised.
function entry.mark(species: string, area: Rect)
	if knowledge.raised(species) then
		ui.icon("ui/star", area.x + area.width - 11, area.y + 11, 15, "money")
		gfx.label(`raised {species}`, area.x + area.width - 12, area.y + 10, 2, 2)
	end
end

--- A card that names a species and leads to it. Returns whether it was pressed.
function entry.link(id: string, species: string, words: string, area: Rect, selected: boolean?): boolean
	local hidden = not knowledge.sighted(species)
	local edge = if hidden then nil else widgets.edge(species)
	local pressed = ui.card(id, area, { edge = edge, selected = selected }).clicked
	local picture, rest = rect.left(rect.inset(area, 4, 1), math.min(area.height - 2, compact.pick(38, 48)), 4)
	local name, detail =
		rect.top(rect.center(rest, rest.width, math.min(rest.height, 40)), math.min(rest.height, 40) * 0.55)
	widgets.figure(species, picture, hidden)
	entry.mark(species, picture)
	ui.label(knowledge.name(species), name, { size = 14, font = "bold" })
	ui.label(words, detail, { size = 13, color = "dp" })
	return pressed
end

local function links(id: string): ({ Link }, { Link })
	local before: { Link }, after: { Link } = {}, {}
	for _, parent in forms.parents(id) do
		local words = knowledge.link(parent.from, id, text("dp", { dp = describe.window(parent) }))
		table.insert(before, { species = parent.from, words = words })
	end
	for _, path in content.species[id].paths do
		local words = knowledge.link(id, path.to, text("dp", { dp = describe.window(path) }))
		table.insert(after, { species = path.to, words = words })
	end
	for _, recipe in forms.pairs_of(id) do
		local side = table.find(recipe.parents, id)
		if side then
			local words = text(
				compact.pick("book.dna_brief", "book.dna_with"),
				{ name = knowledge.name(recipe.parents[3 - side]) }
			)
			table.insert(after, { species = recipe.result, words = words })
		end
		for _, parent in if side then {} else recipe.parents do
			table.insert(before, { species = parent, words = text("dna") })
		end
	end
	return before, after
end

local function draw_links(side: string, list: { Link }, nothing: string, area: Rect): string?
	local heading, body = rect.top(area, 22, 8)
	local chosen: string? = nil
	ui.label(text(side), heading, { size = 15, font = "bold", color = "accent" })
	if #list == 0 then
		ui.paragraph(nothing, body, { size = 14, color = "dim" })
	end
	ui.list(
		side,
		body,
		{ count = #list, height = compact.pick(compact.TARGET, 43), gap = 4 },
		function(index: number, cell: Rect)
			local link = list[index]
			chosen = if entry.link(`{side} {index}`, link.species, link.words, cell) then link.species else chosen
		end
	)
	return chosen
end

local function draw_heading(id: string, area: Rect)
	local species = content.species[id] or content.enemies[id]
	local picture, words = rect.left(area, compact.pick(84, area.height), compact.pick(8, 14))
	local line = rect.stack(words, compact.pick(0, 3))
	widgets.portrait(id, picture, not knowledge.sighted(id))
	entry.mark(id, picture)
	ui.label(knowledge.name(id), line(compact.pick(28, 36)), { size = 28, font = "bold" })
	if knowledge.studied(id) then
		ui.label(widgets.lineage(id), line(22), { size = 15, color = look.stage_color(species.stage) })
		widgets.attribute(species.attribute, line(22), 15)
		ui.paragraph(species.description or "", line(area.height - compact.pick(72, 90)), { size = 15, color = "dim" })
	else
		local hint = if knowledge.sighted(id) then "book.sighted" else "book.unsighted"
		ui.paragraph(text(hint), line(90), { size = 16, color = "dim" })
	end
end

local function draw_figures(species: content.Species, area: Rect)
	local tiles, effects = rect.top(area, compact.pick(40, 50), 6)
	local cells = if compact.on() then rect.grid(tiles, 2, 2) else rect.columns(tiles, 4, 6)
	local stat, range =
		compact.pick(widgets.stat_line, widgets.stat), if forms.hits_flying(species.id) then "air_range" else "range"
	stat("icons/damage", text("stat_name.damage"), format.figure(species.damage), cells[1])
	stat("icons/rate", text("stat_name.rate"), format.figure(species.attacks_per_second), cells[2])
	stat("icons/range", text(`stat_name.{range}`), format.figure(species.range), cells[3])
	stat(
		look.priority(species.priority).icon,
		text("tower.target"),
		content.priorities[species.priority].name,
		cells[4]
	)
	local words = widgets.effects(species.id) or text("book.plain")
	local role = if species.role then `{text("role", { role = species.role })}\n` else ""
	widgets.passage(
		`effects {species.id}`,
		role .. words,
		effects,
		compact.pick(14, 15),
		role .. widgets.brief_effects(species.id)
	)
end

local function draw_enemy(enemy: content.Enemy, area: Rect)
	local kind, line = content.enemy_types[enemy.type], rect.stack(area, 8)
	widgets.tag(look.enemy_type(kind.id).icon, kind.name, line(30), { size = 20, font = "bold" })
	ui.paragraph(text("book.enemy_page", { meaning = describe.enemy_type(kind.id) }), line(140), { size = 16 })
end

--- Draws the page. Returns another species if the player follows a link.
function entry.draw(id: string, area: Rect): string?
	local heading, rest = rect.top(area, 150, 10)
	local figures, family = rect.top(rest, 164, 2)
	if compact.on() then
		local own
		own, family = rect.left(area, area.width * 0.41, 12)
		heading, figures = rect.top(own, 136, 6)
		rest = family
	end
	local species = content.species[id]
	draw_heading(id, heading)
	if not knowledge.studied(id) then
		return nil
	elseif not species then
		draw_enemy(content.enemies[id], rest)
		return nil
	end
	draw_figures(species, figures)
	local halves, before, after = rect.columns(family, 2, compact.pick(8, 16)), links(id)
	local spawned = table.find(content.stages[species.stage].pool, id) ~= nil
	local earlier = draw_links("book.from", before, if spawned then text("book.spawned") else "", halves[1])
	return draw_links("book.to", after, text("book.final"), halves[2]) or earlier
end

return table.freeze(entry)
