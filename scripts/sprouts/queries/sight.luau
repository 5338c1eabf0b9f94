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
local effects = require("@engine/effects")
local life = require("../rules/life")
local lineup = require("../rules/battle/lineup")
local map = require("./map")
local passes = require("../rules/effects/passes")
local pieces = require("../rules/pieces")
local pressure = require("../rules/pressure")
local production = require("../rules/production")
local refusals = require("../rules/commands/refusals")
local state = require("../rules/state")
local status = require("./status")
local stores = require("../rules/stores")
local units = require("../rules/units")
local world = require("@engine/world")

export type Counts = state.Counts
export type Hex = state.Hex
export type Smog = state.Smog

export type Tile = { q: number, r: number, key: number, id: string }
export type Decay = { q: number, r: number, key: number, totem: boolean }

--- A tile that trades, and the turn on which each of its recipes was last used.
export type Workshop = { tile: Tile, paused: boolean, recipes_used: state.Counts }

--- A living Sprout. `post` is the key of its tile's hex.
export type Member = {
	entity: world.Entity,
	kind: string,
	level: number,
	hp: number,
	max_hp: number,
	attack: number,
	credit: number,
	slot: number?,
	post: number?,
	item: string?,
}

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
	--- Each of these two is the same frozen list for as long as the board is unchanged.
	tiles: { Tile },
	decay: { Decay },
	workshops: { Workshop },
	--- The turns until each warned tile is attacked, by hex key.
	warnings: { [number]: number },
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
	roster: { Member },
	--- The defence that waits, or else the attacks that can still be made this turn.
	fights: { Fight },
}

-- A bot looks many times a turn, so what only the board can change is kept, frozen against the bot.
local frozen: <T>(value: T) -> T = table.freeze :: any

local function deeply_frozen<T>(value: T): T
	for _, part in value :: any do
		if type(part) == "table" and not table.isfrozen(part) then
			deeply_frozen(part)
		end
	end
	return frozen(value)
end

-- The stats that auras give, by which of the auras reach a hex. Most hexes are reached by the same ones.
local aura_stats = board.derived(function(): { [string]: state.Counts }
	return {}
end)

local function auras_at(at: world.Entity): state.Counts
	local auras, known, reached = passes.auras(), aura_stats(), {}
	for index = 1, #auras do
		reached[index] = if table.find(auras[index].covers, at) then "y" else "n"
	end
	local which = table.concat(reached)
	if not known[which] then
		local sheet: effects.Sheet, stats: state.Counts = {}, {}
		passes.add_auras(sheet, at, at)
		for stat in sheet[at] or {} do
			stats[stat] = amounts.value(sheet, at, stat)
		end
		known[which] = frozen(stats)
	end
	return known[which]
end

local function fight_of(contest: state.Contest, smogs: { Smog }?): Fight
	local at = contest.tile or contest.foe
	local cell, squad = board.cell_of(at), smogs or deeply_frozen(data.copy(lineup.squad(contest)))
	return frozen({
		q = cell.q,
		r = cell.r,
		guard = lineup.is_guard(contest),
		smogs = squad,
		auras = auras_at(at),
	})
end

local unfought_guards = board.derived(function(): { [world.Entity]: Fight }
	return {}
end)

-- A guard that has fought can change while the board does not.
local function guard_of(totem: world.Entity): Fight
	if state.Squad.rows[totem] then
		return fight_of({ foe = totem })
	end
	local known = unfought_guards()
	known[totem] = known[totem] or fight_of({ foe = totem })
	return known[totem]
end

local function guards(): { Fight }
	local list = {}
	for index, cell in decay.totems() do
		list[index] = guard_of(cell.entity :: world.Entity)
	end
	return list
end

local attacks = board.derived(function(): { Fight }
	local list, fresh = {}, deeply_frozen(data.copy(lineup.ordinary_squad(state.run().turn)))
	for index, cell in course.in_reach() do
		local foe = cell.entity :: world.Entity
		list[index] = if state.Decay.rows[foe].totem
			then guard_of(foe)
			else fight_of({ foe = foe }, if state.Squad.rows[foe] then nil else fresh)
	end
	return frozen(list)
end)

local function fights(): { Fight }
	local run = state.run()
	if run.phase == "defence" then
		return { fight_of(course.contest()) }
	end
	-- Only an attack changes a squad before the turn ends.
	return if run.phase == "player" and not run.attacked then attacks() else {}
end

local legal = board.derived(function(): { state.Hex }
	local hexes = {}
	for index, cell in life.legal() do
		hexes[index] = frozen({ q = cell.q, r = cell.r })
	end
	return frozen(hexes)
end)

local land = board.derived_from_map(function(): Land
	return deeply_frozen({ columns = data.copy(state.land().columns), terrain = table.clone(state.land().terrain) })
end)

local first_surge = board.derived_from_map(function(): number
	return status.next_surge(0) or math.huge
end)

type Forest = { tiles: { Tile }, traders: { { tile: Tile, entity: world.Entity } } }

local forest = board.derived_from_life(function(): Forest
	local found: Forest = { tiles = {}, traders = {} }
	for index, cell in board.life() do
		local entity = cell.entity :: world.Entity
		local tile: Tile = frozen({ q = cell.q, r = cell.r, key = cell.key, id = state.Tile.rows[entity].id })
		found.tiles[index] = tile
		if pieces[tile.id].converter or #pieces[tile.id].recipes > 0 then
			table.insert(found.traders, { tile = tile, entity = entity })
		end
	end
	frozen(found.tiles)
	return found
end)

local decay_in_sight = board.derived(function(): { Decay }
	local list = {}
	for index, entity in map.decay_in_sight() do
		local cell, totem = board.cell_of(entity), state.Decay.rows[entity].totem
		list[index] = frozen({ q = cell.q, r = cell.r, key = cell.key, totem = totem })
	end
	return frozen(list)
end)

local function add_board(view: View)
	for index, trader in forest().traders do
		local tile = state.Tile.rows[trader.entity]
		view.workshops[index] =
			{ tile = trader.tile, paused = tile.paused, recipes_used = table.clone(tile.recipes_used) }
	end
	for entity, warning in world.query(state.Warning) do
		view.warnings[board.cell_of(entity).key] = warning.turns
	end
end

local function add_holdings(view: View)
	for _, resource in stores.RESOURCES do
		view.stock[resource] = stores.whole(resource)
		view.caps[resource] = stores.cap(resource) :: number
	end
	for entity, sprout in world.query(state.Sprout) do
		if not sprout.dead then
			table.insert(view.roster, {
				entity = entity,
				kind = sprout.kind,
				level = sprout.level,
				hp = sprout.hp,
				max_hp = units.max_hp(sprout.kind, sprout.level),
				attack = units.attack(sprout.kind, sprout.level),
				credit = sprout.credit,
				slot = sprout.slot,
				post = sprout.post and board.cell_of(sprout.post).key,
				item = sprout.item,
			})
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
		tiles = forest().tiles,
		decay = decay_in_sight(),
		workshops = {},
		warnings = {},
		land = land(),
		guards = guards(),
		guard_growth = pressure.guard_growth(),
		home_regen = content.tuning.sprouts.regen + (auras_at(board.home().entity :: world.Entity).regen_pct or 0),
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
