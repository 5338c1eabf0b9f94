--!strict
-- How the run stands: its phase, stocks, trades and summary.
local board = require("../rules/board")
local commune = require("../rules/commune")
local content = require("../content")
local decay = require("../rules/decay")
local deeds = require("../rules/deeds")
local engine_content = require("@engine/content")
local pieces = require("../rules/pieces")
local pressure = require("../rules/pressure")
local production = require("../rules/production")
local state = require("../rules/state")
local stores = require("../rules/stores")
local trade = require("../rules/commands/trade")
local world = require("@engine/world")

export type Amount = stores.Amount
export type Defence = { q: number, r: number, from_q: number, from_r: number }

export type Status = {
	turn: number,
	phase: state.Phase,
	map: string,
	totem: string,
	tier: number,
	difficulty: number,
	seed: number,
	ravenous: boolean,
	--- How often the Decay has surged.
	surges: number,
	hand: string?,
	cards: { string },
	--- Whether this turn's attack is spent.
	attacked: boolean,
	--- The tile under attack and its attacker, until that battle closes.
	defence: Defence?,
	decay_totems_left: number,
	outcome: state.Result?,
}

--- `amount` is the whole units of `exact`; `rate` is what tiles yield in an average turn.
export type Stock = { id: string, amount: number, exact: number, cap: number?, rate: number }

--- `tier` is the tier that the recipe buys, if it buys one. Its amounts are for making it `times` times.
export type Recipe = {
	id: string,
	name: string,
	cost: { Amount },
	gives: { Amount },
	items: number,
	tier: number?,
	times: number,
}

--- `share` is the chance of being the first card.
export type CoreTile = { tile: string, pinned: boolean, weight: number, share: number }

export type Unlock = { kind: string, id: string, name: string }

export type Summary = {
	outcome: state.Result?,
	--- "cleansed", "totem_fell", "no_room" or "abandoned".
	cause: string?,
	turns: number,
	decay_cleared: number,
	decay_totems: number,
	battles_won: number,
	battles_lost: number,
	tiles_placed: number,
	tiles_lost: number,
	blooms: number,
	sprouts_lost: number,
	unlocks: { Unlock },
}

local status = {}

local function defence(): Defence?
	local contest = state.battle().contest
	if not contest or not contest.tile then
		return nil
	end
	local tile, foe = board.cell_of(contest.tile), board.cell_of(contest.foe)
	return { q = tile.q, r = tile.r, from_q = foe.q, from_r = foe.r }
end

function status.get(): Status
	local run = state.run()
	return {
		turn = run.turn,
		phase = run.phase,
		map = run.map,
		totem = run.totem,
		tier = run.tier,
		difficulty = run.difficulty,
		seed = world.seed(),
		ravenous = run.ravenous,
		surges = pressure.surges(run.turn),
		hand = state.commune().hand,
		cards = table.clone(state.commune().cards),
		attacked = run.attacked,
		defence = defence(),
		decay_totems_left = #decay.totems(),
		outcome = run.outcome,
	}
end

--- The steps of difficulty whose twists are in force, from step 0.
function status.steps(): { content.Difficulty }
	local steps = {}
	for index, id in table.move(engine_content.ids("difficulties"), 1, state.run().difficulty + 1, 1, {}) do
		steps[index] = content.difficulties[id]
	end
	return steps
end

--- The first turn after this one on which the Decay surges, unless that is further off than any run lasts.
function status.next_surge(turn: number): number?
	for later = turn + 1, turn + 1000 do
		if pressure.surges(later) > pressure.surges(turn) then
			return later
		end
	end
	return nil
end

function status.resources(): { Stock }
	local list, rates = {}, production.rates()
	for index, id in stores.RESOURCES do
		list[index] = {
			id = id,
			amount = stores.whole(id),
			exact = stores.exact(id),
			cap = stores.cap(id),
			rate = rates[id] or 0,
		}
	end
	return list
end

--- The items that no Sprout carries.
function status.bag(): { { item: string, count: number } }
	local list, bag = {}, state.stores().bag
	for _, item in engine_content.ids("items") do
		if bag[item] then
			table.insert(list, { item = item, count = bag[item] })
		end
	end
	return list
end

--- The trades of the tile on a hex. Those that have no limit are made `wanted` times, or else once.
function status.recipes(q: number, r: number, wanted: number?): { Recipe }
	local cell = board.cell(q, r)
	local tile = cell and board.tile(cell)
	local list: { Recipe } = {}
	for _, id in if tile then pieces[tile.id].recipes else {} do
		local recipe, cost = content.recipes[id], trade.cost(id)
		local times = if trade.repeats(recipe) then wanted or 1 else 1
		if cost then
			table.insert(list, {
				id = id,
				name = recipe.name,
				cost = stores.listed(trade.multiplied(cost, times)),
				gives = stores.listed(trade.multiplied(recipe.gives, times)),
				items = recipe.items * times,
				times = times,
				tier = if recipe.raises_tier then state.run().tier + 1 else nil,
			})
		end
	end
	return list
end

--- Every common tile that the Commune can offer.
function status.core(): { CoreTile }
	local now = state.commune()
	local list: { CoreTile } = {}
	local total = 0
	for index, tile in commune.pool() do
		list[index] =
			{ tile = tile, pinned = table.find(now.core, tile) ~= nil, weight = commune.weight(tile), share = 0 }
		total += list[index].weight
	end
	for _, entry in list do
		entry.share = if total > 0 then entry.weight / total else 0
	end
	return list
end

local function unlocks(): { Unlock }
	local list = {}
	for index, unlock in state.tally().unlocks do
		list[index] = { kind = unlock.kind, id = unlock.id, name = engine_content.kind(unlock.kind)[unlock.id].name }
	end
	return list
end

function status.summary(): Summary
	local run = state.run()
	return {
		outcome = run.outcome,
		cause = run.cause,
		turns = run.turn,
		decay_cleared = deeds.counted("decay_cleared"),
		decay_totems = deeds.counted("decay_totems"),
		battles_won = deeds.counted("battles_won"),
		battles_lost = deeds.counted("battles_lost"),
		tiles_placed = deeds.counted("tiles_placed"),
		tiles_lost = deeds.counted("tiles_lost"),
		blooms = deeds.counted("blooms"),
		sprouts_lost = deeds.counted("sprouts_lost"),
		unlocks = unlocks(),
	}
end

return table.freeze(status)
