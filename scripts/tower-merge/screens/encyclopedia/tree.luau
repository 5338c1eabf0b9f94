--!strict
-- A species' evolution tree: all that leads to it and all that it leads to, a column for each stage.
local app = require("@engine/app")
local engine_content = require("@engine/content")
local gfx = require("@engine/gfx")

local compact = require("@lib/compact")
local ease = require("@lib/ease")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../../content")
local describe = require("../../queries/describe")
local entry = require("./entry")
local forms = require("../../queries/forms")
local knowledge = require("./knowledge")
local look = require("../look")
local strip = require("../strip")
local widgets = require("../widgets")

type Rect = rect.Rect
type Edge = { from: string, to: string, kind: string, words: string }
type Column = { x: number, width: number, members: { string } }

local KINDS = { "default", "alternate", "dna" }
local COLORS: { [string]: string } = { default = "#6fe0ff", alternate = "#ffc85a", dna = "#ff7ac8" }
local NODE_HEIGHT, NODE_GAP, COLUMN_GAP = 56, 24, 30
-- More stages than this take pages, and nodes scroll sooner than stand closer than this.
local MOST_COLUMNS, LEAST_STEP = 6, 44
local PHONE_COLUMNS, LEAST_PHONE_STEP = 3, 48
local CURVE_STEPS = 12

local EDGES: { Edge } = {}
for _, id in engine_content.ids("species") do
	for _, path in content.species[id].paths do
		local kind = if path.min_dp == 0 then "default" else "alternate"
		table.insert(
			EDGES,
			{ from = id, to = path.to, kind = kind, words = text("dp", { dp = describe.window(path) }) }
		)
	end
end
for _, recipe in forms.recipes do
	for _, parent in recipe.parents do
		table.insert(EDGES, { from = parent, to = recipe.result, kind = "dna", words = text("dna") })
	end
end

-- On a phone, the first stage that shows in the tree of `species`.
local view = app.state("tower_merge.tree", { species = "", first = 1 })

local tree = {}

-- Depth first, which keeps a branch's members next to each other in their columns.
local function walk(id: string, onward: boolean, nodes: { string }, edges: { Edge })
	for _, edge in EDGES do
		if (if onward then edge.from else edge.to) == id and not table.find(edges, edge) then
			local reached = if onward then edge.to else edge.from
			table.insert(edges, edge)
			if not table.find(nodes, reached) then
				table.insert(nodes, reached)
			end
			walk(reached, onward, nodes, edges)
		end
	end
end

-- A phone shows a few stages, at first those around the species, between arrows that move along them.
local function draw_window(species: string, area: Rect, draw: (index: number, heading: Rect) -> ())
	local current, last = view(), math.max(#forms.stages - PHONE_COLUMNS + 1, 1)
	if current.species ~= species then
		current.species, current.first = species, forms.stage_of(species).tier
	end
	current.first = math.clamp(current.first, 1, last)
	for index, heading in rect.columns(rect.inset(area, 2, 0), math.min(#forms.stages, PHONE_COLUMNS), COLUMN_GAP + 14) do
		draw(current.first + index - 1, heading)
	end
	local buttons = rect.move(area, 0, -3)
	if
		current.first > 1 and widgets.icon_button(text("book.earlier"), "ui/left", (rect.left(buttons, compact.TARGET)))
	then
		current.first -= 1
	end
	if
		current.first < last
		and widgets.icon_button(text("book.later"), "ui/right", (rect.right(buttons, compact.TARGET)))
	then
		current.first += 1
	end
end

-- Draws the stages' names, and returns each one's column with the nodes that belong in it.
local function draw_headings(species: string, nodes: { string }, area: Rect): { Column }
	local columns: { Column } = {}
	local function draw(index: number, heading: Rect)
		local stage, members = forms.stages[index], {}
		local style: gfx.TextStyle = { size = 17, font = "bold", color = look.stage_color(stage.id), align = "center" }
		ui.label(stage.name, heading, style)
		ui.divider(heading.x, heading.y + heading.height, heading.width)
		for _, id in nodes do
			if content.species[id].stage == stage.id then
				table.insert(members, id)
			end
		end
		table.insert(columns, { x = heading.x, width = heading.width, members = members })
	end
	if compact.on() then
		draw_window(species, area, draw)
	else
		strip.draw("tiers", area, { count = #forms.stages, most = MOST_COLUMNS, gap = COLUMN_GAP }, draw)
	end
	return columns
end

-- A node whose stage is on another page has no place.
local function place(columns: { Column }, area: Rect): { [string]: Rect }
	local places = {}
	for _, column in columns do
		local members, body = column.members, rect.new(column.x, area.y, column.width, area.height)
		local step = math.min(NODE_HEIGHT + NODE_GAP * 2, body.height / math.max(#members, 1))
		for row, cell in rect.rows(rect.center(body, body.width, step * #members), #members) do
			places[members[row]] = rect.center(cell, cell.width, math.min(NODE_HEIGHT, step - 4))
		end
	end
	return places
end

local function draw_edge(from: Rect, to: Rect, style: gfx.Style)
	local points, level = {}, to.x == from.x
	local start_x, end_x = from.x + from.width, if level then to.x + to.width else to.x
	for step = 0, CURVE_STEPS do
		local share = step / CURVE_STEPS
		table.insert(points, ease.lerp(start_x, end_x, share) + (if level then ease.arch(share) * 14 else 0))
		table.insert(points, ease.lerp(from.y + from.height / 2, to.y + to.height / 2, ease.smooth(share)))
	end
	gfx.line(points, style)
	gfx.circle(points[#points - 1], points[#points], 4, { fill = style.stroke, alpha = style.alpha })
end

-- What the paths into a node ask for. Pointing at one of its parents narrows that to the one path.
local function demands(id: string, edges: { Edge }, pointed: string?): string
	local found = {}
	for _, edge in edges do
		local words = knowledge.link(edge.from, edge.to, edge.words)
		if edge.to == id and edge.from == pointed then
			return words
		elseif edge.to == id and not table.find(found, words) then
			table.insert(found, words)
		end
	end
	return if #found > 2 then text("book.varies") else widgets.list("list.commas", found)
end

local function draw_legend(area: Rect)
	local note, keys = rect.right(area, compact.pick(220, 480))
	for index, cell in rect.columns(keys, #KINDS) do
		local y, words = cell.y + cell.height / 2, rect.right(cell, cell.width - 40)
		gfx.line({ cell.x, y, cell.x + 30, y }, { stroke = COLORS[KINDS[index]], width = 3 })
		ui.label(text(`book.path_{KINDS[index]}`), words, { size = 14 })
	end
	ui.label(text(compact.pick("book.tree_tap", "book.tree_help")), note, { size = 14, color = "dim", align = "right" })
end

local function draw_branches(species: string, nodes: { string }, edges: { Edge }, places: { [string]: Rect }): string
	local pointed: string?, chosen = nil, species
	for _, id in nodes do
		pointed = if places[id] and ui.over(places[id]) then id else pointed
	end
	for _, edge in edges do
		local from, to = places[edge.from], places[edge.to]
		local lit = pointed == nil or edge.from == pointed or edge.to == pointed
		if from and to then
			draw_edge(from, to, { stroke = COLORS[edge.kind], width = 2.5, alpha = if lit then 0.9 else 0.2 })
		end
	end
	for _, id in nodes do
		if places[id] and entry.link(id, id, demands(id, edges, pointed), places[id], id == species) then
			chosen = id
		end
	end
	return chosen
end

--- Draws the tree, and returns the species now chosen.
function tree.draw(species: string, area: Rect): string
	local legend, body = rect.bottom(widgets.panel(area), compact.pick(18, 22), compact.pick(8, 6))
	if not content.species[species] then
		ui.label(text("book.enemy_only"), body, { color = "dim", align = "center" })
		return species
	end
	local nodes: { string }, edges: { Edge }, chosen = { species }, {}, species
	walk(species, true, nodes, edges)
	walk(species, false, nodes, edges)
	local headings, branches = rect.top(rect.inset(body, compact.pick(6, 0), 0), compact.pick(compact.TARGET, 28), 8)
	local columns, height = draw_headings(species, nodes, headings), branches.height
	for _, column in columns do
		height = math.max(height, #column.members * compact.pick(LEAST_PHONE_STEP, LEAST_STEP))
	end
	-- The area reaches into the margin, so that its scroll bar lies beside the last column.
	ui.scroll("tree", rect.inset(branches, -12, 0), height, function(contents: Rect)
		chosen = draw_branches(species, nodes, edges, place(columns, contents))
	end)
	draw_legend(legend)
	return chosen
end

return table.freeze(tree)
