--!strict
-- How much the encyclopedia may say of each species. Outside discovery mode that is everything.
local settings = require("@lib/settings")
local text = require("@lib/text")

local content = require("../../content")
local engine_content = require("@engine/content")
local records = require("../../queries/records")

local ALL = table.clone(engine_content.ids("species"))
for _, id in engine_content.ids("enemies") do
	if not content.species[id] then
		table.insert(ALL, id)
	end
end

--- `ALL` is every species: the towers, and then those that are only ever enemies.
local knowledge = { ALL = table.freeze(ALL) }

--- Whether its figures and paths show: the player has raised one, or met one that is only ever an enemy.
function knowledge.studied(id: string): boolean
	local kept = records.get()
	local learnt = if content.species[id] then kept.owned[id] else kept.met[id]
	return settings.get("encyclopedia_mode") == "full" or learnt == true
end

--- Whether the player has ever had a tower of it.
function knowledge.raised(id: string): boolean
	return records.get().owned[id] == true
end

--- How many of the tower species the player has raised, and how many there are.
function knowledge.progress(): (number, number)
	local count, all = 0, engine_content.ids("species")
	for _, id in all do
		count += if knowledge.raised(id) then 1 else 0
	end
	return count, #all
end

--- Whether its picture and name show.
function knowledge.sighted(id: string): boolean
	return knowledge.studied(id) or records.get().met[id] == true
end

function knowledge.name(id: string): string
	return if knowledge.sighted(id) then (content.species[id] or content.enemies[id]).name else text("book.unknown")
end

--- What a path between two species asks for, once both are known.
function knowledge.link(from: string, to: string, words: string): string
	return if knowledge.studied(from) and knowledge.studied(to) then words else text("book.unknown")
end

return table.freeze(knowledge)
