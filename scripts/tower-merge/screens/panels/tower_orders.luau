--!strict
-- The buttons and keys that act on the selected tower.
local engine_content = require("@engine/content")
local run = require("@engine/run")
local world = require("@engine/world")

local compact = require("@lib/compact")
local memo = require("@lib/memo")
local play = require("@lib/play")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local coach = require("../tutorial/coach")
local content = require("../../content")
local digivolve = require("../dialogs/digivolve")
local forms = require("../../queries/forms")
local look = require("../look")
local quotes = require("../../queries/quotes")
local roster = require("../roster")
local sell = require("../dialogs/sell")
local session = require("../session")
local strip = require("../strip")
local widgets = require("../widgets")

type Rect = rect.Rect
--- A button that buys levels.
type Purchase = { label: string, price: string, levels: number, tip: string, action: string?, refusal: string? }
--- What the tower can do with the DigiBytes in hand.
type Means = { purchases: { Purchase }, evolution: quotes.Evolution, refund: string }

local PRIORITIES = engine_content.ids("priorities")
local FEW_LEVELS = 5

local tower_orders = { HEIGHT = 128 }

-- A key also works for a priority whose button is not on show.
local function read_priority_keys(tower: world.Entity)
	for index, id in PRIORITIES do
		local action = `priority_{index}`
		if content.actions[action] and ui.pressed(action) and id ~= board.stats(tower).priority then
			play.send("set_priority", { tower = tower, priority = id })
		end
	end
end

local function draw_priorities(tower: world.Entity, area: Rect)
	local current = table.find(PRIORITIES, board.stats(tower).priority) or 1
	local cycle, rest = rect.left(area, 134, 5)
	local chosen = current
	local label = text("tower.target_is", { name = content.priorities[PRIORITIES[current]].name })
	if ui.button(label, cycle, { id = "target", size = 13, tooltip = text("tower.target_tip") }) then
		chosen = current % #PRIORITIES + 1
	end
	local shape: strip.Shape = { count = #PRIORITIES, most = 7, gap = 3 }
	strip.draw("priorities", rest, shape, function(index, cell)
		local priority, action = content.priorities[PRIORITIES[index]], `priority_{index}`
		local bound = content.actions[action] ~= nil
		local pressed = ui.button("", cell, {
			id = priority.id,
			label = priority.name,
			icon = look.priority(priority.id).icon,
			selected = index == current,
			tooltip = text("meaning", { name = priority.name, meaning = priority.description }),
			action = if bound then action else nil,
		})
		chosen = if pressed then index else chosen
	end)
	if chosen ~= current then
		play.send("set_priority", { tower = tower, priority = PRIORITIES[chosen] })
	end
end

local function purchase(tower: world.Entity, label: string, wanted: number, tip: string, action: string?): Purchase
	local row, levels = world.need(tower, board.Tower), math.max(wanted, 1)
	local price = if row.level < forms.level_cap(row)
		then widgets.price(quotes.level_price(row.level, row.level + levels))
		else text("tower.capped")
	local refusal = run.check("level_up", { tower = tower, levels = levels })
	return { label = label, price = price, levels = levels, tip = tip, action = action, refusal = refusal }
end

local means_of = memo(function(tower: world.Entity, digibytes: number): Means
	local row = world.need(tower, board.Tower)
	local room, ready = forms.level_cap(row) - row.level, forms.ready_level(row)
	local most = quotes.affordable_levels(row, digibytes)
	local goal = if row.level < ready then ready else math.max(row.level + room, row.level)
	local few = if room > 0 then math.min(FEW_LEVELS, room) else FEW_LEVELS
	local purchases = {
		purchase(tower, text("tower.level_up"), 1, "tower.one_tip", "level_up"),
		purchase(tower, text("gain", { amount = few }), few, "tower.few_tip"),
		purchase(tower, text("tower.to_level", { level = goal }), goal - row.level, "tower.goal_tip", "level_to_ready"),
		purchase(
			tower,
			text(if most > 0 then "tower.most" else "tower.max", { levels = most }),
			most,
			"tower.most_tip"
		),
	}
	return {
		purchases = purchases,
		evolution = quotes.evolution(row),
		refund = text("gain", { amount = widgets.price(quotes.sell_value(row)) }),
	}
end)

local function draw_levels(tower: world.Entity, purchases: { Purchase }, cells: { Rect })
	for index, cell in cells do
		local offer = purchases[index]
		local options: ui.Options = {
			id = offer.tip,
			disabled = offer.refusal,
			silent = true,
			tooltip = text(offer.tip),
			action = offer.action,
		}
		if widgets.two_line_button(offer.label, offer.price, cell, options) then
			play.send("level_up", { tower = tower, levels = offer.levels })
		end
	end
end

local function digivolve_button(preview: quotes.Evolution, area: Rect): boolean
	local pathless = #preview.offers == 0
	return widgets.two_line_button(
		text("tower.digivolve"),
		if pathless then text("nothing") else widgets.price(preview.fee),
		area,
		{
			action = "digivolve",
			style = if preview.refusal then nil else "primary",
			-- It still opens, to show the paths, but looks as unready as it is.
			color = if preview.refusal then "disabled" else nil,
			disabled = pathless and preview.refusal,
			tooltip = preview.refusal or text("tower.digivolve_tip"),
			silent = true,
		}
	)
end

local function draw_carry(tower: world.Entity, row: board.Tower, area: Rect)
	local view = session.view()
	local carried = view.carried ~= nil and view.carried.tower == tower
	local options: ui.Options = { action = "carry", selected = carried, tooltip = text("tower.carry_tip") }
	local detail = text(if carried then "tower.pick_cell" else "tower.drag")
	if widgets.two_line_button(text("tower.carry"), detail, area, options) then
		view.carried = if carried then nil else { tower = tower }
		view.cursor = { x = row.x, y = row.y }
	end
end

local function draw_actions(tower: world.Entity, row: board.Tower, means: Means, cells: { Rect })
	local evolving = digivolve_button(means.evolution, cells[1])
	draw_carry(tower, row, cells[2])
	local sale: ui.Options = { action = "sell", tooltip = text("tower.sell_tip"), silent = true }
	local selling = widgets.two_line_button(text("tower.sell"), means.refund, cells[3], sale)
	coach.spotlight("digivolve", cells[1])
	coach.spotlight("merge", cells[2])
	if evolving then
		digivolve.begin(tower)
	elseif selling then
		sell.begin(tower)
	end
end

local function means_now(tower: world.Entity): Means
	return means_of(tower, campaign.run().digibytes, campaign.run().phase, roster.get())
end

function tower_orders.draw(tower: world.Entity, row: board.Tower, area: Rect)
	local line = rect.stack(area, 6)
	draw_priorities(tower, line(30))
	read_priority_keys(tower)
	local means, levels = means_now(tower), line(43)
	draw_levels(tower, means.purchases, rect.columns(levels, #means.purchases, 6))
	coach.spotlight("level_up", levels)
	draw_actions(tower, row, means, rect.columns(line(43), 3, 6))
end

--- The same orders in four rows of two, for a phone. Returns whether the player asked for the list of targets.
function tower_orders.draw_grid(tower: world.Entity, row: board.Tower, area: Rect): boolean
	local means, cells = means_now(tower), rect.grid(area, 2, 4, 4)
	read_priority_keys(tower)
	draw_levels(tower, means.purchases, table.move(cells, 1, #means.purchases, 1, {}))
	coach.spotlight("level_up", (rect.top(area, area.height / 2 - 2)))
	draw_actions(tower, row, means, { cells[5], cells[6], cells[8] })
	return widgets.two_line_button(
		text("tower.target"),
		content.priorities[board.stats(tower).priority].name,
		cells[7],
		{}
	)
end

--- Every priority by its name, for a phone. Returns whether one was picked.
function tower_orders.draw_targets(tower: world.Entity, area: Rect): boolean
	local current, picked = content.priorities[board.stats(tower).priority], false
	local meaning, list = rect.bottom(area, 50, 6)
	ui.list(
		"targets",
		list,
		{ count = #PRIORITIES, columns = 2, height = compact.TARGET, gap = 4 },
		function(index, cell)
			local priority = content.priorities[PRIORITIES[index]]
			local options: ui.Options = { icon = look.priority(priority.id).icon, size = 14, left = true }
			options.selected, options.tooltip = priority == current, priority.description
			if ui.button(priority.name, cell, options) then
				picked = priority == current or play.send("set_priority", { tower = tower, priority = priority.id })
			end
		end
	)
	local words = text("meaning", { name = current.name, meaning = current.description })
	ui.paragraph(words, meaning, { size = 13, color = "dim", valign = "middle" })
	return picked
end

return table.freeze(tower_orders)
