--!strict
-- Who comes in each wave. A wave has its own generator, made from the run's seed, so any wave can be previewed and
-- nothing that the player does changes it.
local catalog = require("@engine/content")
local content = require("../content")
local data = require("@engine/data")
local enemies = require("./enemies")
local field = require("./field")
local pacing = require("./pacing")
local random = require("@engine/random")
local rules = require("@engine/rules")
local world = require("@engine/world")

type Recruit = enemies.Recruit
type Counts = { [string]: number }

local endless = content.endless

local schedule = {}

local function draw(generator: random.Generator, ids: { string }, weights: Counts, usual: number): string
	local list = {}
	for index, id in ids do
		list[index] = weights[id] or usual
	end
	return ids[random.weighted(generator, list)]
end

local function draw_several(generator: random.Generator, kind: string, count: number): { string }
	local ids = table.clone(catalog.ids(kind))
	random.shuffle(generator, ids)
	return table.move(ids, 1, math.min(count, #ids), 1, {})
end

local endless_groups = rules.define(
	"endless_groups",
	"Makes up the groups of a wave beyond the listed ones.",
	function(wave: number, generator: random.Generator): { content.Group }
		local size = math.min(endless.size.base + math.floor(endless.size.per_wave * wave + 1e-9), endless.size.most)
		local mix, groups = pacing.band(endless.mixes, wave).stages, {}
		for index = 1, endless.groups do
			local species = random.pick(generator, enemies.of_stage(draw(generator, data.keys(mix), mix, 0)))
			local kind: string? = draw(generator, catalog.ids("enemy_types"), endless.type_weights, 1)
			local count = size * index // endless.groups - size * (index - 1) // endless.groups
			table.insert(groups, { enemy = species, type = kind, count = count })
		end
		return groups
	end
)

local endless_boss = rules.define(
	"endless_boss",
	"Makes up the boss of a wave beyond the listed ones, if it has one.",
	function(wave: number, generator: random.Generator): Recruit?
		for _, entry in endless.bosses do
			if wave % entry.every == 0 then
				local species = entry.enemy or random.pick(generator, enemies.of_stage(entry.stage))
				local abilities = draw_several(generator, "abilities", entry.abilities)
				return { species = species, boss = { rank = entry.rank, abilities = abilities } }
			end
		end
		return nil
	end
)

local function listed_boss(id: string?): Recruit?
	if not id then
		return nil
	end
	local boss = content.bosses[id]
	local leader: enemies.Leader =
		{ id = id, rank = boss.rank, abilities = boss.abilities, fatal = boss.fatal, returns = boss.returns }
	return { species = boss.enemy, boss = leader }
end

-- Each group is spread evenly over the length of the wave.
local function interleave(groups: { content.Group }): { Recruit }
	local line: { Recruit }, sent = {}, table.create(#groups, 0)
	while true do
		local due, earliest = 0, 1
		for index, group in groups do
			local turn = (sent[index] + 0.5) / group.count
			if turn < earliest then
				due, earliest = index, turn
			end
		end
		if due == 0 then
			return line
		end
		sent[due] += 1
		local group = groups[due]
		table.insert(line, { species = group.enemy, type = group.type or content.enemies[group.enemy].type })
	end
end

local function hand_out_modifiers(line: { Recruit }, wave: number, only: string?, generator: random.Generator)
	local band, lottery = pacing.band(content.pacing.modifiers, wave), table.clone(line)
	random.shuffle(generator, lottery)
	for index = 1, math.round(band.share * #line) do
		local count = random.between(generator, band.least, band.most)
		lottery[index].modifiers = if only then { only } else draw_several(generator, "modifiers", count)
	end
end

local compose = rules.define(
	"wave_line_up",
	"The enemies of a wave, in the order in which they enter. All chance must come from the generator.",
	function(wave: number, generator: random.Generator): { Recruit }
		local listed = pacing.listed(wave)
		local line = interleave(if listed then listed.groups else endless_groups(wave, generator))
		hand_out_modifiers(line, wave, listed and listed.modifier, generator)
		local boss = if listed then listed_boss(listed.boss) else endless_boss(wave, generator)
		local boss_place = math.max(#line - (if listed then listed.rearguard else 0), 0) + 1
		if boss then
			table.insert(line, boss_place, boss)
		end
		-- The enemies take the map's lanes in turn, counted so that the boss changes sides every ten waves.
		local lanes = #field.layout().lanes
		for index, recruit in line do
			recruit.lane = (boss_place - index + wave // 10) % lanes + 1
		end
		return line
	end
)

type Roll = { wave: number, line: { Recruit } }

local recent = world.cache(function(): Roll
	return { wave = 0, line = {} }
end)

--- The enemies of any wave, in order, worked out afresh.
function schedule.draw_up(wave: number): { Recruit }
	return compose(wave, random.new(world.seed(), `wave {wave}`))
end

--- The enemies of the wave being fought, in order. Read only.
function schedule.line_up(wave: number): { Recruit }
	local kept = recent.get()
	if kept.wave ~= wave then
		kept.wave, kept.line = wave, schedule.draw_up(wave)
	end
	return kept.line
end

schedule.compose, schedule.endless_groups, schedule.endless_boss = compose, endless_groups, endless_boss

return table.freeze(schedule)
