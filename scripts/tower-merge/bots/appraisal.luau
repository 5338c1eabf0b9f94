--!strict
-- A bot's rough idea of how good a tower is, from what the encyclopedia shows.
local board = require("../queries/board")
local catalog = require("@engine/content")
local content = require("../content")
local data = require("@engine/data")
local effects = require("@engine/effects")
local forms = require("../queries/forms")

export type Seat = { x: number, y: number, coverage: number }

-- How many more enemies than one an attack tends to be worth, for each step of its size.
local CROWD: { [string]: number? } = { area = 0.22, chain = 0.25, pierce = 0.25 }

local appraisal = {}

--- Every tower cell, those that see most of the path first.
appraisal.seats = data.memo(function(range: number): { Seat }
	local seats: { Seat } = {}
	for index, cell in board.cells do
		local coverage = board.coverage(cell.x, cell.y, range + content.tuning.reach_margin)
		seats[index] = { x = cell.x, y = cell.y, coverage = coverage - index / 1000 }
	end
	table.sort(seats, function(first: Seat, second: Seat): boolean
		return first.coverage > second.coverage
	end)
	return seats
end)

-- A boss that ends the run by itself counts for half as much as all other enemies together.
local function matchup(attribute: string): number
	local ids, total, weight = catalog.ids("enemies"), 0, 1
	for _, id in ids do
		total += forms.attribute_multiplier(attribute, content.enemies[id].attribute) / #ids
	end
	for _, id in catalog.ids("bosses") do
		local boss = content.bosses[id]
		if boss.fatal then
			total += forms.attribute_multiplier(attribute, content.enemies[boss.enemy].attribute) / 2
			weight += 1 / 2
		end
	end
	return total / weight
end

-- The share of the fighting in which a condition holds.
local function applicability(condition: content.Condition?): number
	if not condition then
		return 1
	end
	return if condition.flying then 0.08 elseif condition.boss then 0.25 else 0.4
end

local function effect_gain(effect: effects.Effect): number
	if effect.op == "boost" then
		return (effect.amount - 1) * applicability(effect.condition)
	elseif effect.op == "status" then
		return if content.statuses[tostring(effect.status)].pulse_ticks then 1.2 else 0.5
	elseif effect.op == "aura" then
		return (effect.amount.amount - 1) * 1.5
	elseif effect.op == "add" and effect.stat == "armor_pierce" then
		return 0.5 * effect.amount
	end
	return 0.15
end

local function judge(species: content.Species): number
	local shape, extras = species.shape, 1
	for _, effect in species.effects do
		local rolled = (effect.when == "hit" or effect.when == "strike") and not effect.sure
		extras += effect_gain(effect) * (if rolled then species.chance else 1)
	end
	local crowd = if shape then 1 + (CROWD[shape.kind] or 0) * math.sqrt(shape.size - 1) * 1.3 else 1
	local seats = appraisal.seats(species.range)
	local sight = (seats[math.min(6, #seats)].coverage + 10) / 30
	local air = if forms.hits_flying(species.id) then 1 else 0.75
	return crowd * forms.volley(shape) * extras * sight * air * matchup(species.attribute)
end

local worth = data.memo(judge)

--- Damage per second, weighted by everything else that the species brings.
function appraisal.value(tower: forms.Growth): number
	local weight = worth(content.species[tower.species])
	return forms.levelled_damage(tower) * forms.levelled_speed(tower) * weight
end

return table.freeze(appraisal)
