--!strict
-- What a bot is shown: all that the screens would show a player, and nothing that the Shroud hides.
local board = require("../rules/board")
local commune = require("../rules/commune")
local content = require("../content")
local course = require("../rules/battle/course")
local data = require("@engine/data")
local effects = require("@engine/effects")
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
	--- The defence that waits, or else the attacks in reach.
	fights: { Fight },
}

local function fight_of(contest: state.Contest): Fight
	local at = contest.tile or contest.foe
	local cell, live = board.cell_of(at), passes.live()
	local auras: state.Counts = {}
	for stat in live[at] or {} do
		if content.stats[stat].kind == "unit" then
			auras[stat] = effects.value(live, at, stat, if stat == "item_power_mult" then 1 else 0)
		end
	end
	local smogs = data.copy(lineup.squad(contest))
	return { q = cell.q, r = cell.r, guard = lineup.is_guard(contest), smogs = smogs, auras = auras }
end

local function fights(): { Fight }
	if state.run().phase == "defence" then
		return { fight_of(course.contest()) }
	end
	local list = {}
	for index, cell in if state.run().phase == "player" then course.in_reach() else {} do
		list[index] = fight_of({ foe = cell.entity :: world.Entity })
	end
	return list
end

local function add_board(view: View)
	for index, cell in board.life() do
		local entity = cell.entity :: world.Entity
		local tile, warning = world.need(entity, state.Tile), world.get(entity, state.Warning)
		view.tiles[index] = {
			q = cell.q,
			r = cell.r,
			id = tile.id,
			warning = warning and warning.turns,
			paused = tile.paused,
			recipes_used = table.clone(tile.recipes_used),
		}
	end
	for _, at, decay in world.join(state.Hex, state.Decay) do
		if not map.shrouded(at.q, at.r) then
			table.insert(view.decay, { q = at.q, r = at.r, hp = decay.hp, totem = decay.totem })
		end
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
		legal = map.legal(),
		glimmers = map.glimmers(),
		roster = {},
		fights = fights(),
	}
	add_board(view)
	add_holdings(view)
	return view
end
