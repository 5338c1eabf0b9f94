--!strict
-- The spawn menu: a stage, an attribute, and an egg to drag onto the field.

local compact = require("@lib/compact")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local coach = require("../tutorial/coach")
local content = require("../../content")
local drawer = require("./drawer")
local look = require("../look")
local quotes = require("../../queries/quotes")
local session = require("../session")
local strip = require("../strip")
local widgets = require("../widgets")

type Rect = rect.Rect

local spawn_menu = {}

local function draw_stages(area: Rect)
	local stage, attribute = session.order()
	local shape: strip.Shape = { count = #quotes.stages_on_sale, most = 3, gap = 6 }
	strip.draw("stages", area, shape, function(index, cell)
		local entry = content.stages[quotes.stages_on_sale[index]]
		local price = widgets.price(quotes.spawn_price(entry.id, attribute))
		local options: ui.Options =
			{ selected = entry.id == stage, tooltip = text("spawn.stage_tip", { stage = entry.name }) }
		if widgets.two_line_button(entry.name, price, cell, options) then
			session.view().stage = entry.id
		end
	end)
end

local function draw_attributes(area: Rect)
	local _, chosen = session.order()
	local shape: strip.Shape = { count = #quotes.attributes + 1, most = 5, gap = 4 }
	strip.draw("attributes", area, shape, function(index, cell)
		local id: string? = quotes.attributes[index - 1]
		local entry = if id then content.attributes[id] else nil
		local name, factor = if entry then entry.name else text("random"), if entry then entry.price_factor else 1
		local tip = if not entry
			then "spawn.random_tip"
			elseif entry.wild then "spawn.wild_tip"
			else "spawn.specific_tip"
		if ui.card(name, cell, { selected = id == chosen, tooltip = text(tip, { name = name }) }).clicked then
			session.view().attribute = id
		end
		local top, bottom = rect.top(rect.inset(cell, compact.pick(0, 2), 3), 22)
		widgets.tag(
			if id then look.attribute(id).icon else "icons/dice",
			text("times", { count = factor }),
			top,
			{ size = 13, align = "center" }
		)
		ui.label(
			name,
			bottom,
			{ size = 12, font = "bold", align = "center", color = if id == chosen then "accent" else "dim" }
		)
	end)
end

local function draw_egg(area: Rect)
	local view, price = session.view(), quotes.spawn_price(session.order())
	local armed, short = view.carried ~= nil and view.carried.tower == nil, quotes.shortfall(price)
	local options: ui.Options = { drag = {}, selected = armed, disabled = short, label = "egg", edge = "accent" }
	options.tooltip = text("spawn.egg_tip")
	if ui.card("egg", area, options).clicked then
		view.carried = if armed then nil else {}
		view.cursor = if ui.finger() then nil else view.cursor
	end
	local how, rest = rect.bottom(rect.inset(area, 5), 16)
	local total, icon = rect.bottom(rest, 21)
	local x, y = rect.middle(icon)
	ui.icon("icons/egg", x, y + (if short then 0 else tween.wave(1.4) * 2), 42)

	ui.label(
		widgets.price(price),
		total,
		{ size = 17, font = "bold", color = if short then "bad" else "money", align = "center" }
	)
	ui.label(
		text(if armed then "tower.pick_cell" else "spawn.drag"),
		how,
		{ size = 13, color = "dim", align = "center" }
	)
end

local pool = memo(function(stage: string, chosen: string?): { string }
	local found = {}
	for _, attribute in quotes.attributes do
		if attribute == chosen or (not chosen and not content.attributes[attribute].wild) then
			local species = quotes.spawn_pool(stage, attribute)
			table.move(species, 1, #species, #found + 1, found)
		end
	end
	return found
end)

local function draw_pool(area: Rect)
	local found = pool(session.order())
	local rows = math.max(math.round(math.sqrt(#found * area.height / area.width)), 1)
	local cells = rect.grid(rect.inset(area, 4, 2), math.max(math.ceil(#found / rows), 1), rows)

	local pointed, x, y = ui.over(area)
	ui.well(area)
	for index, species in found do
		if pointed and rect.contains(cells[index], x, y) then
			ui.tooltip(cells[index], content.species[species].name)
		end
		widgets.figure(species, cells[index])
	end
end

local function draw_choices(area: Rect)
	local line = rect.stack(area, 7)
	draw_stages(line(44))
	draw_attributes(line(48))
	local egg, odds = rect.left(line(area.height - 108), 104, 6)
	draw_egg(egg)
	draw_pool(odds)
end

function spawn_menu.draw(area: Rect)
	ui.panel(area)
	local title, body = rect.top(rect.inset(area, 12, 10), 24, 7)
	ui.label(text("spawn.title"), title, { size = 18, font = "bold", color = "accent" })
	ui.label(text("spawn.or_click"), (rect.right(title, 200)), { size = 14, color = "dim", align = "right" })
	draw_choices(body)
	coach.spotlight("spawn_menu", area)
end

function spawn_menu.draw_drawer(area: Rect)
	local heading, body = drawer.frame(area)
	drawer.title(text("spawn.title"), text("spawn.or_tap"), heading)
	draw_choices(body)
end

return table.freeze(spawn_menu)
