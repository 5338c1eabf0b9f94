--!strict
-- The screen "sprout_select": the kinds of Sprout, the map, the difficulty and the seed for a new run.
local app = require("@engine/app")
local dialog = require("@lib/dialog")
local gfx = require("@engine/gfx")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local slots = require("@lib/slots")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local library = require("../../queries/library")
local lists = require("../lists")
local orders = require("../orders")
local page = require("./page")
local seed = require("./seed")
local wording = require("../../queries/wording/cards")

type Args = { totem: string, chosen: { string }, map: string, details: boolean? }

local KINDS = content.tuning.sprouts.kinds
local MAP_COLUMNS = 4
local LAST_ROW = { "difficulty", "start", "seed" }

-- The step of difficulty stays as it was last picked, from one run to the next.
local picked = app.state("sprouts.difficulty", { step = 0 })

local function chosen_step(): number
	return math.min(picked().step, library.highest_step())
end

local function begin(setup: unknown)
	orders.start(setup, seed.chosen())
	seed.forget()
end

local ask_to_replace = dialog.define_confirmation("replace_run", begin)

local function start(args: Args)
	local setup = library.setup(args.map, args.totem, table.clone(args.chosen), chosen_step())
	if slots.inspect(orders.SLOT).state == "empty" then
		begin(setup)
		return
	end
	ask_to_replace({
		title = text("team.overwrite"),
		text = text("team.overwrite_text"),
		yes = text("menu.start"),
		args = setup,
	})
end

local function toggle(args: Args, id: string)
	local place = table.find(args.chosen, id)
	if place then
		table.remove(args.chosen, place)
	elseif #args.chosen >= KINDS then
		notify.refuse(text("team.full", { count = KINDS }))
	else
		table.insert(args.chosen, id)
		if #args.chosen == KINDS then
			ui.focus("start")
		end
	end
end

local function draw_words(sprout: content.Sprout, area: rect.Rect)
	local row = rect.stack(area, 2)
	local skills = { content.attacks[sprout.attack_id].name }
	for _, id in sprout.passive_ids do
		table.insert(skills, content.passives[id].name)
	end
	ui.label(sprout.name, row(24), { size = 19, font = "title" })
	cards.stats(row(22), sprout.base_stats.hp, sprout.base_stats.attack, sprout.base_stats.speed)
	local rest = row(area.height - 50)
	local lines: { ui.Line } = {
		{ text = wording.list(skills), size = 14, font = "bold", color = "accent" },
		{ text = sprout.description, size = 14, color = "dim" },
	}
	-- Skills that take two lines leave no room for a description that could be read.
	if ui.sheet_height({ lines[1] }, rest.width) > rest.height / 2 then
		table.remove(lines)
	end
	ui.sheet(lines, rest)
end

local function draw_sprout(args: Args, entry: library.Entry, area: rect.Rect)
	local place = table.find(args.chosen, entry.id)
	local fill = if entry.unlocked then "card" else "panel"
	local response = ui.card(entry.id, area, { selected = place ~= nil, color = fill, silent = true })
	local picture, words = rect.left(rect.inset(area, 11), 88, 10)
	cards.picture("sprouts", entry.id, picture, not entry.unlocked)
	if entry.unlocked then
		draw_words(content.sprouts[entry.id], words)
	else
		ui.sheet({
			{ text = text("card.locked"), icon = "ui/lock", size = 18, font = "title", color = "dim" },
			{ text = entry.hint, size = 14, color = "dim", gap = 6 },
		}, rect.inset(words, 0, 12))
	end
	if place then
		gfx.circle(area.x + 22, area.y + 22, 14, { fill = theme.color("accent") })
		local badge = rect.new(area.x + 8, area.y + 8, 28, 28)
		ui.label(tostring(place), badge, { font = "bold", color = "on_accent", align = "center" })
	end
	if args.details and response.focused and entry.unlocked then
		local lines = cards.sprout_lines(entry.id)
		ui.custom_tooltip(area, 320, ui.sheet_height(lines, 320), function(inside: rect.Rect)
			ui.sheet(lines, inside)
		end, true)
	end
	if response.clicked and page.admit(entry) then
		toggle(args, entry.id)
	end
end

local function draw_map(args: Args, entry: library.Entry, area: rect.Rect)
	local map = content.maps[entry.id]
	local fill = if entry.unlocked then "card" else "panel"
	local response = ui.card(entry.id, area, { selected = args.map == entry.id, color = fill, silent = true })
	local picture, words = rect.left(rect.inset(area, 9), 96, 10)
	cards.picture("maps", entry.id, picture, not entry.unlocked)
	local size = text("team.map_size", { width = map.width, height = map.height, totems = #map.decay_totems })
	ui.sheet({
		{ text = map.name, size = 19, font = "title", icon = if entry.unlocked then nil else "ui/lock" },
		{ text = if entry.unlocked then size else entry.hint, size = 14, color = "dim" },
	}, rect.inset(words, 0, 4))
	if response.clicked and page.admit(entry) then
		args.map = entry.id
	end
end

local ask_for_step = dialog.define_menu("difficulty", function(choice: string)
	picked().step = tonumber(choice) or picked().step
end)

local function step_name(entry: library.Entry): string
	return text("card.step", { step = entry.number - 1, name = entry.name })
end

local function offer_steps(entries: { library.Entry }, area: rect.Rect, current: number)
	local options: { dialog.Option } = {}
	for index, entry in entries do
		local twist = if entry.unlocked then content.difficulties[entry.id].description else entry.hint
		options[index] = {
			id = tostring(index - 1),
			label = text("card.named_effect", { name = step_name(entry), effect = twist }),
			icon = if not entry.unlocked then "ui/lock" elseif index - 1 <= current then "ui/check" else "ui/skull",
			disabled = not entry.unlocked and entry.hint,
			first = index - 1 == current,
		}
	end
	ask_for_step({ options = options, title = text("team.steps"), x = area.x, y = area.y - 380 })
end

local function draw_difficulty(step: number, area: rect.Rect)
	local entries = library.entries("difficulties")
	local entry, response = entries[step + 1], ui.card("difficulty", area)
	ui.sheet({
		{ text = step_name(entry), icon = "ui/skull", size = 16, font = "bold", color = "gold" },
		{ text = content.difficulties[entry.id].description, size = 14, color = "dim", gap = 0 },
	}, rect.inset(area, 14, 6))
	if response.clicked then
		offer_steps(entries, area, step)
	end
end

local function draw_seed(area: rect.Rect)
	local chosen, response = seed.chosen(), ui.card("seed", area)
	ui.sheet({
		{ text = text("overview.seed"), icon = "ui/star", size = 16, font = "bold", color = "gold" },
		{ text = if chosen then tostring(chosen) else text("seed.fresh"), size = 14, color = "dim", gap = 0 },
	}, rect.inset(area, 14, 6))
	if response.clicked then
		screens.push("seed")
	end
end

local function draw_start(args: Args, area: rect.Rect)
	local missing = KINDS - #args.chosen
	local options: ui.Options = { id = "start", style = "primary", icon = "ui/play", size = 20 }
	options.disabled = missing > 0 and text("team.short", { missing = missing })
	if ui.button(text("menu.start"), area, options) then
		start(args)
	end
end

-- The maps above are nearer to these wide buttons than they are to each other, so left and right are steered here.
local function move_along_last_row()
	local index = table.find(LAST_ROW, ui.focused() or "")
	local next_id = index and LAST_ROW[index + ui.step_x()]
	if next_id and next_id ~= ui.focused() then
		ui.focus(next_id)
		theme.sound("move")
	end
end

-- A reload may have taken away something that was chosen.
local function settle(args: Args, maps: { library.Entry })
	args.chosen = args.chosen or {}
	for index = #args.chosen, 1, -1 do
		if not content.sprouts[args.chosen[index]] then
			table.remove(args.chosen, index)
		end
	end
	if not content.maps[args.map or ""] then
		args.map = maps[1].id
	end
end

screens.define("sprout_select", {
	transition = "right",
	lingers = true,
	backdrop = page.dusk,
	draw = function(args: Args)
		local sprouts, maps = library.entries("sprouts"), library.entries("maps")
		settle(args, maps)
		local body, footer = page.frame(text("team.title", { count = KINDS }), text("team.subtitle"))
		local counter = rect.new(body.x + body.width - 160, body.y - 66, 160, 48)
		local count = text("team.count", { chosen = #args.chosen, count = KINDS })
		ui.label(count, counter, { size = 30, font = "title", align = "right" })
		args.details = page.info(args.details)
		local more_maps = #maps > MAP_COLUMNS
		local last_row, upper = rect.bottom(body, 56, 12)
		local map_row, grid = rect.bottom(upper, if more_maps then 130 else 80, if more_maps then 28 else 14)
		lists.draw("sprouts", grid, { count = #sprouts, columns = 4, height = 128, gap = 9 }, function(index, cell)
			draw_sprout(args, sprouts[index], cell)
		end)
		lists.draw(
			"maps",
			map_row,
			{ count = #maps, columns = MAP_COLUMNS, height = 80, gap = 10 },
			function(index, cell)
				draw_map(args, maps[index], cell)
			end
		)
		local choices = rect.columns(last_row, 3, 12)
		move_along_last_row()
		draw_difficulty(chosen_step(), choices[1])
		draw_start(args, choices[2])
		draw_seed(choices[3])
		page.choice_hints(footer, page.ARROWS)
		dialog.back()
	end,
})

return nil
