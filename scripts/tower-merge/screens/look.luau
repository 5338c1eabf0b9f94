--!strict
-- The figures, icons and colours of the things that the rules name. What a mod leaves out gets a stand-in.
local engine_content = require("@engine/content")

local creature = require("@lib/creature")

local content = require("../content")

type Emblems = { [string]: content.Emblem }

local PLAIN: content.Emblem = { icon = "marks/purge", scale = 1 }
local PLAIN_COLOR = "#d8dcf0"
local PLAIN_ABILITY: content.AbilityLook =
	{ icon = PLAIN.icon, color = PLAIN_COLOR, sound = "surge", emitter = "ripple", shake = 0 }

-- The drawn species that is most like this one: its stage counts for more than its family.
local function stand_in(stage: string, family: string): string
	local best, best_score = engine_content.ids("creatures")[1], -1
	for _, id in engine_content.ids("species") do
		local other = content.species[id]
		local score = (if other.stage == stage then 2 else 0) + (if other.family == family then 1 else 0)
		if content.creatures[id] and score > best_score then
			best, best_score = id, score
		end
	end
	return best
end

local function is_drawn(id: string): boolean
	return content.creatures[id] ~= nil or creature.has_picture(id)
end

local FIGURES: { [string]: string } = {}
for id, enemy in content.enemies do
	FIGURES[id] = if is_drawn(id) then id else stand_in(enemy.stage, enemy.family)
end
for id, species in content.species do
	FIGURES[id] = if is_drawn(id) then id else stand_in(species.stage, species.family)
end

local function finder(emblems: Emblems): (id: string) -> content.Emblem
	return function(id: string): content.Emblem
		return emblems[id] or PLAIN
	end
end

local look = {
	attribute = finder(content.look.attributes),
	status = finder(content.look.statuses),
	modifier = finder(content.look.modifiers),
	enemy_type = finder(content.look.enemy_types),
	priority = finder(content.look.priorities),
}

--- The creature that stands for a tower species or an enemy.
function look.figure(id: string): string
	return FIGURES[id]
end

function look.attribute_color(id: string): string
	return look.attribute(id).color or PLAIN_COLOR
end

function look.stage_color(id: string): string
	return content.look.stages[id] or PLAIN_COLOR
end

function look.shot(species: string): content.ShotLook
	return content.look.shots[content.species[species].element] or content.look.shots.strike
end

function look.ability(id: string): content.AbilityLook
	return content.look.abilities[id] or PLAIN_ABILITY
end

return table.freeze(look)
