--!strict
-- The overlay "overview": the whole map at once, with the run's seed, its twists and the guards.
local creature = require("@lib/creature")
local dialog = require("@lib/dialog")
local gfx = require("@engine/gfx")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local atlas = require("../map/atlas")
local board = require("../map/board")
local camera = require("../map/camera")
local content = require("../../content")
local facts = require("../../queries/facts")
local land = require("../map/land")
local map = require("../../queries/map")
local markers = require("../map/markers")
local page = require("../menus/page")
local shown = require("../map/shown")
local status = require("../../queries/status")
local team = require("../../queries/team")

--- `at` is this screen's own cursor, and `totem` the Decay Totem whose guard is described.
type Args = { at: map.Hex?, totem: number? }

local SIZE = camera.SIZE

local whole_map = memo(function(): atlas.Sheet
	return atlas.sheet(map.hexes())
end)

local function ring(at: map.Hex, tint: string, radius: number, width: number)
	local x, y = camera.point(at.q, at.r)
	gfx.circle(x, y, radius, { stroke = theme.color(tint), width = width })
end

local function paint_map(sheet: atlas.Sheet, cursor: map.Hex, described: map.Hex?, scale: number)
	local now, pulse = shown.get(), SIZE * (1.45 + 0.12 * tween.wave(1.6))
	land.draw(sheet.cells, now.clear, true)
	for _, cell in sheet.cells do
		local spot: map.Spot? = if now.clear[cell.key] then now.spots[cell.key] else nil
		if spot then
			gfx.sprite(spot.art, cell.x, cell.y, { width = land.ART_WIDTH })
		elseif now.glimmers[cell.key] then
			gfx.sprite("map/glimmer", cell.x, cell.y, { width = land.ART_WIDTH * 1.5 })
		end
		if spot and spot.warning then
			local tint = markers.warning_color(spot.warning)
			gfx.polygon(board.corners(cell.x, cell.y, SIZE), { stroke = tint, width = 2.5 / scale })
		end
	end
	local q, r = map.home()
	ring({ q = q, r = r }, if shown.totem_warning() then "bad" else "accent", pulse, 2.5 / scale)
	for _, at in now.decay_totems do
		ring(at, "decay", pulse, 2.5 / scale)
	end
	if described and #now.decay_totems > 1 then
		ring(described, "decay", pulse + 7 / scale, 4 / scale)
	end
	local x, y = camera.point(cursor.q, cursor.r)
	gfx.polygon(board.corners(x, y, SIZE * 1.1), { stroke = theme.color("cursor"), width = 3.5 / scale })
end

local run_lines = memo(function(now: shown.Shown): { ui.Line }
	local steps, surge = status.steps(), status.next_surge(now.status.turn)
	local lines: { ui.Line } = {
		{ text = content.maps[now.status.map].name, size = 24, font = "title", color = "accent" },
		{ text = text("overview.seed"), value = tostring(now.status.seed) },
		{ text = text("overview.surge"), value = if surge then tostring(surge) else "" },
		{ text = text("card.step", { step = #steps - 1, name = steps[#steps].name }), font = "bold", gap = 10 },
	}
	for index = math.min(2, #steps), #steps do
		table.insert(lines, { text = steps[index].description, size = 14, color = "dim" })
	end
	return lines
end)

local guard_of = memo(function(q: number, r: number): { team.Fighter }
	return team.guard_lineup(q, r)
end)

local function draw_guard(at: map.Hex, area: rect.Rect)
	local guard, smogs = team.guard(at.q, at.r), guard_of(at.q, at.r, shown.revision())
	local ranks, words = rect.bottom(area, 124, 6)
	local level = text("card.level", { level = if smogs[1] then smogs[1].level else 1 })
	ui.sheet({
		{
			text = if guard then guard.name else text("part.decay_totem"),
			value = level,
			size = 17,
			font = "bold",
			color = "decay",
		},
		{ text = if guard then guard.description else "", size = 14, color = "dim" },
	}, words)
	ui.well(ranks)
	-- They stand as they do in a battle: the front rank is the left column, and each lane is a row.
	local columns = rect.columns(rect.inset(ranks, 4), 2, 2)
	for _, smog in smogs do
		local lanes = rect.rows(columns[if smog.slot > facts.LANES then 2 else 1], facts.LANES, 2)
		local picture, name = rect.left(lanes[(smog.slot - 1) % facts.LANES + 1], 44, 4)
		creature.portrait(smog.creature, picture, { phase = smog.slot })
		ui.label(smog.name, name, { size = 13 })
	end
end

local function read_keys(args: Args, at: map.Hex)
	local totems, turned = shown.get().decay_totems, ui.step_tab()
	local q, r = map.move(at.q, at.r, ui.step_x(), ui.step_y())
	for index, totem in totems do
		args.totem = if totem.q == q and totem.r == r then index else args.totem
	end
	if turned ~= 0 and #totems > 0 then
		local current = totems[math.min(args.totem or 1, #totems)]
		local is_there = current.q == q and current.r == r
		args.totem = ((args.totem or 1) - 1 + (if is_there then turned else 0)) % #totems + 1
		q, r = totems[args.totem :: number].q, totems[args.totem :: number].r
	end
	if q ~= at.q or r ~= at.r then
		args.at = { q = q, r = r }
		theme.sound("move")
	end
	if ui.pressed("confirm") then
		camera.set_cursor(q, r)
		theme.sound("confirm")
		screens.pop()
	elseif not dialog.back() and turned == 0 and ui.pressed("overview") then
		screens.pop()
	end
end

screens.define("overview", {
	overlay = true,
	opaque = true,
	navigable = false,
	transition = "fade",
	draw = function(args: Args)
		local q, r = camera.cursor()
		local at: map.Hex = if args.at and map.contains(args.at.q, args.at.r) then args.at else { q = q, r = r }
		ui.backdrop()
		local side, rest = rect.right(rect.inset(rect.window(), 14), 330, 14)
		local footer, field = rect.bottom(rest, 30, 8)
		local sheet, totems = whole_map(nil), shown.get().decay_totems
		local described: map.Hex? = totems[math.min(args.totem or 1, #totems)]
		atlas.draw(sheet, field, function(scale: number)
			paint_map(sheet, at, described, scale)
		end)
		local guard, about = rect.bottom(ui.panel(side), 236, 12)
		ui.sheet(run_lines(shown.get()), about)
		if described then
			draw_guard(described, guard)
		end
		page.hints(
			footer,
			page.ARROWS,
			"hint.move",
			"previous_tab next_tab",
			"overview.guards",
			"confirm",
			"overview.go",
			"back",
			"hint.close"
		)
		read_keys(args, at)
	end,
})

return nil
