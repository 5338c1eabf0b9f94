--!strict
-- The panel that describes the hex under the cursor and, in full, where each of its numbers comes from.
local format = require("@lib/format")
local hex = require("@engine/hex")
local memo = require("@lib/memo")
local panels = require("@lib/panels")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local camera = require("./camera")
local cards = require("../cards")
local content = require("../../content")
local hud = require("./hud")
local map = require("../../queries/map")
local markers = require("./markers")
local numbers = require("../../queries/numbers")
local shown = require("./shown")
local team = require("../../queries/team")
local wording = require("../../queries/wording/cards")

panels.define("tile")

local inspector = {}

--- Adds each stat to a sheet, with its parts under it.
function inspector.add_stats(lines: { ui.Line }, stats: { numbers.Stat })
	for _, stat in stats do
		table.insert(lines, { text = stat.name, value = stat.text, font = "bold", color = "accent", gap = 9 })
		for _, part in stat.parts do
			table.insert(lines, { text = part.label, value = part.text, size = 14, color = "dim", gap = 1 })
		end
	end
end

local function add_numbers(lines: { ui.Line }, spot: map.Spot)
	local before = #lines
	inspector.add_stats(lines, numbers.tile(spot.q, spot.r))
	for _, timer in numbers.timers(spot.q, spot.r) do
		local count = text("hud.stock", { amount = timer.count, cap = timer.interval })
		table.insert(lines, { text = timer.text, value = count, icon = "ui/clock", size = 14, gap = 8 })
	end
	if #lines == before then
		table.insert(lines, { text = text("look.no_numbers"), color = "dim" })
	end
end

local function add_tile(lines: { ui.Line }, spot: map.Spot, id: string, full: boolean)
	local tier, posted = shown.get().status.tier, shown.member(spot.sprout)
	if spot.kind == "totem" then
		lines[1].value = text("look.tier", { tier = tier })
	end
	if spot.warning then
		local tint = markers.warning_color(spot.warning)
		table.insert(
			lines,
			{ text = text("look.warning"), value = tostring(spot.warning), icon = "ui/warning", color = tint }
		)
	end
	if full then
		add_numbers(lines, spot)
	elseif spot.kind == "totem" then
		cards.add_sentences(lines, wording.totem(id, tier), 15)
	else
		for _, line in cards.tile_lines(id, 15) do
			table.insert(lines, line)
		end
	end
	if posted then
		table.insert(lines, { text = text("look.posted", { name = posted.name }), icon = "icons/sprout", gap = 7 })
	end
	if spot.paused then
		table.insert(lines, { text = text("look.paused"), icon = "ui/pause", color = "warning" })
	end
end

local function add_decay(lines: { ui.Line }, spot: map.Spot)
	lines[1].color = "decay"
	if spot.hp then
		lines[1].value = text("look.hp", { hp = spot.hp, max = spot.max_hp })
	end
	local guard = team.guard(spot.q, spot.r)
	if guard then
		table.insert(lines, { text = guard.name, font = "bold", color = "decay" })
	end
	table.insert(lines, { text = if guard then guard.description else text(`look.{spot.kind}_text`), color = "dim" })
	if shown.get().withering[hex.key(spot.q, spot.r)] then
		table.insert(lines, { text = text("look.withering"), icon = "icons/wither", color = "good" })
	end
	for _, smog in team.lineups(spot.q, spot.r).smogs do
		local hp = text("look.hp", { hp = smog.hp, max = smog.max_hp })
		table.insert(
			lines,
			{ text = text("look.smog", { name = smog.name, level = smog.level }), value = hp, size = 14 }
		)
	end
end

local function add_terrain(lines: { ui.Line }, terrain: content.Terrain)
	lines[1].text = terrain.name
	if terrain.blocks then
		table.insert(lines, { text = text("look.blocks") })
	elseif terrain.fertility ~= 1 then
		table.insert(lines, { text = text("look.fertile", { factor = format.number(terrain.fertility) }) })
	end
	cards.add_tags(lines, terrain.tags)
	cards.add_flavour(lines, terrain.description)
end

local function describe(key: number, full: boolean): { ui.Line }
	local now = shown.get()
	local spot: map.Spot? = if now.clear[key] then now.spots[key] else nil
	local land = if now.clear[key] then "ground" else "shroud"
	local lines: { ui.Line } = { { text = if spot then spot.name else text(`look.{land}`), size = 19, font = "title" } }
	local terrain = map.terrain(hex.from_key(key))
	if terrain and not spot then
		add_terrain(lines, terrain)
	elseif not spot then
		table.insert(lines, { text = text(`look.{land}_text`), color = "dim" })
	elseif spot.id then
		add_tile(lines, spot, spot.id, full)
	else
		add_decay(lines, spot)
	end
	if terrain and spot and spot.id then
		table.insert(lines, { text = text("look.stands_on", { terrain = terrain.name }), size = 14, color = "dim" })
	end
	if now.glimmers[key] then
		table.insert(lines, { text = text("look.glimmer"), icon = "ui/star", color = "gold", gap = 7 })
	end
	return lines
end

local described = memo(describe)

--- Draws the panel at the right of the window, between two heights, and returns its rectangle.
function inspector.draw(full: boolean, top: number, bottom: number): rect.Rect
	local q, r = camera.cursor()
	local spot = shown.seen(q, r)
	local own = described(hex.key(q, r), full, shown.revision())
	local lines = panels.lines("tile", { entity = if spot then spot.entity else nil, x = q, y = r }, own)
	local width = if full then 380 else 300
	local height = math.min(ui.sheet_height(lines, width - 28) + 24, bottom - top)
	local area = rect.new(rect.window().width - hud.MARGIN - width, top, width, height)
	ui.sheet(lines, hud.panel(area))
	return area
end

return table.freeze(inspector)
