--!strict
-- Builds the world of a new run.
local board = require("./board")
local content = require("../content")
local data = require("@engine/data")
local decay = require("./decay")
local difficulty = require("./difficulty")
local engine_content = require("@engine/content")
local guards = require("./battle/guards")
local landscape = require("./landscape")
local life = require("./life")
local pressure = require("./pressure")
local random = require("@engine/random")
local roster = require("./roster")
local rules = require("@engine/rules")
local state = require("./state")
local turn = require("./turn")
local unlocks = require("./unlocks")
local world = require("@engine/world")

export type Setup = {
	map: string,
	totem: string,
	sprouts: { string },
	--- A copy of the profile's lifetime counts.
	deeds: unlocks.Deeds,
	--- The step of difficulty; 0 if left out.
	difficulty: number?,
	--- A player who is spared never meets a ravenous Decay.
	spared: boolean?,
	--- For balance runs: tiles that are never offered, and whether the Commune counts its offers.
	banned: { string }?,
	counts_offers: boolean?,
}

-- The option `ban=several` bans this many tiles at once, so that each run counts towards the figures of all of them.
local SEVERAL_BANS = 6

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
	local step: unknown = given.difficulty or 0
	if type(step) ~= "number" or step % 1 ~= 0 or step < 0 or step > difficulty.HIGHEST then
		error(`the set-up's difficulty must be a whole number from 0 to {difficulty.HIGHEST}`, 0)
	end
	demand_open("difficulties", difficulty.id(given.difficulty or 0), given.deeds)
	if given.banned ~= nil and not is_table(given.banned) then
		error("the set-up's bans must be a list of tiles", 0)
	end
	for _, id in given.banned or {} do
		if not content.tiles[id] then
			error(`the set-up bans {data.show(id)}, which is not one of the tiles`, 0)
		end
	end
	local wanted = content.tuning.sprouts.kinds
	for index = 1, math.max(wanted, #given.sprouts) do
		if #given.sprouts ~= wanted or table.find(given.sprouts, given.sprouts[index]) ~= index then
			error(`a run needs {wanted} different kinds of Sprout`, 0)
		end
		demand_open("sprouts", given.sprouts[index], given.deeds)
	end
	return given
end

local function plant_decay_totem(at: state.Hex): world.Entity
	local cell = board.cell(at.q, at.r) :: board.Cell
	local totem = decay.put(cell, true)
	for _, neighbour in board.around(cell) do
		if board.is_open(neighbour) then
			decay.put(neighbour, false)
		end
	end
	return totem
end

local build_map = rules.define("setup.map", "Lays out the map with its Totems and artefacts.", function(id: string)
	local map = content.maps[id]
	local sites, totems = landscape.generate(map), {}
	life.put(state.run().totem, board.home())
	for index, at in sites.decay_totems do
		totems[index] = plant_decay_totem(at)
	end
	guards.appoint(map, totems)
	for index, at in sites.artefacts do
		world.set(world.spawn(), state.Artefact, { id = map.artefacts[index].artefact, q = at.q, r = at.r })
	end
end)

local build_team = rules.define("setup.team", "Gives the player the first Sprouts.", function(kinds: { string })
	for slot, kind in kinds do
		roster.move(roster.add(kind), slot, nil)
	end
end)

function setup.start(given: Setup)
	local chosen, run = validate(given), state.run()
	run.map, run.totem, run.difficulty = chosen.map, chosen.totem, chosen.difficulty or 0
	run.ravenous = not chosen.spared and pressure.draw_ravenous(chosen.map)
	run.kinds = table.move(chosen.sprouts, 1, #chosen.sprouts, 1, {})
	state.tally().deeds = table.clone(chosen.deeds)
	state.commune().deeds = table.clone(chosen.deeds)
	state.commune().banned = chosen.banned and table.clone(chosen.banned)
	for _, tile in content.totems[run.totem].core_tiles do
		if not table.find(chosen.banned or {}, tile) then
			table.insert(state.commune().core, tile)
		end
	end
	state.commune().offered = if chosen.counts_offers then {} else nil
	build_map(chosen.map)
	build_team(run.kinds)
	state.land().stirred = {}
	turn.begin()
end

local function offered_tiles(): { string }
	local tiles = {}
	for _, id in engine_content.ids("tiles") do
		if content.tiles[id].offered then
			table.insert(tiles, id)
		end
	end
	return tiles
end

function setup.options(): { [string]: { string } }
	local steps, bans = {}, { "several", table.unpack(engine_content.ids("sprouts")) }
	for step = 0, difficulty.HIGHEST do
		table.insert(steps, tostring(step))
	end
	for _, id in offered_tiles() do
		table.insert(bans, id)
	end
	return {
		difficulty = steps,
		ban = bans,
		cards = { "no", "yes" },
		map = engine_content.ids("maps"),
		totem = engine_content.ids("totems"),
		library = { "earned", "full" },
	}
end

-- Adds the least that a player must have done to unlock `id`, winning the maps and steps that lead to it.
local function earn(id: string, deeds: unlocks.Deeds)
	local lock = unlocks.by_id[id]
	if not lock or unlocks.is_open(id, deeds) then
		return
	end
	deeds[lock.deed] = lock.count
	local won = content.maps[lock.deed]
	if won or content.difficulties[lock.deed] then
		deeds.wins = (deeds.wins or 0) + 1
		deeds.decay_totems = (deeds.decay_totems or 0) + (if won then #won.decay_totems else 1)
		earn(lock.deed, deeds)
	end
end

-- The tile that new Sprouts come from is banned only by name.
local function banned_tiles(ban: string?, generator: random.Generator): { string }?
	if ban ~= "several" then
		return if ban and content.tiles[ban] then { ban } else nil
	end
	local tiles = offered_tiles()
	table.remove(tiles, table.find(tiles, content.tuning.commune.rescue_tile))
	random.shuffle(generator, tiles)
	return table.move(tiles, 1, SEVERAL_BANS, 1, {})
end

--- A set-up for a bot: by default the first map, step 0, any Totem, and only what a player who has reached those
--- must own.
function setup.for_bot(options: { [string]: string }, generator: random.Generator): Setup
	local map = options.map or engine_content.ids("maps")[1]
	local totem = options.totem or random.pick(generator, engine_content.ids("totems"))
	local deeds: unlocks.Deeds = {}
	earn(map, deeds)
	earn(totem, deeds)
	local step = tonumber(options.difficulty) or 0
	earn(difficulty.id(step), deeds)
	if options.library == "full" then
		for _, lock in unlocks.locks do
			earn(lock.id, deeds)
		end
	end
	local open = unlocks.open("sprouts", deeds)
	random.shuffle(generator, open)
	local banned_kind = table.find(open, options.ban or "")
	if banned_kind then
		table.remove(open, banned_kind)
	end
	return {
		map = map,
		totem = totem,
		sprouts = table.move(open, 1, content.tuning.sprouts.kinds, 1, {}),
		deeds = deeds,
		difficulty = step,
		banned = banned_tiles(options.ban, generator),
		counts_offers = options.cards == "yes",
	}
end

return table.freeze(setup)
