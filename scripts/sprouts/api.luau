--!strict
--- All that a mod may rely on in Sprouts, beside `@sprouts/content`. Rules, screens and tests can require it.
--- Hook `api.rules`, `api.events` and `api.commands` from `main.luau`, and reach the picture with `api.screen()` from
--- `app.luau`. A place is a hex's axial `q` and `r`. Anyone may read; a function marked "Changes the run" is for rules
--- and tests, and raises an error if it is given a hex, an id or an entity that it cannot use.

local commands = require("@engine/commands")
local content = require("./content")
local effects = require("@engine/effects")
local events = require("@engine/events")
local rules = require("@engine/rules")

export type Api = {
	rules: Rules,
	events: Events,
	commands: Commands,
	run: Run,
	map: Map,
	stores: Stores,
	team: Team,
	battle: Battles,
	words: Words,
	--- For `app.luau` and tests: the way to the run's screen.
	screen: () -> Screen,
}

export type Entity = number
export type Hex = { q: number, r: number }
--- Numbers by name, such as an amount of each of some resources.
export type Counts = { [string]: number }
export type Amount = { resource: string, amount: number }
export type Phase = "commune" | "player" | "resolving" | "defence" | "battle" | "battle_over" | "over"
export type Side = "sprouts" | "smogs"
export type Result = "win" | "loss"

--- A hex as the rules pass it about. Get one from `map.cell`; never make, change or store one.
export type Cell = { q: number, r: number, entity: Entity? }

--- What a hex holds. `id` is the tile's or the Totem's, and nil for Decay.
export type Spot = {
	entity: Entity,
	q: number,
	r: number,
	kind: "totem" | "tile" | "decay" | "decay_totem",
	id: string?,
	name: string,
	art: string,
	hp: number?,
	max_hp: number?,
	--- Turns until the Decay attacks.
	warning: number?,
	--- The Sprout posted here.
	sprout: Entity?,
	can_post: boolean,
	has_recipes: boolean,
	converter: boolean,
	paused: boolean,
}

export type Status = {
	turn: number,
	phase: Phase,
	map: string,
	totem: string,
	tier: number,
	--- The step of difficulty, from 0, and the seed that made the map.
	difficulty: number,
	seed: number,
	ravenous: boolean,
	surges: number,
	--- The tile that waits to be placed, and the Commune's cards while it is open.
	hand: string?,
	cards: { string },
	--- Whether this turn's attack is spent.
	attacked: boolean,
	--- The tile under attack and its attacker, until that battle closes.
	defence: { q: number, r: number, from_q: number, from_r: number }?,
	decay_totems_left: number,
	outcome: Result?,
}

export type Run = {
	status: () -> Status,
	--- The turn, from 1. It is cheaper than `status`.
	turn: () -> number,
	--- The common tiles that the Commune can offer, and those of them that are pinned as Core Tiles.
	pool: () -> { string },
	core: () -> { string },
	--- This run's count of something, such as "battles_won", "tiles_placed", "tiles_lost" or "blooms".
	counted: (name: string) -> number,
	--- Changes the run: adds one to a lifetime count, which content can name as its `unlock`. The text
	--- `unlock.DEED` then says how to earn it, with `{count}` and `{done}`.
	record_deed: (deed: string) -> (),
	--- Changes the run: puts a tile in the player's hand, or empties it. An open Commune closes with no card taken.
	set_hand: (tile: string?) -> (),
	--- Changes the run: ends it. The summary needs the text `summary.CAUSE`, and for a loss `summary.hint.CAUSE`.
	finish: (outcome: Result, cause: string) -> (),
	--- For screens and tests: what `run.start` of `@engine/run` takes, with all that the profile has unlocked.
	setup: (map: string, totem: string, sprouts: { string }, difficulty: number?) -> unknown,
}

--- Lists of hexes are in board order, unless they say otherwise. The Shroud hides nothing from these functions.
export type Map = {
	--- Every hex, column by column.
	hexes: () -> { Hex },
	--- Where the Totem stands.
	home: () -> (number, number),
	--- Nil off the map.
	cell: (q: number, r: number) -> Cell?,
	--- Nil for an entity that is no tile, Totem or Decay.
	cell_of: (entity: Entity) -> Cell?,
	neighbours: (q: number, r: number) -> { Hex },
	--- The hexes at most `radius` away, the centre included.
	within: (q: number, r: number, radius: number) -> { Hex },
	--- Nil for an empty hex.
	spot: (q: number, r: number) -> Spot?,
	spots: () -> { Spot },
	--- The terrain on a hex, if any.
	terrain: (q: number, r: number) -> content.Terrain?,
	is_shrouded: (q: number, r: number) -> boolean,
	--- Where a tile may be placed, and the Decay within reach of an attack.
	legal: () -> { Hex },
	attackable: () -> { Hex },
	--- What the tile on a hex yields in an average turn, by stat, such as "output.water".
	outputs: (q: number, r: number) -> Counts,
	--- Changes the run: places a tile on any empty hex that terrain does not block. Its `on_place` effects fire.
	place: (tile: string, q: number, r: number) -> Entity,
	--- Changes the run: turns a tile into another.
	transform: (q: number, r: number, tile: string) -> (),
	--- Changes the run: sets the turns until the Decay attacks a tile or the Totem. Nil ends the warning.
	set_warning: (q: number, r: number, turns: number?) -> (),
	--- Changes the run: a tile or the Totem falls to the Decay.
	overtake: (q: number, r: number) -> (),
	--- Changes the run: puts Decay, or a Decay Totem, on an empty hex.
	add_decay: (q: number, r: number, is_totem: boolean?) -> Entity,
	--- Changes the run: hurts the Decay tile on a hex, or removes it, as a tile's effect does. Nothing else is harmed.
	damage_decay: (q: number, r: number, amount: number) -> (),
	cleanse_decay: (q: number, r: number) -> (),
	--- Yields, caps, auras and legal hexes are kept until a hex changes or a turn begins. Call this after changing any
	--- state of your own that a wrapper of their rules reads.
	refresh: () -> (),
}

export type Stores = {
	--- The stock of a resource, fractions included. Only whole units can be spent.
	amount: (resource: string) -> number,
	--- Nil for a resource that has no cap.
	cap: (resource: string) -> number?,
	--- What the whole board yields of a resource in an average turn, as the HUD shows it.
	rate: (resource: string) -> number,
	--- How many of each item no Sprout carries.
	bag: () -> Counts,
	--- For a command's `check`: says what is missing to pay a cost, or nil.
	refuse_cost: (cost: Counts) -> string?,
	--- Changes the run: a gain stops at the cap, and a loss at nothing. `cause` goes into `resource_changed`.
	change: (resource: string, amount: number, cause: string) -> (),
	--- Changes the run: puts an item in the bag.
	add_item: (item: string) -> (),
}

--- One of the player's Sprouts.
export type Member = {
	entity: Entity,
	kind: string,
	name: string,
	creature: string,
	level: number,
	hp: number,
	max_hp: number,
	attack: number,
	speed: number,
	dead: boolean,
	--- From 1 to 3 in the front rank, and from 4 to 6 in the back.
	slot: number?,
	post: Hex?,
	item: string?,
	passives: { string },
	--- What is left over from Soul Seeds.
	credit: number,
	--- Nil at the level cap.
	level_cost: { Amount }?,
}

export type Team = {
	--- Every Sprout of the run, the dead included, oldest first.
	roster: () -> { Member },
	--- Nil for an entity that is no Sprout.
	member: (entity: Entity) -> Member?,
	--- Changes the run: adds an idle Sprout at level 1.
	add: (kind: string) -> Entity,
	--- Changes the run: gives a living Sprout a level for nothing, unless it is at its cap.
	raise: (sprout: Entity) -> (),
	--- Changes the run: sets a living Sprout's HP, up to its maximum. At 0 it dies. Not while it is in a battle.
	set_hp: (sprout: Entity, hp: number) -> (),
}

--- A Sprout or a Smog as it stands in a battle.
export type Fighter = {
	side: Side,
	slot: number,
	kind: string,
	level: number,
	hp: number,
	max_hp: number,
	--- What its HP was multiplied by on the way in.
	hp_factor: number,
	attack: number,
	attack_pct: number,
	heal_pct: number,
	defense: number,
	--- What rounding has taken from its blows so far, which the next one adds.
	carry: number,
	--- Ticks between its acts, and the battle tick of the next.
	wait: number,
	ready_at: number,
	sprout: Entity?,
	item: string?,
}

--- `kind` is "attack" or "defence", and the hex is the one fought over.
export type Battle = { id: number, kind: string, q: number, r: number, guard: boolean, ticks: number, result: Result? }

export type Battles = {
	--- The battle that is being fought, or is over and not yet closed.
	current: () -> Battle?,
	--- A side's living fighters, in slot order.
	standing: (side: Side) -> { Entity },
	--- A fighter's own row, which rules may change. Nil for an entity that is no fighter.
	fighter: (entity: Entity) -> Fighter?,
	--- The Sprouts and the Smogs who would fight the defence that waits, or else an attack on the Decay on this hex.
	lineups: (q: number, r: number) -> ({ Fighter }, { Fighter }),
	--- Changes the run: deals a blow of this strength, less the target's defence.
	hit: (attacker: Entity, target: Entity, raw: number) -> (),
}

--- In the player's language. Show them; never store or compare them in rules.
export type Words = {
	--- The sentences on a tile's card.
	tile: (id: string) -> { string },
	--- Such as "4 Nature, 2 Water".
	amounts: (amounts: Counts) -> string,
}

--- A row of a panel. `value` stands at its right end, and `icon` is art.
export type Line = {
	text: string,
	value: string?,
	icon: string?,
	color: string?,
	size: number?,
	font: string?,
	gap: number?,
}

--- A slot of the HUD. `draw` reads input and draws with `@lib/ui`. While `shown` returns false, it takes no room.
export type Slot = {
	width: number,
	height: number,
	draw: (area: { x: number, y: number, width: number, height: number }) -> (),
	shown: (() -> boolean)?,
}

export type Screen = {
	--- Adds a function that draws on the map on every frame. It calls `cell`, `circle`, `line`, `sprite` or `text` of
	--- `@lib/playfield`, whose x and y are q and r. "under" lies on the tiles and the Shroud; "over" covers Sprouts too.
	draw: (layer: "under" | "over", paint: () -> ()) -> (),
	--- The hex under the cursor.
	cursor: () -> (number, number),
	--- The map lags behind the world while the end of a turn is played back. These give the turn that it shows, the
	--- hexes that it shows clear of the Shroud, and what it shows on one.
	turn: () -> number,
	clear_hexes: () -> { Hex },
	spot: (q: number, r: number) -> Spot?,
	--- Adds a row to the panel of the hex under the cursor. `spot` is nil for open ground and under the Shroud.
	add_tile_row: (row: (q: number, r: number, spot: Spot?) -> Line?) -> (),
	--- Adds a row to the panel of the Sprout in focus in the Registry.
	add_sprout_row: (row: (member: Member) -> Line?) -> (),
	--- Takes a slot under the formation, in a column 296 wide. There is no pointer, so give each button an `action`.
	add_slot: (slot: Slot) -> (),
	--- Sends a command as the game's own screens do: a refusal is shown, and otherwise the map follows and the run is
	--- saved. It returns whether the command was accepted.
	send: (command: string, args: { [string]: any }?) -> boolean,
}

--- Who fights over what: `foe` is the Decay, and `tile` the tile under attack in a defence.
export type Contest = { foe: Entity, tile: Entity? }
export type Smog = { kind: string, level: number, slot: number, hp: number }
--- An id of the kind `guards`, and the kind of Smog in each slot, by the slot's name.
export type Guard = { id: string, smogs: { [string]: string } }
--- The numbers of the kind `difficulties`, summed over the steps in force.
export type Twists = {
	guard_levels: number,
	guard_growth: number,
	reserves: number,
	pace: number,
	decay_hp: number,
	wither: number,
	spread: number,
	warning_turns: number,
}
--- A unit on its way into a battle.
export type Recruit = { kind: string, level: number, slot: number, hp: number, item: string?, sprout: Entity? }
--- A unit whose bonuses are wanted. `auras_at` stands on the hex to which auras are measured.
export type Bearer = { entity: Entity, kind: string, item: string?, auras_at: Entity?, families: Counts? }

--- An effect that changes a stat, as it is worked out. `source` is the tile, the Totem or the unit that has it. For a
--- tile's yield, `effect.op` is "add" and `effect.stat` is such as "output.water".
export type StatCast = {
	source: Entity?,
	effect: content.EffectAdd
		| content.EffectMul
		| content.EffectSet
		| content.EffectAuraSprout
		| content.UnitEffectAdd
		| content.UnitEffectMul,
}

--- Each has `wrap(function(inner, ...) ... end)`, `replace` and `call`. A key is the rule's name with "_" for ".". The
--- arguments are named in the comment.
export type Rules = {
	--- (id, cell) Gives the player an artefact.
	artefact_claim: rules.Handle<(string, Cell), ()>,
	--- (tile) How far from a tile the player can attack.
	attack_reach: rules.Handle<(Entity), (number)>,
	--- (entity) Makes a fighter use its attack.
	battle_act: rules.Handle<(Entity), ()>,
	--- (fighter, entity) Carries a fighter's wounds, or its death, back to its Sprout.
	battle_aftermath: rules.Handle<(Fighter, Entity), ()>,
	--- (raw, attacker, target) The HP that a blow of this raw strength takes.
	battle_damage: rules.Handle<(number, Fighter, Fighter), (number)>,
	--- (contest) What a battle lost does to the map.
	battle_defeat: rules.Handle<(Contest), ()>,
	--- (side, recruit, bonus) A unit's stats for a battle. `bonus` gives the value of a unit stat.
	battle_fighter: rules.Handle<(Side, Recruit, (stat: string) -> number), (Fighter)>,
	--- (amount, healer, patient) The HP that a heal of this listed amount gives.
	battle_healing: rules.Handle<(number, Fighter, Fighter), (number)>,
	--- (healer) Whom a healer heals, if anyone.
	battle_patient: rules.Handle<(Entity), (Entity?)>,
	--- How the battle has ended, or nil.
	battle_result: rules.Handle<(), (Result?)>,
	--- (attacker, attack) Whom a fighter's attack is aimed at.
	battle_targets: rules.Handle<(Entity, content.Attack), ({ Entity })>,
	--- (contest) What a battle won does to the map.
	battle_victory: rules.Handle<(Contest), ()>,
	--- The cards on offer this turn.
	commune_draw: rules.Handle<(), ({ string })>,
	--- The unique tile that replaces the last card, if any.
	commune_unique: rules.Handle<(), (string?)>,
	--- (tile) A common tile's weight in the draw.
	commune_weight: rules.Handle<(string), (number)>,
	--- (turn) How many turns' growth the Decay has on a turn. Squads and surges go by it.
	decay_age: rules.Handle<(number), (number)>,
	--- (cell) The Decay that attacks a tile, if any.
	decay_attacker: rules.Handle<(Cell), (Cell?)>,
	--- (map) Draws whether the Decay is ravenous in a new run on a map.
	decay_is_ravenous: rules.Handle<(string), (boolean)>,
	--- (cause) What removing a Decay tile pays, by its cause: cleansed, damaged, withered, battle or collapse.
	decay_reward: rules.Handle<(string), (Counts)>,
	--- (totem, turn) How many hexes a Decay Totem claims on a turn.
	decay_spread_count: rules.Handle<(Cell, number), (number)>,
	--- (totem, open, claim) Which of the open hexes a Decay Totem takes with its nth claim of the turn.
	decay_spread_target: rules.Handle<(Cell, { Cell }, number), (Cell?)>,
	--- (turn) How often the Decay has surged by a turn.
	decay_surges: rules.Handle<(number), (number)>,
	--- Hurts the Decay tiles that no chain joins to a Decay Totem.
	decay_wither: rules.Handle<(), ()>,
	--- (tile) Whether an attack on a tile leads to a battle. If not, the tile falls.
	defence_is_possible: rules.Handle<(Entity), (boolean)>,
	--- (step) The twists in force at a step of difficulty, added up.
	difficulty_twists: rules.Handle<(number), (Twists)>,
	--- (resource) The cap of a capped resource.
	economy_cap: rules.Handle<(string), (number)>,
	--- (cast) The number that a stat effect or an aura contributes. Wrap this one to change yields: the harvest, the
	--- HUD's rates, previews and explanations all follow it. It must change nothing.
	effect_amount: rules.Handle<(StatCast), (number)>,
	--- (effect) When a start_of_turn effect runs: live, transform, spawn, produce, convert, damage, cleanse, or other
	--- (last). The answer is kept, so it must not depend on the run.
	effect_pass: rules.Handle<(effects.Effect), (string)>,
	--- (id) The Smogs of one of the `guards`, for one Decay Totem.
	guard_draw: rules.Handle<(string), (Guard)>,
	--- (map, dead, turn) A guard's level on a turn, when this many Decay Totems are dead already.
	guard_level: rules.Handle<(string, number, number), (number)>,
	--- Draws a random item, if there are any.
	item_roll: rules.Handle<(), (string?)>,
	--- (cast, targets) Changes a stat of the Sprouts who fight or rest on a hex.
	op_aura_sprout: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (cast, targets) Removes the nearest Decay tiles within a radius.
	op_cleanse_decay: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (cast, targets) Lowers the target's defence for the rest of the battle.
	op_corrode: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (cast, targets) Strikes the target in a battle.
	op_damage: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (cast, targets) Hurts every Decay tile within a radius.
	op_damage_decay: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (cast, targets) Raises the attacker's attack for the rest of the battle.
	op_enrage: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (cast, targets) Repeats the blow just dealt, at a share of its strength.
	op_extra_hit: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (cast, targets) Heals the most hurt ally, or strikes if none is hurt.
	op_heal: rules.Handle<(effects.Cast, { Entity }), ()>,
	--- (stat, amount, cell) Hands the player an amount of one of a tile's outputs. Rates and previews do not see a
	--- change made here.
	output_pay: rules.Handle<(string, number, Cell), ()>,
	--- (cell) Whether the player may place a tile on a hex.
	placement_is_legal: rules.Handle<(Cell), (boolean)>,
	--- How far from the Life tiles legal hexes are looked for. Widen it along with placement.is_legal.
	placement_range: rules.Handle<(), (number)>,
	--- (sprout) What a posted Sprout multiplies its tile's capped outputs by.
	post_multiplier: rules.Handle<(Entity), (number)>,
	--- (saved, args) Adds one to a lifetime count.
	profile_record_deed_apply: rules.Handle<({ deeds: Counts }, { deed: string }), (number)>,
	--- (saved, args) Why "record_deed" is refused, or nil.
	profile_record_deed_check: rules.Handle<({ deeds: Counts }, { deed: string }), (string?)>,
	--- (id) What a recipe costs now, or nil if the Totem has no tier left to buy.
	recipe_cost: rules.Handle<(string), (Counts?)>,
	--- (id) Lays out the map with its Totems and artefacts.
	setup_map: rules.Handle<(string), ()>,
	--- (kinds) Gives the player the first Sprouts.
	setup_team: rules.Handle<({ string }), ()>,
	--- (map, kept_clear) Lays a map's features, but not on the hexes to be kept clear.
	setup_terrain: rules.Handle<(content.Landscape, { [Cell]: boolean }), ()>,
	--- (kind, level) What it costs a Sprout to go up from a level.
	sprout_level_cost: rules.Handle<(string, number), (Counts)>,
	--- Which kind of Sprout blooms next.
	sprout_next_kind: rules.Handle<(), (string)>,
	--- (entity) The HP that a hurt Sprout regains at the end of a turn.
	sprout_regeneration: rules.Handle<(Entity), (number)>,
	--- (map, dead, totem) A new guard for a Decay Totem, when this many are dead already. With no `totem`, it is the
	--- guard in `tuning`.
	squad_guard: rules.Handle<(string, number, Entity?), ({ Smog })>,
	--- (turn) A new squad for a Decay tile.
	squad_ordinary: rules.Handle<(number), ({ Smog })>,
	--- The Decay attacks. This runs again after each defence.
	step_attacks: rules.Handle<(), ()>,
	--- Tiles hurt the Decay, then cleanse it; then ops that have no pass run.
	step_cleansing: rules.Handle<(), ()>,
	--- The end_of_turn effects fire.
	step_closing: rules.Handle<(), ()>,
	--- Converters that are not paused trade.
	step_conversion: rules.Handle<(), ()>,
	--- The Decay withers, spreads and warns.
	step_decay: rules.Handle<(), ()>,
	--- Tiles transform, then spawn.
	step_growth: rules.Handle<(), ()>,
	--- Sprouts and Smogs regain HP.
	step_healing: rules.Handle<(), ()>,
	--- Tiles yield, and stocks are cut to their caps.
	step_production: rules.Handle<(), ()>,
	--- The Totem's passive acts.
	step_totem: rules.Handle<(), ()>,
	--- (tier) What the Totem's passive is multiplied by at a tier.
	totem_strength: rules.Handle<(number), (number)>,
	--- Starts the next turn with its Commune, if a tile has anywhere to go.
	turn_begin: rules.Handle<(), ()>,
	--- The steps of a resolution, in order. Each needs a rule and a text, both named step.NAME.
	turn_steps: rules.Handle<(), ({ string })>,
	--- (kind, level) A unit's attack at a level.
	unit_attack: rules.Handle<(string, number), (number)>,
	--- (bearer) A sheet of all that auras, passives and an item add to a unit's stats.
	unit_bonuses: rules.Handle<(Bearer), (effects.Sheet)>,
	--- (kind, level) A unit's HP at a level.
	unit_max_hp: rules.Handle<(string, number), (number)>,
	--- (id, deeds) Whether these lifetime counts unlock a map, a Totem, a tile or a Sprout.
	unlock_is_open: rules.Handle<(string, Counts), (boolean)>,
	--- (turn) How many warnings can be live on a turn.
	warning_limit: rules.Handle<(number), (number)>,
	--- (tile) How many turns a new warning lasts.
	warning_turns: rules.Handle<(Entity), (number)>,
	--- (tile) How likely a tile is to be warned.
	warning_weight: rules.Handle<(Entity), (number)>,
	--- (effect, factor) What an effect does, without its timing or conditions. `factor` strengthens a Totem's passive.
	wording_action: rules.Handle<(effects.Effect, number), (string)>,
}

--- A tile has come, changed or fallen. `was` is what it changed from, and `from_q` and `from_r` where it grew from.
export type Grown = { q: number, r: number, spot: Spot?, tile: string, was: string?, from_q: number?, from_r: number? }
--- Decay has spread, been hurt by `amount` or been removed, for a `cause` as in the rule `decay_reward`.
export type Rot = { q: number, r: number, spot: Spot?, cause: string?, totem: boolean?, hp: number?, amount: number? }
--- `amount` is the change, and `stock` the result. The hex is where it came from, if anywhere.
export type Gain = {
	resource: string,
	amount: number,
	wasted: number,
	stock: number,
	cause: string,
	q: number?,
	r: number?,
}
--- Beside the Sprout, each event gives the fields that it is about.
export type SproutNews = {
	sprout: Entity,
	kind: string?,
	level: number?,
	amount: number?,
	item: string?,
	q: number?,
	r: number?,
}
export type Fight = { battle_id: number, kind: string, q: number, r: number, result: string? }
export type Act = { side: string, slot: number, attack: string? }
--- `side` and `slot` are the target's, and `hp` is what it has afterwards.
export type Blow = { side: string, slot: number, by_side: string, by_slot: number, amount: number, hp: number }

--- Rules hear one with its `on(listener)`, and screens with `play.on(handle, listener)` of `@lib/play`.
export type Events = {
	--- A turn has begun.
	turn_started: events.Handle<{ turn: number }>,
	--- A step of the resolution begins.
	step_started: events.Handle<{ step: string, name: string }>,
	--- The run is won or lost.
	run_ended: events.Handle<{ outcome: string, cause: string }>,
	--- Later runs gain something.
	unlocked: events.Handle<{ kind: string, id: string, name: string }>,
	--- The Commune has drawn its cards.
	commune_offered: events.Handle<{ cards: { string } }>,
	--- A card is now the tile in hand.
	card_chosen: events.Handle<{ tile: string }>,
	--- The tile in hand had nowhere to go.
	tile_discarded: events.Handle<{ tile: string }>,
	--- A tile was pinned or unpinned.
	core_changed: events.Handle<{ tile: string, pinned: boolean }>,
	--- The player placed a tile.
	tile_placed: events.Handle<Grown>,
	--- An effect grew a tile.
	tile_spawned: events.Handle<Grown>,
	--- A tile became another.
	tile_transformed: events.Handle<Grown>,
	--- The Decay overtook a Life tile.
	tile_fell: events.Handle<Grown>,
	--- An artefact was found.
	artefact_claimed: events.Handle<Hex & { artefact: string, new: boolean }>,
	--- The Decay claimed an empty hex.
	decay_spread: events.Handle<Rot>,
	--- A Decay tile lost HP, and still stands.
	decay_damaged: events.Handle<Rot>,
	--- A hex was freed of Decay.
	decay_removed: events.Handle<Rot>,
	--- The Decay has grown fiercer for good.
	decay_surged: events.Handle<{ surges: number }>,
	--- A warning began, drew nearer or ended.
	warning_changed: events.Handle<{ q: number, r: number, spot: Spot?, turns: number? }>,
	--- A warning ran out.
	decay_attacked: events.Handle<Hex & { from_q: number, from_r: number }>,
	--- A stock rose or fell, or a gain was wasted.
	resource_changed: events.Handle<Gain>,
	--- An item went into the bag.
	item_found: events.Handle<{ item: string, q: number?, r: number? }>,
	--- A trade was made at a tile.
	recipe_used: events.Handle<Hex & { recipe: string }>,
	--- A converter was paused or resumed.
	converter_paused: events.Handle<Hex & { paused: boolean }>,
	--- The Totem rose a tier.
	tier_raised: events.Handle<{ tier: number }>,
	--- A Sprout joined the roster.
	sprout_bloomed: events.Handle<SproutNews>,
	--- A Sprout rose a level.
	sprout_levelled: events.Handle<SproutNews>,
	--- A Sprout regained HP at the end of a turn.
	sprout_healed: events.Handle<SproutNews>,
	--- A Sprout is gone for the run.
	sprout_died: events.Handle<SproutNews>,
	--- A Sprout took or left a slot or a post.
	sprout_moved: events.Handle<SproutNews>,
	--- A Sprout's item changed.
	sprout_equipped: events.Handle<SproutNews>,
	--- A battle has begun.
	battle_started: events.Handle<Fight>,
	--- A battle is decided.
	battle_resolved: events.Handle<Fight>,
	--- A battle's outcome has reached the map.
	battle_closed: events.Handle<Fight>,
	--- A fighter uses its attack.
	fighter_acted: events.Handle<Act>,
	--- A fighter took damage.
	fighter_hit: events.Handle<Blow>,
	--- A fighter was healed.
	fighter_healed: events.Handle<Blow>,
	--- A fighter is out of the battle.
	fighter_died: events.Handle<Act>,
}

--- Each has the rules `check` and `apply` to wrap, and `send(args)` for tests. Give `{}` where there are no arguments.
export type Commands = {
	--- Gives up the run.
	abandon: commands.Handle<{}>,
	--- Puts a Sprout in a slot of the formation. Whoever was there takes the slot that it left, if any.
	assign: commands.Handle<{ slot: number, sprout: Entity }>,
	--- Sends the formation against the Decay on a hex.
	attack: commands.Handle<Hex>,
	--- Takes one of the Commune's cards as the tile in hand.
	choose: commands.Handle<{ card: number }>,
	--- Sends the whole formation idle.
	clear_formation: commands.Handle<{}>,
	--- Leaves a battle that is over, and applies its outcome.
	close_battle: commands.Handle<{}>,
	--- Uses one of a tile's recipes: once, or so many times if it has no limit.
	convert: commands.Handle<{ q: number, r: number, recipe: string, times: number? }>,
	--- Meets the Decay's attack with the formation.
	defend: commands.Handle<{}>,
	--- Resolves the turn, as far as the first defence or the next Commune.
	end_turn: commands.Handle<{}>,
	--- Gives a Sprout an item from the bag, in place of any other.
	equip: commands.Handle<{ item: string, sprout: Entity }>,
	--- Buys a Sprout a level with resources.
	level_up: commands.Handle<{ sprout: Entity }>,
	--- Pauses a converter, or lets it work again.
	pause: commands.Handle<{ paused: boolean, q: number, r: number }>,
	--- Makes a common tile a Core Tile, or an ordinary one again.
	pin: commands.Handle<{ pinned: boolean, tile: string }>,
	--- Places the tile in hand.
	place: commands.Handle<Hex>,
	--- Posts a Sprout on a tile, in place of any other.
	post: commands.Handle<{ q: number, r: number, sprout: Entity }>,
	--- Takes a Sprout off its slot or its post.
	recall: commands.Handle<{ sprout: Entity }>,
	--- Returns a Sprout's item to the bag.
	unequip: commands.Handle<{ sprout: Entity }>,
	--- Spends a Soul Seed on a Sprout's levels.
	use_seed: commands.Handle<{ sprout: Entity }>,
	--- Gives up the tile under attack without a fight.
	yield: commands.Handle<{}>,
}

local battle = require("./surface/battle")
local hooks = require("./surface/hooks")
local map = require("./surface/map")
local run = require("./surface/run")
local stores = require("./surface/stores")
local team = require("./surface/team")
local words = require("./surface/words")

-- Each function is named, because only then does the type checker compare it with the type above.
local api: Api = {
	rules = hooks.rules :: Rules,
	events = hooks.events,
	commands = hooks.commands :: Commands,
	run = {
		status = run.status,
		turn = run.turn,
		pool = run.pool,
		core = run.core,
		counted = run.counted,
		record_deed = run.record_deed,
		set_hand = run.set_hand,
		finish = run.finish,
		setup = run.setup,
	},
	map = {
		hexes = map.hexes,
		home = map.home,
		cell = map.cell,
		cell_of = map.cell_of,
		neighbours = map.neighbours,
		within = map.within,
		spot = map.spot,
		spots = map.spots,
		terrain = map.terrain,
		is_shrouded = map.is_shrouded,
		legal = map.legal,
		attackable = map.attackable,
		outputs = map.outputs,
		place = map.place,
		transform = map.transform,
		set_warning = map.set_warning,
		overtake = map.overtake,
		add_decay = map.add_decay,
		damage_decay = map.damage_decay,
		cleanse_decay = map.cleanse_decay,
		refresh = map.refresh,
	},
	stores = {
		amount = stores.amount,
		cap = stores.cap,
		rate = stores.rate,
		bag = stores.bag,
		refuse_cost = stores.refuse_cost,
		change = stores.change,
		add_item = stores.add_item,
	},
	team = {
		roster = team.roster,
		member = team.member,
		add = team.add,
		raise = team.raise,
		set_hp = team.set_hp,
	},
	battle = {
		current = battle.current,
		standing = battle.standing,
		fighter = battle.fighter,
		lineups = battle.lineups,
		hit = battle.hit,
	},
	words = {
		tile = words.tile,
		amounts = words.amounts,
	},
	-- Rules require this module too, and must not load the screens.
	screen = function(): Screen
		local screen = require("./surface/screen")
		return {
			draw = screen.draw,
			cursor = screen.cursor,
			turn = screen.turn,
			clear_hexes = screen.clear_hexes,
			spot = screen.spot,
			add_tile_row = screen.add_tile_row,
			add_sprout_row = screen.add_sprout_row,
			add_slot = screen.add_slot,
			send = screen.send,
		}
	end,
}

return table.freeze(api)
