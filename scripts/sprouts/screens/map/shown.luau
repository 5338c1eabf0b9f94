--!strict
-- The run as the map shows it. It is a copy of the world, which lags behind while a turn's events are played back.
local app = require("@engine/app")
local hex = require("@engine/hex")
local run = require("@engine/run")
local tween = require("@lib/tween")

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
	--- Tiles that could take an idle Sprout, or make a trade that can be paid for.
	inviting: HexSet,
	--- The name of the step of the resolution that is being played back.
	step: string?,
}

type State = { shown: Shown?, generation: number, revision: number, stale: boolean }

-- A mod may change the world with no event that the map hears.
local REFRESH_SECONDS = 2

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

local function invites(spot: map.Spot, idle: boolean): boolean
	if spot.has_recipes then
		for _, recipe in status.recipes(spot.q, spot.r) do
			-- The Totem's plain swaps are nearly always affordable, so it glows only for a tier.
			local notable = spot.kind ~= "totem" or recipe.tier ~= nil
			if notable and not run.check("convert", { q = spot.q, r = spot.r, recipe = recipe.id }) then
				return true
			end
		end
	end
	return idle and spot.can_post and not spot.sprout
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

local function copy_world(before: Shown?): Shown
	local now, roster, idle = status.get(), team.roster(), false
	for _, member in roster do
		idle = idle or shown.is_idle(member)
	end
	local spots: { [number]: map.Spot }, inviting: HexSet = {}, {}
	local decay_totems: { map.Hex } = {}
	for _, spot in map.spots() do
		spots[hex.key(spot.q, spot.r)] = spot
		if spot.kind == "decay_totem" then
			table.insert(decay_totems, { q = spot.q, r = spot.r })
		elseif invites(spot, idle) then
			inviting[hex.key(spot.q, spot.r)] = true
		end
	end
	return {
		status = now,
		stocks = status.resources(),
		roster = roster,
		spots = spots,
		decay_totems = decay_totems,
		clear = uncovered(if before then before.clear else nil),
		legal = set_of(if now.hand then map.legal() else {}),
		attackable = set_of(if now.attacked then {} else map.attackable()),
		glimmers = set_of(map.glimmers()),
		inviting = inviting,
	}
end

--- Whether the world has been replaced since it was last copied.
function shown.replaced(): boolean
	return state().generation ~= run.generation()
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
