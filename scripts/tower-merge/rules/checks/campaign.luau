--!strict
-- Refuses a map that cannot be walked, and waves that cannot be previewed or played.
local atlas = require("../atlas")
local catalog = require("@engine/content")
local content = require("../../content")
local data = require("@engine/data")
local enemies = require("../enemies")
local grid = require("@engine/grid")
local pacing = require("../pacing")

type Reporter = catalog.Reporter

local function check_inside(map: content.Field, points: { grid.Point }, what: string, report: Reporter)
	for index, point in points do
		if point.x < 1 or point.x > map.width or point.y < 1 or point.y > map.height then
			report.error(points, index, `this {what} is off the map: keep it within {map.width} by {map.height}`)
		end
	end
end

local function check_path(map: content.Field, path: { grid.Point }, report: Reporter)
	check_inside(map, path, "waypoint", report)
	for index, point in path do
		local before = path[index - 1]
		if before and (before.x == point.x) == (before.y == point.y) then
			report.error(path, index, "a waypoint must share its row or its column with the one before, not both")
		end
	end
end

local function check_map(layout: atlas.Layout, report: Reporter)
	local map = layout.map
	local base, other = map.path[#map.path], map.second_path[#map.second_path]
	check_path(map, map.path, report)
	check_path(map, map.second_path, report)
	check_inside(map, map.tower_cells, "cell", report)
	if other and (#map.second_path < 2 or other.x ~= base.x or other.y ~= base.y) then
		report.error(
			map,
			"second_path",
			`a second path must run from its own portal to the base, at ({base.x}, {base.y})`
		)
	end
	if not layout.buildable[grid.key(map.starter_cell.x, map.starter_cell.y)] then
		report.error(map, "starter_cell", "the starter must stand on the map and off the path, on a cell for towers")
	end
end

local function check_numbering(report: Reporter)
	if pacing.last_wave == 0 then
		report.error(content.tuning, nil, 'there is no "wave_1": add it to the waves')
	end
	for _, id in catalog.ids("waves") do
		local number = tonumber(string.match(id, "^wave_([1-9]%d*)$") or "")
		if not number or number > pacing.last_wave then
			local remedy = `waves are numbered without a gap, and the next is "wave_{pacing.last_wave + 1}"`
			report.error(content.waves[id], nil, `"{id}" would never be played: {remedy}`)
			return
		end
	end
end

local function check_rising(list: { any }, key: string, report: Reporter)
	for index = 2, #list do
		if list[index][key] <= list[index - 1][key] then
			report.error(list[index], key, `this list goes by rising wave: use one above {list[index - 1][key]}`)
		end
	end
end

local function check_pacing(report: Reporter)
	local curves = content.pacing
	check_rising(curves.health, "wave", report)
	check_rising(content.endless.badges, "wave", report)
	for _, bands in { curves.phases, curves.gaps, curves.rewards, curves.modifiers, content.endless.mixes } :: { any } do
		check_rising(bands, "from_wave", report)
	end
	for _, band in curves.modifiers do
		if band.most < band.least then
			report.error(band, "least", `raise "most" to at least {band.least}`)
		end
	end
end

local function check_campaign(campaign: content.Campaign, report: Reporter)
	check_rising(campaign.health, "wave", report)
	check_rising(campaign.pay, "wave", report)
	for index, wave in campaign.waves do
		if wave > pacing.last_wave or wave <= (campaign.waves[index - 1] or 0) then
			report.error(
				campaign.waves,
				index,
				`a campaign plays listed waves in rising order, up to {pacing.last_wave}`
			)
		end
	end
	if campaign.endless and (campaign.waves[#campaign.waves] or pacing.last_wave) ~= pacing.last_wave then
		report.error(campaign, "endless", `endless waves follow wave {pacing.last_wave}: end the campaign on it`)
	end
end

local function check_choices(report: Reporter)
	if content.maps[atlas.HOME_NAME] then
		report.error(
			content.maps[atlas.HOME_NAME],
			nil,
			`"{atlas.HOME_NAME}" is the map in map.ron: patch that, or take another id`
		)
	end
	if not content.difficulties.normal or not content.campaigns.full then
		report.error(
			content.tuning,
			nil,
			'a run falls back on the difficulty "normal" and the campaign "full": keep both'
		)
	end
	for _, id in atlas.ids do
		check_map(atlas.layouts[id], report)
		check_rising(atlas.layouts[id].map.health, "wave", report)
	end
	for _, id in catalog.ids("difficulties") do
		check_rising(content.difficulties[id].health, "wave", report)
	end
	for _, id in catalog.ids("campaigns") do
		check_campaign(content.campaigns[id], report)
	end
end

local function check_endless(report: Reporter)
	for _, mix in content.endless.mixes do
		local total = 0
		for stage, weight in data.ordered(mix.stages) do
			total += weight
			if #enemies.of_stage(stage) == 0 then
				report.error(mix, "stages", `no enemy of the stage {stage} can be drawn: add one, or drop the stage`)
			end
		end
		if total == 0 then
			report.error(mix, "stages", "give some stage a weight above 0")
		end
	end
	for _, boss in content.endless.bosses do
		if not boss.enemy and #enemies.of_stage(boss.stage) == 0 then
			report.error(boss, "stage", `no enemy of the stage {boss.stage} can be drawn: add one, or name an enemy`)
		end
	end
end

return function(report: Reporter)
	check_choices(report)
	check_numbering(report)
	check_pacing(report)
	check_endless(report)
end
