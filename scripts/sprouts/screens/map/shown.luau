--!strict
-- The run as the map shows it. It is a copy of the world, which lags behind while a turn's events are played back.
local app = require("@engine/app")
local hex = require("@engine/hex")
local run = require("@engine/run")
local tween = require("@lib/tween")

local content = require("../../content")
local facts = require("../../queries/facts")
local map = require("../../queries/map")
local status = require("../../queries/status")
local team = require("../../queries/team")

--- Hexes are keyed by `hex.key`.
export type HexSet = { [number]: boolean }

export type Shown = {
	status: status.Status,
	stocks: { status.Stock },
	roster: { team.Member },
	spots: { [number]: map.Spot },
	decay_totems: { map.Hex },
	--- When the Shroud lifted from each hex that is clear of it.
	clear: { [number]: number },
	legal: HexSet,
	attackable: HexSet,
	glimmers: HexSet,
	--- The Decay that is cut off, and whether any Decay touches the Totem.
	withering: HexSet,
	besieged: boolean,
	--- The turns until the first surge, once that is near; and from then on, how many hexes a tile could go on.
	surge_in: number?,
	room: number?,
	--- The best posts for the Sprouts that can be spared, and tiles with a trade that is worth making now.
	inviting: HexSet,
	--- The name of the step of the resolution that is being played back.
	step: string?,
}

type State = { shown: Shown?, generation: number, revision: number, stale: boolean }

-- A mod may change the world with no event that the map hears.
local REFRESH_SECONDS = 2
-- The first surge is counted down from this many turns.
local SURGE_NOTICE = 15

local state = app.state("sprouts.shown", { generation = -1, revision = 0, stale = true } :: State)

local shown = {}

local function set_of(hexes: { map.Hex }): HexSet
	local set: HexSet = {}
	for _, at in hexes do
		set[hex.key(at.q, at.r)] = true
	end
	return set
end

--- Whether a Sprout is alive and has nothing to do.
function shown.is_idle(member: team.Member): boolean
	return not (member.dead or member.slot or member.post)
end

local function is_spare(cost: { status.Amount }, stocks: { status.Stock }): boolean
	for _, stock in stocks do
		for _, amount in cost do
			if amount.resource == stock.id and stock.exact + stock.rate <= (stock.cap or math.huge) then
				return false
			end
		end
	end
	return true
end

-- A tier is always worth buying. Any other trade is, if the next harvest would waste all that it costs.
local function has_good_trade(spot: map.Spot, stocks: { status.Stock }): boolean
	for _, recipe in status.recipes(spot.q, spot.r) do
		local is_good = recipe.tier ~= nil
			or (not content.recipes[recipe.id].unlimited and is_spare(recipe.cost, stocks))
		if is_good and not run.check("convert", { q = spot.q, r = spot.r, recipe = recipe.id }) then
			return true
		end
	end
	return false
end

-- Idle Sprouts are for the formation first, and one tile glows for each that is left over.
local function invite_posts(inviting: HexSet, spots: { [number]: map.Spot }, roster: { team.Member })
	local spare = -#facts.SLOTS
	for _, member in roster do
		spare += if member.dead or member.post then 0 else 1
	end
	for _, at in if spare > 0 then map.best_posts() else {} do
		local key = hex.key(at.q, at.r)
		if spare > 0 and spots[key].can_post and not spots[key].sprout then
			inviting[key] = true
			spare -= 1
		end
	end
end

local function uncovered(before: { [number]: number }?): { [number]: number }
	local clear = {}
	for _, at in map.hexes() do
		if not map.shrouded(at.q, at.r) then
			local key = hex.key(at.q, at.r)
			clear[key] = if before then before[key] or tween.now() else -10
		end
	end
	return clear
end

local function surge_in(now: status.Status): number?
	local turn = now.surges == 0 and status.next_surge(now.turn)
	return if turn and turn - now.turn <= SURGE_NOTICE then turn - now.turn else nil
end

local function copy_world(before: Shown?): Shown
	local now, roster, stocks = status.get(), team.roster(), status.resources()
	local spots: { [number]: map.Spot }, inviting: HexSet = {}, {}
	local decay_totems: { map.Hex } = {}
	for _, spot in map.spots() do
		spots[hex.key(spot.q, spot.r)] = spot
		if spot.kind == "decay_totem" then
			table.insert(decay_totems, { q = spot.q, r = spot.r })
		elseif spot.has_recipes and has_good_trade(spot, stocks) then
			inviting[hex.key(spot.q, spot.r)] = true
		end
	end
	invite_posts(inviting, spots, roster)
	return {
		status = now,
		stocks = stocks,
		roster = roster,
		spots = spots,
		decay_totems = decay_totems,
		clear = uncovered(if before then before.clear else nil),
		legal = set_of(if now.hand then map.legal() else {}),
		attackable = set_of(if now.attacked then {} else map.attackable()),
		glimmers = set_of(map.glimmers()),
		withering = set_of(map.withering()),
		besieged = map.home_touches_decay(),
		surge_in = surge_in(now),
		room = if now.surges > 0 then #map.legal() else nil,
		inviting = inviting,
	}
end

--- Whether the world has been replaced since it was last copied.
function shown.replaced(): boolean
	return state().generation ~= run.generation()
end

--- Brings the HUD up to date with a battle that is about to close, ahead of the playback of its outcome.
function shown.leave_battle(battle: team.Battle)
	local now = shown.get()
	now.status.phase = if battle.kind == "defence" then "resolving" else "player"
	for _, fighter in battle.sprouts do
		local member = shown.member(fighter.sprout)
		if member then
			member.hp = math.ceil(member.max_hp * fighter.hp / fighter.max_hp)
			member.slot = if fighter.hp > 0 then member.slot else nil
		end
	end
end

--- Notes that the world has changed.
function shown.outdate()
	state().stale = true
end

--- Copies the world, if it may have changed.
function shown.catch_up()
	local current = state()
	local before, replaced = current.shown, shown.replaced()
	local changed = current.stale or replaced or not before or before.status.phase ~= status.get().phase
	if changed or tween.since("sprouts.shown") > REFRESH_SECONDS then
		current.shown = copy_world(if replaced then nil else before)
		current.generation, current.stale = run.generation(), false
		current.revision += if changed then 1 else 0
		tween.start("sprouts.shown")
	end
end

function shown.get(): Shown
	if shown.replaced() then
		shown.catch_up()
	end
	return state().shown or error("there is no run to show")
end

--- Rises whenever the copy changes, for those who keep something worked out from the world.
function shown.revision(): number
	return state().revision
end

function shown.spot(q: number, r: number): map.Spot?
	return shown.get().spots[hex.key(q, r)]
end

--- What a hex holds, unless the Shroud hides it.
function shown.seen(q: number, r: number): map.Spot?
	return if shown.get().clear[hex.key(q, r)] then shown.spot(q, r) else nil
end

--- The turns until the Decay strikes the Totem, if it has been warned.
function shown.totem_warning(): number?
	local totem = shown.spot(map.home())
	return totem and totem.warning
end

--- Whether the player has seen the last Decay Totem fall. The playback goes on for a moment after that.
function shown.is_won(): boolean
	return run.outcome() == "win" and shown.get().status.decay_totems_left == 0
end

--- The whole units of each resource.
function shown.stock(): { [string]: number }
	local stock = {}
	for _, entry in shown.get().stocks do
		stock[entry.id] = entry.amount
	end
	return stock
end

function shown.member(entity: number?): team.Member?
	for _, member in shown.get().roster do
		if member.entity == entity then
			return member
		end
	end
	return nil
end

return table.freeze(shown)
