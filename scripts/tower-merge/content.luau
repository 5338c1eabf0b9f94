--!strict
-- Written by `trellis types` from the schemas. Do not edit.
local content = require("@engine/content")

export type Ability = {
	id: string,
	name: Words,
	cooldown_ticks: number,
	--- Shown without a timer, and used without an announcement.
	passive: boolean,
	effects: { Effect },
}

export type AbilityLook = {
	icon: string,
	color: string,
	sound: string,
	emitter: string,
	shake: number,
}

--- "Grown" towers are those of a stage that can merge. A "grounded" army cannot hit flyers.
export type ArmyShape =
	"any"
	| "unlevelled"
	| "halfway"
	| "ready"
	| "none_grown"
	| "one_grown"
	| "mixed"
	| "several_grown"
	| "pair"
	| "no_pair"
	| "grounded"

--- `size` is an area's width in tiles, or the number of enemies or hits.
export type Attack = {
	kind: string,
	size: number,
}

export type Attribute = {
	id: string,
	name: Words,
	--- Damage multipliers against other attributes; 1 if left out.
	against: { [string]: number },
	--- Merges with any attribute, and is never drawn by a random spawn.
	wild: boolean,
	--- Multiplies the spawn price when the player asks for this attribute.
	price_factor: number,
}

export type Aura = {
	stat: string,
	op: "add" | "mul",
	amount: number,
}

export type Badge = {
	wave: number,
	name: Words,
	color: string,
}

export type Boss = {
	id: string,
	enemy: string,
	rank: string,
	abilities: { string },
	--- If it reaches the base, it enters the path again with its wounds.
	returns: boolean,
	--- The run is lost if it reaches the base, however many lives are left.
	fatal: boolean,
}

export type BossRank = {
	id: string,
	name: Words,
	--- Multiples of the standard speed and health.
	speed: number,
	health: number,
	armor: number,
}

export type Campaign = {
	id: string,
	name: Words,
	description: Words,
	--- The listed waves that it plays, in rising order. If none are named, it plays them all.
	waves: { number },
	--- In place of the tuning's.
	starting_digibytes: number?,
	--- These multiply the rewards and enemies' health. They go by a wave's number in the list.
	pay: { Factor },
	health: { Factor },
	--- Whether a victorious army can go on into endless waves.
	endless: boolean,
}

--- Each part is asked of the enemy being hit.
export type Condition = {
	against: string?,
	flying: boolean?,
	boss: boolean?,
	suffering: string?,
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

export type Difficulty = {
	id: string,
	name: Words,
	description: Words,
	--- Multiplies enemies' health.
	health: { Factor },
}

export type Dna = {
	id: string,
	parents: { string },
	result: string,
}

export type EffectAdd = {
	op: "add",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	stat: string,
	amount: number?,
}

--- Without an amount, it multiplies by 1 less the strength of its status.
export type EffectMul = {
	op: "mul",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	stat: string,
	amount: number?,
}

export type EffectSet = {
	op: "set",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	stat: string,
	amount: number,
}

export type EffectAura = {
	op: "aura",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	amount: Aura,
}

export type EffectStatus = {
	op: "status",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	status: string,
	ticks: number?,
	amount: number?,
}

--- Multiplies the hit being dealt.
export type EffectBoost = {
	op: "boost",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	amount: number,
}

--- Kills an enemy that is below this share of its health, unless it is a boss.
export type EffectExecute = {
	op: "execute",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	amount: number,
}

--- Strips the speed and armour that modifiers give.
export type EffectPurge = {
	op: "purge",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
}

--- Takes a share of full health: the amount, or the strength of its status.
export type EffectWound = {
	op: "wound",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	amount: number?,
}

--- Restores a share of full health.
export type EffectMend = {
	op: "mend",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	amount: number,
}

--- Moves an enemy along the path by this many tiles; backwards if negative.
export type EffectShift = {
	op: "shift",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	amount: number,
}

--- Adds this many lives to the healing meter.
export type EffectRestore = {
	op: "restore",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	amount: number,
}

export type EffectSummon = {
	op: "summon",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	least: number,
	most: number,
	type: string,
}

--- Leaves copies that have a share of the enemy's full health.
export type EffectSplit = {
	op: "split",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	sure: boolean,
	count: number,
	amount: number,
}

--- Something that happens on a trigger. A game adds its ops and its own fields with `Extend`.
export type Effect =
	EffectAdd
	| EffectMul
	| EffectSet
	| EffectAura
	| EffectStatus
	| EffectBoost
	| EffectExecute
	| EffectPurge
	| EffectWound
	| EffectMend
	| EffectShift
	| EffectRestore
	| EffectSummon
	| EffectSplit

export type Element =
	"strike"
	| "fire"
	| "ice"
	| "water"
	| "wind"
	| "earth"
	| "nature"
	| "electric"
	| "metal"
	| "holy"
	| "dark"

--- `scale` changes the size of an enemy that has it.
export type Emblem = {
	icon: string,
	color: string?,
	scale: number,
}

export type Endless = {
	--- What each wave after the last listed one adds: shares of health and speed, and points of armour.
	health_per_wave: number,
	speed_per_wave: number,
	armor_per_wave: number,
	speed_cap: number,
	--- A wave holds `base` enemies and `per_wave` for each wave so far, up to `most`.
	size: {
		base: number,
		per_wave: number,
		most: number,
	},
	--- How many groups a wave is made of.
	groups: number,
	--- How often each type is drawn; 1 if left out.
	type_weights: { [string]: number },
	mixes: { Mix },
	--- The first entry whose `every` divides the wave's number gives its boss.
	bosses: { EndlessBoss },
	--- By rising wave.
	badges: { Badge },
	leaderboard_size: number,
}

export type EndlessBoss = {
	every: number,
	rank: string,
	--- Any enemy of the stage, unless one is named.
	stage: string,
	enemy: string?,
	abilities: number,
}

export type Enemy = {
	id: string,
	name: Words,
	--- Left out when the tower species of the same id has one.
	description: Words?,
	stage: string,
	attribute: string,
	family: string,
	--- Its type, unless a wave gives it another.
	type: string,
	--- Appears only where it is named, and is never drawn at random.
	unique: boolean,
}

export type EnemyType = {
	id: string,
	name: Words,
	--- Multiples of the standard speed and health.
	speed: number,
	health: number,
	--- The share of each hit that it stops.
	armor: number,
	flying: boolean,
	--- The share of full health that it regains each second.
	regeneration: number,
	effects: { Effect },
}

--- A point of a curve. A curve runs in straight lines, by rising wave. With no points it is 1 throughout.
export type Factor = {
	wave: number,
	factor: number,
}

export type Family = {
	id: string,
	name: Words,
	description: Words,
}

export type Field = {
	id: string,
	name: string,
	description: string,
	ground: string,
	width: number,
	height: number,
	--- From the spawn to the base, in straight lines.
	path: { { x: number, y: number } },
	--- Another way to the same base. The enemies take the two in turn.
	second_path: { { x: number, y: number } },
	--- The only cells that can hold a tower. If none are listed, every cell off the paths can.
	tower_cells: { { x: number, y: number } },
	starter_cell: { x: number, y: number },
	--- Multiplies enemies' health.
	health: { Factor },
}

export type Gap = {
	from_wave: number,
	ticks: number,
}

--- Each picture fills one cell. In an SVG, the greys #202020, #404040, #808080 and #c0c0c0 become shades of the phase's
--- colour for that picture.
export type Ground = {
	id: string,
	road: string,
	--- One of these lies on each cell for towers, and one of those on each cell that is neither that nor path.
	turf: { string },
	scenery: { string },
	--- By the stage of the phase. A phase that is left out keeps the colours of the one before.
	colors: { [string]: GroundColors },
}

export type GroundColors = {
	road: string,
	turf: string,
	scenery: string,
}

export type Group = {
	enemy: string,
	count: number,
	type: string?,
}

export type HealthPoint = {
	wave: number,
	health: number,
}

--- `subject` is the tower or enemy that the trigger picked out.
export type Highlight =
	"subject"
	| "path"
	| "empty_cells"
	| "merge_pairs"
	| "air_towers"
	| "slowing_towers"
	| "lives"
	| "digibytes"
	| "encyclopedia"
	| "stats"
	| "level"
	| "level_up"
	| "digivolve"
	| "merge"
	| "spawn_menu"
	| "wave_preview"
	| "start_wave"
	| "triangle"

export type Hint = {
	id: string,
	--- The wave whose lesson it belongs to.
	wave: number,
	--- The waves in which it can appear: by default from its own, without end.
	from_wave: number?,
	until_wave: number?,
	when: HintTrigger,
	--- The hint leaves by itself once this holds.
	done: HintTrigger?,
	--- The dialog that it appears in, if not the play screen.
	dialog: ("spawn_here" | "digivolve" | "merge")?,
	title: Words,
	--- It may name the figures listed in scripts/tower-merge/screens/tutorial/figures.luau, such as `{fee}`.
	text: Words,
	--- Shown beside the text, unless the trigger picks out a tower or an enemy.
	icon: string,
	--- Shows the next form of the tower picked out, as a silhouette.
	teases: boolean,
	highlights: { Highlight },
}

export type HintTriggerAlways = {
	on: "always",
}

export type HintTriggerSelection = {
	on: "selection",
}

export type HintTriggerFighting = {
	on: "fighting",
}

--- Between waves, with a boss in the next.
export type HintTriggerBossDue = {
	on: "boss_due",
}

export type HintTriggerBoss = {
	on: "boss",
}

export type HintTriggerDigibytes = {
	on: "digibytes",
	least: number,
	most: number?,
}

--- The player has done this at least once in the run.
export type HintTriggerDeed = {
	on: "deed",
	deed: "spawns" | "levels" | "digivolutions" | "merges" | "bosses",
}

export type HintTriggerArmy = {
	on: "army",
	has: ArmyShape,
}

--- This has happened in the current wave.
export type HintTriggerMoment = {
	on: "moment",
	moment: "advantage" | "fast_leak",
}

--- At least `count` such enemies are on the path, each `past` tiles along it.
export type HintTriggerEnemies = {
	on: "enemies",
	type: string?,
	modifier: string?,
	suffering: string?,
	count: number,
	past: number,
}

export type HintTrigger =
	HintTriggerAlways
	| HintTriggerSelection
	| HintTriggerFighting
	| HintTriggerBossDue
	| HintTriggerBoss
	| HintTriggerDigibytes
	| HintTriggerDeed
	| HintTriggerArmy
	| HintTriggerMoment
	| HintTriggerEnemies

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

export type Language = {
	id: string,
	--- Such as "de" or "pt-BR". Entries that share a tag are one language, so each mod can bring its own part.
	tag: string,
	--- What the language calls itself, for the settings screen.
	name: string,
	--- The translations, by the path of the English in content. What is left out stays English.
	words: { [string]: string },
}

export type Look = {
	attributes: { [string]: Emblem },
	stages: { [string]: string },
	--- By a species' `element`.
	shots: { [string]: ShotLook },
	--- `color` is washed over whoever has the status.
	statuses: { [string]: Emblem },
	--- `color` is the glow around whoever has the modifier.
	modifiers: { [string]: Emblem },
	enemy_types: { [string]: Emblem },
	priorities: { [string]: Emblem },
	abilities: { [string]: AbilityLook },
	--- By rising wave: the pieces for the break before a wave, and for the fight.
	music: { {
		from_wave: number,
		planning: string,
		battle: string,
	} },
	--- While a boss of a rank is on the path. A rank that is left out gets "boss".
	boss_music: { [string]: string },
	--- Who stands where on the title screen, from back to front.
	title_cast: { {
		species: string,
		x: number,
		y: number,
		size: number,
	} },
}

--- A win earns the last medal whose limit it keeps. Every enemy that reached the base counts, healed or not.
export type Medal = {
	id: string,
	name: Words,
	color: string,
	most_leaks: number?,
}

export type Mix = {
	from_wave: number,
	stages: { [string]: number },
}

export type Modifier = {
	id: string,
	name: Words,
	--- Multipliers.
	speed: number,
	health: number,
	control_time: number,
	--- Added to its armour.
	armor: number,
	effects: { Effect },
}

--- `share` of the enemies carry from `least` to `most` different modifiers.
export type ModifierBand = {
	from_wave: number,
	share: number,
	least: number,
	most: number,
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

--- Each list is by rising wave. A band holds from its wave until the next one's.
export type Pacing = {
	--- Standard health runs in straight lines through these points.
	health: { HealthPoint },
	--- Multiplies the health of an enemy whose stage is above its phase's.
	ahead_health: number,
	phases: { Phase },
	gaps: { Gap },
	rewards: { Reward },
	--- After `after_wave`, each wave adds `percent` of the last band's rewards, until `until_wave`.
	reward_growth: {
		after_wave: number,
		until_wave: number,
		percent: number,
	},
	modifiers: { ModifierBand },
}

--- An evolution, offered while DP is inside the window. Without `max_dp` the window has no top.
export type Path = {
	to: string,
	min_dp: number,
	max_dp: number?,
}

export type Phase = {
	from_wave: number,
	name: Words,
	stage: string,
}

export type Priority = {
	id: string,
	name: Words,
	description: Words,
}

export type Radius = number

export type Reward = {
	from_wave: number,
	clear: number,
	kill: number,
}

--- `self`, `subject`, `adjacent` (towers), `global` (towers), `random_tower` or `nearby_enemies`.
export type Scope = string

export type Shape = {
	id: string,
	name: Words,
	--- `{size}`, `{share}`, `{reach}` and `{total}` are filled in.
	text: Words,
	--- The share of damage that further enemies take, or that each further hit adds.
	share: number,
	--- In tiles: how far a chain jumps, or a piercing shot carries on.
	reach: number,
}

--- Without art, a shot is a bolt of lightning.
export type ShotLook = {
	art: string?,
	color: string,
	sound: string,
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

export type Species = {
	id: string,
	name: Words,
	description: Words,
	--- What it is for, in a few words, as its cards say.
	role: Words?,
	stage: string,
	attribute: string,
	family: string,
	--- What its shots look and sound like. No rule reads it.
	element: Element,
	damage: number,
	attacks_per_second: number,
	--- In tiles.
	range: number,
	--- A flier can hit flying enemies whatever its range.
	flies: boolean,
	priority: string,
	shape: Attack?,
	--- Rolled once an attack, for every `strike` and `hit` effect that is not `sure`.
	chance: number,
	effects: { Effect },
	--- The most lives that one such tower can restore in a wave.
	heal_limit: number,
	paths: { Path },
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

--- Of the effects that change one stat with one op, every `sum` applies, with only the largest `max` and the smallest
--- `min`.
export type Stacking = "sum" | "max" | "min"

export type Stage = {
	id: string,
	name: Words,
	--- 0 for In-Training. An ordinary evolution climbs exactly one tier.
	tier: number,
	--- The level needed to digivolve or fuse, and the level cap before bonuses.
	base_max_level: number,
	--- Levels added to the cap by each DP.
	levels_per_dp: number,
	--- The share of damage added by each DP, up to the tuning's `damage_dp_limit`. No shipped stage has any.
	damage_per_dp: number,
	--- The price of leaving this stage. Without one, only DNA leads on.
	digivolve_fee: number?,
	can_merge: boolean,
	--- The price of a random spawn. Without one, the stage is not on sale.
	spawn_price: number?,
	--- The species that a spawn of this stage can give.
	pool: { string },
}

export type Status = {
	id: string,
	name: Words,
	--- How long it lasts, unless the effect that applies it says otherwise.
	ticks: number,
	--- Its strength, unless the effect that applies it says otherwise.
	strength: number,
	max_strength: number?,
	pulse_ticks: number?,
	--- Hard control: it shortens on bosses, and no other lands during it or soon after.
	control: boolean,
	affects_bosses: boolean,
	once_per_enemy: boolean,
	--- A harmful status cannot land on a shielded enemy.
	harmful: boolean,
	effects: { Effect },
}

--- Picks whom an effect acts on. A game adds its filters.
export type Target = {
	scope: Scope,
	radius: Radius?,
}

export type Threat = {
	id: string,
	name: Words,
	--- How to meet it.
	advice: Words,
	icon: string,
	color: string,
	--- Multiplies the time between two of the wave's enemies.
	gap: number,
}

--- For a species: passive, attack, strike, hit, kill or second. For a status: active, applied, pulse or expired. For an
--- ability: use. For an enemy type or modifier: died or mourn.
export type Trigger = string

export type Tuning = {
	starters: { string },
	starting_digibytes: number,
	--- The lives at the start, and the most that a player can have.
	lives: number,
	--- One life is granted after every so many waves.
	bonus_life_waves: number,
	leak_lives: number,
	boss_leak_lives: number,
	--- The most lives that all towers together can restore in a wave.
	heal_limit: number,
	--- The pause between waves, when waves start by themselves.
	break_ticks: number,
	countdown_ticks: number,
	--- Going up from a level costs this much times that level.
	level_price: number,
	damage_per_level: number,
	speed_per_level: number,
	--- For a mod that sets a stage's `damage_per_dp`: DP beyond this adds no more damage.
	damage_dp_limit: number,
	--- Levels added to the cap for each stage above the Origin.
	levels_per_origin_stage: number,
	--- How many stages above its Origin a tower can digivolve.
	origin_reach: number,
	dp_per_merge: number,
	dna_fee: number,
	sell_share: number,
	--- Held by a tower that was moved during a wave.
	move_status: string,
	--- The walking speed of a standard enemy.
	tiles_per_second: number,
	--- Added to a tower's range, so that range 1 covers the cells around it.
	reach_margin: number,
	--- The base range from which a species can hit flying enemies.
	flying_range: number,
	armor_cap: number,
	control_immunity_ticks: number,
	boss_control_time: number,
	--- An enemy's `mourn` effects fire when another dies within this many tiles.
	mourn_radius: number,
	--- A boss pays as much as this many kills.
	boss_kills: number,
	--- Nothing shifts an enemy nearer to the base than this many tiles.
	shift_margin: number,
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

export type Wave = {
	id: string,
	threat: string?,
	--- The groups enter mixed together.
	groups: { Group },
	--- Multiplies the health of the wave's enemies, the boss apart.
	health: number,
	boss: string?,
	--- How many of the enemies enter after the boss. With none, it enters last.
	rearguard: number,
	--- The only modifier that this wave's enemies can carry.
	modifier: string?,
}

--- Text that a player reads, and so a language may translate.
export type Words = string

return table.freeze({
	--- What bosses do.
	abilities = content.kind("abilities") :: { [string]: Ability },
	--- What the player can do, and the keys and buttons that do it. Screens ask `@engine/input` for these by id.
	actions = content.kind("actions") :: { [string]: InputAction },
	--- How pictures other than SVGs are scaled, by name, by folder as "heroes/*", or all as "*". The narrowest entry
	--- counts. "nearest" keeps pixel art crisp.
	art_filters = content.kind("art_filters") :: { [string]: "smooth" | "nearest" },
	--- What decides damage multipliers, and which towers can merge.
	attributes = content.kind("attributes") :: { [string]: Attribute },
	boss_ranks = content.kind("boss_ranks") :: { [string]: BossRank },
	--- The bosses of the listed waves.
	bosses = content.kind("bosses") :: { [string]: Boss },
	--- Which waves a run plays, and what they pay. A run that names none gets "full".
	campaigns = content.kind("campaigns") :: { [string]: Campaign },
	--- Figures composed from parts, drawn and animated by `@lib/creature`.
	creatures = content.kind("creatures") :: { [string]: Creature },
	--- How tough the enemies are. A run that names none gets "normal".
	difficulties = content.kind("difficulties") :: { [string]: Difficulty },
	--- The pairs that fuse into an Ultra.
	dna = content.kind("dna") :: { [string]: Dna },
	--- Bursts of particles, for `fx.burst`.
	emitters = content.kind("emitters") :: { [string]: UiEmitter },
	--- The waves after the listed ones.
	endless = content.kind("endless") :: Endless,
	--- Everything that walks the path. One that shares an id with a tower species shares its look.
	enemies = content.kind("enemies") :: { [string]: Enemy },
	enemy_types = content.kind("enemy_types") :: { [string]: EnemyType },
	--- The groups that the encyclopedia browses by.
	families = content.kind("families") :: { [string]: Family },
	--- What maps are drawn with.
	grounds = content.kind("grounds") :: { [string]: Ground },
	--- The tutorial. The first hint that is due and has not been seen is shown.
	hints = content.kind("hints") :: { [string]: Hint },
	--- The voices that tracks play their notes on.
	instruments = content.kind("instruments") :: { [string]: SoundInstrument },
	--- How hints show a button, by "key.NAME", "pad.NAME" or "mouse.NAME". Any other is its name in capitals.
	key_caps = content.kind("key_caps") :: { [string]: UiKeyCap },
	--- Translations. `trellis words GAME TAG` prints one to start from.
	languages = content.kind("languages") :: { [string]: Language },
	--- How the things of the rules look and sound. Whatever is left out gets a plain look.
	look = content.kind("look") :: Look,
	--- The first map. A set-up names it "home", and the state "".
	map = content.kind("map") :: Field,
	--- The other maps.
	maps = content.kind("maps") :: { [string]: Field },
	--- What a win earns, from the least to the best.
	medals = content.kind("medals") :: { [string]: Medal },
	--- Extras that some enemies carry in later waves.
	modifiers = content.kind("modifiers") :: { [string]: Modifier },
	--- Pieces that loop.
	music = content.kind("music") :: { [string]: MusicRecipe },
	--- What changes from wave to wave.
	pacing = content.kind("pacing") :: Pacing,
	--- How a tower picks its target, in the order that the player cycles through.
	priorities = content.kind("priorities") :: { [string]: Priority },
	--- Ids that have changed, which saves, profiles and live runs follow as they do `game.rename`. The editor and the
	--- language server add one with each rename.
	renames = content.kind("renames") :: { [string]: {
		id: string,
		kind: string,
		from: string,
		to: string,
	} },
	--- The rows of the settings screen.
	settings = content.kind("settings") :: { [string]: UiSetting },
	--- The ways in which one attack reaches several enemies, or one enemy several times.
	shapes = content.kind("shapes") :: { [string]: Shape },
	--- Sound effects, synthesised from layers or played as a short tune.
	sounds = content.kind("sounds") :: { [string]: SoundRecipe },
	--- Everything that a tower can be.
	species = content.kind("species") :: { [string]: Species },
	--- Animations, by the name of the picture that holds their frames in a grid.
	sprite_sheets = content.kind("sprite_sheets") :: { [string]: SpriteSheetGrid },
	--- The steps of growth, from In-Training to Ultra.
	stages = content.kind("stages") :: { [string]: Stage },
	--- Timed states of enemies and towers.
	statuses = content.kind("statuses") :: { [string]: Status },
	--- The words that a player reads. `{name}` stands for a value that the script gives, and `{name|card|cards}` for
	--- the form of a word that goes with that number.
	texts = content.kind("texts") :: { [string]: Words },
	--- The looks of the widgets.
	themes = content.kind("themes") :: { [string]: UiTheme },
	--- The questions that waves ask of an army. The preview names each, waves ahead.
	threats = content.kind("threats") :: { [string]: Threat },
	--- The numbers of the rules.
	tuning = content.kind("tuning") :: Tuning,
	--- The listed waves: `wave_1`, `wave_2` and so on, without a gap. Clearing the last one wins.
	waves = content.kind("waves") :: { [string]: Wave },
})
