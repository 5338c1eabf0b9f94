--!strict
--!native
-- Small pieces that several of this game's screens draw.
local gfx = require("@engine/gfx")
local world = require("@engine/world")

local color = require("@lib/color")
local compact = require("@lib/compact")
local creature = require("@lib/creature")
local format = require("@lib/format")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../queries/board")
local content = require("../content")
local describe = require("../queries/describe")
local look = require("./look")

type Rect = rect.Rect

-- The grown figures overhang their canvas, so a portrait is drawn a little smaller than its box.
local PORTRAIT_SHARE = 0.9
-- A figure in a smaller box than this stands still.
local LIVELY_SIDE = 90

local SCROLL_BAR = 14

local effect_texts = world.cache(function(): { [string]: string }
	return {}
end)

local widgets = {}

--- A species standing in a box, at a size that shows its stage.
function widgets.figure(species: string, area: Rect, hidden: boolean?)
	local side = math.min(area.width, area.height)
	local x, y = rect.middle(area)
	local tier = content.stages[(content.species[species] or content.enemies[species]).stage].tier
	local young = if creature.has_picture(species) then 0 else math.max(2 - tier, 0)
	creature.draw(look.figure(species), x, y + side * (0.44 - young * 0.04), {
		size = side * PORTRAIT_SHARE * (1 + young * 0.14),
		phase = #species,
		still = side < LIVELY_SIDE,
		hidden = hidden,
	})
end

--- A figure before a glow in its attribute's colour.
function widgets.portrait(species: string, area: Rect, hidden: boolean?)
	local entry = content.species[species] or content.enemies[species]
	local x, y = rect.middle(area)
	local tint = if hidden then "#8088c0" else look.attribute_color(entry.attribute)
	ui.well(area)
	gfx.sprite("board/glow", x, y, { width = math.min(area.width, area.height), tint = tint, alpha = 0.45 })
	widgets.figure(species, rect.inset(area, 3), hidden)
end

--- An icon and its words, together in the middle of an area or from its left.
function widgets.tag(icon: string, words: string, area: Rect, style: gfx.TextStyle)
	local size, x, width = (style.size or 17) + 3, area.x, area.width
	if style.align == "center" then
		width = math.min(ui.measure(words, style) + size + 5, width)
		x += (area.width - width) / 2
	end
	ui.icon(icon, x + size / 2, area.y + area.height / 2, size)
	ui.label(words, rect.new(x + size + 4, area.y, width - size - 4, area.height), style)
end

function widgets.attribute(id: string, area: Rect, size: number, centred: boolean?)
	local style: gfx.TextStyle = { size = size, font = "bold", color = look.attribute_color(id) }
	style.align = if centred then "center" else "left"
	widgets.tag(look.attribute(id).icon, content.attributes[id].name, area, style)
end

--- "Champion · Dragon's Roar".
function widgets.lineage(species: string): string
	local entry = content.species[species] or content.enemies[species]
	return text("lineage", { stage = content.stages[entry.stage].name, family = content.families[entry.family].name })
end

--- "Twin Gates · Hard · Short run".
function widgets.trial(trial: { map: string, difficulty: string, campaign: string }): string
	return text("trial", {
		map = board.layouts[trial.map].map.name,
		difficulty = content.difficulties[trial.difficulty].name,
		campaign = content.campaigns[trial.campaign].name,
	})
end

function widgets.price(amount: number): string
	return text("price", { amount = format.count(amount) })
end

--- Items run together. The text `id` joins each one to those before it.
function widgets.list(id: string, items: { string }): string
	local joined = items[1] or ""
	for index = 2, #items do
		joined = text(id, { earlier = joined, next = items[index] })
	end
	return joined
end

--- What a species' attack does: a line for each effect, or run together when there are many.
function widgets.effects(species: string): string?
	local known = effect_texts.get()
	if not known[species] then
		local lines = describe.species(species)
		known[species] = if #lines > 3 then widgets.list("list.dots", lines) else table.concat(lines, "\n")
	end
	return if known[species] ~= "" then known[species] else nil
end

--- The same in fewer words, for a place that is too small for them all.
function widgets.brief_effects(species: string): string
	local known, key = effect_texts.get(), `brief {species}`
	known[key] = known[key] or widgets.list("list.dots", describe.species_in_brief(species))
	return known[key]
end

--- The height of wrapped words at the player's text size.
function widgets.height(words: string, width: number, size: number): number
	return (select(2, ui.measure(words, { size = size, width = width })))
end

--- Wrapped words in the middle of an area. They must not shrink, so where they do not fit, `brief` takes their place
--- and has them as its tooltip. If that does not fit either, they scroll.
function widgets.passage(id: string, words: string, area: Rect, size: number, brief: string?)
	for _, wording in { words, brief } :: { string } do
		if widgets.height(wording, area.width, size) <= area.height + size * 0.15 then
			ui.paragraph(wording, area, { size = size, valign = "middle" })
			if wording ~= words then
				ui.area(id, area, { tooltip = words, focusable = false, silent = true })
			end
			return
		end
	end
	ui.scroll(id, area, widgets.height(words, area.width - SCROLL_BAR, size), function(contents: Rect)
		ui.text(words, contents.x, contents.y, { size = size, width = area.width - SCROLL_BAR })
	end)
end

--- Lines as `ui.sheet` sets them, which scroll where it would shrink them.
function widgets.scrolling_sheet(id: string, lines: { ui.Line }, area: Rect)
	ui.scroll(id, area, ui.sheet_height(lines, area.width - SCROLL_BAR), function(contents: Rect)
		ui.sheet(lines, contents)
	end)
end

--- Says whether a species can hurt flying enemies.
function widgets.air(hits: boolean, area: Rect)
	local style: gfx.TextStyle =
		{ size = 14, font = "bold", align = "center", color = if hits then "good" else "warning" }
	widgets.tag(if hits then "marks/flying" else "ui/close", text(if hits then "air.yes" else "air.no"), area, style)
end

--- Gives an area a tooltip, whose words are worked out only while the player is on it.
function widgets.explain(id: string, area: Rect, words: () -> string)
	if ui.over(area) then
		ui.area(id, area, { tooltip = words(), focusable = false, silent = true, small = true })
	end
end

--- A button with a second, smaller line. Returns whether it was pressed.
function widgets.two_line_button(label: string, detail: string, area: Rect, options: ui.Options): boolean
	options.id = options.id or label
	local pressed = ui.button("", area, options)
	local top, bottom = rect.top(rect.inset(area, 5, 3), area.height * 0.48)
	local greyed = options.disabled or options.color == "disabled"
	local ink = if greyed then "dim" elseif options.selected then "on_accent" else "text"
	ui.label(label, top, { size = 15, font = "bold", color = ink, align = "center" })
	ui.label(detail, bottom, { size = 13, color = ink, align = "center" })
	return pressed
end

--- A sunken tile with a figure over its name.
function widgets.stat(icon: string, name: string, value: string, area: Rect, tint: string?)
	ui.well(area)
	local top, bottom = rect.top(rect.inset(area, 4, 3), area.height * 0.52)
	widgets.tag(icon, value, top, { size = 17, font = "bold", align = "center", color = tint })
	ui.label(name, bottom, { size = 12, color = "dim", align = "center" })
end

--- The same on one line, for a phone.
function widgets.stat_line(icon: string, name: string, value: string, area: Rect, tint: string?)
	local style: gfx.TextStyle = { size = 13, font = "bold", color = tint }
	local figure, words = rect.left(area, math.min(ui.measure(value, style) + 21, area.width * 0.65), 4)
	widgets.tag(icon, value, figure, style)
	ui.label(name, words, { size = 12, color = "dim" })
end

--- A square button with an icon, which `name` labels and explains. Returns whether it was pressed.
function widgets.icon_button(name: string, icon: string, area: Rect, selected: boolean?): boolean
	return ui.button("", area, { icon = icon, label = name, tooltip = name, selected = selected })
end

--- A panel. Returns the area inside its padding, which is slimmer on a phone.
function widgets.panel(area: Rect, edge: string?): Rect
	local inside = ui.panel(area, { edge = edge })
	return if compact.on() then rect.inset(area, 8) else inside
end

--- A row of a name, what it was and what it will be. `trend` above or below 0 colours the new value.
function widgets.change(name: string, before: string, after: string, trend: number, area: Rect)
	local new, rest = rect.right(area, area.width * 0.26)
	local arrow, remainder = rect.right(rest, 24)
	local old, heading = rect.right(remainder, area.width * 0.24)
	local tint = if trend > 0 then "good" elseif trend < 0 then "warning" else "text"
	ui.label(name, heading, { size = 15, color = "dim" })
	ui.label(before, old, { size = 15, align = "right" })
	ui.icon("ui/arrow_right", arrow.x + 13, arrow.y + arrow.height / 2, 13, "dim")
	ui.label(after, new, { size = 15, font = "bold", color = tint })
end

--- A full screen's title and its Back button. Returns the area below them, and whether Back was pressed.
function widgets.page(title: string): (Rect, boolean)
	ui.scenery("backdrop", 0.72)
	local page = rect.inset(rect.page(), compact.pick(6, 28), compact.pick(6, 20))
	local header, body = rect.top(page, compact.pick(44, 48), compact.pick(6, 14))
	local width = compact.pick(100, 140)
	local back = rect.center((rect.left(header, width)), width, compact.pick(44, 42))
	local style: gfx.TextStyle = { size = compact.pick(24, 34), font = "bold", color = "accent", align = "center" }
	ui.label(title, rect.inset(header, compact.pick(110, 300), 0), style)
	return body, ui.button(text("ui.back"), back, { action = "back", size = 16 })
end

--- The edge for a card that shows a species.
function widgets.edge(species: string): string
	return color.alpha(look.attribute_color(content.species[species].attribute), 0.55)
end

return table.freeze(widgets)
