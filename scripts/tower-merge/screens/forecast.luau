--!strict
-- A wave before it comes: its groups, its boss and its mix of attributes.
local engine_content = require("@engine/content")
local gfx = require("@engine/gfx")

local compact = require("@lib/compact")
local format = require("@lib/format")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local campaign = require("../queries/campaign")
local content = require("../content")
local describe = require("../queries/describe")
local forms = require("../queries/forms")
local look = require("./look")
local strip = require("./strip")
local widgets = require("./widgets")

type Rect = rect.Rect
type Share = { icon: string, words: string, color: string }

local ATTRIBUTES = engine_content.ids("attributes")
local MODIFIERS = engine_content.ids("modifiers")
-- A row lower than the first of these has one line. From the second, it has room to say more.
local TWO_LINES, STORY, PHONE_STORY = 36, 70, 100
local LOWEST_ROW, LOWEST_PHONE_ROW, TALLEST_ROW, GAP = 22, 40, 164, 3
-- A boss with more abilities than this has them counted, and named only in its tooltip.
local MOST_NAMED = 3
local SHARE_WIDTH, MOST_SHARES = 72, 9

local forecast = {}

--- "12 Rookie, 4 Champion".
function forecast.head_count(preview: campaign.Preview): string
	local parts = {}
	for _, stage in forms.stages do
		if preview.stages[stage.id] then
			table.insert(parts, text("wave.stage_count", { count = preview.stages[stage.id], stage = stage.name }))
		end
	end
	return widgets.list("list.commas", parts)
end

function forecast.threat(preview: campaign.Preview): content.Threat?
	return if preview.threat then content.threats[preview.threat] else nil
end

--- What sets a wave apart: its boss, its threat or nothing. Returns an icon, a name and a colour.
function forecast.headline(preview: campaign.Preview): (string, string, string)
	local boss, threat = preview.boss, forecast.threat(preview)
	if boss then
		return "icons/skull", content.enemies[boss.species].name, "#ff6a7a"
	elseif threat then
		return threat.icon, threat.name, threat.color
	end
	return "marks/standard", text("wave.mixed"), "dim"
end

local function draw_brief_group(group: campaign.Group, area: Rect)
	local enemy = content.enemies[group.species]
	local words = text("wave.enemies", { count = group.count, name = enemy.name })
	-- A name that would not fit even in the smallest letters takes the room of the health, which the tooltip also gives.
	local is_long = gfx.measure(words, { size = 10, font = "bold" }) > area.width - 88
	local health, name = rect.right(area, if is_long then 16 else 64, 4)
	widgets.tag(look.attribute(enemy.attribute).icon, words, name, { size = 13, font = "bold" })
	local figure = if is_long then "" else format.count(math.ceil(group.health))
	widgets.tag(look.enemy_type(group.type).icon, figure, health, { size = 13, color = "dim" })
end

local function draw_full_group(group: campaign.Group, area: Rect)
	local enemy, kind = content.enemies[group.species], content.enemy_types[group.type]
	local told = area.height >= compact.pick(PHONE_STORY, STORY)
	local facts = text("wave.group", { type = kind.name, health = format.count(math.ceil(group.health)) })
	local height = math.min(area.height / 2, if told then 24 else 21)
	local row = rect.stack(rect.center(area, area.width, if told then math.min(area.height, 100) else height * 2))
	local style: gfx.TextStyle = { size = if told then 17 else 14, font = "bold" }
	widgets.tag(
		look.attribute(enemy.attribute).icon,
		text("wave.enemies", { count = group.count, name = enemy.name }),
		row(height),
		style
	)
	widgets.tag(look.enemy_type(group.type).icon, facts, row(height), { size = 13, color = "dim" })
	if told then
		ui.paragraph(
			describe.enemy(enemy.id),
			row(math.min(area.height, 100) - 2 * height),
			{ size = 14, color = "dim" }
		)
	end
end

local function draw_group(group: campaign.Group, area: Rect)
	if ui.over(area) then
		local attribute = content.attributes[content.enemies[group.species].attribute].name
		local kind, meaning = content.enemy_types[group.type].name, describe.enemy_type(group.type)
		local name = content.enemies[group.species].name
		local title = text("wave.group", { type = name, health = format.count(math.ceil(group.health)) })
		ui.tooltip(area, text("wave.group_tip", { attribute = attribute, type = kind, meaning = meaning }), title)
	end
	ui.well(area)
	local picture, words = rect.left(rect.inset(area, 4, 1), math.min(area.height - 2, area.width / 4), 4)
	local draw = if area.height < TWO_LINES then draw_brief_group else draw_full_group
	widgets.figure(group.species, picture)
	draw(group, words)
end

local function draw_boss(boss: campaign.BossPreview, area: Rect)
	local enemy, names = content.enemies[boss.species], {}
	for index, id in boss.abilities do
		names[index] = content.abilities[id].name
	end
	widgets.explain("boss", area, function(): string
		local lines = if boss.fatal then { text("wave.fatal") } elseif boss.returns then { text("wave.returns") } else {}
		for index, id in boss.abilities do
			table.insert(lines, index, text("meaning", { name = names[index], meaning = describe.ability(id) }))
		end
		return table.concat(lines, "\n")
	end)
	ui.box(area, { fill = "#d8344a38", stroke = "#ff6a7a", radius = 8 })
	local picture, words = rect.left(rect.inset(area, 4, 1), area.height - 2, 6)
	local right, left = rect.right(words, words.width * 0.52, 6)
	widgets.figure(boss.species, picture)
	local title = text("wave.boss", { rank = content.boss_ranks[boss.rank].name, name = enemy.name })
	widgets.tag(look.attribute(enemy.attribute).icon, title, left, { size = 15, font = "bold" })
	local abilities = if #names > MOST_NAMED
		then text("wave.abilities", { count = #names })
		else widgets.list("list.commas", names)
	local facts = text("wave.group", { type = abilities, health = format.count(boss.health) })
	ui.label(facts, rect.inset(right, 4, 0), { size = 13, color = "#ffc0c4", align = "right" })
end

local function draw_shares(entries: { Share }, line: Rect)
	local shape: strip.Shape =
		{ count = #entries, least = math.min(line.width // SHARE_WIDTH, MOST_SHARES), most = MOST_SHARES }
	strip.draw("shares", line, shape, function(index, cell)
		local entry = entries[index]
		local style: gfx.TextStyle = { size = if #entries > 7 then 12 else 14, font = "bold", color = entry.color }
		widgets.tag(entry.icon, entry.words, cell, style)
	end)
end

local function share_of(preview: campaign.Preview, attribute: string): number
	return (preview.attributes[attribute] or 0) / math.max(preview.total, 1)
end

--- A bar with a stretch of each attribute's colour, as long as its share of the wave.
function forecast.draw_attributes(preview: campaign.Preview, bar: Rect)
	local x, gap = bar.x, bar.height / 3
	for _, id in ATTRIBUTES do
		local width = bar.width * share_of(preview, id)
		if width > gap then
			local stretch = rect.new(x, bar.y, width - gap, bar.height)
			ui.box(stretch, { fill = look.attribute_color(id), radius = bar.height / 2 })
		end
		x += width
	end
end

--- The shares of the attributes, and how many carry each modifier.
function forecast.draw_mix(preview: campaign.Preview, area: Rect)
	local bar, line = rect.top(area, 6, 3)
	local entries: { Share } = {}
	forecast.draw_attributes(preview, bar)
	for _, id in ATTRIBUTES do
		local share = share_of(preview, id)
		if share > 0 then
			table.insert(entries, {
				icon = look.attribute(id).icon,
				words = text("percent", { percent = math.round(share * 100) }),
				color = look.attribute_color(id),
			})
		end
	end
	for _, id in MODIFIERS do
		if preview.modifiers[id] then
			table.insert(entries, {
				icon = look.modifier(id).icon,
				words = text("times", { count = preview.modifiers[id] }),
				color = "text",
			})
		end
	end
	draw_shares(entries, line)
end

--- The boss, and under it the groups: a few in one column, and more in two.
function forecast.draw_groups(preview: campaign.Preview, area: Rect)
	local body, count = area, #preview.groups
	if preview.boss then
		local row, rest = rect.top(area, 32, GAP)
		draw_boss(preview.boss, row)
		body = rest
	end
	local columns = if (body.height + GAP) / count - GAP >= STORY then 1 else 2
	local lowest = compact.pick(LOWEST_PHONE_ROW, LOWEST_ROW)
	local height = math.clamp((body.height + GAP) / math.ceil(count / columns) - GAP, lowest, TALLEST_ROW)
	ui.list("groups", body, { count = count, columns = columns, height = height, gap = GAP }, function(index, cell)
		draw_group(preview.groups[index], cell)
	end)
end

return table.freeze(forecast)
