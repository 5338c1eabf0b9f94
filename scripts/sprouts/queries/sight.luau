--!strict
--!native
-- What a bot is shown: all that the screens would show a player, and nothing that the Shroud hides.
local amounts = require("../rules/effects/amounts")
local board = require("../rules/board")
local commune = require("../rules/commune")
local content = require("../content")
local course = require("../rules/battle/course")
local data = require("@engine/data")
local decay = require("../rules/decay")
local deeds = require("../rules/deeds")
local lineup = require("../rules/battle/lineup")
local map = require("./map")
local passes = require("../rules/effects/passes")
local pressure = require("../rules/pressure")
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

export type Tile = {
	q: number,
	r: number,
	key: number,
	id: string,
	warning: number?,
	paused: boolean,
	recipes_used: state.Counts,
}
export type Decay = { q: number, r: number, hp: number, totem: boolean }

--- A battle on offer: the Smogs, and the auras that the Sprouts would have.
export type Fight = { q: number, r: number, guard: boolean, smogs: { state.Smog }, auras: state.Counts }

export type Land = { columns: { state.Column }, terrain: { [number]: string } }

export type View = {
	status: status.Status,
	--- Whether the tile in hand must be placed before anything else is done.
	forced: boolean,
	--- The kinds of Sprout that bloom, and how many have so far.
	kinds: { string },
	blooms: number,
	stock: stores.Amounts,
	caps: stores.Amounts,
	rates: stores.Amounts,
	bag: state.Counts,
	pool: { string },
	core: { string },
	home: state.Hex,
	tiles: { Tile },
	decay: { Decay },
	--- The map's columns, and its terrain by hex key. The Shroud hides neither.
	land: Land,
	--- The fight that each Decay Totem would offer now, and the levels that its guard gains in a turn.
	guards: { Fight },
	guard_growth: number,
	--- The share of its HP that a Sprout regains in a turn at the Totem, before its own bonuses.
	home_regen: number,
	--- The turns until the first surge, or 0 once it has come.
	calm_turns: number,
	--- The HP of a new Decay tile.
	decay_hp: number,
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

local land = board.derived_from_map(function(): Land
	return freeze({ columns = data.copy(state.land().columns), terrain = table.clone(state.land().terrain) })
end)

local function home_regen(): number
	local totem = board.home().entity :: world.Entity
	return content.tuning.sprouts.regen + amounts.value(passes.live(), totem, "regen_pct")
end

local first_surge = board.derived_from_map(function(): number
	return status.next_surge(0) or math.huge
end)

local function guards(): { Fight }
	local list = {}
	for index, cell in decay.totems() do
		list[index] = fight_of({ foe = cell.entity :: world.Entity })
	end
	return list
end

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
			key = cell.key,
			id = tile.id,
			warning = warning and warning.turns,
			paused = tile.paused,
			recipes_used = if next(tile.recipes_used) then table.clone(tile.recipes_used) else NONE,
		}
	end
	for index, entity in decay_in_sight() do
		local at, each = state.Hex.rows[entity], state.Decay.rows[entity]
		view.decay[index] = { q = at.q, r = at.r, hp = each.hp, totem = each.totem }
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
		blooms = deeds.counted("blooms"),
		stock = {},
		caps = {},
		rates = production.rates(),
		bag = table.clone(state.stores().bag),
		pool = table.clone(commune.pool()),
		core = table.clone(state.commune().core),
		home = table.clone(state.land().home),
		tiles = {},
		decay = {},
		land = land(),
		guards = guards(),
		guard_growth = pressure.guard_growth(),
		home_regen = home_regen(),
		calm_turns = math.clamp(first_surge() - state.run().turn, 0, 1000),
		decay_hp = pressure.decay_hp(),
		legal = legal(),
		glimmers = map.glimmers(),
		roster = {},
		fights = fights(),
	}
	add_board(view)
	add_holdings(view)
	return view
end
