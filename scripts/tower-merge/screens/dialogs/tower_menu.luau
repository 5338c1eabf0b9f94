--!strict
-- A tower's context menu, and the list of targets behind it.
local engine_content = require("@engine/content")
local run = require("@engine/run")
local world = require("@engine/world")

local dialog = require("@lib/dialog")
local play = require("@lib/play")
local text = require("@lib/text")

local board = require("../../queries/board")
local content = require("../../content")
local digivolve = require("./digivolve")
local forms = require("../../queries/forms")
local look = require("../look")
local quotes = require("../../queries/quotes")
local sell = require("./sell")
local session = require("../session")
local widgets = require("../widgets")

--- `page` is that of the list of targets.
type Args = { tower: world.Entity, x: number, y: number, page: number? }

local PRIORITIES = engine_content.ids("priorities")
local MOST_PRIORITIES = 12
local MORE = "more priorities"

local tower_menu = {}

local list_priorities: (args: Args) -> ()

local open_priorities = dialog.define_menu("priority_menu", function(choice: string, args: Args)
	if choice == MORE then
		local page = (args.page or 1) % math.ceil(#PRIORITIES / MOST_PRIORITIES) + 1
		list_priorities({ tower = args.tower, x = args.x, y = args.y, page = page })
	elseif choice ~= "cancel" then
		play.send("set_priority", { tower = args.tower, priority = choice })
	end
end)

function list_priorities(args: Args)
	local options: { dialog.Option } = {}
	local skipped = ((args.page or 1) - 1) * MOST_PRIORITIES
	for index = skipped + 1, math.min(skipped + MOST_PRIORITIES, #PRIORITIES) do
		local id = PRIORITIES[index]
		table.insert(options, { id = id, label = content.priorities[id].name, icon = look.priority(id).icon })
	end
	if #PRIORITIES > MOST_PRIORITIES then
		table.insert(options, { id = MORE, label = text("more"), icon = "ui/right" })
	end
	open_priorities({ title = text("tower.target"), options = options, x = args.x, y = args.y, args = args })
end

local open = dialog.define_menu("tower_menu", function(choice: string, args: Args)
	local row = world.get(args.tower, board.Tower)
	if not row then
		return
	elseif choice == "level" then
		play.send("level_up", { tower = args.tower })
	elseif choice == "ready" then
		play.send("level_up", { tower = args.tower, levels = forms.ready_level(row) - row.level })
	elseif choice == "digivolve" then
		digivolve.begin(args.tower)
	elseif choice == "carry" then
		session.view().carried = { tower = args.tower }
	elseif choice == "target" then
		list_priorities(args)
	elseif choice == "sell" then
		sell.begin(args.tower)
	end
end)

local function level_option(id: string, tower: world.Entity, levels: number): dialog.Option
	local level = world.need(tower, board.Tower).level
	local price = widgets.price(quotes.level_price(level, level + levels))
	local refusal = run.check("level_up", { tower = tower, levels = levels })
	local label = text(`tower.menu_{id}`, { level = level + levels, price = price })
	return { id = id, label = label, icon = "icons/up", disabled = refusal }
end

--- Opens the menu at a window point.
function tower_menu.open(tower: world.Entity, x: number, y: number)
	local row = world.need(tower, board.Tower)
	local preview, ready = quotes.evolution(row), forms.ready_level(row)
	local evolve = text("tower.menu_digivolve", { price = widgets.price(preview.fee) })
	local sale = text("tower.menu_sell", { price = widgets.price(quotes.sell_value(row)) })
	local options: { dialog.Option } = {
		level_option("level", tower, 1),
		{ id = "digivolve", label = evolve, icon = "icons/dna", disabled = preview.refusal },
		{ id = "carry", label = text("tower.carry"), icon = "icons/merge" },
		{ id = "target", label = text("tower.set_target"), icon = "icons/range" },
		{ id = "sell", label = sale, icon = "icons/byte" },
	}
	if ready > row.level + 1 then
		table.insert(options, 2, level_option("ready", tower, ready - row.level))
	end
	local title = text("tower.menu", { name = content.species[row.species].name, level = row.level })
	open({ title = title, options = options, x = x, y = y, args = { tower = tower, x = x, y = y } })
end

return table.freeze(tower_menu)
