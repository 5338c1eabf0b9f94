--!strict
-- Builds the world of a new run.
local board = require("./board")
local content = require("../content")
local data = require("@engine/data")
local decay = require("./decay")
local engine_content = require("@engine/content")
local hex = require("@engine/hex")
local life = require("./life")
local pressure = require("./pressure")
local random = require("@engine/random")
local roster = require("./roster")
local rules = require("@engine/rules")
local state = require("./state")
local turn = require("./turn")
local unlocks = require("./unlocks")
local world = require("@engine/world")

--- `deeds` is a copy of the profile's lifetime counts. A player who is `spared` never meets a ravenous Decay.
export type Setup = { map: string, totem: string, sprouts: { string }, deeds: unlocks.Deeds, spared: boolean? }

local setup = {}

local function demand_open(kind: string, id: unknown, deeds: unlocks.Deeds)
	if type(id) ~= "string" or not engine_content.kind(kind)[id] then
		error(`the set-up names {data.show(id)}, which is not one of the {kind}`, 0)
	elseif not unlocks.is_open(id, deeds) then
		error(`the set-up names "{id}", which is still locked`, 0)
	end
end

local function is_table(value: unknown): boolean
	return type(value) == "table"
end

local function validate(given: Setup): Setup
	if not is_table(given) or not is_table(given.sprouts) or not is_table(given.deeds) then
		error("a set-up needs a map, a totem, a list of sprouts and a table of deeds", 0)
	end
	for deed, count in given.deeds do
		if type(deed) ~= "string" or type(count) ~= "number" then
			error("the set-up's deeds must be counts by name", 0)
		end
	end
	demand_open("maps", given.map, given.deeds)
	demand_open("totems", given.totem, given.deeds)
	local wanted = content.tuning.sprouts.kinds
	for index = 1, math.max(wanted, #given.sprouts) do
		if #given.sprouts ~= wanted or table.find(given.sprouts, given.sprouts[index]) ~= index then
			error(`a run needs {wanted} different kinds of Sprout`, 0)
		end
		demand_open("sprouts", given.sprouts[index], given.deeds)
	end
	return given
end

local function cell_at(at: { x: number, y: number }): board.Cell
	return board.cell(hex.from_offset(at.x, at.y)) or error(`({at.x}, {at.y}) is not on the map`)
end

local build_map = rules.define("setup.map", "Lays out the map with its Totems and artefacts.", function(id: string)
	local map = content.maps[id]
	local columns = {}
	for x = 0, map.width - 1 do
		local q, top = hex.from_offset(x, 0)
		table.insert(columns, { q = q, low = top, high = top + map.height - 1 })
	end
	local q, r = hex.from_offset(map.totem_pos.x, map.totem_pos.y)
	board.lay_out(columns, { q = q, r = r })
	life.put(state.run().totem, board.home())
	for _, at in map.decay_totems do
		decay.put(cell_at(at), true)
		for _, neighbour in board.around(cell_at(at)) do
			if not neighbour.entity then
				decay.put(neighbour, false)
			end
		end
	end
	for _, cache in map.artefacts do
		local cell = cell_at(cache.at)
		world.set(world.spawn(), state.Artefact, { id = cache.artefact, q = cell.q, r = cell.r })
	end
end)

local build_team = rules.define("setup.team", "Gives the player the first Sprouts.", function(kinds: { string })
	for slot, kind in kinds do
		roster.move(roster.add(kind), slot, nil)
	end
end)

function setup.start(given: Setup)
	local chosen, run = validate(given), state.run()
	run.map, run.totem = chosen.map, chosen.totem
	run.ravenous = not chosen.spared and pressure.draw_ravenous(chosen.map)
	run.kinds = table.move(chosen.sprouts, 1, #chosen.sprouts, 1, {})
	state.tally().deeds = table.clone(chosen.deeds)
	state.commune().deeds = table.clone(chosen.deeds)
	state.commune().core = table.clone(content.totems[run.totem].core_tiles)
	build_map(chosen.map)
	build_team(run.kinds)
	state.land().stirred = {}
	turn.begin()
end

function setup.options(): { [string]: { string } }
	return {
		map = engine_content.ids("maps"),
		totem = engine_content.ids("totems"),
		library = { "earned", "full" },
	}
end

-- Adds the least that a player must have done to unlock `id`, winning the maps that lead to it.
local function earn(id: string, deeds: unlocks.Deeds)
	local lock = unlocks.by_id[id]
	if not lock or unlocks.is_open(id, deeds) then
		return
	end
	deeds[lock.deed] = lock.count
	local won = content.maps[lock.deed]
	if won then
		deeds.wins = (deeds.wins or 0) + 1
		deeds.decay_totems = (deeds.decay_totems or 0) + #won.decay_totems
		earn(lock.deed, deeds)
	end
end

--- A set-up for a bot: by default the first map, any Totem, and only what a player who has reached both must own. A bot
--- is never spared.
function setup.for_bot(options: { [string]: string }, generator: random.Generator): Setup
	local map = options.map or engine_content.ids("maps")[1]
	local totem = options.totem or random.pick(generator, engine_content.ids("totems"))
	local deeds: unlocks.Deeds = {}
	earn(map, deeds)
	earn(totem, deeds)
	if options.library == "full" then
		for _, lock in unlocks.locks do
			earn(lock.id, deeds)
		end
	end
	local open = unlocks.open("sprouts", deeds)
	random.shuffle(generator, open)
	return {
		map = map,
		totem = totem,
		sprouts = table.move(open, 1, content.tuning.sprouts.kinds, 1, {}),
		deeds = deeds,
	}
end

return table.freeze(setup)
