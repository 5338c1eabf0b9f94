--!strict
-- What the profile has unlocked. For screens only; it needs no run.
local content = require("../content")
local difficulty = require("../rules/difficulty")
local engine_content = require("@engine/content")
local record = require("../profile/record")
local setup = require("../rules/setup")
local text = require("@lib/text")
local unlocks = require("../rules/unlocks")

--- `hint` says how to unlock it, and is empty for what is open from the start.
export type Entry = { id: string, number: number, name: string, unlocked: boolean, hint: string }

local library = {}

local function count(deed: string): number
	return record().deeds[deed] or 0
end

local function hiding_place(artefact: string): string?
	for _, id in engine_content.ids("maps") do
		for _, cache in content.maps[id].artefacts do
			if cache.artefact == artefact then
				return content.maps[id].name
			end
		end
	end
	return nil
end

local function hint(lock: unlocks.Lock): string
	local values = { count = lock.count, done = math.min(count(lock.deed), lock.count), deed = lock.deed }
	local place = hiding_place(lock.deed)
	if place then
		return text("unlock.artefact", { map = place })
	elseif content.maps[lock.deed] then
		return text("unlock.map", { map = content.maps[lock.deed].name })
	elseif content.difficulties[lock.deed] then
		return text("unlock.difficulty", { name = content.difficulties[lock.deed].name })
	end
	local id = `unlock.{lock.deed}`
	if lock.count == 1 and content.texts[`{id}_one`] then
		return text(`{id}_one`, values)
	end
	return text(if content.texts[id] then id else "unlock.other", values)
end

function library.unlocked(_kind: string, id: string): boolean
	return unlocks.is_open(id, record().deeds)
end

--- Every entry of "sprouts", "totems", "tiles", "maps" or "difficulties".
function library.entries(kind: string): { Entry }
	local list = {}
	for number, id in unlocks.catalogue(kind) do
		local lock = unlocks.by_id[id]
		list[number] = {
			id = id,
			number = number,
			name = engine_content.kind(kind)[id].name :: string,
			unlocked = library.unlocked(kind, id),
			hint = if lock then hint(lock) else "",
		}
	end
	return list
end

--- The lifetime counts.
function library.record(): { wins: number, decay_totems: number, blooms: number }
	return { wins = count("wins"), decay_totems = count("decay_totems"), blooms = count("blooms") }
end

--- The highest step of difficulty that is open.
function library.highest_step(): number
	local step = 0
	while step < difficulty.HIGHEST and library.unlocked("difficulties", difficulty.id(step + 1)) do
		step += 1
	end
	return step
end

--- What `run.start` takes.
function library.setup(map: string, totem: string, sprouts: { string }, step: number?): setup.Setup
	local own = table.clone(record().deeds)
	local spared = (own.wins or 0) < content.tuning.decay.ravenous_from_wins
	return { map = map, totem = totem, sprouts = table.clone(sprouts), deeds = own, difficulty = step, spared = spared }
end

return table.freeze(library)
