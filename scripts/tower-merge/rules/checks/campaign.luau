--!strict
-- Refuses a map that cannot be walked, and waves that cannot be previewed or played.
local catalog = require("@engine/content")
local content = require("../../content")
local data = require("@engine/data")
local enemies = require("../enemies")
local field = require("../field")
local pacing = require("../pacing")

type Reporter = catalog.Reporter

local function check_map(report: Reporter)
	local map = content.map
	for index, point in map.path do
		local before = map.path[index - 1]
		if point.x < 1 or point.x > map.width or point.y < 1 or point.y > map.height then
			report.error(map.path, index, `this waypoint is off the map: keep it within {map.width} by {map.height}`)
		elseif before and (before.x == point.x) == (before.y == point.y) then
			report.error(map.path, index, "a waypoint must share its row or its column with the one before, not both")
		end
	end
	if not field.is_cell(map.starter_cell.x, map.starter_cell.y) then
		report.error(map, "starter_cell", "the starter must stand on the map and off the path")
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
	check_map(report)
	check_numbering(report)
	check_pacing(report)
	check_endless(report)
end
