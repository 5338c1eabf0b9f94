--!strict
-- The first step of a new game: the map, the difficulty and the length of the run, with the medals won so far.
local app = require("@engine/app")
local engine_content = require("@engine/content")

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
	strip.draw(`medals {map}`, area, { count = #DIFFICULTIES, most = 3, gap = 6 }, function(index, cell)
		local difficulty = content.difficulties[DIFFICULTIES[index]]
		local medal = records.medal({ map = map, difficulty = difficulty.id, campaign = campaign })
		local icon, words = rect.left(rect.inset(cell, 6, 3), 30, 4)
		local lines = rect.rows(words, 2)
		ui.well(cell)
		ui.icon("icons/medal", icon.x + 15, icon.y + icon.height / 2, 32, if medal then medal.color else "#34344c")
		ui.label(difficulty.name, lines[1], { size = 14, font = "bold" })
		ui.label(
			if medal then medal.name else text("setup.not_won"),
			lines[2],
			{ size = 13, color = if medal then medal.color else "dim" }
		)
	end)
end

local function draw_map(id: string, trial: Trial, area: Rect)
	local layout = board.layouts[id]
	if ui.card(`map {id}`, area, { selected = id == trial.map }).clicked then
		trial.map = id
	end
	local line = rect.stack(rect.inset(area, 12), 4)
	ground.draw_picture(layout, line(156))
	ui.label(
		layout.map.name,
		line(28),
		{ size = 21, font = "bold", color = if id == trial.map then "accent" else "text" }
	)
	ui.paragraph(layout.map.description, line(40), { size = 14, color = "dim" })
	draw_medals(id, trial.campaign, line(44))
end

-- A heading, a row of buttons and the description of the chosen one. Returns its id.
local function choose(name: string, ids: { string }, entries: { [string]: any }, chosen: string, area: Rect): string
	local line, picked = rect.stack(area, 6), chosen
	ui.label(text(`setup.{name}`), line(26), { size = 19, font = "bold", color = "accent" })
	strip.draw(name, line(46), { count = #ids, most = 3, gap = 8 }, function(index, cell)
		picked = if ui.button(entries[ids[index]].name, cell, { selected = ids[index] == chosen })
			then ids[index]
			else picked
	end)
	ui.paragraph(entries[chosen].description, line(50), { size = 15, color = "dim" })
	return picked
end

local function draw_terms(area: Rect)
	local heading, body = rect.top(area, 26, 6)
	ui.label(text("setup.medals"), heading, { size = 19, font = "bold", color = "accent" })
	ui.list("terms", body, { count = #MEDALS, height = 38, gap = 4 }, function(index, cell)
		local medal, icon, words = content.medals[MEDALS[index]], rect.left(cell, 32, 6)
		local terms =
			text(if medal.most_leaks then "setup.few_leaks" else "setup.any_win", { count = medal.most_leaks })
		ui.icon("icons/medal", icon.x + 16, icon.y + icon.height / 2, 32, medal.color)
		ui.label(text("meaning", { name = medal.name, meaning = terms }), words, { size = 15 })
	end)
end

local function draw(args: Args)
	local page, back = widgets.page(text("setup.title"))
	local side, maps = rect.right(page, SIDE_WIDTH, GAP)
	local trial = args.trial or remembered()
	args.trial = trial
	ui.list(
		"maps",
		maps,
		{ count = #board.map_ids, columns = 2, height = CARD_HEIGHT - 2, gap = GAP },
		function(index, cell)
			draw_map(board.map_ids[index], trial, cell)
		end
	)
	local onward, options = rect.bottom(ui.panel(side), 52, 10)
	local line = rect.stack(options, 14)
	trial.difficulty = choose("difficulty", DIFFICULTIES, content.difficulties, trial.difficulty, line(150))
	trial.campaign = choose("campaign", CAMPAIGNS, content.campaigns, trial.campaign, line(150))
	draw_terms(line(options.height - 328))
	if ui.button(text("setup.onward"), onward, { style = "primary", first = true }) then
		app.remember("trial", trial)
		screens.push("starter", { slot = args.slot, trial = table.clone(trial) })
	elseif back then
		screens.pop()
	end
end

screens.define("setup", { draw = draw })

return nil
