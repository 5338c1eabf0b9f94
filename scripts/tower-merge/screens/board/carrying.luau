--!strict
-- Taking a tower or the egg to a cell, by drag or by two clicks: what it would do there, and doing it.
local gfx = require("@engine/gfx")
local run = require("@engine/run")
local world = require("@engine/world")

local compact = require("@lib/compact")
local creature = require("@lib/creature")
local play = require("@lib/play")
local rect = require("@lib/rect")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local content = require("../../content")
local geometry = require("./geometry")
local look = require("../look")
local merge = require("../dialogs/merge")
local quotes = require("../../queries/quotes")
local roster = require("../roster")
local session = require("../session")
local towers = require("./towers")
local widgets = require("../widgets")

type Cell = { x: number, y: number }
export type Verdict = { good: boolean, title: string, words: string? }

local NOTE_WIDTH = 300

local carrying = {}

--- What the player is dragging or has picked up, unless it has since gone.
function carrying.cargo(): session.Cargo?
	local drag = ui.dragging()
	local cargo: session.Cargo? = if drag then drag.payload else session.view().carried
	return if cargo and (not cargo.tower or world.get(cargo.tower, board.Tower)) then cargo else nil
end

local function spawn_args(cell: Cell): { [string]: any }
	local stage, attribute = session.order()
	return { x = cell.x, y = cell.y, stage = stage, attribute = attribute }
end

local function union_verdict(row: board.Tower, other: board.Tower): Verdict
	local fused, merged = quotes.fusion(row, other), quotes.merge(row, other)
	local first, second = content.species[row.species].name, content.species[other.species].name
	if fused and (not fused.refusal or merged.refusal) then
		local sum = text("carry.dna", { first = first, second = second, result = content.species[fused.species].name })
		local title = text(if fused.refusal then "carry.no_dna" else "carry.can_dna")
		return { good = fused.refusal == nil, title = title, words = fused.refusal or sum }
	elseif merged.refusal then
		return { good = false, title = text("carry.no_merge"), words = merged.refusal }
	end
	local origin = content.stages[merged.origin].name
	local values =
		{ first = first, second = second, dp = row.dp, other_dp = other.dp, sum = merged.dp, origin = origin }
	local lines = { text("carry.merge", values) }
	for _, consequence in merge.consequences(row, other) do
		table.insert(lines, consequence.words)
	end
	return { good = true, title = text("carry.can_merge"), words = table.concat(lines, "\n") }
end

--- What putting the cargo on a cell would do. It is nil for a tower on its own cell.
function carrying.verdict(cargo: session.Cargo, cell: Cell): Verdict?
	local tower, target = cargo.tower, board.tower_at(cell.x, cell.y)
	if not tower then
		local refusal = run.check("spawn", spawn_args(cell))
		local price = widgets.price(quotes.spawn_price(session.order()))
		return { good = refusal == nil, title = text("carry.spawn", { price = price }), words = refusal }
	elseif target == tower then
		return nil
	elseif target then
		return union_verdict(world.need(target, board.Tower), world.need(tower, board.Tower))
	end
	local refusal = run.check("move", { tower = tower, x = cell.x, y = cell.y })
	local rest = if campaign.run().phase == "fighting" then text("carry.rest") else nil
	return {
		good = refusal == nil,
		title = text(if refusal then "carry.no_move" else "carry.move"),
		words = refusal or rest,
	}
end

--- Puts the cargo down on a cell.
function carrying.drop(cargo: session.Cargo, cell: Cell)
	local tower, target = cargo.tower, board.tower_at(cell.x, cell.y)
	if not tower then
		if play.send("spawn", spawn_args(cell)) then
			session.select(board.tower_at(cell.x, cell.y))
		end
	elseif not world.get(tower, board.Tower) or target == tower then
		session.select(target)
	elseif target then
		merge.begin(target, tower)
	elseif play.send("move", { tower = tower, x = cell.x, y = cell.y }) then
		-- On a phone, a selection would open a drawer over the field after every move.
		session.select(if compact.on() then nil else tower)
	end
end

local function wash(cell: Cell, tint: string, alpha: number)
	ui.box(rect.inset(geometry.square(cell.x, cell.y), 1), { fill = theme.color(tint), alpha = alpha, radius = 4 })
end

--- Rings the towers that the carried one, or else the selected one, could merge or fuse with. Call it after drawing the
--- towers, since a tall figure hides its cell.
function carrying.ring_partners(cargo: session.Cargo?)
	local tower = if cargo then cargo.tower else session.selection()
	local alpha = if cargo then 0.85 + tween.wave(0.9) * 0.15 else 0.7
	for _, partner in if tower then roster.partners(tower) else {} :: { roster.Partner } do
		local tint = if partner.dna then "#ff7ac8" else theme.color("dp")
		local style: gfx.Style = { fill = `{tint}28`, stroke = tint, width = 2, radius = 5, alpha = alpha }
		ui.box(rect.inset(geometry.square(partner.x, partner.y), 1), style)
	end
end

--- Colours the cells by whether the cargo can go there. `cell` is the one that it is over.
function carrying.draw_cells(cargo: session.Cargo, cell: Cell?)
	local tower = cargo.tower
	if not tower then
		for _, spot in board.layout().cells do
			wash(spot, if board.tower_at(spot.x, spot.y) then "life" else "good", 0.3)
		end
		for _, spot in board.layout().path do
			wash(spot, "#e01818", 0.4)
		end
	end
	local found = if cell then carrying.verdict(cargo, cell) else nil
	if cell and found then
		wash(cell, if found.good then "good" else "life", 0.6)
	end
	if cell and tower and board.is_cell(cell.x, cell.y) and not board.tower_at(cell.x, cell.y) then
		towers.draw_reach(board.stats(tower).reach, cell.x, cell.y)
	end
end

local function draw_note(found: Verdict, x: number, y: number)
	local body: gfx.TextStyle = { size = 15, width = NOTE_WIDTH - 24 }
	local _, height = ui.measure(found.words or "", body)
	local wanted =
		rect.new(x - NOTE_WIDTH / 2, y + geometry.CELL, NOTE_WIDTH, 44 + (if found.words then height + 2 else 0))

	local area, tint = rect.keep_inside(wanted, rect.inset(rect.window(), 8)), if found.good then "good" else "bad"
	ui.panel(area, { color = "popup", edge = tint })
	local heading, rest = rect.top(rect.inset(area, 12, 10), 24)
	ui.icon(if found.good then "ui/check" else "ui/close", heading.x + 9, heading.y + 12, 18, tint)
	ui.label(found.title, (rect.right(heading, heading.width - 26)), { size = 16, font = "bold", color = tint })
	if found.words then
		ui.text(found.words, rest.x, rest.y + 2, body)
	end
end

--- Draws the cargo at a window point, and under it what dropping it there would do. A phone has that in its top bar.
function carrying.draw(cargo: session.Cargo, x: number, y: number)
	local tower, cell = cargo.tower, geometry.cell_at(x, y)
	if tower then
		local figure = look.figure(world.need(tower, board.Tower).species)
		creature.draw(figure, x, y + 8, { size = geometry.CELL * 1.2, alpha = 0.9, rigid = true })
	else
		gfx.sprite("icons/egg", x, y - 6, { width = geometry.CELL, alpha = 0.9, rotation = tween.wave(0.6) * 0.12 })
	end
	local found = if cell and not compact.on() then carrying.verdict(cargo, cell) else nil
	if found then
		draw_note(found, x, y)
	end
end

return table.freeze(carrying)
