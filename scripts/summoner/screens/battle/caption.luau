--!strict
-- The strip between the field and the hand. It describes whatever is pointed at, so that no tooltip covers the fight,
-- and otherwise says how the duel stands. A phone has no room for the strip, and shows a panel while a finger rests.
local app = require("@engine/app")
local battle = require("../../queries/battle")
local camera = require("./camera")
local compact = require("@lib/compact")
local content = require("../../content")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local layout = require("./layout")
local reading = require("../parts/reading")
local rect = require("@lib/rect")
local seat = require("./seat")
local text = require("@lib/text")
local ui = require("@lib/ui")

local TITLE_WIDTH, GAP, PADDING = 190, 16, 10

local view = app.state("summoner.caption", {} :: { lines: { ui.Line }?, standing: boolean? })

local caption = {}

--- Has this frame's caption show some lines, of which the first is the title. A later call wins.
function caption.show(lines: { ui.Line })
	view().lines = lines
end

local function add_sentence(prose: string?, sentence: string): string
	return if prose then text("sheet.sentences", { first = prose, second = sentence }) else sentence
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
			prose = add_sentence(prose, line.text)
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
	local rally, ours, theirs = content.tuning.rally, rallied(seat.own()), rallied(seat.enemy())
	local id = if ours > 0 then "ours" elseif theirs > 0 then "theirs" else "none"
	local color = if ours > 0 then "good" elseif theirs > 0 then "warning" else "dim"
	local words = text(`battle.rally.{id}`, { count = if ours > 0 then ours else theirs, percent = rally.percent })
	return {
		{ text = words, icon = "icons/taunt", font = "bold", color = color },
		{ text = text("battle.rally.help", rally), size = 14, color = "dim" },
	}
end

local function twist_lines(): { ui.Line }
	local twist = battle.twist(seat.enemy())
	if not twist then
		return {}
	end
	local name: ui.Line = { text = twist.name, icon = "icons/void", font = "bold", color = "accent" }
	return { name, { text = twist.blurb, size = 14, color = "dim" } }
end

local function draw_standing(area: rect.Rect)
	for index, cell in rect.columns(area, 3, GAP) do
		ui.sheet(({ stage_lines, rally_lines, twist_lines })[index](), cell)
	end
end

--- Has this frame's caption say how the duel stands, which on a desktop it does whenever it has nothing else to say.
function caption.show_standing()
	view().standing = true
end

--- The title, then the lines that have a value as one line, then the others as one paragraph.
local function condensed(lines: { ui.Line }): { ui.Line }
	local shown, values, prose = { table.clone(lines[1]) }, nil :: string?, nil :: string?
	for index, line in lines do
		if line.value and index > 1 then
			local words = text("battle.caption.value", line)
			values = if values then text("battle.caption.values", { first = values, second = words }) else words
		elseif index == 2 and line.size == 14 then
			shown[1].value = line.text
		elseif index > 1 then
			prose = add_sentence(prose, line.text)
		end
	end
	if values then
		table.insert(shown, { text = values, font = "bold" })
	end
	if prose then
		table.insert(shown, { text = prose })
	end
	return reading.sized(shown)
end

--- Draws a phone's panel at the edge of the window that is further from the finger. Returns the room inside it.
local function draw_panel(height: number): rect.Rect
	local window, _, pointer_y = rect.inset(rect.window(), 4), input.pointer()
	local bar, needed = layout.bottom(), height + 2 * PADDING
	local area = if pointer_y < bar.y
		then rect.bottom(window, math.max(needed, bar.height - 8))
		else rect.top(window, needed)
	ui.box(area, { fill = "#120d1f", stroke = "#f5c45190", radius = 8 })
	return rect.inset(area, PADDING)
end

local function draw_on_phone(lines: { ui.Line }?, standing: boolean?)
	if not ui.live() or ui.dragging() or (ui.finger() and not input.long_press()) then
		return
	elseif lines then
		local shown = condensed(lines)
		ui.sheet(shown, draw_panel(ui.sheet_height(shown, rect.window().width - 8 - 2 * PADDING)))
	elseif standing then
		draw_standing(draw_panel(84))
	end
end

--- Where the strip is in the window.
function caption.area(): rect.Rect
	local stage = camera.stage()
	return rect.new(0, stage.y + stage.height, stage.width, layout.caption())
end

--- Draws what the frame asked for.
function caption.draw()
	local strip, lines, standing = caption.area(), view().lines, view().standing
	local area = rect.new(rect.center(strip, 1248, 0).x, strip.y + 3, 1248, strip.height - 12)
	view().lines, view().standing = nil, nil
	if compact.on() then
		draw_on_phone(lines, standing)
	elseif lines then
		draw_lines(lines, area)
	else
		draw_standing(area)
	end
end

return table.freeze(caption)
