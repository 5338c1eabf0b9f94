--!strict
--- All that a mod of Summoner may rely on, beside `@summoner/content`, `@engine` and `@lib`. Rules, screens and tests
--- can all require it, and get an `Api`. Places and distances are pixels of the field, from (0, 0) at its top left. A
--- second is 60 ticks. Anyone may read. Only rules and tests may call a function that changes the match, and it raises
--- an error if it is given a side, an entity or an id that it cannot use.
---
--- A tick's systems, for the `before` and `after` of `game.system`, are in order: orders, mana, units, missiles, damage,
--- timers and ending.

local commands = require("@engine/commands")
local effects = require("@engine/effects")
local events = require("@engine/events")
local game = require("@engine/game")
local random = require("@engine/random")
local rules = require("@engine/rules")
local space = require("@engine/space")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local account = require("./profile/account")
local battle = require("./queries/battle")
local cards = require("./rules/cards/cards")
local changes = require("./rules/changes")
local content = require("./content")
local describe = require("./queries/describe")
local field = require("./rules/field")
local handles = require("./surface/handles")
local kits = require("./rules/cards/kits")
local reads = require("./surface/reads")
local targets = require("./rules/targets")
local vision = require("./rules/vision")

export type Api = {
	--- The player's side, and the opponent's. Online they are those of players 1 and 2.
	LEFT: number,
	RIGHT: number,
	rules: Rules,
	ops: Ops,
	events: Events,
	commands: Commands,
	cards: Cards,
	match: Matches,
	field: Field,
	units: Units,
	casts: Casts,
	profile: Profile,
	--- For `app.luau` and tests: the way to the battle's screen and the panels.
	screen: () -> Screen,
}

--- Cards and their kits. None of this needs a match.
export type Cards = {
	--- A card with no rolls or quirk. It is of the lowest rarity unless one is given.
	plain: (variant: string, rarity: string?) -> Card,
	name: (card: Card) -> string,
	archetype: (card: Card) -> content.Archetype,
	--- The ids of an archetype's variants, in the order written.
	variants_of: (archetype: string) -> { string },
	--- What a card is in battle, under a hero if one is given.
	kit: (card: Card, summoner: Summoner?) -> Kit,
	--- A kit's text, a sentence a line.
	lines: (kit: Kit) -> { string },
	--- A kit's first effect with that op, with its numbers scaled by rarity. This is how a mod reads a trait of its own.
	effect: (kit: Kit, op: string) -> effects.Effect?,
}

export type Matches = {
	--- A set-up for `run.start` in which both sides have a new player's cards, and neither plays by itself.
	quiet_setup: (hero: string, enemy: string?) -> Setup,
	get: () -> Match,
	side: (side: number) -> Side,
	enemy_of: (side: number) -> number,
	hero_stats: (side: number) -> HeroStats,
	is_overtime: () -> boolean,
	--- A side's mana, with its fraction.
	mana: (side: number) -> number,
	--- How far a side's signature has charged, from 0 to 1.
	charge: (side: number) -> number,
	--- How many cards a side has in its hand and pile.
	cards_left: (side: number) -> number,
	--- The kit that a key names. It holds for the whole match, also after its unit is gone.
	kit: (key: string) -> Kit,
	--- The kit in a slot of a side's hand, if there is one. With no slot, that of its signature.
	slot_kit: (side: number, slot: number?) -> Kit?,
	--- The key of a token that the kit with the key `parent` makes, on that kit's side.
	token_key: (parent: string, token: string, hp: number) -> string,

	--- Changes the match. Sets a side's mana, kept between 0 and its cap.
	set_mana: (side: number, mana: number) -> (),
	--- Changes the match. Gives a side a card that is in neither its hand nor its pile, and returns its kit's key.
	add_card: (side: number, card: Card) -> string,
	--- Changes the match. Puts a card in a slot of a side's hand, in place of what was there.
	deal: (side: number, slot: number, card: Card) -> (),
	--- Changes the match. Casts the spell with that key, free of charge and with no regard for the fog.
	cast: (key: string, x: number, y: number) -> (),
}

export type Field = {
	size: () -> (number, number),
	midline: () -> number,
	--- The direction, along x, in which a side advances: 1 or -1.
	forward: (side: number) -> number,
	--- The centre of a side's base.
	base: (side: number) -> (number, number),
	in_half: (side: number, x: number) -> boolean,
	--- The nearest point at which a body of that radius fits.
	clamp: (x: number, y: number, radius: number) -> (number, number),
	--- Whether a side sees a unit, stealth considered.
	sees: (side: number, entity: Entity) -> boolean,
	sees_point: (side: number, x: number, y: number) -> boolean,
}

--- Units, structures and bases. A mod keeps what it knows of one in a component of its own, which goes when it does.
export type Units = {
	--- For `world.query` and `world.join`.
	Unit: world.Component<Unit>,
	--- Nil once it is gone.
	get: (entity: Entity) -> Unit?,
	kit: (entity: Entity) -> Kit,
	position: (entity: Entity) -> (number, number),
	--- A side's units and structures, oldest first.
	army: (side: number) -> { Entity },
	--- Those of them whose edge is within a radius of a point.
	within: (side: number, x: number, y: number, radius: number) -> { Entity },
	--- How much damage its shields can still take.
	shield: (entity: Entity) -> number,
	--- Whether it is in stealth, and not exposed.
	is_hidden: (unit: Unit) -> boolean,

	--- Changes the match. Puts one unit of the kit with that key at a point, whatever stands there and whatever the
	--- cap. It first acts `delay` ticks from now, so a long delay makes a dummy for a test.
	spawn: (key: string, x: number, y: number, delay: number?) -> Entity,
	--- Changes the match. Summons on open ground as many of `count` as the cap allows. They act from the next tick.
	summon: (key: string, count: number, x: number, y: number) -> (),
	--- Changes the match. This, `heal` and `afflict` are queued, and land when the system "damage" next comes to them.
	hurt: (target: Entity, blow: Blow) -> (),
	heal: (target: Entity, amount: number) -> (),
	afflict: (target: Entity, status: string, dose: Dose) -> (),
	--- Changes the match. Puts it at a point, or as near as the field allows.
	move: (entity: Entity, x: number, y: number) -> (),
	--- Changes the match. Breaks its wind-up.
	interrupt: (entity: Entity) -> (),
	--- Changes the match. Runs its effects that have a trigger, such as one from `effects.trigger`, unless it is silenced.
	fire: (entity: Entity, when: string, subject: Entity?) -> (),
	--- Changes the match. Call it after setting `held`, `active_from` or `exposed_until`, so that the next tick notices.
	wake: (entity: Entity) -> (),
}

--- `kit` is the key of the kit that deals it, whose affinity then counts.
export type Blow = { amount: number, source: Entity?, kit: string?, ignores_armour: boolean? }

--- Without `ticks`, the status lasts. `strength` is a shield's size, or the damage of each pulse of a burn.
export type Dose = { ticks: number?, strength: number?, source: Entity? }

--- For ops, scopes and conditions. An `always` effect runs while its kit is worked out, with no unit and perhaps no match:
--- its `cast.data` is that `Kit`, and only `details` may be asked about it.
export type Casts = {
	--- The side whose effect it is. A status's effects count as its holder's.
	side: (cast: effects.Cast) -> number,
	--- Where it is happening.
	origin: (cast: effects.Cast) -> (number, number),
	--- Nil for a status's effect and for an `always` one.
	details: (cast: effects.Cast) -> Details?,
}

--- What a mod's row of a panel says. `color` is a colour or a theme colour's name, and `value` is set at the right.
export type Line = {
	text: string,
	value: string?,
	icon: string?,
	color: string?,
	size: number?,
	font: string?,
	gap: number?,
}

export type Area = { x: number, y: number, width: number, height: number }

--- Draw and aim with `@lib/playfield`, whose places are the field's. The fog hides nothing that a mod draws, so ask
--- `shows_unit` or `shows_point` first.
export type Screen = {
	--- Adds a function that draws on the field on every frame, under the units or over them.
	draw: (layer: "under" | "over", paint: () -> ()) -> (),
	--- The point under the pointer, or under the aim of the keys or the pad. Nil off the field.
	pointed: () -> (number?, number?),
	--- Whether the viewer may see it. In a replay, and once the match is over, everything shows.
	shows_unit: (entity: Entity) -> boolean,
	shows_point: (x: number, y: number) -> boolean,
	--- Adds a row to the tooltip of each unit, structure or base for which `row` returns one.
	add_unit_row: (row: (entity: Entity) -> Line?) -> (),
	--- Adds a row to a card's numbers, in the hand, the deck, the collection and the rewards.
	add_card_row: (row: (card: Card) -> Line?) -> (),
	--- Takes room in the strip under the bases' bars. While `shown` returns false, the slot takes none.
	add_slot: (slot: { width: number, height: number, draw: (area: Area) -> (), shown: (() -> boolean)? }) -> (),
}

export type Entity = number

--- `hue` is in degrees; `aura` and `particle` count from 1.
export type Look = { hue: number, aura: number, particle: number }

--- `rolls` are percentages: HP and damage for a summon, radius and amount for a spell.
export type Card = { variant: string, rarity: string, rolls: { number }, quirk: string?, look: Look }

--- Whoever plays a card.
export type Summoner = { hero: string, level: number }

--- `regen` is in mana points a tick, rounded for display; the battle rounds once, with its other factors.
export type HeroStats = {
	base_hp: number,
	start_mana: number,
	mana_cap: number,
	regen: number,
	regen_percent: number,
	summon_speed_percent: number,
	charge_ticks: number,
	affinity_percent: number,
	signature_percent: number,
}

export type Form = "unit" | "structure" | "spell" | "base"

--- What a card, token, signature or base is in battle, with every number worked out. It is made from content, and is
--- not state: change one only in a wrapper of the rule that makes it. State names a kit by its key, a string.
export type Kit = {
	name: string,
	form: Form,
	element: string,
	-- A card has these. A token has `token`, and the rarity and look of the card that made it.
	archetype: string?,
	variant: string?,
	token: string?,
	rarity: string?,
	look: Look?,
	mana: number,
	--- The size of its squad as a duel opens.
	count: number,
	formation: string,
	--- The gap between its members.
	spacing: number,
	--- The art that its highest perk shows it with.
	emblem: string?,
	--- The percentage of its damage that it deals under its hero.
	affinity: number,
	effects: { effects.Effect },
	--- The triggers that its effects listen for.
	triggers: { [string]: boolean },

	--- Every stat by name. The fields after it are those that a tick reads, in ticks and pixels a tick.
	stats: { [string]: number },
	hp: number,
	damage: number,
	range: number,
	aggro: number,
	step: number,
	shot_step: number,
	period: number,
	windup: number,
	lifetime: number,
	radius: number,
	deploy_ticks: number,
	flying: boolean,
	hits_air: boolean,
	stance: string,
	retreats: boolean,
	--- Its `interval` effects fire on multiples of this; 0 if it has none.
	beat: number,
	-- What its `always` effects set.
	taunt: number,
	stealth: boolean,
	opener: number,
	dashes: boolean,
	dash: number,
	siege: number,

	aimed: boolean,
	bolt_speed: number?,
	delay_ticks: number,
	strikes: { content.Strike },
}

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

--- `hand`, `pile` and `played` hold indexes into `cards`; an empty slot is 0. The next card is the pile's last.
export type Side = {
	hero: string,
	level: number,
	cards: { Card },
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

--- What an effect's `cast.data` holds: whose kit it comes from, and whom this firing has hit so far. A `hit` or
--- `hurt` effect also has the blow, and the HP that it removed.
export type Details = { side: number, kit: string, struck: { Entity }, hit: Hit?, removed: number? }

export type Spot = { x: number, y: number }

--- A card from a slot of the hand or, with no slot, the signature. A ghost's orders also have their tick.
export type Order = { slot: number?, x: number, y: number, hold: boolean?, tick: number? }

--- A ghost is dealt the cards that `side`, by default the left, was dealt under `seed`. Its orders are already mirrored.
export type Ghost = { seed: number, side: number?, orders: { Order } }

--- A side with neither `ai` nor `ghost` acts only on commands.
export type Contender = {
	hero: string,
	level: number,
	cards: { Card },
	ai: string?,
	habits: string?,
	duel: string?,
	ghost: Ghost?,
}

export type Mode = "skirmish" | "campaign" | "challenge" | "online"

--- `sides` is the left, then the right. A match with a `ticket` is settled with the profile when it ends.
export type Setup = { sides: { Contender }, mode: Mode?, ticket: number? }

--- The unit that it happened to, or that did it.
export type AtUnit = { entity: number, side: number, kit: string, x: number, y: number }

export type Played = { side: number, kit: string, x: number, y: number, slot: number?, hold: boolean }

export type Swung = AtUnit & { target: number, lands: number }

export type Attacked = AtUnit & { target: number, shot: number? }

--- `amount` is after armour; `absorbed` of it went to a shield. `by` is the kit that dealt it, if one did.
export type Damaged = AtUnit & { amount: number, absorbed: number, kind: string, source: number?, by: string? }

export type Healed = AtUnit & { amount: number }

export type Afflicted = AtUnit & { status: string, ticks: number? }

export type Died = AtUnit & { expired: boolean }

--- `radius` is 0 for an effect with no area. `points` are its targets' places in order, for a chain.
export type Burst = {
	side: number,
	kit: string,
	when: string,
	op: string,
	status: string?,
	scope: string,
	x: number,
	y: number,
	radius: number,
	points: { { x: number, y: number } },
}

--- A card in the collection. It is `fresh` until the player decides what to do with it. One that is `lent` fills a
--- deck while a mod is off, and cannot be changed or given up.
export type Owned = Card & { id: number, fresh: boolean?, lent: boolean? }

--- `absent_rarity` is its own rarity, while the mod that adds that is off.
export type Hero = { rarity: string, level: number, xp: number, absent_rarity: string? }

--- The id of a card that is set aside, and where in its deck it goes back.
export type Gap = { card: number, place: number }

--- `cards` are ids in the collection. While a mod is off, `absent_hero` and `absent` are what the deck has to do
--- without, and `stand_ins` are those of its cards that only make up the number.
export type Deck = {
	name: string,
	hero: string,
	cards: { number },
	absent_hero: string?,
	absent: { Gap }?,
	stand_ins: { number }?,
}

--- The match being played. `wager` is the id of the card at stake; `digest` names a challenge's replay.
export type Open = {
	ticket: number,
	mode: Mode,
	hero: string,
	enemy: string,
	stakes: number,
	duel: string?,
	wager: number?,
	rival: string?,
	digest: string?,
}

export type Pay = { gold: number, xp: number, essence: number, fragments: number, glory: number }

--- What the last match came to. `cards` are the ids of every card that it brought, `prize` and `wager_prize` included.
export type Summary = {
	outcome: game.Outcome,
	mode: Mode,
	hero: string,
	enemy: string,
	duel: string?,
	--- Whether it was conceded or left unfinished, and whether it was a challenge that had been paid before.
	forfeited: boolean,
	repeated: boolean,
	stakes: number,
	streak: number,
	pay: Pay,
	cards: { number },
	prize: number?,
	wager_prize: number?,
	wager_lost: Card?,
	campaign_cleared: boolean,
	--- The earlier duel that a loss went back to.
	set_back: string?,
}

export type Account = {
	--- The Fated Hero. It is "" until the first `arrive`.
	fated: string,
	generator: random.Generator,
	gold: number,
	essence: number,
	fragments: number,
	glory: number,
	heroes: { [string]: Hero },
	cards: { Owned },
	--- The ids of cards that were lost in a wager while they were set aside.
	owed: { number },
	last_id: number,
	decks: { Deck },
	--- The index of the deck in use. Its hero is the active one.
	deck: number,
	streak: number,
	--- Rarity rolls in a row that were not lucky.
	drought: number,
	record: { win: number, draw: number, loss: number },
	--- `duel` is the index of the next one; `won` holds the ids of those whose prize has been paid. `absent_duel` is
	--- the index that was reached, while a mod that is off leaves the campaign too short for it.
	campaign: { duel: number, clears: number, won: { [string]: boolean }, absent_duel: number? },
	--- The card that each opponent stakes. It stays the same until it is won.
	offers: { [string]: Card },
	claimed: { [string]: boolean },
	--- The digests of the challenges that have paid.
	challenged: { [string]: boolean },
	last_ticket: number,
	match: Open?,
	summary: Summary?,
	--- What the screens wish to remember.
	flags: { [string]: boolean },
}

--- A skirmish names its `ai`; a challenge has the `ghost` side and its replay's `digest`. `wager` is a card's id.
export type Request = { mode: Mode, ai: string?, wager: number?, ghost: Contender?, digest: string? }

export type Pairing = { setup: Setup, seed: number }

--- Each rule is under its name, with "_" for the dot. Its comment opens with the names of its arguments.
export type Rules = {
	--- (side, kit) Where the AI aims a spell or signature: at the enemy, or hurt ally, that covers the most. Nil is to
	--- wait.
	ai_aim: rules.Handle<(number, Kit), (number?, number?)>,
	--- (side, level) The card that the AI plays on this thought, if any.
	ai_choose: rules.Handle<(number, content.AiLevel), (Order?)>,
	--- (side, level) Where the AI summons: in the front third of its half, or behind the deepest intruder.
	ai_place: rules.Handle<(number, content.AiLevel), (number, number)>,
	--- (side, habits) The order that the thinking AI gives on this thought, if any. With no slot, it is the signature.
	ai_plan: rules.Handle<(number, content.Habits), (Order?)>,
	--- (kit, level) How likely the AI is to pick a card that it can play.
	ai_weight: rules.Handle<(Kit, content.AiLevel), (number)>,
	--- (unit, kit) The percentage of its damage that a swing begun now deals.
	attacks_bonus: rules.Handle<(Unit, Kit), (number)>,
	--- (entity, unit, target) Ends a wind-up: a melee hit is queued, and a ranged one is shot.
	attacks_release: rules.Handle<(Entity, Unit, Entity), ()>,
	--- (variant_id, quirk) Whether a variant can have a quirk.
	cards_fits: rules.Handle<(string, string), (boolean)>,
	--- (card) A card's power, for display and sorting.
	cards_power: rules.Handle<(Card), (number)>,
	--- (hit, victim) What a hit deals to a unit after armour, and before its shield.
	damage_amount: rules.Handle<(Hit, Unit), (number)>,
	--- (heal) Heals a living, mobile unit.
	damage_heal: rules.Handle<(Heal), ()>,
	--- (deck) Why a list of cards may not be taken into battle, or nil.
	decks_fault: rules.Handle<({ Card }), (string?)>,
	--- (source, hero, size, ai) The deck that an AI level brings to a skirmish.
	decks_for_ai: rules.Handle<(random.Source, string, number, string), ({ Card })>,
	--- (source, hero) A new player's cards.
	decks_starter: rules.Handle<(random.Source, string), ({ Card })>,
	--- (effect) What an effect does, as a phrase. The default fills the text `effect.op.OP` or `card.op.OP` from the
	--- effect's fields.
	describe_effect: rules.Handle<(effects.Effect), (string)>,
	--- (kit) A kit's text, a sentence a line.
	describe_lines: rules.Handle<(Kit), ({ string })>,
	--- (archetype, hero) How likely an archetype is to drop for a hero.
	drops_archetype_weight: rules.Handle<(string, string), (number)>,
	--- (id, drought) How likely a rarity is, after `drought` rolls in a row that did not end a drought.
	drops_rarity_weight: rules.Handle<(string, number), (number)>,
	--- (source, hero, variant, rarity) Makes a card of a variant and rarity, with fresh rolls, quirk and look.
	drops_roll: rules.Handle<(random.Source, string, string, string), (Card)>,
	--- (source, hero) Draws the variant of a drop.
	drops_variant: rules.Handle<(random.Source, string), (string)>,
	--- (side) Whether a side with an empty pile is exhausted.
	ending_is_spent: rules.Handle<(number), (boolean)>,
	--- The match's result, or nil while it goes on.
	ending_judge: rules.Handle<(), (Result?)>,
	--- The side that wins a match with no clear end, or 0.
	ending_tiebreak: rules.Handle<(), (number)>,
	--- (side, recorded) The order that a ghost gives for a recorded one: a spell aimed into fog slides toward the
	--- ghost's base.
	ghost_adjust: rules.Handle<(number, Order), (Order)>,
	--- (summoner, element) The percentage of its damage that a card of an element deals under a hero.
	heroes_affinity: rules.Handle<(Summoner, string), (number)>,
	--- (id, level) A hero's numbers at a level.
	heroes_stats: rules.Handle<(string, number), (HeroStats)>,
	--- (summoner) What a hero's base is in battle.
	kits_of_base: rules.Handle<(Summoner), (Kit)>,
	--- (card, summoner) What a card is in battle, under a hero if one is given.
	kits_of_card: rules.Handle<(Card, Summoner?), (Kit)>,
	--- (summoner) What a hero's signature is in battle.
	kits_of_signature: rules.Handle<(Summoner), (Kit)>,
	--- (id, hp, parent) What a token is in battle. It takes its HP from the effect that made it, and its affinity from
	--- the card.
	kits_of_token: rules.Handle<(string, number, Kit), (Kit)>,
	--- (card) What dismantling a card pays.
	loop_dismantle_value: rules.Handle<(Card), (content.Purse)>,
	--- (generator) Draws a new player's hero.
	loop_fated_hero: rules.Handle<(random.Generator), (string)>,
	--- (level) The total XP and the purse that the level after this one needs, or nil at the top.
	loop_level_price: rules.Handle<(number), (number?, content.Purse)>,
	--- (own, milestone) Whether the player has done what a milestone asks, any offering aside.
	loop_milestone_reached: rules.Handle<(Account, content.Milestone), (boolean)>,
	--- (own, hero, stakes) Draws the card that an opponent stakes.
	loop_offer: rules.Handle<(Account, string, number), (Card)>,
	--- (own, request, player) Who the player faces, and the percentage of the usual rewards at stake.
	loop_opponent: rules.Handle<(Account, Request, Contender), (Contender, number)>,
	--- (rarity) What raising a hero of a rarity by one step costs, or nil if it can go no higher.
	loop_promote_price: rules.Handle<(string), (content.Purse?)>,
	--- (card) What raising a card by one rarity costs, or nil if it can go no higher.
	loop_refine_price: rules.Handle<(Card), (content.Purse?)>,
	--- (own, card) The variants that a card can be reshaped into: its archetype's others, less any that a deck of its
	--- has no room for.
	loop_reshapes: rules.Handle<(Account, Owned), ({ string })>,
	--- (outcome, stakes, streak, wagered) What a finished match pays, at its stakes and after `streak` wins in a row.
	loop_reward: rules.Handle<(game.Outcome, number, number, boolean), (content.Reward)>,
	--- (own, mode, card) Why a card may not be staked on a match of that mode, or nil.
	loop_wager_refusal: rules.Handle<(Account, Mode, number), (string?)>,
	--- (owner, stats, overtime) The mana points that a side gains in a tick.
	mana_regen: rules.Handle<(Side, HeroStats, boolean), (number)>,
	--- What `trellis sim` records of a match.
	match_report: rules.Handle<(), (game.Report)>,
	--- (side, order) Carries out an order that was not refused.
	orders_give: rules.Handle<(number, Order), ()>,
	--- (side, kit, x, y) Why a side may not play a kit at a point, or nil.
	orders_place_refusal: rules.Handle<(number, Kit, number, number), (string?)>,
	--- (side, slot) Why a side may not play the card in a slot (or, with none, its signature) anywhere now, or nil.
	orders_slot_refusal: rules.Handle<(number, number?), (string?)>,
	--- (side, kit, count, x, y, half) Where each of `count` units summoned at a point appears. With `half`, they keep
	--- to their side's half.
	placement_spots: rules.Handle<(number, Kit, number, number, number, boolean), ({ Spot })>,
	--- (side) Gives a side what one rally brings.
	rally_call: rules.Handle<(number), ()>,
	--- (given) Why an untrusted set-up is illegal, or nil.
	setup_fault: rules.Handle<(any), (string?)>,
	--- The width and height of the field.
	setup_field: rules.Handle<(), (number, number)>,
	--- (side, contender) The order in which a side draws its cards, as indexes, the first last.
	setup_shuffle: rules.Handle<(number, Contender), ({ number })>,
	--- (given) Fills the empty world, or raises why the set-up is illegal.
	setup_start: rules.Handle<(Setup), ()>,
	--- (kit, length) How long a spell takes to land `length` away from its caster's base.
	spells_travel_ticks: rules.Handle<(Kit, number), (number)>,
	--- (holder, new, old) What a unit is left with when it gets a status, of which it may have one already. Nil ignores
	--- the new one.
	statuses_admit: rules.Handle<(Entity, statuses.Status, statuses.Status?), (statuses.Status?)>,
	--- (affliction) Gives a living unit or structure a status, which covers the next `ticks` ticks.
	statuses_inflict: rules.Handle<(Affliction), ()>,
	--- (unit, kit, enemy, distance, taunted, base, base_distance) What a unit does this tick, and to whom. It is not
	--- asked while it deploys, winds up, retreats or is frozen.
	unit_decide: rules.Handle<(Unit, Kit, Entity?, number, boolean, Entity, number), (Doing, Entity?)>,
	--- (entity, unit) Whether a unit that can retreat, and has yet to, does so now.
	unit_flees: rules.Handle<(Entity, Unit), (boolean)>,
	--- (unit, kit, distance, now) Whether an anchor or an ambusher now advances for good, with the nearest enemy
	--- `distance` away.
	unit_leaves_post: rules.Handle<(Unit, Kit, number, number), (boolean)>,
	--- (side) How many more summons a side may have.
	units_room: rules.Handle<(number), (number)>,
	--- (side, key, x, y, delay) Puts one unit of a kit exactly at a point. It first acts `delay` ticks from now.
	units_spawn: rules.Handle<(number, string, number, number, number), (Entity)>,
	--- (side, kit) How many a side's card summons now, if there is room.
	units_squad_size: rules.Handle<(number, Kit), (number)>,
	--- (side, x, y) Whether a side sees a point.
	vision_sees_point: rules.Handle<(number, number, number), (boolean)>,
	--- (side) The area that a side sees without help.
	vision_zone: rules.Handle<(number), (space.Area)>,
}

--- An op gets the cast and its targets.
export type Op = rules.Handle<(effects.Cast, { Entity }), ()>

export type Ops = {
	--- Deals `amount` to each target.
	damage: Op,
	--- The owner charges its target, and that swing deals `percent` more.
	dash: Op,
	--- Heals each target by `amount`.
	heal: Op,
	--- Heals the attacker by `percent` of the HP that it took from a unit.
	lifesteal: Op,
	--- Gives the owner's side `amount` mana, up to its cap.
	mana: Op,
	--- A swing from stealth deals `percent` more.
	opener: Op,
	--- The owner's attacks deal structures and bases `percent` more.
	siege: Op,
	--- Deals `percent` of an attack to the other targets.
	splash: Op,
	--- Applies a timed status.
	status: Op,
	--- The owner is unseen until it is detected or exposed.
	stealth: Op,
	--- Summons `count` tokens with `hp` where it happens.
	summon: Op,
	--- Enemies within `radius` must target the owner.
	taunt: Op,
}

--- In a payload, `kit` is a key for `match.kit`.
export type Events = {
	--- A card was played or, with no slot, a signature.
	played: events.Handle<Played>,
	--- A unit or structure appeared.
	summoned: events.Handle<AtUnit>,
	--- A unit began its wind-up.
	swung: events.Handle<Swung>,
	--- A swing landed, or launched a shot.
	attacked: events.Handle<Attacked>,
	--- A unit began to dash.
	dashed: events.Handle<AtUnit>,
	--- A unit began to retreat.
	retreated: events.Handle<AtUnit>,
	--- A spell, aura, splash or blast reached for its targets.
	burst: events.Handle<Burst>,
	--- A unit, structure or base was hit.
	damaged: events.Handle<Damaged>,
	--- A unit regained HP.
	healed: events.Handle<Healed>,
	--- A status took hold.
	afflicted: events.Handle<Afflicted>,
	--- A unit or structure was destroyed, or its time ran out.
	died: events.Handle<Died>,
	--- A side's signature became ready.
	charged: events.Handle<{ side: number }>,
	--- The duel reached its next stage, which is a place in `tuning.swell`.
	swelled: events.Handle<{ stage: number }>,
	--- A side's wounded base called it to arms.
	rallied: events.Handle<{ side: number }>,
	--- A side's held units were called forward.
	marched: events.Handle<{ side: number }>,
	--- A duel's twist played its card.
	omen: events.Handle<Played>,
	--- Overtime began.
	overtime: events.Handle<{ tick: number }>,
	--- A side ran out of cards and mobile units.
	exhausted: events.Handle<{ side: number }>,
	--- The match was decided.
	ended: events.Handle<Result>,
}

--- A command is for the left side, unless online the engine marks it as `player` 2's. Points are whole numbers, as the
--- sender sees the field, with their own base on the left.
export type Commands = {
	--- Plays the card in a slot of the hand at a point. With `hold`, its units wait; without, they call on all that do.
	play: commands.Handle<{ slot: number, x: number, y: number, hold: boolean?, player: number? }>,
	--- Uses the hero's signature, at a point if it is an aimed one.
	signature: commands.Handle<{ x: number?, y: number?, player: number? }>,
	--- Gives the match up. It is a loss that pays nothing.
	concede: commands.Handle<{ player: number? }>,
}

export type Profile = {
	--- For screens and tests. The rules of a match cannot read the profile.
	get: () -> Account,
	--- The card with that id, and its index in the collection.
	card: (own: Account, id: number) -> (Owned?, number),
	--- For profile commands. Adds a card to the collection as a fresh one, and returns its id.
	gain: (own: Account, card: Card) -> number,
	--- For profile commands. Takes a card out of the collection and every deck.
	lose: (own: Account, id: number) -> (),
	commands: ProfileCommands,
}

--- `send` is for screens and tests. It returns the command's result, and the reason if the command was refused.
export type ProfileCommand<Args, Result> = {
	name: string,
	check: rules.Handle<(Account, Args), (string?)>,
	apply: rules.Handle<(Account, Args), (Result)>,
	send: (args: Args) -> (Result?, string?),
}

--- A `card` is an id in the collection. A `deck` is an index, and without one a command is about the deck in use.
export type ProfileCommands = {
	--- Puts an owned card into a deck.
	add_card: ProfileCommand<{ card: number, deck: number? }, nil>,
	--- Opens the game. A new profile meets its Fated Hero; an open match counts as a quit, unless it is `resumable`.
	arrive: ProfileCommand<{ resumable: boolean?, seed: number }, nil>,
	--- Buys a random card for the active hero. Returns its id.
	buy_drop: ProfileCommand<{}, number>,
	--- Takes every card out of a deck.
	clear_deck: ProfileCommand<{ deck: number? }, nil>,
	--- Removes a deck. Its cards stay in the collection.
	delete_deck: ProfileCommand<{ deck: number? }, nil>,
	--- Destroys a card for Essence and Fragments.
	dismantle: ProfileCommand<{ card: number }, nil>,
	--- Puts the last match's summary away. Cards that are still undecided are kept.
	dismiss_summary: ProfileCommand<{}, nil>,
	--- Adds the finest owned cards to a deck until it is full, or none fits.
	fill_deck: ProfileCommand<{ deck: number? }, nil>,
	--- Keeps a fresh card or, with none named, all of them.
	keep: ProfileCommand<{ card: number? }, nil>,
	--- Spends Essence to raise a hero that has the XP by one level.
	level_up: ProfileCommand<{ hero: string }, nil>,
	--- Adds a deck with another's hero and, with `copy`, its cards; and puts it in use.
	new_deck: ProfileCommand<{ copy: boolean?, deck: number? }, nil>,
	--- Saves that a match has begun with the deck in use, and returns its set-up and seed.
	open_match: ProfileCommand<Request, Pairing>,
	--- Does as open_match does, but is refused if the profile cannot be saved.
	open_wager: ProfileCommand<Request, Pairing>,
	--- Spends Fragments to raise a hero's rarity, and so its level cap.
	promote: ProfileCommand<{ hero: string }, nil>,
	--- Counts the open match, if there is one, as a loss that pays nothing.
	quit_match: ProfileCommand<{}, nil>,
	--- Raises a card by one rarity. It keeps its variant, rolls and quirk.
	refine: ProfileCommand<{ card: number }, nil>,
	--- Takes a card out of a deck. It stays in the collection.
	remove_card: ProfileCommand<{ card: number, deck: number? }, nil>,
	--- Names a deck.
	rename_deck: ProfileCommand<{ deck: number?, name: string }, nil>,
	--- Turns a card into another variant of its archetype, with new rolls. It keeps its id and rarity.
	reshape: ProfileCommand<{ card: number }, nil>,
	--- Makes a deck the one in use.
	select_deck: ProfileCommand<{ deck: number? }, nil>,
	--- Remembers something for the screens, such as that a hint has been shown.
	set_flag: ProfileCommand<{ key: string, value: boolean? }, nil>,
	--- Gives a deck one of the player's heroes.
	set_hero: ProfileCommand<{ deck: number?, hero: string }, nil>,
	--- Pays for the open match. The battle asks for this as it ends.
	settle_match: ProfileCommand<{ conceded: boolean, outcome: game.Outcome, ticket: number }, nil>,
	--- Pays one player for an online duel. The battle asks for this as it ends.
	settle_online: ProfileCommand<
		{ conceded: boolean, enemy: string, hero: string, outcome: game.Outcome, player: number },
		nil
	>,
	--- Has an AI level, or with none the campaign's next rival, draw the card that it stakes, unless it has one.
	show_offer: ProfileCommand<{ ai: string? }, nil>,
	--- Claims a milestone for a hero of the player's choice. `card` is the offering, if it asks for one.
	unlock_hero: ProfileCommand<{ card: number?, hero: string, milestone: string }, nil>,
}

local api: Api = {
	LEFT = battle.LEFT,
	RIGHT = battle.RIGHT,
	rules = handles.rules,
	ops = handles.ops,
	events = handles.events,
	commands = { play = commands.get("play"), signature = commands.get("signature"), concede = commands.get("concede") },
	cards = {
		plain = reads.plain_card,
		name = cards.name,
		archetype = cards.archetype,
		variants_of = cards.variants_of,
		kit = kits.of_card,
		lines = describe.lines,
		effect = reads.effect_of,
	},
	match = {
		quiet_setup = reads.quiet_setup,
		get = battle.match,
		side = battle.side,
		enemy_of = battle.enemy_of,
		hero_stats = battle.hero_stats,
		is_overtime = battle.is_overtime,
		mana = battle.mana,
		charge = battle.charge,
		cards_left = battle.cards_left,
		kit = battle.kit,
		slot_kit = battle.slot_kit,
		token_key = changes.token_key,
		set_mana = changes.set_mana,
		add_card = changes.add_card,
		deal = changes.deal,
		cast = changes.cast,
	},
	field = {
		size = reads.field_size,
		midline = field.midline,
		forward = field.forward,
		base = field.base,
		in_half = field.in_half,
		clamp = field.clamp,
		sees = vision.sees,
		sees_point = vision.sees_point,
	},
	units = {
		Unit = battle.Unit,
		get = reads.unit,
		kit = reads.unit_kit,
		position = space.position,
		army = reads.army,
		within = reads.within,
		shield = battle.shield,
		is_hidden = battle.is_hidden,
		spawn = changes.spawn,
		summon = changes.summon,
		hurt = changes.hurt,
		heal = changes.heal,
		afflict = changes.afflict,
		move = changes.move,
		interrupt = changes.interrupt,
		fire = changes.fire,
		wake = changes.wake,
	},
	casts = { side = targets.side, origin = targets.origin, details = reads.details },
	profile = {
		get = account.get,
		card = account.card,
		gain = account.gain,
		lose = account.lose,
		commands = handles.profile_commands,
	},
	-- Rules require this module too, and must not load the screens.
	screen = function(): Screen
		local screen = require("./surface/screen")
		return {
			draw = screen.draw,
			pointed = screen.pointed,
			shows_unit = screen.shows_unit,
			shows_point = screen.shows_point,
			add_unit_row = screen.add_unit_row,
			add_card_row = screen.add_card_row,
			add_slot = screen.add_slot,
		}
	end,
}

return table.freeze(api)
