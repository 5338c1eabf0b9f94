--!strict
-- Written by `trellis types` from the schemas. Do not edit.
local content = require("@engine/content")

export type AdjacentCount = {
	tag: string,
	op: ">=" | ">" | "==" | "!=" | "<" | "<=",
	value: number,
}

--- An amount of each of some resources.
export type Amounts = { [string]: number }

export type Artefact = {
	id: string,
	name: Words,
	description: string,
	art: string,
	reveals_sprout_id: string,
}

export type Attack = {
	id: string,
	name: Words,
	--- The wait between uses, at speed 1.
	cooldown_sec: number,
	--- The enemy rank to strike, or the other if that is empty. A heal strikes it when nobody is hurt.
	target_row: "front" | "back",
	--- Strikes everyone in the rank.
	whole_row: boolean,
	--- Amounts are for an attack stat of 10.
	effects: { UnitEffect },
	sound: string,
}

export type BaseStats = {
	hp: number,
	attack: number,
	speed: number,
}

export type BattleTuning = {
	--- The Sprouts lose a battle that lasts this long.
	limit_sec: number,
	--- The attack stat at which an attack deals its listed amount.
	standard_attack: number,
	min_damage: number,
	--- The share of what rounding takes from a blow that is added to the attacker's next.
	carry: number,
	--- No bonus makes a unit act more often than this.
	min_wait_sec: number,
	--- The share of its HP that a wounded Smog regains each turn.
	smog_regen: number,
	--- Ordinary Smogs gain a level every so many turns.
	turns_per_level: number,
	--- The last squad whose turn has come is the one met. The seed picks among those that share a turn.
	squads: { TimedSquad },
	--- For a map that lists no guards.
	guard: Squad,
	--- Levels that a guard gains for each Decay Totem already dead.
	guard_level_step: number,
}

export type BoardTuning = {
	--- The Shroud lifts this far from a Life tile.
	sight: number,
	--- An artefact glimmers once a Life tile is this near.
	glimmer: number,
	--- How far from a tile the player can attack, before effects.
	attack_reach: number,
	--- The tiles that the filters `include_overgrowth` and `include_grove` mean.
	overgrowth: string,
	grove: string,
}

export type Cache = {
	artefact: string,
	at: { x: number, y: number },
}

export type Category = {
	id: string,
	color: string,
}

export type CommuneTuning = {
	cards: number,
	--- Added to the weight of a Core Tile.
	core_bonus: number,
	core_limit: number,
	--- Multiplies the weight of the tile picked last turn.
	repeat_factor: number,
	--- Always on offer when no Sprout lives and no Overgrowth is on its way.
	rescue_tile: string,
}

--- Every part that is given must hold.
export type Condition = {
	adjacent_count: AdjacentCount?,
	touching_decay: boolean?,
	--- Whether every neighbouring hex holds a tile, or terrain that blocks.
	enclosed: boolean?,
	turn_mod: TurnMod?,
}

export type Conditions = Condition

export type Creature = {
	id: string,
	palette: CreaturePalette,
	--- From back to front.
	layers: { CreatureLayer },
	--- Scales the whole figure about its feet.
	scale: number,
	--- How the whole figure idles.
	gait: "breathe" | "hop" | "hover" | "sway" | "still",
}

export type CreatureLayer = {
	art: string,
	--- Moves the part, in canvas units.
	x: number,
	y: number,
	--- The point of the part's canvas that it scales, turns and moves about: a shoulder, the root of a tail.
	pivot_x: number,
	pivot_y: number,
	scale: number,
	--- In degrees, clockwise.
	rotation: number,
	--- Mirrors the part about the middle of the canvas, pivot and all, before it is moved.
	flip: boolean,
	--- A wing flaps, a tail wags, an arm swings in an attack, a leg steps while walking, `bob` rises and falls, `sway`
	--- leans like a leaf, `spin` turns, `pulse` swells, and `blink` closes now and then (for eyes).
	motion: ("wing" | "tail" | "arm" | "leg" | "bob" | "sway" | "spin" | "pulse" | "blink")?,
	--- Colours for this part in place of the creature's.
	palette: CreaturePalette?,
	alpha: number,
}

--- Only `main` is needed: the others are worked out from it, or from `accent`.
export type CreaturePalette = {
	main: string,
	shade: string?,
	light: string?,
	accent: string?,
	accent_shade: string?,
	accent_light: string?,
	--- Eyes, gems and glows.
	detail: string?,
	--- Outlines.
	line: string?,
}

export type DecayTuning = {
	hp: number,
	--- Lost each turn by a Decay tile that is cut off from every Decay Totem.
	wither: number,
	spread_every_turns: number,
	--- Hexes that each Decay Totem claims towards the player's Totem, and then around itself.
	spread_towards: number,
	spread_around: number,
	--- Warnings that can be live at once.
	warnings: number,
	--- The most attacks in one turn. A warning that is left over waits for the next.
	attacks: number,
	warning_turns: number,
	--- How much likelier a fragile tile is to be warned.
	fragile_weight: number,
	surge: Surge,
	--- One for a Decay tile is picked by its position.
	art: { string },
	totem_art: string,
	--- For a Decay Totem in a run where the Decay is ravenous.
	ravenous_art: string,
	--- A player with fewer wins than this never meets a ravenous Decay.
	ravenous_from_wins: number,
}

--- The numbers of all the steps up to the chosen one are added together.
export type Difficulty = {
	id: string,
	name: Words,
	--- The twist, as the player is told it.
	description: Words,
	guard_levels: number,
	--- Levels that every guard gains in a turn. Only whole levels count.
	guard_growth: number,
	--- How many of a guard's `reserves` join it.
	reserves: number,
	--- Added to the 1 that each turn counts as towards ordinary squads and surges.
	pace: number,
	--- Added to `hp`, `wither`, `spread_towards` and `warning_turns` in `tuning`.
	decay_hp: number,
	wither: number,
	spread: number,
	warning_turns: number,
}

export type EconomyTuning = {
	base_cap: number,
	--- What each producer adds to the cap of its resource, before effects.
	local_cap: number,
	--- Multiplies the capped output of a tile that has a Sprout posted.
	post_multiplier: number,
	totem_recipes: { string },
}

export type EffectAdd = {
	op: "add",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	stat: string,
	amount: number,
}

export type EffectMul = {
	op: "mul",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	stat: string,
	amount: number,
}

export type EffectSet = {
	op: "set",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	stat: string,
	amount: number,
}

export type EffectConvert = {
	op: "convert",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	amount: {
		from: Amounts,
		to: Amounts,
		period: number?,
	},
}

export type EffectSpawn = {
	op: "spawn",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	amount: {
		tile_id: string,
		count: number,
		--- If false, Decay tiles are overgrown too, once no empty hex is left.
		empty_only: boolean,
		--- Whether the new tile fires its `on_transform` effects.
		bloom: boolean,
	},
}

export type EffectTransform = {
	op: "transform",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	amount: {
		to: string,
	},
}

export type EffectCleanseDecay = {
	op: "cleanse_decay",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	amount: {
		radius: number,
		max_tiles: number,
	},
}

export type EffectDamageDecay = {
	op: "damage_decay",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	amount: {
		radius: number,
		amount: number,
	},
}

export type EffectAuraSprout = {
	op: "aura_sprout",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	interval_turns: number?,
	duration_turns: number?,
	per_adjacent: string?,
	amount: {
		stat: string,
		op: "add" | "mul" | "set",
		amount: number,
	},
}

--- Something that happens on a trigger. A game adds its ops and its own fields with `Extend`.
export type Effect =
	EffectAdd
	| EffectMul
	| EffectSet
	| EffectConvert
	| EffectSpawn
	| EffectTransform
	| EffectCleanseDecay
	| EffectDamageDecay
	| EffectAuraSprout

export type Feature = {
	terrain: string,
	--- A line winds across the land, and a clump grows outwards.
	shape: "line" | "clump",
	--- How many are laid, and the most hexes in each. The least is half of that.
	count: number,
	size: number,
	--- Each starts at most this far from the Totem.
	within: number?,
}

export type Feel = {
	--- From a hex's centre to its corners.
	hex_size: number,
	--- How fast the camera follows the cursor.
	camera_rate: number,
	--- The pause for each tile that acts while a turn resolves, and the most that one step takes.
	tile_seconds: number,
	step_seconds: number,
	--- How long the camera gets to reach something that is about to happen.
	pan_seconds: number,
	--- A tile growing, being cleansed or being overtaken.
	change_seconds: number,
	hit_flash_seconds: number,
	hit_shake: number,
	banner_seconds: number,
	--- Open ground, the Shroud, and the woods beyond the map's edge. Each hex takes one by its position.
	ground_art: { string },
	shroud_art: { string },
	wilds_art: { string },
	--- By turns left, from 1. The last serves for any more.
	warning_colors: { string },
}

--- HP and attack are multiplied by this at each level.
export type Growth = {
	mult: number,
}

export type Guard = {
	id: string,
	name: Words,
	--- How to meet it.
	description: string,
	--- Added to the level of its Smogs, so that no company is much harder than another.
	levels: number,
	--- The seed picks one Smog for each slot, and may swap the outer lanes.
	smogs: { [string]: { string } },
	--- Slots that are filled only at a difficulty that has `reserves`, front rank first.
	reserves: { [string]: { string } },
}

export type GuidePage = {
	id: string,
	title: Words,
	panels: { GuidePanel },
}

export type GuidePanel = {
	title: Words,
	--- `{action}` stands for the key of that action.
	text: Words,
	--- The picture: up to three hexes, with creatures in front of them and a badge above.
	hexes: { string },
	creatures: { string },
	badge: string?,
}

export type InputAction = {
	id: string,
	keys: { string },
	pad: { string },
	mouse: { string },
	--- Whether it begins again and again while held, as moving a cursor does.
	repeats: boolean,
	--- The number of the one pad that it listens to, in a game for several players. Without it, any pad will do.
	only_pad: number?,
	--- Its name on the settings' tab "Controls". Only an action that has one can be rebound.
	label: Words?,
	--- The situations in which it is live. Two actions with one button conflict only if they share a group. The kit's
	--- widgets are the group "menus", whose actions are never allowed to share a button.
	groups: { string },
}

export type Item = {
	id: string,
	name: Words,
	description: string,
	art: string,
	effects: { UnitEffect },
	--- How often it is found, against the others.
	weight: number,
}

export type Landscape = {
	id: string,
	name: Words,
	description: string,
	art: string,
	width: number,
	height: number,
	--- Where things stand before the seed mirrors the map and moves them.
	totem_pos: { x: number, y: number },
	decay_totems: { { x: number, y: number } },
	--- The level of the Smogs that guard the first Decay Totem attacked.
	guard_level: number,
	--- The seed gives each Decay Totem one of these. With none, it has the guard in `tuning`.
	guards: { string },
	--- Each turn counts as this many towards the growth of ordinary Smogs, and towards surges.
	pace: number,
	ravenous: Ravenous,
	artefacts: { Cache },
	--- Whether the seed may flip the map from left to right, and from top to bottom.
	mirrors: boolean,
	--- How far the seed may move each Decay Totem and artefact. It keeps its distance from the Totem, within a hex.
	drift: number,
	--- Laid in order. A way is then opened from the Totem to every Decay Totem and artefact.
	features: { Feature },
	look: Look,
	unlock: Unlock?,
}

export type Language = {
	id: string,
	--- Such as "de" or "pt-BR". Entries that share a tag are one language, so each mod can bring its own part.
	tag: string,
	--- What the language calls itself, for the settings screen.
	name: string,
	--- The translations, by the path of the English in content. What is left out stays English.
	words: { [string]: string },
}

--- How a region looks and sounds.
export type Look = {
	--- With none, those in `feel` are used.
	ground_art: { string },
	wilds_art: { string },
	--- Multiplies the colours of the Shroud.
	tint: string,
	--- Laid over a battle's backdrop.
	haze: string,
	music: string,
}

export type MusicRecipe = {
	id: string,
	--- Beats a minute.
	tempo: number,
	--- The longest track sets the loop's length; shorter ones repeat.
	tracks: { SoundTrack },
	--- The mix is levelled so that this is its peak.
	volume: number,
	echo: SoundEcho?,
	--- How much of a room is heard.
	reverb: number,
}

export type Passive = {
	id: string,
	name: Words,
	art: string,
	effects: { UnitEffect },
}

export type Radius = number

--- A harder Decay that is drawn by lot. No map that ships draws it, but older saves hold such runs.
export type Ravenous = {
	chance: number,
	--- Added to the level of every guard.
	guard_levels: number,
	--- Each turn counts as this many towards squads, their levels and surges.
	pace: number,
}

export type Recipe = {
	id: string,
	name: Words,
	cost: Amounts,
	gives: Amounts,
	--- Random items given.
	items: number,
	--- Buys the Totem's next tier, at that tier's cost.
	raises_tier: boolean,
	--- Otherwise each tile can use it once a turn.
	unlimited: boolean,
}

export type Resource = {
	id: string,
	name: Words,
	art: string,
	color: string,
	--- Whether the stock has a cap. Only a capped resource gains from a posted Sprout.
	capped: boolean,
}

export type RewardTuning = {
	battle: Amounts,
	--- On top of the reward for the battle.
	decay_totem: Amounts,
	--- For each Decay tile that a tile's effect removes.
	cleanse: Amounts,
	--- On top of that, if the effect cleanses it outright.
	purify: Amounts,
	--- For an artefact whose Sprout is already unlocked.
	known_artefact: Amounts,
}

--- `self`, `adjacent`, `radius`, `global` or a mod's own.
export type Scope = string

export type Slot = "F1" | "F2" | "F3" | "B1" | "B2" | "B3"

export type Smog = {
	id: string,
	name: Words,
	description: string,
	archetype: string,
	creature: string,
	family: string?,
	base_stats: BaseStats,
	growth_per_level: Growth,
	attack_id: string,
	passive_ids: { string },
}

export type SoundEcho = {
	seconds: number,
	--- The level of each repeat, against the one before.
	feedback: number,
}

export type SoundInstrument = {
	id: string,
	layers: { SoundLayer },
}

export type SoundLayer = {
	wave: "sine" | "triangle" | "square" | "saw" | "noise" | "pluck",
	--- A fixed pitch. Without it, an instrument plays its note and an effect 440 Hz.
	hz: number?,
	--- Multiplies the pitch: 2 is an octave up.
	ratio: number,
	--- Semitones that the pitch moves by.
	slide: number,
	--- How long the slide takes; the whole layer by default.
	slide_seconds: number?,
	volume: number,
	--- Seconds before the layer starts.
	delay: number,
	--- Seconds to rise to full level.
	attack: number,
	--- Seconds to fall from there to `sustain`.
	decay: number,
	--- The level that is held, from 0 to 1.
	sustain: number,
	--- Seconds from the start to the release. By default an instrument holds for its note, and an effect for `attack`
	--- plus `decay`.
	hold: number?,
	--- Seconds to fade out after that.
	release: number,
	--- Cents between two copies, one to each side: a chorus.
	detune: number,
	vibrato: SoundVibrato?,
	fm: SoundModulator?,
	--- Takes away what is above this many Hz.
	lowpass: number?,
	--- Where `lowpass` has moved to by the end of `decay`.
	lowpass_to: number?,
	--- How much `lowpass` rings, from 0 to 1.
	resonance: number,
	--- Takes away what is below this many Hz.
	highpass: number?,
}

--- Bends the wave with a sine. Whole ratios sound like keys and reeds, others like bells and metal.
export type SoundModulator = {
	ratio: number,
	depth: number,
	--- Seconds in which the bending dies away.
	decay: number,
}

export type SoundRecipe = {
	id: string,
	layers: { SoundLayer },
	tracks: { SoundTrack },
	--- Beats a minute, for `tracks`.
	tempo: number,
	--- The mix is levelled so that this is its peak.
	volume: number,
	--- Each playing is up to this many semitones higher or lower.
	vary: number,
	echo: SoundEcho?,
	--- How much of a room is heard.
	reverb: number,
}

export type SoundTrack = {
	instrument: string,
	--- Such as "c4 e4 g4:2 | c3+e3+g3:3 . | (x x?)*4".
	notes: string,
	--- The beats of a note that gives no length.
	step: number,
	--- Semitones added to every note.
	transpose: number,
	volume: number,
	--- From left, -1, to right, 1.
	pan: number,
}

export type SoundVibrato = {
	hz: number,
	semitones: number,
}

export type SpriteSheetAnimation = {
	--- Counted from 1, row by row. Name one twice to hold it.
	frames: { number },
	--- How long each frame shows.
	seconds: number,
	--- One that does not loop rests on its last frame.
	loops: boolean,
}

export type SpriteSheetGrid = {
	id: string,
	frame_width: number,
	frame_height: number,
	animations: { [string]: SpriteSheetAnimation },
}

export type Sprout = {
	id: string,
	name: Words,
	description: string,
	--- For the card only.
	archetype: string,
	creature: string,
	--- Counted by effects that have `per_family`.
	family: string?,
	base_stats: BaseStats,
	growth_per_level: Growth,
	level_cap: number,
	--- Going up from level L costs L times this.
	level_costs: Amounts,
	attack_id: string,
	passive_ids: { string },
	--- If false, it leaves a lost fight on 1 HP.
	permadeath: boolean,
	unlock: Unlock?,
}

export type SproutTuning = {
	--- How many kinds the player takes into a run.
	kinds: number,
	--- The share of its HP that a Sprout regains each turn, before bonuses.
	regen: number,
	--- What a Soul Seed is worth towards levels.
	seed_credit: number,
	--- Going up from level L takes L times this in credit. Every Sprout's `level_costs` should total it.
	level_price: number,
}

export type Squad = { [string]: string }

--- Of the effects that change one stat with one op, every `sum` applies, with only the largest `max` and the smallest
--- `min`.
export type Stacking = "sum" | "max" | "min"

export type Stat = {
	id: string,
	name: Words,
	--- An `output` is paid when a turn resolves; a `live` stat holds for a tile from the moment of placement; a `unit`
	--- stat belongs to a Sprout or a Smog.
	kind: "output" | "live" | "unit",
	--- The resource that an output pays.
	resource: string?,
	art: string?,
	--- Shown as a percentage.
	percent: boolean,
	--- A share that an item or a Totem scales is rounded down.
	whole: boolean,
}

--- Late in a run the Decay surges, again and again, and each surge adds to the last. From the first, no Decay withers.
export type Surge = {
	from_turn: number,
	every_turns: number,
	--- Added to the level of new ordinary Smogs, and to `warnings`.
	levels: number,
	warnings: number,
	--- More hexes for each Decay Totem's spread (rounded down). It takes them from those where a tile could go.
	spread: number,
	--- Taken from `warning_turns` (rounded down), which stays at least 1.
	haste: number,
}

--- Picks whom an effect acts on. A game adds its filters.
export type Target = {
	scope: Scope,
	radius: Radius?,
	has_tags_any: { string }?,
	has_tags_all: { string }?,
	category_any: { string }?,
	include_overgrowth: boolean?,
	include_grove: boolean?,
}

export type Terrain = {
	id: string,
	name: Words,
	description: string,
	--- Each hex takes one by its position.
	art: { string },
	--- A neighbouring tile's conditions read these, for as long as nothing stands on the hex.
	tags: { string },
	--- Neither tiles nor Decay can take the hex.
	blocks: boolean,
	--- Multiplies the capped output of a tile that stands on it.
	fertility: number,
	--- Drawn as a band of this colour that joins its neighbours of the same kind.
	band: string?,
}

export type Tier = {
	cost: Amounts,
	--- Each point adds a tenth to the Totem's passive.
	strength: number,
	unique_chance: number,
	regen_bonus: number,
}

export type Tile = {
	id: string,
	name: Words,
	--- Flavour. What the tile does is worded from its effects.
	description: string,
	category: string,
	--- In lower case. Conditions read tags, never categories.
	tags: { string },
	art: string,
	effects: { Effect },
	recipes: { string },
	--- A unique tile comes only from the Totems that list it.
	unique: Unique?,
	--- False for a tile that only effects create.
	offered: boolean,
	--- Draws the Decay's attention, and falls without a battle.
	fragile: boolean,
	--- Whether a Sprout can be posted on it.
	holds_post: boolean,
	unlock: Unlock?,
}

export type TimedSquad = {
	from_turn: number,
	smogs: Squad,
}

export type Totem = {
	id: string,
	name: Words,
	description: string,
	art: string,
	--- The Commune's weight for a tile of each category; 1 for any left out.
	weights: { [string]: number },
	--- The passive. Its amounts grow with the Totem's tier.
	effects: { Effect },
	unique_tiles: { string },
	--- The Core Tiles that a run starts with.
	core_tiles: { string },
	unlock: Unlock?,
}

--- `start_of_turn`, `end_of_turn`, `on_place`, `on_transform`, `on_adjacency_change` or a mod's own.
export type Trigger = string

export type Tuning = {
	board: BoardTuning,
	economy: EconomyTuning,
	commune: CommuneTuning,
	decay: DecayTuning,
	battle: BattleTuning,
	sprouts: SproutTuning,
	rewards: RewardTuning,
	--- The Totem's tiers, from the first. Each row replaces the one before.
	tiers: { Tier },
}

export type TurnMod = {
	mod: number,
	eq: number,
}

export type UiEmitter = {
	id: string,
	count: number,
	shape: "dot" | "glow" | "spark" | "ring",
	--- Drawn in place of the shape, tinted by the colours.
	art: string?,
	colors: { string },
	--- How long a particle lives.
	seconds: UiSpan,
	--- Units a second, at the start.
	speed: UiSpan,
	size: UiSpan,
	--- The factor of its size by the end.
	end_size: number,
	--- Degrees clockwise from straight up, and the width of the fan about that.
	direction: number,
	spread: number,
	--- Particles start anywhere this near the point.
	radius: number,
	--- Units a second squared, downwards.
	gravity: number,
	--- How fast a particle slows.
	drag: number,
	--- Degrees a second, for art.
	spin: number,
	--- The particles start over this many seconds.
	stagger: number,
	additive: boolean,
}

export type UiKeyCap = {
	id: string,
	text: Words,
	icon: string?,
	color: string?,
	round: boolean,
}

export type UiOption = {
	id: string,
	label: Words,
}

export type UiSettingToggle = {
	id: string,
	kind: "toggle",
	section: Words,
	label: Words,
	help: string,
	start: boolean,
}

export type UiSettingSlider = {
	id: string,
	kind: "slider",
	section: Words,
	label: Words,
	help: string,
	start: number,
}

export type UiSettingChoice = {
	id: string,
	kind: "choice",
	section: Words,
	label: Words,
	help: string,
	start: string,
	options: { UiOption },
}

export type UiSetting = UiSettingToggle | UiSettingSlider | UiSettingChoice

export type UiSpan = {
	min: number,
	max: number,
}

export type UiTheme = {
	id: string,
	--- A panel's corners. Smaller widgets take a share of it.
	radius: number,
	--- For the titles of dialogs and banners.
	heading_font: "title" | "bold" | "regular" | "italic" | "mono",
	--- Files under fonts/ that take the place of the built-in fonts, as in { "regular": "pixel" }.
	fonts: { [string]: string },
	--- The files that are tried first, in order, for a letter that a text's own font lacks. All others are tried after.
	fallback_fonts: { string },
	--- The factor for each option of the setting "text_size".
	text_scales: { [string]: number },
	--- By name. Any that is left out is "ui.default"'s, and a game may add its own.
	colors: { [string]: string },
	--- Likewise.
	sounds: { [string]: string },
}

export type Unique = {
	--- How often it can be picked in a run.
	uses: number,
	--- Once picked, it must be placed before anything else is done.
	forced_place: boolean,
}

export type UnitEffectAdd = {
	op: "add",
	when: string,
	per_family: string?,
	stat: string,
	amount: number,
}

export type UnitEffectMul = {
	op: "mul",
	when: string,
	per_family: string?,
	stat: string,
	amount: number,
}

export type UnitEffectDamage = {
	op: "damage",
	when: string,
	per_family: string?,
	amount: number,
}

export type UnitEffectHeal = {
	op: "heal",
	when: string,
	per_family: string?,
	amount: number,
}

export type UnitEffectExtraHit = {
	op: "extra_hit",
	when: string,
	per_family: string?,
	hits: number,
	mult: number,
}

--- Raises the attacker's attack by this share, for the rest of the battle.
export type UnitEffectEnrage = {
	op: "enrage",
	when: string,
	per_family: string?,
	amount: number,
}

--- Lowers the target's defence, even below 0, for the rest of the battle.
export type UnitEffectCorrode = {
	op: "corrode",
	when: string,
	per_family: string?,
	amount: number,
}

--- What an attack, a passive or an item does.
export type UnitEffect =
	UnitEffectAdd
	| UnitEffectMul
	| UnitEffectDamage
	| UnitEffectHeal
	| UnitEffectExtraHit
	| UnitEffectEnrage
	| UnitEffectCorrode

--- A lifetime count to reach. The deed is `wins`, `decay_totems`, `blooms`, or the id of a map to win.
export type Unlock = {
	deed: string,
	count: number,
}

--- Text that a player reads, and so a language may translate.
export type Words = string

return table.freeze({
	--- What the player can do, and the keys and buttons that do it. Screens ask `@engine/input` for these by id.
	actions = content.kind("actions") :: { [string]: InputAction },
	--- How pictures other than SVGs are scaled, by name, by folder as "heroes/*", or all as "*". The narrowest entry
	--- counts. "nearest" keeps pixel art crisp.
	art_filters = content.kind("art_filters") :: { [string]: "smooth" | "nearest" },
	--- Relics hidden on the maps. Each wakes a kind of Sprout for later runs.
	artefacts = content.kind("artefacts") :: { [string]: Artefact },
	attacks = content.kind("attacks") :: { [string]: Attack },
	--- The families of tiles, which a Totem favours or neglects in the Commune.
	categories = content.kind("categories") :: { [string]: Category },
	--- Figures composed from parts, drawn and animated by `@lib/creature`.
	creatures = content.kind("creatures") :: { [string]: Creature },
	--- The steps of difficulty, from step 0. Each keeps the twists of those before it.
	difficulties = content.kind("difficulties") :: { [string]: Difficulty },
	--- Bursts of particles, for `fx.burst`.
	emitters = content.kind("emitters") :: { [string]: UiEmitter },
	--- The pace and proportions of the screens. None of it changes a result.
	feel = content.kind("feel") :: Feel,
	--- The companies that guard Decay Totems.
	guards = content.kind("guards") :: { [string]: Guard },
	--- The pages of "How to play". The first is the Commune's help too.
	guide = content.kind("guide") :: { [string]: GuidePage },
	--- The voices that tracks play their notes on.
	instruments = content.kind("instruments") :: { [string]: SoundInstrument },
	--- Equipment. A Sprout carries one piece.
	items = content.kind("items") :: { [string]: Item },
	--- How hints show a button, by "key.NAME", "pad.NAME" or "mouse.NAME". Any other is its name in capitals.
	key_caps = content.kind("key_caps") :: { [string]: UiKeyCap },
	--- Translations. `trellis words GAME TAG` prints one to start from.
	languages = content.kind("languages") :: { [string]: Language },
	--- The regions. Each is a recipe from which the run's seed makes a map.
	maps = content.kind("maps") :: { [string]: Landscape },
	--- Pieces that loop.
	music = content.kind("music") :: { [string]: MusicRecipe },
	passives = content.kind("passives") :: { [string]: Passive },
	--- Trades offered in a tile's window.
	recipes = content.kind("recipes") :: { [string]: Recipe },
	--- Ids that have changed, which saves, profiles and live runs follow as they do `game.rename`. The editor and the
	--- language server add one with each rename.
	renames = content.kind("renames") :: { [string]: {
		id: string,
		kind: string,
		from: string,
		to: string,
	} },
	--- What is gathered and spent, in the order that the HUD shows it.
	resources = content.kind("resources") :: { [string]: Resource },
	--- The rows of the settings screen.
	settings = content.kind("settings") :: { [string]: UiSetting },
	--- The Decay's creatures.
	smogs = content.kind("smogs") :: { [string]: Smog },
	--- Sound effects, synthesised from layers or played as a short tune.
	sounds = content.kind("sounds") :: { [string]: SoundRecipe },
	--- Animations, by the name of the picture that holds their frames in a grid.
	sprite_sheets = content.kind("sprite_sheets") :: { [string]: SpriteSheetGrid },
	--- The player's creatures. One that an artefact reveals is locked until then.
	sprouts = content.kind("sprouts") :: { [string]: Sprout },
	--- The numbers that effects can change.
	stats = content.kind("stats") :: { [string]: Stat },
	--- What lies on a hex before anything grows there.
	terrains = content.kind("terrains") :: { [string]: Terrain },
	--- The words that a player reads. `{name}` stands for a value that the script gives, and `{name|card|cards}` for
	--- the form of a word that goes with that number.
	texts = content.kind("texts") :: { [string]: Words },
	--- The looks of the widgets.
	themes = content.kind("themes") :: { [string]: UiTheme },
	--- What grows on the map. An id reads `tile.CATEGORY.NAME`.
	tiles = content.kind("tiles") :: { [string]: Tile },
	--- The heart of a run: its passive, its leanings and its unique tiles.
	totems = content.kind("totems") :: { [string]: Totem },
	--- The numbers that belong to no one tile, unit or map.
	tuning = content.kind("tuning") :: Tuning,
})
