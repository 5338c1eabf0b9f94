--!strict
-- The screens "victory" and "defeat": how the run went, and what it unlocked.
local audio = require("@engine/audio")
local ease = require("@lib/ease")
local fx = require("@lib/fx")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local screens = require("@lib/screens")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local lists = require("../lists")
local orders = require("../orders")
local page = require("./page")
local regrowth = require("./regrowth")
local status = require("../../queries/status")

type Args = { announced: boolean? }

-- More unlocks than this are a list of names with small pictures.
local MOST_PICTURES = 6
local FIGURES =
	{ "turns", "decay_cleared", "decay_totems", "battles_won", "tiles_placed", "blooms", "tiles_lost", "sprouts_lost" }

local function draw_figures(summary: { [string]: any }, area: rect.Rect)
	for index, cell in rect.grid(area, 4, 2, 10) do
		local counted = ease.out((tween.since("summary") - index * 0.08) / 0.8)
		local count = math.round(summary[FIGURES[index]] * counted)
		local figure, name = rect.top(rect.inset(cell, 8), 46)
		ui.well(cell)
		ui.label(tostring(count), figure, { size = 34, font = "title", align = "center" })
		ui.label(
			text(`summary.{FIGURES[index]}`, { count = count }),
			name,
			{ size = 15, color = "dim", align = "center" }
		)
	end
end

local function list_unlocks(summary: status.Summary, area: rect.Rect)
	lists.draw_paged(
		"unlocks",
		area,
		{ count = #summary.unlocks, columns = 3, height = 34, gap = 4 },
		function(index, cell)
			local unlock = summary.unlocks[index]
			local picture, name = rect.left(cell, 34, 6)
			cards.picture(unlock.kind, unlock.id, picture)
			ui.label(unlock.name, name, { size = 15, font = "bold" })
		end
	)
end

local function draw_unlocks(summary: status.Summary, area: rect.Rect)
	local heading, row = rect.top(area, 26, 6)
	ui.label(text("summary.unlocks"), heading, { size = 18, font = "bold", color = "gold", align = "center" })
	local count = #summary.unlocks
	if count == 0 then
		ui.paragraph(text("summary.no_unlocks"), row, { size = 16, color = "dim", align = "center" })
		return
	elseif count > MOST_PICTURES then
		list_unlocks(summary, row)
		return
	end
	for index, cell in rect.columns(rect.center(row, math.min(row.width, count * 170), row.height), count, 8) do
		local unlock = summary.unlocks[index]
		local name, picture = rect.bottom(cell, 40, 4)
		cards.picture(unlock.kind, unlock.id, picture)
		ui.paragraph(unlock.name, name, { size = 15, font = "bold", align = "center" })
	end
end

local function announce(won: boolean)
	notify.clear_banners()
	notify.clear_toasts("good")
	tween.start("summary")
	audio.play(if won then "victory" else "defeat")
	local window = rect.window()
	for index = 1, if won then 10 else 0 do
		local x, y = window.width * ease.noise(3, index), window.height * 0.35 * ease.noise(4, index)
		fx.burst("leaves", x, y, { space = "summary", scale = 2, delay = index * 0.2 })
	end
end

local function read_keys(won: boolean, area: rect.Rect)
	local cells = rect.columns(rect.center(area, if won then 280 else 560, area.height), if won then 1 else 2, 16)
	local label = text(if won then "summary.continue" else "summary.retry")
	local onward = ui.button(label, cells[1], { style = "primary", action = "confirm" })
	local back = if won then ui.pressed("back") else ui.button(text("summary.menu"), cells[2], { action = "back" })
	if (onward or back) and not replays.watching() then
		orders.leave()
		if onward and not won then
			screens.push("totem_select")
		end
	end
end

local function describe_run(): string
	local now, steps = status.get(), status.steps()
	local step = text("card.step", { step = now.difficulty, name = steps[#steps].name })
	return text("summary.run", { map = content.maps[now.map].name, step = step, seed = tostring(now.seed) })
end

local function draw(args: Args)
	local summary = status.summary()
	local won = summary.outcome == "win"
	if not args.announced then
		args.announced = true
		announce(won)
	end
	local film, inside = rect.left(rect.inset(ui.panel(rect.center(rect.window(), 1240, 660)), 4), 500, 22)
	local caption, field = rect.bottom(film, 24, 8)
	regrowth.draw(field, tween.since("summary"), won)
	ui.label(describe_run(), caption, { size = 15, color = "dim", align = "center" })
	local buttons, body = rect.bottom(inside, 50, 14)
	local row = rect.stack(body, 8)
	local title = text(if won then "summary.win" else "summary.loss")
	ui.label(title, row(74), { size = 56, font = "title", color = if won then "gold" else "decay", align = "center" })
	ui.label(text(`summary.{summary.cause}`), row(34), { size = 19, align = "center", valign = "top" })
	draw_figures(summary :: any, row(184))
	if not won then
		local hint = text(`summary.hint.{summary.cause}`)
		ui.paragraph(hint, row(56), { font = "italic", color = "accent", align = "center", valign = "middle" })
	end
	draw_unlocks(summary, rect.inset(row(if won then 210 else 150), 0, if won then 14 else 2))
	fx.draw("summary")
	read_keys(won, buttons)
end

for _, name in { "victory", "defeat" } do
	screens.define(name, {
		music = "title",
		transition = "pop",
		navigable = false,
		draw = draw,
		backdrop = function()
			page.backdrop(if name == "victory" then 0.1 else 0.8)
		end,
	})
end

return nil
