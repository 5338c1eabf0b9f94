--!strict
-- A wave before it comes: its groups, its boss and its mix of attributes.
local engine_content = require("@engine/content")
local world = require("@engine/world")

local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../content")
local describe = require("../rules/describe")
local format = require("./format")
local growth = require("../rules/growth")
local look = require("./look")
local schedule = require("../rules/schedule")
local widgets = require("./widgets")

type Rect = rect.Rect

local ATTRIBUTES = engine_content.ids("attributes")
local MODIFIERS = engine_content.ids("modifiers")
local ROW_HEIGHT = 42

local previews = world.cache(function(): { [number]: schedule.Preview }
	return {}
end)

local forecast = {}

--- The preview of a wave, kept until the world is replaced.
function forecast.of(wave: number): schedule.Preview
	local known = previews.get()
	known[wave] = known[wave] or schedule.preview(wave)
	return known[wave]
end

--- "12 Rookie, 4 Champion".
function forecast.head_count(preview: schedule.Preview): string
	local parts = {}
	for _, stage in growth.stages do
		if preview.stages[stage.id] then
			table.insert(parts, `{preview.stages[stage.id]} {stage.name}`)
		end
	end
	return table.concat(parts, ", ")
end

local function draw_group(group: schedule.Group, index: number, area: Rect)
	local enemy, kind = content.enemies[group.species], content.enemy_types[group.type]
	local tip = `{content.attributes[enemy.attribute].name} {kind.name}: {describe.enemy_type(group.type)}`
	ui.area(`group {index}`, area, { tooltip = tip, focusable = false, silent = true })
	ui.well(area)
	local picture, words = rect.left(rect.inset(area, 3, 1), area.height - 2, 3)
	local top, bottom = rect.top(words, words.height / 2)
	widgets.figure(group.species, picture)
	widgets.tag(look.attribute(enemy.attribute).icon, `{group.count}× {enemy.name}`, top, { size = 14, font = "bold" })
	local facts = text("wave.group", { type = kind.name, health = format.count(math.ceil(group.health)) })
	widgets.tag(look.enemy_type(group.type).icon, facts, bottom, { size = 13, color = "dim" })
end

local function draw_boss(boss: schedule.BossPreview, area: Rect)
	local enemy, names, tips = content.enemies[boss.species], {}, {}
	for index, id in boss.abilities do
		names[index], tips[index] = content.abilities[id].name, `{content.abilities[id].name}: {describe.ability(id)}`
	end
	if boss.fatal then
		table.insert(tips, text("wave.fatal"))
	end
	ui.area("boss", area, { tooltip = table.concat(tips, "\n"), focusable = false, silent = true })
	ui.box(area, { fill = "#d8344a38", stroke = "#ff6a7a", radius = 8 })
	local picture, words = rect.left(rect.inset(area, 4, 1), area.height - 2, 6)
	local top, bottom = rect.top(words, words.height / 2)
	widgets.figure(boss.species, picture)
	local title = `{content.boss_ranks[boss.rank].name}: {enemy.name}`
	widgets.tag(look.attribute(enemy.attribute).icon, title, top, { size = 16, font = "bold" })
	local facts = text("wave.group", { type = table.concat(names, ", "), health = format.count(boss.health) })
	ui.label(facts, bottom, { size = 14, color = "#ffc0c4" })
end

local function draw_mix(preview: schedule.Preview, area: Rect)
	local bar, line = rect.top(area, 6, 3)
	local entries: { { icon: string, words: string, color: string } } = {}
	local x = bar.x
	for _, id in ATTRIBUTES do
		local share, tint = (preview.attributes[id] or 0) / math.max(preview.total, 1), look.attribute_color(id)
		if share > 0 then
			ui.box(rect.new(x, bar.y, bar.width * share - 2, bar.height), { fill = tint, radius = 3 })
			table.insert(
				entries,
				{ icon = look.attribute(id).icon, words = `{math.round(share * 100)}%`, color = tint }
			)
			x += bar.width * share
		end
	end
	for _, id in MODIFIERS do
		if preview.modifiers[id] then
			table.insert(
				entries,
				{ icon = look.modifier(id).icon, words = `×{preview.modifiers[id]}`, color = "text" }
			)
		end
	end
	for index, entry in entries do
		local width = math.min(line.width / #entries, 72)
		local cell = rect.new(line.x + (index - 1) * width, line.y, width, line.height)
		widgets.tag(entry.icon, entry.words, cell, { size = 14, font = "bold", color = entry.color })
	end
end

function forecast.draw(preview: schedule.Preview, area: Rect)
	local mix, body = rect.bottom(area, 30, 9)
	if preview.boss then
		local row, rest = rect.top(body, 50, 8)
		draw_boss(preview.boss, row)
		body = rest
	end
	local shape = { count = #preview.groups, columns = 2, height = ROW_HEIGHT, gap = 4 }
	ui.list("groups", body, shape, function(index: number, cell: Rect)
		draw_group(preview.groups[index], index, cell)
	end)
	draw_mix(preview, mix)
end

return table.freeze(forecast)
