--!strict
-- A wave before it comes: its groups, its boss and its mix of attributes.
local engine_content = require("@engine/content")
local gfx = require("@engine/gfx")
local world = require("@engine/world")

local format = require("@lib/format")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../content")
local describe = require("../rules/describe")
local growth = require("../rules/growth")
local look = require("./look")
local schedule = require("../rules/schedule")
local widgets = require("./widgets")

type Rect = rect.Rect

local ATTRIBUTES = engine_content.ids("attributes")
local MODIFIERS = engine_content.ids("modifiers")
-- A few groups get a whole row each, with room to say more.
local ROW_HEIGHT, TALL_ROW_HEIGHT, STORY_HEIGHT = 42, 52, 90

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
	widgets.explain(`group {index}`, area, function(): string
		return `{content.attributes[enemy.attribute].name} {kind.name}: {describe.enemy_type(group.type)}`
	end)
	ui.well(area)
	local picture, words = rect.left(rect.inset(area, 3, 1), math.min(area.height - 2, 96), 3)
	if area.height >= TALL_ROW_HEIGHT then
		local note, rest = rect.right(rect.inset(words, 6, 4), words.width * 0.5, 6)
		local style: gfx.TextStyle = { size = 14, color = "dim", valign = "middle" }
		ui.paragraph(
			if area.height >= STORY_HEIGHT then describe.enemy(enemy.id) else describe.enemy_type(kind.id),
			note,
			style
		)
		words = rest
	end
	local top, bottom =
		rect.top(rect.center(words, words.width, math.min(words.height, 44)), math.min(words.height, 44) / 2)
	widgets.figure(group.species, picture)
	widgets.tag(look.attribute(enemy.attribute).icon, `{group.count}× {enemy.name}`, top, { size = 14, font = "bold" })
	local facts = text("wave.group", { type = kind.name, health = format.count(math.ceil(group.health)) })
	widgets.tag(look.enemy_type(group.type).icon, facts, bottom, { size = 13, color = "dim" })
end

local function draw_boss(boss: schedule.BossPreview, area: Rect)
	local enemy, names = content.enemies[boss.species], {}
	for index, id in boss.abilities do
		names[index] = content.abilities[id].name
	end
	widgets.explain("boss", area, function(): string
		local lines = if boss.fatal then { text("wave.fatal") } else {}
		for index, id in boss.abilities do
			table.insert(lines, index, `{names[index]}: {describe.ability(id)}`)
		end
		return table.concat(lines, "\n")
	end)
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
		widgets.tag(
			entry.icon,
			entry.words,
			cell,
			{ size = if #entries > 7 then 12 else 14, font = "bold", color = entry.color }
		)
	end
end

function forecast.draw(preview: schedule.Preview, area: Rect)
	local mix, body = rect.bottom(area, 28, 8)
	if preview.boss then
		local row, rest = rect.top(body, 44, 5)
		draw_boss(preview.boss, row)
		body = rest
	end
	local count = #preview.groups
	local columns = if (body.height + 4) / count - 4 >= TALL_ROW_HEIGHT and body.height > 2 * STORY_HEIGHT then 1 else 2
	local room = (body.height + 4) / math.ceil(count / columns) - 4
	local height = if columns == 1
		then math.min(room, STORY_HEIGHT * 1.3)
		else math.clamp(room, ROW_HEIGHT - 10, TALL_ROW_HEIGHT - 1)
	ui.list("groups", body, { count = count, columns = columns, height = height, gap = 4 }, function(index, cell)
		draw_group(preview.groups[index], index, cell)
	end)
	draw_mix(preview, mix)
end

return table.freeze(forecast)
