--!strict
-- The panels around the map: turn, formation, resources and the tile in hand.
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local memo = require("@lib/memo")
local mod_slots = require("@lib/hud")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")
local viewer = require("@lib/viewer")

local cards = require("../cards")
local content = require("../../content")
local forecast = require("./forecast")
local lists = require("../lists")
local preview = require("../../queries/preview")
local shown = require("./shown")
local status = require("../../queries/status")
local team = require("../../queries/team")

local MARGIN = 14
local HAND_WIDTH = 316
local FORMATION_HEIGHT = 104
local STOCK_ROW = 32
-- With more resources than this, the panel drops their names until its list is opened, and then it scrolls.
local MOST_STOCK_ROWS = 8
local PURSE_COLUMNS = 5
local SLOT_PADDING = 10
-- The mods' slots leave at least this much of the left column to the tile in hand.
local LEAST_HAND_HEIGHT = 340

local hud = { MARGIN = MARGIN, HAND_WIDTH = HAND_WIDTH }

-- Where the lower panels end.
local function floor(): number
	return rect.window().height - MARGIN - (if replays.watching() then viewer.HEIGHT else 0)
end

function hud.panel(area: rect.Rect): rect.Rect
	ui.panel(area, { alpha = 0.96 })
	return rect.inset(area, 14, 10)
end

function hud.draw_turn()
	local now = shown.get()
	local turn, phase = rect.left(hud.panel(rect.new(rect.window().width / 2 - 160, MARGIN, 320, 52)), 118, 14)
	ui.label(text("hud.turn", { turn = now.status.turn }), turn, { size = 24, font = "title", align = "center" })
	gfx.rect(phase.x - 7, phase.y + 4, 1, phase.height - 8, { fill = "#f3ecd440" })
	local name = if shown.is_won() then text("hud.won") else now.step or text(`hud.phase.{now.status.phase}`)
	ui.label(name, phase, { font = "bold", color = if now.step then "gold" else "accent", align = "center" })
end

local function draw_fighter(member: team.Member, area: rect.Rect)
	local bar, picture = rect.bottom(area, 5, 2)
	creature.portrait(member.creature, picture, { phase = member.entity })
	ui.bar(rect.inset(bar, 3, 0), member.hp / member.max_hp, { color = "sprout_hp", id = `hud/{member.entity}` })
	local style: gfx.TextStyle = { size = 12, font = "bold", outline = "popup", align = "right", valign = "bottom" }
	ui.text(tostring(member.level), picture.x + picture.width - 1, picture.y + picture.height + 1, style)
	gfx.mark(member.entity, area.x, area.y, area.width, area.height)
end

-- Draws how near the surges are, or how much room they have left, at the right of a row. Returns the rest of the row.
local function draw_surge(now: shown.Shown, row: rect.Rect): rect.Rect
	if not now.surge_in and not now.room then
		return row
	end
	local area, rest = rect.right(row, 92, 6)
	local words = if now.room
		then text("hud.room", { count = now.room })
		else text("hud.surge", { turns = now.surge_in })
	ui.label(words, area, { size = 15, font = "bold", align = "right", color = if now.room then "bad" else "warning" })
	return rest
end

--- Where the formation's panel is.
function hud.formation_panel(): rect.Rect
	return rect.new(MARGIN, MARGIN, HAND_WIDTH, FORMATION_HEIGHT)
end

function hud.draw_formation()
	local now = shown.get()
	local row, goal = rect.top(hud.panel(hud.formation_panel()), 54, 6)
	local cells = rect.columns(row, 6, 3)
	for _, cell in cells do
		ui.well(cell, 8)
	end
	for _, member in now.roster do
		if member.slot then
			draw_fighter(member, rect.inset(cells[member.slot], 0, 2))
		end
	end
	local icon, words = rect.left(draw_surge(now, goal), 24, 6)
	local ravenous, decay = now.status.ravenous, content.tuning.decay
	ui.icon(if ravenous then decay.ravenous_art else decay.totem_art, icon.x + 12, icon.y + icon.height / 2, 26)
	ui.label(
		text(if ravenous then "hud.ravenous_goal" else "hud.goal", { count = now.status.decay_totems_left }),
		words,
		{ size = 15, color = if ravenous then "bad" else "decay", font = "bold" }
	)
end

--- The panel for the mods' HUD slots, under the formation. It has no height while there are none.
function hud.slot_panel(): rect.Rect
	local top = MARGIN + FORMATION_HEIGHT + 10
	local width, height = mod_slots.size(HAND_WIDTH - 2 * SLOT_PADDING)
	local most = floor() - LEAST_HAND_HEIGHT - 10 - top
	if height == 0 then
		return rect.new(MARGIN, top, 0, 0)
	elseif height + 2 * SLOT_PADDING > most then
		return rect.new(MARGIN, top, HAND_WIDTH, most)
	end
	return rect.new(MARGIN, top, width + 2 * SLOT_PADDING, height + 2 * SLOT_PADDING)
end

function hud.draw_slots(panel: rect.Rect)
	if panel.height > 0 then
		hud.panel(panel)
		mod_slots.draw(rect.inset(panel, SLOT_PADDING))
	end
end

function hud.draw_toggles()
	ui.hints(hud.panel(rect.new(rect.window().width - MARGIN - 380, MARGIN, 380, 52)), {
		{ action = "overview", label = text("hud.overview") },
		{ action = "registry", label = text("hud.registry") },
		{ action = "resource_list", label = text("hud.resources") },
	})
end

-- A stock as the HUD words it.
local function stock_text(stock: status.Stock): string
	return if stock.cap then text("hud.stock", { amount = stock.amount, cap = stock.cap }) else tostring(stock.amount)
end

local function draw_stock(stock: status.Stock, area: rect.Rect, detailed: boolean)
	local resource = content.resources[stock.id]
	local icon, rest = rect.left(area, 28, 8)
	local swell = ease.arch(tween.progress(`gain/{stock.id}`, 0.3))
	ui.icon(resource.art, icon.x + 14, icon.y + icon.height / 2, 27 + swell * 9)
	if stock.cap then
		ui.bar(
			rect.new(rest.x, rest.y + rest.height - 5, rest.width, 4),
			stock.exact / math.max(stock.cap, 1),
			{ color = resource.color }
		)
	end
	local figure, words = rect.right(rect.new(rest.x, rest.y, rest.width, rest.height - 5), 72, 4)
	if detailed then
		local rate, name = rect.right(words, 100, 4)
		ui.label(
			text("hud.rate", { rate = format.signed(stock.rate) }),
			rate,
			{ size = 14, color = "dim", align = "right" }
		)
		words = name
	end
	ui.label(resource.name, words, { size = 15, color = resource.color })
	ui.label(stock_text(stock), figure, { font = "bold", align = "right" })
end

local function bag_lines(): { ui.Line }
	local count = 0
	for _, entry in status.bag() do
		count += entry.count
	end
	return { { text = text("hud.items"), icon = "icons/item", value = tostring(count), size = 16 } }
end

local function draw_bare_stock(stock: status.Stock, area: rect.Rect)
	local size = math.min(26, area.height)
	local icon, figure = rect.left(area, size, 5)
	ui.icon(content.resources[stock.id].art, icon.x + size / 2, icon.y + icon.height / 2, size)
	ui.label(stock_text(stock), figure, { size = if size < 26 then 13 else 16, font = "bold" })
end

--- Returns the panel's rectangle.
function hud.draw_resources(detailed: boolean): rect.Rect
	local stocks, window = shown.get().stocks, rect.window()
	local bare = #stocks > MOST_STOCK_ROWS and not detailed
	local shape: ui.Shape = { count = #stocks, columns = if bare then 3 else 1, height = STOCK_ROW, gap = 0 }
	local rows = math.min(math.ceil(#stocks / (shape.columns or 1)), MOST_STOCK_ROWS + 1)
	local width, height = if detailed or bare then 340 else 236, rows * STOCK_ROW + (if detailed then 52 else 20)
	local area = rect.new(window.width - MARGIN - width, floor() - height, width, height)
	local list, bag = rect.top(hud.panel(area), rows * STOCK_ROW)
	lists.draw_paged(if bare then "bare_stocks" else "stocks", list, shape, function(index, cell)
		if bare then
			draw_bare_stock(stocks[index], cell)
		else
			draw_stock(stocks[index], cell, detailed)
		end
	end)
	if detailed then
		ui.sheet(bag_lines(), rect.inset(bag, 2, 3))
	end
	return area
end

-- The stocks that a purse has room for, in their usual order. Those that `wanted` names are sure of a place.
local function purse_stocks(wanted: { cards.Amount }): { status.Stock }
	local named: { [string]: boolean } = {}
	local stocks, spare = {}, 2 * PURSE_COLUMNS
	for _, amount in wanted do
		spare -= if named[amount.resource] then 0 else 1
		named[amount.resource] = true
	end
	for _, stock in shown.get().stocks do
		if (named[stock.id] or spare > 0) and #stocks < 2 * PURSE_COLUMNS then
			table.insert(stocks, stock)
			spare -= if named[stock.id] then 0 else 1
		end
	end
	return stocks
end

--- The stocks in a row or two, for the windows in which they are spent. `wanted` is what the thing in focus costs.
function hud.draw_purse(area: rect.Rect, wanted: { cards.Amount })
	local stocks = purse_stocks(wanted)
	local rows = math.ceil(#stocks / PURSE_COLUMNS)
	local cells = rect.grid(rect.inset(area, 10, 2), math.ceil(#stocks / rows), rows)
	ui.well(area)
	for index, stock in stocks do
		draw_bare_stock(stock, cells[index])
	end
end

local hand_lines = memo(function(hand: string, placement: preview.Placement?): { ui.Line }
	local lines = cards.tile_lines(hand, 15)
	if placement and (#placement.lines > 0 or placement.drawback) then
		cards.add_heading(lines, text("hud.here"))
		for _, line in placement.lines do
			table.insert(lines, { text = line, color = "good", font = "bold" })
		end
		if placement.drawback then
			table.insert(lines, { text = placement.drawback, color = "bad", font = "bold" })
		end
	end
	return lines
end)

--- Draws the tile in hand at the foot of the left column, no higher than `ceiling`, and returns its rectangle.
function hud.draw_hand(ceiling: number): rect.Rect?
	local hand = shown.get().status.hand
	local arrived = tween.switch("hand", hand ~= nil, 12)
	if not hand then
		return nil
	end
	local lines = hand_lines(hand, forecast())
	local height = math.min(ui.sheet_height(lines, HAND_WIDTH - 28) + 108, 400, floor() - ceiling - 10)
	local area = rect.new(MARGIN - (1 - arrived) * 40, floor() - height, HAND_WIDTH, height)
	gfx.group({ alpha = arrived }, function()
		local header, body = rect.top(hud.panel(area), 76, 8)
		cards.tile_header(hand, header)
		ui.sheet(lines, body)
	end)
	return area
end

return table.freeze(hud)
