--!strict
-- What a player's lifetime counts have unlocked. A count's name is `wins`, `decay_totems`, `blooms`, or the id of
-- a map or a difficulty won, or of an artefact found.
local content = require("../content")
local difficulty = require("./difficulty")
local engine_content = require("@engine/content")
local rules = require("@engine/rules")

export type Deeds = { [string]: number }
export type Lock = { kind: string, id: string, name: string, deed: string, count: number }

local locks: { Lock } = {}
local by_id: { [string]: Lock } = {}

local function add(kind: string, id: string, deed: string, count: number)
	if not by_id[id] then
		by_id[id] = { kind = kind, id = id, name = engine_content.kind(kind)[id].name, deed = deed, count = count }
		table.insert(locks, by_id[id])
	end
end

for _, kind in { "maps", "totems", "tiles", "sprouts" } do
	for _, id in engine_content.ids(kind) do
		local unlock: content.Unlock? = engine_content.kind(kind)[id].unlock
		if unlock then
			add(kind, id, unlock.deed, unlock.count)
		end
	end
end
for _, id in engine_content.ids("artefacts") do
	add("sprouts", content.artefacts[id].reveals_sprout_id, id, 1)
end
for step = 1, difficulty.HIGHEST do
	add("difficulties", difficulty.id(step), difficulty.id(step - 1), 1)
end

local unlocks = { locks = table.freeze(locks), by_id = table.freeze(by_id) }

unlocks.is_open = rules.define(
	"unlock.is_open",
	"Whether these lifetime counts unlock a map, a Totem, a tile, a Sprout or a difficulty.",
	function(id: string, deeds: Deeds): boolean
		local lock = by_id[id]
		return not lock or (deeds[lock.deed] or 0) >= lock.count
	end
)

--- A kind's ids in the Library's order: as written, but with tiles grouped by category.
function unlocks.catalogue(kind: string): { string }
	if kind ~= "tiles" then
		return engine_content.ids(kind)
	end
	local ids = {}
	for _, category in engine_content.ids("categories") do
		for _, id in engine_content.ids(kind) do
			if content.tiles[id].category == category then
				table.insert(ids, id)
			end
		end
	end
	return ids
end

--- The unlocked ids of a kind, in order.
function unlocks.open(kind: string, deeds: Deeds): { string }
	local open = {}
	for _, id in unlocks.catalogue(kind) do
		if unlocks.is_open(id, deeds) then
			table.insert(open, id)
		end
	end
	return open
end

return table.freeze(unlocks)
