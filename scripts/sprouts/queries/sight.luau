--!strict
--!native
-- What a bot is shown: all that the screens would show a player, and nothing that the Shroud hides.
local amounts = require("../rules/effects/amounts")
local board = require("../rules/board")
local commune = require("../rules/commune")
local content = require("../content")
local course = require("../rules/battle/course")
local data = require("@engine/data")
local lineup = require("../rules/battle/lineup")
local map = require("./map")
local passes = require("../rules/effects/passes")
local production = require("../rules/production")
local refusals = require("../rules/commands/refusals")
local state = require("../rules/state")
local status = require("./status")
local stores = require("../rules/stores")
local team = require("./team")
local world = require("@engine/world")

export type Counts = state.Counts
export type Hex = state.Hex
export type Smog = state.Smog

export type Tile = { q: number, r: number, id: string, warning: number?, paused: boolean, recipes_used: state.Counts }
export type Decay = { q: number, r: number, hp: number, totem: boolean }

--- A battle on offer: the Smogs, and the auras that the Sprouts would have.
export type Fight = { q: number, r: number, guard: boolean, smogs: { state.Smog }, auras: state.Counts }

export type View = {
	status: status.Status,
	--- Whether the tile in hand must be placed before anything else is done.
	forced: boolean,
	--- The kinds of Sprout that bloom.
	kinds: { string },
	stock: stores.Amounts,
	caps: stores.Amounts,
	rates: stores.Amounts,
	bag: state.Counts,
	pool: { string },
	core: { string },
	home: state.Hex,
	tiles: { Tile },
	decay: { Decay },
	legal: { state.Hex },
	glimmers: { state.Hex },
	--- The living Sprouts.
	roster: { team.Member },
	--- The defence that waits, or else the attacks that can still be made this turn.
	fights: { Fight },
}

local NONE = table.freeze({} :: state.Counts)

local function auras_at(at: world.Entity): state.Counts
	local auras: state.Counts, live = {}, passes.live()
	for stat in live[at] or {} do
		if content.stats[stat].kind == "unit" then
			auras[stat] = amounts.value(live, at, stat)
		end
	end
	return table.freeze(auras)
end

local function fight_of(contest: state.Contest): Fight
	local at = contest.tile or contest.foe
	local cell, smogs = board.cell_of(at), data.copy(lineup.squad(contest))
	return { q = cell.q, r = cell.r, guard = lineup.is_guard(contest), smogs = smogs, auras = auras_at(at) }
end

-- A bot looks many times a turn, so what only the board can change is kept, frozen against the bot.
local function freeze<T>(value: T): T
	for _, part in value :: any do
		if type(part) == "table" and not table.isfrozen(part) then
			freeze(part)
		end
	end
	return table.freeze(value :: any)
end

local attacks = board.derived(function(): { Fight }
	local list = {}
	for index, cell in course.in_reach() do
		list[index] = fight_of({ foe = cell.entity :: world.Entity })
	end
	return freeze(list)
end)

local legal = board.derived(function(): { state.Hex }
	return freeze(map.legal())
end)

local decay_in_sight = board.derived(map.decay_in_sight)

local function fights(): { Fight }
	local run = state.run()
	if run.phase == "defence" then
		return { fight_of(course.contest()) }
	end
	-- Only an attack changes a squad before the turn ends.
	return if run.phase == "player" and not run.attacked then attacks() else {}
end

local function add_board(view: View)
	local tiles, warnings = state.Tile.rows, state.Warning.rows
	for index, cell in board.life() do
		local entity = cell.entity :: world.Entity
		local tile, warning = tiles[entity], warnings[entity]
		view.tiles[index] = {
			q = cell.q,
			r = cell.r,
			id = tile.id,
			warning = warning and warning.turns,
			paused = tile.paused,
			recipes_used = if next(tile.recipes_used) then table.clone(tile.recipes_used) else NONE,
		}
	end
	for index, entity in decay_in_sight() do
		local at, decay = state.Hex.rows[entity], state.Decay.rows[entity]
		view.decay[index] = { q = at.q, r = at.r, hp = decay.hp, totem = decay.totem }
	end
end

local function add_holdings(view: View)
	for _, resource in stores.RESOURCES do
		view.stock[resource] = stores.whole(resource)
		view.caps[resource] = stores.cap(resource) :: number
	end
	for entity, sprout in world.query(state.Sprout) do
		if not sprout.dead then
			table.insert(view.roster, team.member(entity))
		end
	end
end

return function(): View
	local view: View = {
		status = status.get(),
		forced = refusals.forced() ~= nil,
		kinds = table.clone(state.run().kinds),
		stock = {},
		caps = {},
		rates = production.rates(),
		bag = table.clone(state.stores().bag),
		pool = table.clone(commune.pool()),
		core = table.clone(state.commune().core),
		home = table.clone(state.land().home),
		tiles = {},
		decay = {},
		legal = legal(),
		glimmers = map.glimmers(),
		roster = {},
		fights = fights(),
	}
	add_board(view)
	add_holdings(view)
	return view
end
