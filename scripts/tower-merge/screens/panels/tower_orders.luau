--!strict
-- The buttons and keys that act on the selected tower.
local engine_content = require("@engine/content")
local run = require("@engine/run")
local world = require("@engine/world")

local play = require("@lib/play")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local coach = require("../tutorial/coach")
local content = require("../../content")
local digivolve = require("../dialogs/digivolve")
local evolution = require("../../rules/evolution")
local growth = require("../../rules/growth")
local look = require("../look")
local sell = require("../dialogs/sell")
local session = require("../session")
local state = require("../../rules/state")
local stats = require("../../rules/stats")
local widgets = require("../widgets")

type Rect = rect.Rect

local PRIORITIES = engine_content.ids("priorities")
local FEW_LEVELS = 5

local tower_orders = { HEIGHT = 134 }

local function draw_priorities(tower: world.Entity, area: Rect)
	local current = table.find(PRIORITIES, stats.of(tower).priority) or 1
	local cycle, rest = rect.left(area, 172, 6)
	local chosen = current
	local label = text("tower.target_is", { name = content.priorities[PRIORITIES[current]].name })
	if ui.button(label, cycle, { id = "target", size = 15, tooltip = text("tower.target_tip") }) then
		chosen = current % #PRIORITIES + 1
	end
	for index, cell in rect.columns(rest, #PRIORITIES, 3) do
		local priority, action = content.priorities[PRIORITIES[index]], `priority_{index}`
		local bound = content.actions[action] ~= nil
		local key = if bound then ` ({ui.key_name(action)})` else ""
		local pressed = ui.button("", cell, {
			id = priority.id,
			label = priority.name,
			icon = look.priority(priority.id).icon,
			selected = index == current,
			tooltip = `{priority.name}{key}: {priority.description}`,
			action = if bound then action else nil,
		})
		chosen = if pressed then index else chosen
	end
	if chosen ~= current then
		play.send("set_priority", { tower = tower, priority = PRIORITIES[chosen] })
	end
end

local function tip_of(id: string, action: string?): string
	return if action then `{text(id)} ({ui.key_name(action)})` else text(id)
end

local function draw_levels(tower: world.Entity, row: state.Tower, area: Rect)
	local cells, room = rect.columns(area, 4, 6), growth.level_cap(row) - row.level
	local function buy(index: number, label: string, wanted: number, tip: string, action: string?)
		local levels = math.max(wanted, 1)
		local order = { tower = tower, levels = levels }
		local price = if room > 0
			then widgets.price(growth.level_price(row.level, row.level + levels))
			else text("tower.capped")
		local options: ui.Options = { id = tip, disabled = run.check("level_up", order), silent = true }
		options.tooltip, options.action = tip_of(tip, action), action
		if widgets.two_line_button(label, price, cells[index], options) then
			play.send("level_up", order)
		end
	end
	local ready, most = growth.ready_level(row), growth.affordable_levels(row, state.run().digibytes)
	local goal = if row.level < ready then ready else math.max(row.level + room, row.level)
	local few = if room > 0 then math.min(FEW_LEVELS, room) else FEW_LEVELS
	buy(1, text("tower.level_up"), 1, "tower.one_tip", "level_up")
	buy(2, `+{few}`, few, "tower.few_tip", nil)
	buy(3, text("tower.to_level", { level = goal }), goal - row.level, "tower.goal_tip", "level_to_ready")
	buy(4, text(if most > 0 then "tower.most" else "tower.max", { levels = most }), most, "tower.most_tip", nil)
	coach.spotlight("level_up", area)
end

local function draw_actions(tower: world.Entity, row: state.Tower, area: Rect)
	local cells, view, preview = rect.columns(area, 3, 6), session.view(), evolution.preview(row)
	local pathless = #preview.offers == 0
	local evolving = widgets.two_line_button(
		text("tower.digivolve"),
		if pathless then "-" else widgets.price(preview.fee),
		cells[1],
		{
			action = "digivolve",
			style = if preview.refusal then nil else "primary",
			disabled = pathless and preview.refusal,
			tooltip = preview.refusal or tip_of("tower.digivolve_tip", "digivolve"),
			silent = true,
		}
	)
	local carried = view.carried ~= nil and view.carried.tower == tower
	local carry: ui.Options = { action = "carry", selected = carried, tooltip = tip_of("tower.carry_tip", "carry") }
	if
		widgets.two_line_button(
			text("tower.carry"),
			text(if carried then "tower.pick_cell" else "tower.drag"),
			cells[2],
			carry
		)
	then
		view.carried = if carried then nil else { tower = tower }
		view.cursor = { x = row.x, y = row.y }
	end
	local sale: ui.Options = { action = "sell", tooltip = tip_of("tower.sell_tip", "sell"), silent = true }
	local selling =
		widgets.two_line_button(text("tower.sell"), `+{widgets.price(growth.sell_value(row))}`, cells[3], sale)
	coach.spotlight("digivolve", cells[1])
	coach.spotlight("merge", cells[2])
	if evolving then
		digivolve.begin(tower)
	elseif selling then
		sell.begin(tower)
	end
end

function tower_orders.draw(tower: world.Entity, row: state.Tower, area: Rect)
	local line = rect.stack(area, 7)
	draw_priorities(tower, line(32))
	draw_levels(tower, row, line(44))
	draw_actions(tower, row, line(44))
end

return table.freeze(tower_orders)
