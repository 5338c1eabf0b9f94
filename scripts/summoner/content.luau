--!strict
-- Written by `trellis types` from the schemas. Do not edit.
local content = require("@engine/content")

export type AiLevel = {
	id: string,
	name: Words,
	--- Its mana regeneration, beside a player's.
	regen_percent: number,
	--- With habits it is the thinking AI, which has no use for `threshold` or for `weights` and the fields after it.
	habits: string?,
	--- It plays only with at least this much mana.
	threshold: number,
	think_ticks: number,
	jitter_ticks: number,
	--- The rarity of its cards in a skirmish; without one they follow the drop odds.
	rarity: string?,
	--- The size of its deck in a skirmish; without one it matches the player's.
	deck_size: number?,
	--- Scales the rewards of a skirmish against it.
	stakes_percent: number,
	weights: {
		melee: number,
		ranged: number,
		structure: number,
		spell: number,
	},
	--- How far its summons keep from the top and bottom edges.
	margin: number,
	--- How far behind an intruder it summons a defender.
	defend_gap: number,
	--- Before overtime, the sandbox AI keeps its signature until it sees this many enemies.
	signature_crowd: number,
}

export type Archetype = {
	id: string,
	name: Words,
	form: Form,
	element: Element,
	role: Role,
	family: string,
	mana: number,
	--- How many units one card summons as a duel opens, and how they stand.
	count: number,
	formation: "line" | "wedge" | "swarm",
	--- The gaps in its formation, beside `tuning.spacing`.
	spread_percent: number,
	flying: boolean,
	--- With a `shot_speed` it shoots, and can hit flyers.
	stats: Stats,
	--- Effects that every variant has.
	effects: { Effect },
}

--- What a status can change about its holder. Each is 1 on a healthy unit: `pace` scales its speed, and at 0 `acts`
--- stops it dead and `abilities` leaves it only its plain attack. `might` scales the damage of its attacks, and
--- `frailty` the damage that it takes.
export type Condition = "pace" | "acts" | "abilities" | "might" | "frailty"

--- Conditions by name, all of which must hold.
export type Conditions = { [string]: any }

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

export type Duel = {
	id: string,
	name: Words,
	blurb: Words,
	--- The name of the act that begins here. A loss goes back to the first duel of its act.
	opens_act: Words?,
	--- The rival's name. The default is the hero's.
	rival: Words?,
	--- Habits in place of those of its AI level.
	habits: string?,
	twist: Twist?,
	hero: string,
	level: number,
	ai: string,
	stakes_percent: number,
	--- The rarity of the extra card for winning it the first time.
	prize: string,
	--- The opponent's cards, by rarity.
	deck: { [string]: { string } },
}

export type Economy = {
	--- A new profile gets the first variant of every archetype, and drops to make up the deck.
	start: {
		gold: number,
		deck_size: number,
	},
	max_decks: number,
	drops: {
		price: Purse,
		--- An archetype's weight when the active hero favours its element. The others weigh 1.
		favoured_weight: number,
		--- After this many rolls in a drought, the next one ends it.
		pity_rolls: number,
		--- Stat rolls run from minus this to plus this, in percent.
		roll: number,
		--- The lowest roll in the favoured element.
		favoured_floor: number,
		quirk_percent: number,
		--- What a quirk adds to a card's power.
		quirk_power: number,
		looks: {
			hue_degrees: number,
			auras: number,
			particles: number,
		},
	},
	reshape: Purse,
	rewards: {
		win: Reward,
		draw: Reward,
		loss: Reward,
	},
	--- What each earlier win in a streak adds to a win's Gold, and the most that it can come to.
	streak: {
		step_percent: number,
		max_percent: number,
	},
	wager_glory_percent: number,
	--- An opponent stakes the rarest of several drops: one, and another for each this much of its stakes over 100%.
	wager_draw_percent: number,
	--- The AI that finishes a ghost's match, whose stakes a challenge pays.
	challenge_ai: string,
	--- The percentage of the usual rewards that an online duel pays.
	online_stakes_percent: number,
	--- The total XP needed for level 2, level 3 and so on.
	level_xp: { number },
	--- A level costs this much Essence times the current level.
	level_essence: number,
}

--- In a status, the default amount is the status's strength.
export type EffectDamage = {
	op: "damage",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	amount: number?,
	ignores_armour: boolean,
}

export type EffectHeal = {
	op: "heal",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	amount: number?,
}

--- A status with neither `ticks` nor `pulses` lasts.
export type EffectStatus = {
	op: "status",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	status: string,
	amount: number,
	--- Sets the amount from the owner's HP.
	percent_of_hp: number?,
	ticks: number?,
	pulses: number?,
}

export type EffectSplash = {
	op: "splash",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	percent: number,
}

export type EffectLifesteal = {
	op: "lifesteal",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	percent: number,
}

export type EffectSummon = {
	op: "summon",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	token: string,
	count: number,
	hp: number,
}

export type EffectMana = {
	op: "mana",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	amount: number,
}

export type EffectTaunt = {
	op: "taunt",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	radius: number,
}

export type EffectStealth = {
	op: "stealth",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
}

export type EffectOpener = {
	op: "opener",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	percent: number,
}

export type EffectDash = {
	op: "dash",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	percent: number,
}

export type EffectSiege = {
	op: "siege",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	percent: number,
}

export type EffectAdd = {
	op: "add",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	stat: Condition,
	amount: number,
}

export type EffectMul = {
	op: "mul",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	stat: Condition,
	amount: number,
}

export type EffectSet = {
	op: "set",
	when: Trigger,
	condition: Conditions?,
	interval: number?,
	target: Target?,
	stacking: Stacking,
	every_ticks: number?,
	star: string?,
	stat: Condition,
	amount: number,
}

--- Something that happens on a trigger. A game adds its ops and its own fields with `Extend`.
export type Effect =
	EffectDamage
	| EffectHeal
	| EffectStatus
	| EffectSplash
	| EffectLifesteal
	| EffectSummon
	| EffectMana
	| EffectTaunt
	| EffectStealth
	| EffectOpener
	| EffectDash
	| EffectSiege
	| EffectAdd
	| EffectMul
	| EffectSet

export type Element = "fire" | "water" | "nature" | "storm" | "earth" | "neutral" | "void"

export type ElementLight = {
	--- The size of its pattern on the field.
	width: number,
	height: number,
	--- How many patterns it flows to the right and down each second.
	across: number,
	down: number,
	--- From 0 for tongues to 1 for thin lines.
	veins: number,
}

export type ElementLook = {
	id: string,
	name: Words,
	color: string,
	icon: string,
	--- For a hero of this affinity that has no `heroes/ID` art.
	portrait: string,
	--- What its units shoot, pointing right.
	shot: string,
	--- Set off by each blow, and by each area that it strikes.
	hit: string,
	blast: string,
	sound: string,
	--- How the signature of a hero of this affinity fills the field, and how it sounds.
	spectacle: "sun" | "wave" | "thorns" | "storm" | "pillars" | "clock",
	spectacle_sound: string?,
	--- The light on ground that it has left burning, and over the field during a signature.
	light: ElementLight,
}

export type Form = "unit" | "structure" | "spell"

export type GridCell = {
	effects: { Effect }?,
	bolt_speed: number?,
	delay_ticks: number?,
	strikes: { Strike }?,
}

--- The sandbox AI reads only `favours` and `lane_percent`.
export type Habits = {
	id: string,
	--- What a player is told of an opponent with these habits.
	blurb: Words,
	--- How much it likes the cards of a role, in percent.
	favours: { [string]: number },
	--- How far down the field it gathers its army.
	lane_percent: number?,
	--- How far from its own end to the midline it gathers, and the furthest forward that it summons at all.
	muster_percent: number,
	reach_percent: number,
	--- It answers an enemy that has come this near, as a share of the way from its own end to the midline.
	alert_percent: number,
	--- How many pixels forward it will move a squad so that it arrives in the vanguard.
	stretch: number,
	--- The share of its army's strength that it wants in shooters.
	shooter_percent: number,
	--- It gathers this much mana's worth of units with Hold before it marches.
	push_mana: number,
	--- The mana that it keeps back from a push, to defend with.
	reserve_mana: number,
	--- It joins a fight if it can bring this share of the enemy's strength, and otherwise saves up.
	odds_percent: number,
	--- While its base has more than this share of its HP, it starts no fight until its mana is full.
	bait_percent: number,
	--- Whether it keeps its dearest cards for when squads are largest, and waits for room for a whole squad.
	frugal: boolean,
	--- Until squads are at their largest it summons only to defend, as long as it can still pay for its whole deck by
	--- this tick.
	spent_by_ticks: number?,
	--- Whether it plays each card as soon as it can pay.
	hasty: boolean,
	--- The HP that a spell must be worth for each mana, and that the signature must be worth.
	spell_worth: number,
	signature_worth: number,
}

export type Hero = {
	id: string,
	name: Words,
	title: Words,
	blurb: Words,
	affinity: Element,
	--- The element that drops more often, and rolls better, while this hero is active.
	favours: Element,
	--- The damage of its cards, before and from the mastery level.
	affinity_percent: number,
	mastered_percent: number,
	--- Whether that covers cards of every element.
	all_elements: boolean,
	base_hp: number,
	start_mana: number,
	mana_cap: number,
	--- Mana points a tick.
	regen: number,
	summon_speed_percent: number,
	charge_seconds: number,
	signature: {
		name: Words,
		aimed: boolean,
		effects: { Effect },
		--- These are as in a spell's variant.
		delay_ticks: number,
		strikes: { Strike }?,
	},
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

export type Language = {
	id: string,
	--- Such as "de" or "pt-BR". Entries that share a tag are one language, so each mod can bring its own part.
	tag: string,
	--- What the language calls itself, for the settings screen.
	name: string,
	--- The translations, by the path of the English in content. What is left out stays English.
	words: { [string]: string },
}

export type Looks = {
	--- A card rolls one of each.
	auras: { string },
	motes: { string },
	--- The sound of a card being played, by its archetype. The others share one.
	cries: { [string]: string },
	--- The figure, in its element's colours, of a card that has no entry in `creatures` under its variant or archetype.
	stand_ins: { [string]: string },
}

--- Every part given must be met.
export type Milestone = {
	id: string,
	name: Words,
	glory: number,
	campaign_clears: number,
	--- The rarity of a card that the player must give up.
	offering: string?,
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

export type Perk = {
	name: Words,
	--- Percentages that scale stats.
	boosts: { [string]: number },
	--- More members for the squad, effects and strikes.
	members: number,
	effects: { Effect },
	strikes: { Strike },
	--- Circles the card's units, and bursts from wherever the card is played.
	emblem: string?,
}

export type Purse = {
	gold: number,
	essence: number,
	fragments: number,
}

export type Quirk = {
	id: string,
	name: Words,
	--- The cards that can roll it.
	fits: "attackers" | "summons" | "spells",
	deploy_percent: number,
	radius_percent: number,
	amount_percent: number,
	effects: { Effect },
}

export type Radius = number

export type Rarity = {
	id: string,
	name: Words,
	--- Scales HP, attack damage and spell damage.
	stat_percent: number,
	--- Scales a variant's starred number.
	star_percent: number,
	drop_weight: number,
	--- Whether rolling it ends a dry spell; see `economy.drops.pity_rolls`.
	ends_drought: boolean,
	--- What dismantling a card pays.
	dismantle: Purse,
	--- What raising a card to the next rarity costs.
	refine: Purse?,
	hero_level_cap: number,
	--- What raising a hero to the next rarity costs.
	promote: Purse?,
}

export type RarityLook = {
	id: string,
	color: string,
	frame: string,
	--- How strongly the card's rolled aura shows, and how many of its motes drift up.
	aura: number,
	motes: number,
	--- A golden circle underfoot, and a fanfare when it is drawn or played.
	flourish: boolean,
}

export type Reward = {
	gold: number,
	xp: number,
	essence: number,
	fragments: number,
	glory: number,
	cards: number,
}

export type Role = "tank" | "assault" | "support" | "ranged" | "air" | "structure" | "spell"

--- `radius`, `global`, `nearest`, `chain`, `random`, `struck`, `self` or `subject`.
export type Scope = string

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

--- Of the effects that change one stat with one op, every `sum` applies, with only the largest `max` and the smallest
--- `min`.
export type Stacking = "sum" | "max" | "min"

--- What a unit does with no enemy in range: press on, stand its ground, or lie in wait.
export type Stance = "advance_on_clear" | "defensive_anchor" | "ambusher"

--- Lengths are pixels, speeds are pixels a second, and `attack_rate` is attacks a second.
export type Stat =
	"hp"
	| "damage"
	| "attack_rate"
	| "windup_ticks"
	| "speed"
	| "range"
	| "shot_speed"
	| "armour"
	| "lifetime_ticks"
	| "aggro"
	| "sight"
	| "detect"

export type Stats = { [string]: number }

export type Status = {
	id: string,
	name: Words,
	--- How a card says that it inflicts this, with `{target}`, `{amount}`, `{times}` and `{time}`.
	phrase: Words,
	--- What a repeat does: keep the later end, keep the rhythm and the most pulses, or replace a weaker one.
	on_repeat: "extend" | "rekindle" | "replace",
	pulse_ticks: number?,
	--- Its strength soaks up damage.
	absorbs: boolean,
	--- Its strength is damage, so affinity raises it.
	harms: boolean,
	--- A status that comes with this one, outlasts it, and keeps it from being applied again.
	immunity: {
		status: string,
		extra_ticks: number,
	}?,
	effects: { Effect },
}

export type StatusLook = {
	id: string,
	icon: string,
	--- Painted over the unit, as strongly as its alpha.
	wash: string?,
}

export type Strike = {
	--- The trigger that it fires.
	fires: string,
	--- Pixels from the aim point toward the enemy's base.
	forward: number,
	--- Pixels from the aim point down the field.
	across: number,
	--- Ticks after the spell lands.
	after_ticks: number,
	--- More than one makes a zone.
	pulses: number,
}

--- Picks whom an effect acts on. A game adds its filters.
export type Target = {
	scope: Scope,
	radius: Radius?,
	side: "enemy" | "ally",
	--- How many a `chain` or `random` target takes.
	count: number?,
	--- How far a `chain` jumps.
	hop: number?,
	--- Leaves out flyers.
	grounded: boolean?,
	--- Leaves out whatever this strike has already hit.
	unstruck: boolean?,
}

export type Token = {
	id: string,
	name: Words,
	--- The name of several. The default is the text `card.tokens`.
	plural: Words?,
	element: Element,
	flying: boolean,
	stats: Stats,
}

--- The trigger. Summons have `always`, `summoned`, `hit`, `kill`, `hurt`, `interval` and `death`; spells have `land`,
--- `linger` and `aftershock`; statuses have `active`, `applied`, `pulse` and `expired`.
export type Trigger = string

export type Tuning = {
	field: {
		width: number,
		height: number,
		--- How far each base's centre is from its end of the field.
		base_inset: number,
		--- How far past the midline a side always sees.
		midline_sight: number,
	},
	radius: {
		unit: number,
		structure: number,
		base: number,
	},
	match_ticks: number,
	overtime: {
		after_ticks: number,
		regen_percent: number,
		base_damage_percent: number,
	},
	--- The stages of a duel, in order. A card played in one summons `percent` of its squad.
	swell: { {
		name: Words,
		after_ticks: number,
		percent: number,
	} },
	--- A unit card that is played within `depth` of the midline summons `percent` more, from the stage of `swell` that
	--- has the number `from_stage`.
	vanguard: {
		depth: number,
		percent: number,
		from_stage: number,
	},
	--- Each time that a base loses another `every_percent` of its HP, its side gains `mana`, and its next `squads` unit
	--- cards are `percent` larger. Enemy units within `rout_radius` of its centre retreat for `rout_ticks`.
	rally: {
		every_percent: number,
		mana: number,
		squads: number,
		percent: number,
		rout_radius: number,
		rout_ticks: number,
	},
	--- The share of a spell's or signature's damage that a base takes.
	spell_base_percent: number,
	--- Mana is stored in points, so that regeneration is a whole number each tick.
	points_per_mana: number,
	hand_size: number,
	deck: {
		min_cards: number,
		max_cards: number,
		max_copies: number,
	},
	--- Units and structures on one side.
	unit_cap: number,
	deploy_ticks: {
		unit: number,
		structure: number,
	},
	--- The gap between the members of a squad, and the distance at which allies start to push apart.
	spacing: number,
	--- How hard allies push each other, and the most that they move a unit in a tick.
	push_strength: number,
	push_limit: number,
	--- The step of the search for open ground.
	placement_grid: number,
	--- The ticks between the pulses of an aura or a zone.
	pulse_ticks: number,
	--- The default stats of the same names.
	sight: number,
	detect: number,
	aggro: {
		melee: number,
		ranged: number,
	},
	--- A unit leaves the base alone while an enemy is this near.
	intercept: number,
	hold: {
		ticks: number,
		ambush_radius: number,
		--- A melee unit leaves its post to meet an enemy this near.
		guard_radius: number,
		--- The share of its HP that a unit at its post gains as a shield on each quiet pulse, and the most.
		shield_percent: number,
		most_shield_percent: number,
	},
	retreat: {
		hp_percent: number,
		lonely_radius: number,
		ticks: number,
	},
	dash: {
		from: number,
		to: number,
		speed_factor: number,
		ticks: number,
		cooldown_ticks: number,
	},
	--- How long a swing or a wound gives away a stealthy unit.
	exposed_ticks: number,
	shots: {
		turn: number,
		reach: number,
		moves: number,
		--- The most seconds of flight that a shooter's range may take.
		max_range_seconds: number,
	},
	--- What each hero level above the first adds.
	levels: {
		hp_percent: number,
		regen_percent: number,
		charge_seconds: number,
		--- The level at which the signature's starred number grows, and by how much.
		signature_level: number,
		signature_percent: number,
		--- The level from which a hero has its mastered affinity.
		mastery_level: number,
	},
}

--- How one duel bends the rules. All but `swell_ahead_ticks` and `shared` effects concern only the rival.
export type Twist = {
	name: Words,
	blurb: Words,
	start_mana: number?,
	regen_percent: number,
	base_hp_percent: number,
	charge_percent: number,
	--- The stages of the duel come this much sooner.
	swell_ahead_ticks: number,
	--- Squads that stand on the field from the start, `depth` in from the rival's end.
	garrison: { {
		variant: string,
		depth: number,
		y: number,
	} },
	--- A card that is played free again and again, placed as the sandbox AI would place it.
	omen: {
		variant: string,
		every_ticks: number,
	}?,
	--- Effects for each of the rival's summons or, if they are `shared`, for those of both sides.
	effects: { Effect },
	shared: boolean,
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

export type Variant = {
	id: string,
	archetype: string,
	name: Words,
	--- Stats that replace the archetype's.
	stats: Stats,
	--- A squad's size, in place of the archetype's.
	count: number?,
	--- The stat that rarity scales steeply, if it is not a number in an effect.
	star: Stat?,
	stance: Stance,
	--- Falls back once in its life, when it is hurt and alone.
	retreats: boolean,
	--- Cannot hit flyers, although it shoots.
	ground_only: boolean,
	effects: { Effect },
	--- A spell with a bolt speed flies from its caster's base.
	bolt_speed: number?,
	--- A spell with a delay is marked on the field for both sides until it lands.
	delay_ticks: number?,
	--- Where and when a spell's effects fire. The default is once, at the aim point.
	strikes: { Strike }?,
	--- What changes at each rarity, in place of scaling. A cell keeps whatever it leaves out from the one below.
	grid: { [string]: GridCell }?,
	--- What it gains at a rarity, and keeps at those above.
	perks: { [string]: Perk },
}

--- Text that a player reads, and so a language may translate.
export type Words = string

return table.freeze({
	--- What the player can do, and the keys and buttons that do it. Screens ask `@engine/input` for these by id.
	actions = content.kind("actions") :: { [string]: InputAction },
	--- How the built-in opponent plays.
	ai_levels = content.kind("ai_levels") :: { [string]: AiLevel },
	--- What a card is at heart: its cost, element and baseline.
	archetypes = content.kind("archetypes") :: { [string]: Archetype },
	--- How pictures other than SVGs are scaled, by name, by folder as "heroes/*", or all as "*". The narrowest entry
	--- counts. "nearest" keeps pixel art crisp.
	art_filters = content.kind("art_filters") :: { [string]: "smooth" | "nearest" },
	--- Figures composed from parts, drawn and animated by `@lib/creature`.
	creatures = content.kind("creatures") :: { [string]: Creature },
	--- The campaign's duels, in order.
	duels = content.kind("duels") :: { [string]: Duel },
	--- Drops, rewards and prices.
	economy = content.kind("economy") :: Economy,
	--- How each element looks and sounds, by its name. One that is left out is shown as neutral.
	element_looks = content.kind("element_looks") :: { [string]: ElementLook },
	--- Bursts of particles, for `fx.burst`.
	emitters = content.kind("emitters") :: { [string]: UiEmitter },
	--- The temperaments of opponents and bots.
	habits = content.kind("habits") :: { [string]: Habits },
	--- The summoners.
	heroes = content.kind("heroes") :: { [string]: Hero },
	--- The voices that tracks play their notes on.
	instruments = content.kind("instruments") :: { [string]: SoundInstrument },
	--- How hints show a button, by "key.NAME", "pad.NAME" or "mouse.NAME". Any other is its name in capitals.
	key_caps = content.kind("key_caps") :: { [string]: UiKeyCap },
	--- Translations. `trellis words GAME TAG` prints one to start from.
	languages = content.kind("languages") :: { [string]: Language },
	--- Art that belongs to no one element or rarity.
	looks = content.kind("looks") :: Looks,
	--- Feats that each earn one hero of the player's choice.
	milestones = content.kind("milestones") :: { [string]: Milestone },
	--- Pieces that loop.
	music = content.kind("music") :: { [string]: MusicRecipe },
	--- Small extras, of which a card may roll one.
	quirks = content.kind("quirks") :: { [string]: Quirk },
	--- How far a card's numbers are pushed, lowest first.
	rarities = content.kind("rarities") :: { [string]: Rarity },
	--- How cards and heroes of a rarity are framed, by its id. One that is left out is framed as common.
	rarity_looks = content.kind("rarity_looks") :: { [string]: RarityLook },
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
	--- Sound effects, synthesised from layers or played as a short tune.
	sounds = content.kind("sounds") :: { [string]: SoundRecipe },
	--- Animations, by the name of the picture that holds their frames in a grid.
	sprite_sheets = content.kind("sprite_sheets") :: { [string]: SpriteSheetGrid },
	--- How a status shows on a unit, by its id. One that is left out does not show.
	status_looks = content.kind("status_looks") :: { [string]: StatusLook },
	--- What can be on a unit for a while.
	statuses = content.kind("statuses") :: { [string]: Status },
	--- The words that a player reads. `{name}` stands for a value that the script gives, and `{name|card|cards}` for
	--- the form of a word that goes with that number.
	texts = content.kind("texts") :: { [string]: Words },
	--- The looks of the widgets.
	themes = content.kind("themes") :: { [string]: UiTheme },
	--- Units that effects summon. They are not cards.
	tokens = content.kind("tokens") :: { [string]: Token },
	--- The numbers of a battle. Lengths are pixels.
	tuning = content.kind("tuning") :: Tuning,
	--- The ways to play an archetype. A card is a variant at a rarity, with its own rolls.
	variants = content.kind("variants") :: { [string]: Variant },
})
