--!strict
-- How tiles, Sprouts and amounts look, wherever they appear.
local catalogue = require("@engine/content")
local color = require("@lib/color")
local creature = require("@lib/creature")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

local content = require("../content")
local facts = require("../queries/facts")
local wording = require("../queries/wording/cards")

type Rect = rect.Rect

export type Amount = { resource: string, amount: number }

local cards = {}

--- Map art as a picture, over a pool of light.
function cards.hex(art: string, x: number, y: number, size: number, glow: string?)
	gfx.circle(x, y, size * 0.42, { fill = theme.color(glow or "accent"), blur = size * 0.3, alpha = 0.22 })
	gfx.sprite(art, x, y, { width = size })
end

--- Adds a line to a sheet for each sentence.
function cards.add_sentences(lines: { ui.Line }, sentences: { string }, size: number?)
	for _, sentence in sentences do
		table.insert(lines, { text = sentence, size = size or 16, gap = 5 })
	end
end

function cards.add_heading(lines: { ui.Line }, heading: string)
	table.insert(lines, { text = heading, size = 14, font = "bold", color = "accent", gap = 12 })
end

function cards.add_flavour(lines: { ui.Line }, flavour: string)
	if flavour ~= "" then
		table.insert(lines, { text = flavour, size = 15, font = "italic", color = "dim", gap = 10 })
	end
end

--- Adds the tags that neighbouring tiles look for.
function cards.add_tags(lines: { ui.Line }, ids: { string })
	local tags = {}
	for index, tag in ids do
		tags[index] = wording.tag(tag)
	end
	if #tags > 0 then
		table.insert(
			lines,
			{ text = text("card.tags", { tags = wording.list(tags) }), size = 13, color = "dim", gap = 6 }
		)
	end
end

--- What a tile does, and its tags.
function cards.tile_lines(id: string, size: number?): { ui.Line }
	local lines: { ui.Line } = {}
	cards.add_sentences(lines, wording.tile(id), size)
	cards.add_tags(lines, content.tiles[id].tags)
	return lines
end

--- Art on the left, and on the right a name over a chip.
function cards.header(area: Rect, art: string, name: string, chip: string?, tint: string?)
	local picture, words = rect.left(area, area.height, 10)
	local x, y = rect.middle(picture)
	cards.hex(art, x, y, area.height, tint)
	local below, above = rect.bottom(words, if chip then math.max(26, area.height * 0.36) else 0)
	local size = if area.height > 80 then 22 else 18
	ui.paragraph(name, above, { size = size, font = "title", valign = if chip then "bottom" else "middle" })
	if chip then
		ui.chip(chip, below.x, below.y + 15, tint)
	end
end

function cards.tile_header(id: string, area: Rect)
	local tile = content.tiles[id]
	local category = wording.category(tile.category)
	local chip = if tile.unique then text("card.unique_category", { category = category }) else category
	cards.header(
		area,
		tile.art,
		tile.name,
		chip,
		if tile.unique then "gold" else content.categories[tile.category].color
	)
end

--- A creature in a round frame. A `hidden` one is a silhouette.
function cards.portrait(figure: string, area: Rect, hidden: boolean?, phase: number?)
	local x, y = rect.middle(area)
	local radius = math.min(area.width, area.height) / 2
	local light = if hidden
		then theme.color("button")
		else color.mix(theme.color("button"), theme.color("accent"), 0.42)
	gfx.circle(
		x,
		y,
		radius,
		{ fill = light, fill_to = color.darken(light, 0.3), stroke = theme.color("edge"), width = 2 }
	)
	local pose: creature.Pose = { phase = phase, hidden = hidden }
	creature.portrait(figure, rect.center(rect.move(area, 0, -radius * 0.1), radius * 1.75, radius * 1.75), pose)
end

--- HP, attack and speed in a row, each behind its icon.
function cards.stats(area: Rect, hp: number, attack: number, speed: number)
	local cells = rect.columns(area, 3, 4)
	local values = { format.number(hp), format.number(attack, 1), format.number(speed) }
	for index, icon in { "icons/heart", "icons/attack", "icons/speed" } do
		local slot, rest = rect.left(cells[index], 19, 3)
		ui.icon(icon, slot.x + 9, slot.y + slot.height / 2, 19)
		ui.label(values[index], rest, { size = 15, font = "bold" })
	end
end

local AMOUNT_STYLE: gfx.TextStyle = { font = "bold", valign = "middle" }

local function amount_width(entry: Amount): number
	return 40 + ui.measure(format.number(entry.amount), AMOUNT_STYLE)
end

local function is_short(entry: Amount, stock: { [string]: number }?): boolean
	return stock ~= nil and stock[entry.resource] < entry.amount
end

--- Amounts in a row at one side of an area, shrunk if they would not fit. Those that `stock` cannot pay are red.
--- Returns the width that they take.
function cards.amounts(amounts: { Amount }, area: Rect, side: "left" | "right", stock: { [string]: number }?): number
	local width = 0
	for _, entry in amounts do
		width += amount_width(entry)
	end
	local scale = math.min(1, area.width / math.max(width, 1))
	local left = if side == "left" then area.x else area.x + area.width - width * scale
	gfx.group({ x = left, y = area.y + area.height / 2, scale = scale }, function()
		local x = 0
		for _, entry in amounts do
			local style = table.clone(AMOUNT_STYLE)
			style.color = if is_short(entry, stock) then "bad" else "text"
			ui.icon(content.resources[entry.resource].art, x + 13, 0, 26)
			ui.text(format.number(entry.amount), x + 29, 0, style)
			x += amount_width(entry)
		end
	end)
	return width * scale
end

local function add_named(lines: { ui.Line }, name: string, icon: string, sentences: { string })
	local words = text("card.named_effect", { name = name, effect = wording.join(sentences) })
	table.insert(lines, { text = words, icon = icon, gap = 6 })
end

function cards.add_item(lines: { ui.Line }, id: string)
	add_named(lines, content.items[id].name, content.items[id].art, wording.item(id))
end

--- A kind of Sprout's or Smog's attack and passives, in words.
function cards.skill_lines(kind: string): { ui.Line }
	local unit = facts.unit(kind)
	local lines: { ui.Line } = {}
	add_named(lines, content.attacks[unit.attack_id].name, "icons/attack", wording.attack(unit.attack_id))
	for _, id in unit.passive_ids do
		add_named(lines, content.passives[id].name, content.passives[id].art, wording.passive(id))
	end
	return lines
end

--- Those, and how it grows and what that costs.
function cards.sprout_lines(kind: string): { ui.Line }
	local sprout, lines = content.sprouts[kind], cards.skill_lines(kind)
	local cost: { Amount } = {}
	for _, resource in catalogue.ids("resources") do
		if sprout.level_costs[resource] then
			table.insert(cost, { resource = resource, amount = sprout.level_costs[resource] })
		end
	end
	local percent = format.number((sprout.growth_per_level.mult - 1) * 100)
	cards.add_heading(lines, text("card.growth"))
	table.insert(lines, { text = text("card.growth_text", { percent = percent }) })
	cards.add_heading(lines, text("card.cost"))
	table.insert(lines, { text = text("card.cost_text", { cost = wording.amounts(cost) }) })
	return lines
end

--- Puts the present device's keys in place of each `{action}`.
function cards.with_keys(words: string): string
	return (string.gsub(words, "{([%w_]+)}", ui.key_name))
end

--- The art of a thing of the Library, as large as fits. A `hidden` one is a silhouette.
function cards.picture(kind: string, id: string, area: Rect, hidden: boolean?)
	local x, y = rect.middle(area)
	local flash = if hidden then theme.color("silhouette") else nil
	if kind == "sprouts" then
		cards.portrait(content.sprouts[id].creature, area, hidden, #id)
	elseif kind == "difficulties" then
		local size, step = math.min(area.width, area.height), (table.find(catalogue.ids(kind), id) or 1) - 1
		gfx.sprite(content.tuning.decay.ravenous_art, x, y, { width = size })
		gfx.text(
			tostring(step),
			x,
			y,
			{ size = size * 0.45, font = "title", outline = "#101a16", align = "center", valign = "middle" }
		)
	elseif kind == "maps" then
		local width = math.min(area.width, area.height * 16 / 9)
		gfx.sprite(content.maps[id].art, x, y, { width = width, flash = flash and flash .. "e0" })
	else
		local art = if kind == "totems" then content.totems[id].art else content.tiles[id].art
		gfx.sprite(art, x, y, { width = math.min(area.width, area.height), flash = flash and flash .. "e6" })
	end
end

return table.freeze(cards)
