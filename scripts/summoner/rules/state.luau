--!strict
--!native
-- Everything that a match stores, and the kits that are derived from it.
local cards = require("./cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local game = require("@engine/game")
local heroes = require("./cards/heroes")
local kits = require("./cards/kits")
local lineup = require("./cards/lineup")
local percent = require("./cards/percent")
local world = require("@engine/world")

type Entity = world.Entity

--- "idle" is deploying.
export type Doing = "idle" | "advance" | "chase" | "attack" | "hold" | "retreat"

--- A unit, structure or base. Its place is its body in `space`, and its numbers are in its kit.
export type Unit = {
	side: number,
	kit: string,
	--- Its kit's place in `match.kits`, which a hot loop looks up faster than the key.
	kit_index: number,
	hp: number,
	max_hp: number,
	doing: Doing,
	target: Entity?,
	--- The tick on which it was summoned, and the first on which it acts.
	summoned: number,
	active_from: number,
	--- The tick on which its swing lands, or 0 outside a wind-up; that swing's percentage; when the next may begin.
	lands: number,
	bonus: number,
	ready: number,
	--- Whether it was played with Hold, and whether it has left its post for good.
	held: boolean,
	released: boolean,
	--- The last ticks that these cover. A `retreat_until` of 0 means that it has yet to retreat.
	dash_until: number,
	exposed_until: number,
	retreat_until: number,
	dash_ready: number,
	--- How it stood at the start of this tick. It is `able` once deployed, unless frozen; `posted` while it holds.
	able: boolean,
	posted: boolean,
	pace: number,
	might: number,
	frailty: number,
	frozen: boolean,
	silenced: boolean,
	layers: number,
}

--- One blow. `amount` is the card's own number; `bonus` and `share` are percentages of it.
export type Hit = {
	kind: "attack" | "splash" | "spell" | "effect" | "status",
	side: number,
	source: Entity?,
	target: Entity,
	kit: string?,
	amount: number,
	bonus: number?,
	share: number?,
	ignores_armour: boolean?,
	--- Whether it sets off its kit's `hit` effects.
	triggers: boolean?,
}

export type Heal = { target: Entity, amount: number }
export type Affliction = { target: Entity, status: string, source: Entity?, strength: number, ticks: number? }
export type Pending = { hits: { Hit }, heals: { Heal }, statuses: { Affliction } }

--- A spell on its way. With `from_x` it is a bolt; with `marked`, both sides see where it will fall.
export type Spell = {
	side: number,
	kit: string,
	x: number,
	y: number,
	from_x: number?,
	from_y: number?,
	cast: number,
	lands: number,
	marked: boolean,
}

--- One place that a landed spell strikes, on tick `due`. A zone goes on for `pulses` more.
export type Strike = {
	side: number,
	kit: string,
	fires: string,
	x: number,
	y: number,
	due: number,
	pulses: number,
	zone: boolean,
}

export type Order = lineup.Order

--- `hand`, `pile` and `played` hold indexes into `cards`; an empty slot is 0. The next card is the pile's last.
export type Side = {
	hero: string,
	level: number,
	cards: { cards.Card },
	hand: { number },
	pile: { number },
	played: { number },
	--- In points; see `tuning.points_per_mana`.
	mana: number,
	base: Entity,
	base_damage: number,
	kills: number,
	--- How many of its next unit cards a rally enlarges.
	rallied: number,
	signature_used: boolean,
	exhausted: boolean,
	ai: string?,
	habits: string?,
	--- The campaign duel whose rival it is.
	duel: string?,
	next_think: number,
	--- The orders that a ghost has yet to give, and the AI that follows it.
	ghost: { orders: { Order }, then_ai: string }?,
}

export type Ending = "base" | "time" | "dead_end" | "conceded"

--- `winner` is a side, or 0 for a draw.
export type Result = { winner: number, reason: Ending }

export type Match = {
	--- The tick that is running or, between ticks, the one that a command given now belongs to.
	now: number,
	field: { width: number, height: number },
	sides: { Side },
	--- The key of every kit that has been on the field.
	kits: { string },
	mode: string,
	--- The most units and structures that have been on the field at once.
	peak: number,
	--- The side whose base was the first to lose enough for a rally.
	first_rallied: number?,
	--- The profile's number for this match, which its rewards are paid against.
	ticket: number?,
	result: Result?,
}

local state = {}

--- The player's side, and the opponent's, or online those of players 1 and 2. They are also the teams in `space`.
state.LEFT, state.RIGHT = 1, 2

state.Unit = world.component(
	"Unit",
	{
		side = 1,
		kit = "",
		kit_index = 0,
		hp = 1,
		max_hp = 1,
		doing = "idle",
		summoned = 0,
		active_from = 0,
		lands = 0,
		bonus = 100,
		ready = 0,
		held = false,
		released = false,
		dash_until = 0,
		exposed_until = 0,
		retreat_until = 0,
		dash_ready = 0,
		able = false,
		posted = false,
		pace = 1,
		might = 1,
		frailty = 1,
		frozen = false,
		silenced = false,
		layers = 0,
	} :: Unit,
	{}
)

--- What a shot carries; its flight is `projectiles.Shot`.
state.Payload = world.component("Payload", { kind = "attack", side = 1, target = 0, amount = 0 } :: Hit, {})
state.Spell =
	world.component("Spell", { side = 1, kit = "", x = 0, y = 0, cast = 0, lands = 0, marked = false } :: Spell, {})
state.Strike = world.component(
	"Strike",
	{ side = 1, kit = "", fires = "land", x = 0, y = 0, due = 0, pulses = 1, zone = false } :: Strike,
	{}
)

local SIDE_REFERENCES = {
	hero = "heroes",
	cards = { cards.REFERENCES },
	ai = "ai_levels",
	habits = "habits",
	duel = "duels",
	ghost = { then_ai = "ai_levels" },
}

state.match = world.resource(
	"match",
	{ now = 1, field = { width = 0, height = 0 }, sides = {}, kits = {}, mode = "skirmish", peak = 0 } :: Match,
	{ sides = { SIDE_REFERENCES } }
)

--- What step 5 will resolve.
state.pending = world.resource(
	"pending",
	{ hits = {}, heals = {}, statuses = {} } :: Pending,
	{ statuses = { { status = "statuses" } } }
)

game.migration("rallies", function(stored: game.Stored)
	local match: Match? = stored.resources.match
	for _, owner in if match then match.sides else {} :: { Side } do
		owner.rallied = 0
	end
end)

function state.side(side: number): Side
	return state.match().sides[side]
end

function state.enemy_of(side: number): number
	return 3 - side
end

function state.summoner(side: number): heroes.Summoner
	local owner = state.side(side)
	return { hero = owner.hero, level = owner.level }
end

--- The twist that a side brings, as a rival of the campaign.
function state.twist(side: number): content.Twist?
	local duel: content.Duel? = content.duels[state.side(side).duel or ""]
	return duel and duel.twist
end

local hero_stats = world.cache(function(): { heroes.Stats }
	local stats = {}
	for side, owner in state.match().sides do
		stats[side] = heroes.twisted(heroes.stats(owner.hero, owner.level), state.twist(side))
	end
	return stats
end)

function state.hero_stats(side: number): heroes.Stats
	return hero_stats.get()[side]
end

local known_kits = world.cache(function(): { [string]: kits.Kit }
	return {}
end)

--- The key of a side's card (by its index), "signature", "base", or its twist's "omen" or "garrisonN".
function state.kit_key(side: number, what: number | string): string
	return `{side}/{what}`
end

--- The key of a token made by the kit with the key `parent`.
function state.token_key(parent: string, token: string, hp: number): string
	local parts = string.split(parent, "/")
	return `{parts[1]}/{parts[2]}/{token}/{hp}`
end

local function apply_twists(kit: kits.Kit, side: number)
	for owner in state.match().sides do
		local twist = state.twist(owner)
		if twist and kit.form == "base" and owner == side then
			kit.hp = percent(kit.hp, twist.base_hp_percent)
			kit.stats.hp = kit.hp
		elseif twist and kit.form ~= "base" and kit.form ~= "spell" and (owner == side or twist.shared) then
			kits.endow(kit, twist.effects)
		end
	end
end

--- The variant that a side's twist plays as its "omen", or as a part of its garrison such as "garrison2".
local function twist_variant(side: number, name: string): string
	local twist = state.twist(side)
	local post = twist and twist.garrison[tonumber(string.match(name, "%d+") or "") or 0]
	return post and post.variant or twist and twist.omen and twist.omen.variant or catalogue.ids("variants")[1]
end

--- A token's id is part of a key, so it does not follow a rename. One that has gone is taken to be whatever the kit
--- that made it summons now.
local function current_token(id: string, parent: kits.Kit): string
	if content.tokens[id] then
		return id
	end
	for _, effect in parent.effects do
		if effect.op == "summon" then
			return effect.token
		end
	end
	return catalogue.ids("tokens")[1]
end

--- Works out afresh the kit that a key names.
function state.build_kit(key: string): kits.Kit
	local parts = string.split(key, "/")
	local side, index = tonumber(parts[1]) or 0, tonumber(parts[2])
	local summoner = state.summoner(side)
	local kit = if index
		then kits.of_card(state.side(side).cards[index], summoner)
		elseif parts[2] == "base" then kits.of_base(summoner)
		elseif parts[2] == "signature" then kits.of_signature(summoner)
		else kits.of_card(cards.plain(twist_variant(side, parts[2])), summoner)
	apply_twists(kit, side)
	return if parts[3] then kits.of_token(current_token(parts[3], kit), tonumber(parts[4]) or 1, kit) else kit
end

--- The kit that a key names. It holds for the whole match, also after its unit is gone.
function state.kit(key: string): kits.Kit
	local known = known_kits.get()
	local kit = known[key]
	if not kit then
		kit = state.build_kit(key)
		known[key] = kit
	end
	return kit
end

--- The kits by `kit_index`. The list grows in place.
state.kit_list = world.cache(function(): { kits.Kit }
	local list = {}
	for index, key in state.match().kits do
		list[index] = state.kit(key)
	end
	return list
end).get

--- A kit's place in `match.kits`, to which it is added if it is new.
function state.enlist_kit(key: string): number
	local keys, list = state.match().kits, state.kit_list()
	local index = table.find(keys, key) or #keys + 1
	keys[index], list[index] = key, state.kit(key)
	return index
end

return table.freeze(state)
