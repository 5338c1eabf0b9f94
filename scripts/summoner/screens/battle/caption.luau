--!strict
-- The strip between the field and the hand. It describes whatever is pointed at, so that no tooltip covers the fight,
-- and otherwise says how the duel stands.
local app = require("@engine/app")
local battle = require("../../queries/battle")
local camera = require("./camera")
local content = require("../../content")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local TITLE_WIDTH, GAP = 190, 16

local view = app.state("summoner.caption", {} :: { lines: { ui.Line }? })

local caption = {}

--- Has this frame's caption show some lines, of which the first is the title. A later call wins.
function caption.show(lines: { ui.Line })
	view().lines = lines
end

--- Lines with a value run along the top, and the others make one paragraph below them.
local function draw_lines(lines: { ui.Line }, area: rect.Rect)
	local title, rest = rect.left(area, TITLE_WIDTH, GAP)
	local heading, prose, x = { lines[1] }, nil :: string?, rest.x
	for index, line in lines do
		if line.value and index > 1 then
			local words = text("battle.caption.value", line)
			local style: gfx.TextStyle = { size = 14, font = "bold", color = line.color }
			local width = math.min(ui.measure(words, style) + GAP, rest.x + rest.width - x)
			if width > GAP then
				ui.label(words, rect.new(x, rest.y, width, 18), style)
			end
			x += width
		elseif index == 2 and line.size == 14 then
			table.insert(heading, line)
		elseif index > 1 then
			prose = if prose then text("sheet.sentences", { first = prose, second = line.text }) else line.text
		end
	end
	ui.sheet(heading, title)
	if prose then
		ui.sheet({ { text = prose, size = 14 } }, if x > rest.x then (rect.bottom(rest, rest.height - 18)) else rest)
	end
end

local function stage_lines(): { ui.Line }
	local index, wait = battle.stage()
	local stage, coming = content.tuning.swell[index], content.tuning.swell[index + 1]
	local values = { percent = stage.percent - 100 }
	local now = if stage.percent > 100 then text("battle.stage.swollen", values) else text("battle.stage.plain")
	local soon = if wait
		then text(
			"battle.stage.next",
			{ name = coming.name, time = format.ticks(wait), percent = coming.percent - 100 }
		)
		else text("battle.stage.last")
	return {
		{ text = text("battle.stage", { name = stage.name, squads = now }), icon = "icons/squad", font = "bold" },
		{ text = soon, size = 14, color = "dim" },
	}
end

local function rallied(side: number): number
	return math.min(battle.side(side).rallied, battle.cards_left(side))
end

local function rally_lines(): { ui.Line }
	local rally, ours, theirs = content.tuning.rally, rallied(battle.LEFT), rallied(battle.RIGHT)
	local id = if ours > 0 then "ours" elseif theirs > 0 then "theirs" else "none"
	local color = if ours > 0 then "good" elseif theirs > 0 then "warning" else "dim"
	local words = text(`battle.rally.{id}`, { count = if ours > 0 then ours else theirs, percent = rally.percent })
	return {
		{ text = words, icon = "icons/taunt", font = "bold", color = color },
		{ text = text("battle.rally.help", rally), size = 14, color = "dim" },
	}
end

local function draw_standing(area: rect.Rect)
	local twist = battle.twist(battle.RIGHT)
	local cells = rect.columns(area, 3, GAP)
	ui.sheet(stage_lines(), cells[1])
	ui.sheet(rally_lines(), cells[2])
	if twist then
		local name: ui.Line = { text = twist.name, icon = "icons/void", font = "bold", color = "accent" }
		ui.sheet({ name, { text = twist.blurb, size = 14, color = "dim" } }, cells[3])
	end
end

--- Where the strip is in the window.
function caption.area(): rect.Rect
	local stage = camera.stage()
	return rect.new(0, stage.y + stage.height, stage.width, camera.CAPTION)
end

--- Draws what the frame asked for, on the strip.
function caption.draw()
	local strip, lines = caption.area(), view().lines
	local area = rect.new(rect.center(strip, 1248, 0).x, strip.y + 3, 1248, strip.height - 12)
	view().lines = nil
	if lines then
		draw_lines(lines, area)
	else
		draw_standing(area)
	end
end

return table.freeze(caption)
