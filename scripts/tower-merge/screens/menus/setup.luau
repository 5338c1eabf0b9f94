--!strict
-- The first step of a new game: the map, the difficulty and the length of the run, with the medals won so far.
local app = require("@engine/app")
local engine_content = require("@engine/content")

local compact = require("@lib/compact")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local content = require("../../content")
local ground = require("../board/ground")
local records = require("../../queries/records")
local strip = require("../strip")
local widgets = require("../widgets")

type Rect = rect.Rect
type Trial = records.Trial
type Args = { slot: string?, trial: Trial? }

local DIFFICULTIES, CAMPAIGNS = engine_content.ids("difficulties"), engine_content.ids("campaigns")
local MEDALS = engine_content.ids("medals")
local CARD_HEIGHT, GAP, SIDE_WIDTH = 304, 12, 400
local PHONE_GAP, PHONE_SIDE_WIDTH = 6, 290

-- The choices of the last run, as far as they still exist.
local function remembered(): Trial
	local stored = app.recall("trial")
	local function choice(name: string, ids: { string }, usual: string): string
		return if type(stored) == "table" and table.find(ids, stored[name]) then stored[name] else usual
	end
	return {
		map = choice("map", board.map_ids, board.map_ids[1]),
		difficulty = choice("difficulty", DIFFICULTIES, "normal"),
		campaign = choice("campaign", CAMPAIGNS, "full"),
	}
end

local function draw_medals(map: string, campaign: string, area: Rect)
	strip.draw(
		`medals {map}`,
		area,
		{ count = #DIFFICULTIES, most = 3, gap = compact.pick(0, 6) },
		function(index, cell)
			local difficulty = content.difficulties[DIFFICULTIES[index]]
			local medal = records.medal({ map = map, difficulty = difficulty.id, campaign = campaign })
			local tint = if medal then medal.color else "#34344c"
			if compact.on() then
				local icon, name = rect.left(cell, 18)
				ui.icon("icons/medal", icon.x + 9, icon.y + icon.height / 2, 20, tint)
				ui.label(difficulty.name, name, { size = 12, color = if medal then tint else "dim" })
				return
			end
			local icon, words = rect.left(rect.inset(cell, 6, 3), 30, 4)
			local lines = rect.rows(words, 2)
			ui.well(cell)
			ui.icon("icons/medal", icon.x + 15, icon.y + icon.height / 2, 32, tint)
			ui.label(difficulty.name, lines[1], { size = 14, font = "bold" })
			ui.label(
				if medal then medal.name else text("setup.not_won"),
				lines[2],
				{ size = 13, color = if medal then medal.color else "dim" }
			)
		end
	)
end

local function draw_map(id: string, trial: Trial, area: Rect)
	local layout = board.layouts[id]
	if ui.card(`map {id}`, area, { selected = id == trial.map }).clicked then
		trial.map = id
	end
	local line = rect.stack(rect.inset(area, compact.pick(7, 12)), compact.pick(2, 4))
	ground.draw_picture(layout, line(compact.pick(area.height - 60, 156)))
	ui.label(
		layout.map.name,
		line(compact.pick(22, 28)),
		{ size = compact.pick(16, 21), font = "bold", color = if id == trial.map then "accent" else "text" }
	)
	if not compact.on() then
		ui.paragraph(layout.map.description, line(40), { size = 14, color = "dim" })
	end
	draw_medals(id, trial.campaign, line(compact.pick(20, 44)))
end

-- A heading, a row of buttons and the description of the chosen one. Returns its id. A phone has no heading.
local function choose(name: string, ids: { string }, entries: { [string]: any }, chosen: string, area: Rect): string
	local line, picked = rect.stack(area, compact.pick(3, 6)), chosen
	if not compact.on() then
		ui.label(text(`setup.{name}`), line(26), { size = 19, font = "bold", color = "accent" })
	end
	strip.draw(name, line(compact.pick(compact.TARGET, 46)), { count = #ids, most = 3, gap = 8 }, function(index, cell)
		picked = if ui.button(entries[ids[index]].name, cell, { selected = ids[index] == chosen })
			then ids[index]
			else picked
	end)
	ui.paragraph(
		entries[chosen].description,
		line(compact.pick(34, 50)),
		{ size = compact.pick(13, 15), color = "dim" }
	)
	return picked
end

local function terms_of(medal: content.Medal): string
	local terms = text(if medal.most_leaks then "setup.few_leaks" else "setup.any_win", { count = medal.most_leaks })
	return text("meaning", { name = medal.name, meaning = terms })
end

local function draw_terms(area: Rect)
	local heading, body = rect.top(area, 26, 6)
	ui.label(text("setup.medals"), heading, { size = 19, font = "bold", color = "accent" })
	ui.list("terms", body, { count = #MEDALS, height = 38, gap = 4 }, function(index, cell)
		local medal, icon, words = content.medals[MEDALS[index]], rect.left(cell, 32, 6)
		ui.icon("icons/medal", icon.x + 16, icon.y + icon.height / 2, 32, medal.color)
		ui.label(terms_of(medal), words, { size = 15 })
	end)
end

-- A phone's map cards have no room for a description, so the chosen map's comes before the medals' terms.
local function draw_notes(map: string, area: Rect)
	local lines: { ui.Line } = { { text = board.layouts[map].map.description, size = 13 } }
	for _, id in MEDALS do
		table.insert(lines, { text = terms_of(content.medals[id]), size = 13, color = content.medals[id].color })
	end
	widgets.scrolling_sheet("notes", lines, rect.inset(area, 0, 5))
end

local function draw_options(trial: Trial, area: Rect)
	local height, gap = compact.pick(81, 150), compact.pick(3, 14)
	local line = rect.stack(area, gap)
	trial.difficulty = choose("difficulty", DIFFICULTIES, content.difficulties, trial.difficulty, line(height))
	trial.campaign = choose("campaign", CAMPAIGNS, content.campaigns, trial.campaign, line(height))
	local rest = line(area.height - 2 * (height + gap))
	if compact.on() then
		draw_notes(trial.map, rest)
	else
		draw_terms(rest)
	end
end

local function draw(args: Args)
	local page, back = widgets.page(text("setup.title"))
	local gap = compact.pick(PHONE_GAP, GAP)
	local side, maps = rect.right(page, compact.pick(PHONE_SIDE_WIDTH, SIDE_WIDTH), gap)
	local trial, height = args.trial or remembered(), compact.pick((maps.height - gap) / 2, CARD_HEIGHT - 2)
	args.trial = trial
	ui.list("maps", maps, { count = #board.map_ids, columns = 2, height = height, gap = gap }, function(index, cell)
		draw_map(board.map_ids[index], trial, cell)
	end)
	local onward, options = rect.bottom(widgets.panel(side), compact.pick(compact.TARGET, 52), compact.pick(4, 10))
	draw_options(trial, options)
	if ui.button(text("setup.onward"), onward, { style = "primary", first = true }) then
		app.remember("trial", trial)
		screens.push("starter", { slot = args.slot, trial = table.clone(trial) })
	elseif back then
		screens.pop()
	end
end

screens.define("setup", { draw = draw })

return nil
