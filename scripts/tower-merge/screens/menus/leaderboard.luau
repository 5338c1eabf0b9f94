--!strict
-- The best endless runs, by wave, kills or time.
local compact = require("@lib/compact")
local format = require("@lib/format")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local content = require("../../content")
local records = require("../../queries/records")
local strip = require("../strip")
local widgets = require("../widgets")

local MEASURES: { records.Measure } = { "wave", "kills", "seconds" }

local function draw_entry(place: number, entry: records.Entry, measure: number, area: rect.Rect)
	ui.well(area)
	local rank, rest = rect.left(rect.inset(area, 12, 1), compact.pick(28, 40))
	local picture, words = rect.left(rest, 44, 6)
	local who, figures = rect.left(words, compact.pick(160, 240), 6)
	local cells, species = rect.columns(figures, 4, 4), content.species[entry.starter]
	ui.label(tostring(place), rank, { size = 20, font = "bold", color = if place == 1 then "money" else "dim" })
	if species then
		widgets.figure(entry.starter, picture)
	end
	local name, setting = rect.top(who, 23)
	local layout, difficulty =
		board.layouts[entry.map or board.map_ids[1]], content.difficulties[entry.difficulty or "normal"]
	ui.label(if species then species.name else entry.starter, name, { size = 17 })
	if layout and difficulty then
		ui.label(widgets.list("list.dots", { layout.map.name, difficulty.name }), setting, { size = 12, color = "dim" })
	end
	local kills = text("leaderboard.kill_count", { kills = format.count(entry.kills) })
	for index, value in { text("wave.title", { wave = entry.wave }), kills, format.clock(entry.seconds) } do
		local ranked = index == measure
		ui.label(
			value,
			cells[index],
			{ font = if ranked then "bold" else "regular", color = if ranked then "accent" else "text" }
		)
	end
	local badge = records.badge(entry.wave)
	if badge then
		local medal, title = rect.left(cells[4], 30, 6)
		ui.icon("icons/medal", medal.x + 15, medal.y + medal.height / 2, 30, badge.color)
		ui.label(badge.name, title, { font = "bold", color = badge.color })
	end
end

local function draw_invitation(area: rect.Rect)
	local size = compact.pick(40, 80)
	local line = rect.stack(rect.center(area, 640, compact.pick(192, 260)), compact.pick(6, 16))
	local icon = line(size)
	ui.icon("ui/trophy", icon.x + icon.width / 2, icon.y + size / 2, size, "money")
	ui.paragraph(text("leaderboard.empty", { wave = campaign.last_wave }), line(56), { size = 19, align = "center" })
	local shape: strip.Shape = { count = #content.endless.badges, most = 4, gap = 10 }
	strip.draw("badges", line(84), shape, function(index, cell)
		local badge, name = content.endless.badges[index], rect.bottom(cell, 26)
		ui.well(cell)
		ui.icon("icons/medal", cell.x + cell.width / 2, cell.y + 30, 44, badge.color)
		local words = text("leaderboard.badge", { badge = badge.name, wave = badge.wave })
		ui.label(words, rect.inset(name, 4, 0), { size = 14, color = badge.color, align = "center" })
	end)
end

local function draw(args: { tab: number? })
	local page, back = widgets.page(text("leaderboard.title"))
	local inside = widgets.panel(rect.center(page, math.min(page.width, 900), page.height))
	local tabs, rest = rect.top(inside, compact.pick(50, 42), compact.pick(8, 14))
	local note, body = rect.bottom(rest, compact.pick(20, 24), 10)
	local labels = { text("leaderboard.wave"), text("leaderboard.kills"), text("leaderboard.seconds") }
	local tab = ui.tabs("measure", tabs, labels, args.tab or 1)
	local entries, kept = records.ranking(MEASURES[tab]), records.get()
	args.tab = tab
	if #entries == 0 then
		draw_invitation(body)
	end
	ui.list("entries", body, { count = #entries, height = 44, gap = 5 }, function(index, cell)
		draw_entry(index, entries[index], tab, cell)
	end)
	local career = text("leaderboard.career", { wave = kept.best_wave, wins = kept.wins })
	ui.label(career, note, { size = 15, color = "dim", align = "center" })
	if back then
		screens.pop()
	end
end

screens.define("leaderboard", { draw = draw })

return nil
