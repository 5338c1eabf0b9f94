--!strict
-- Written by `trellis types` from the schemas. Do not edit.
local content = require("@engine/content")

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

--- Something that happens on a trigger. A game adds its ops and its own fields with `Extend`.
export type Effect = {
	op: never,
	--- Fires each time that its trigger has come, and its condition has held, this many times running.
	interval: number?,
	--- Whom it acts on. The default is whom the trigger happened to, if anyone, or else the effect's owner.
	target: Target?,
	stacking: Stacking,
}

export type InputAction = {
	id: string,
	keys: { string },
	pad: { string },
	mouse: { string },
	--- Whether it begins again and again while held, as moving a cursor does.
	repeats: boolean,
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

--- Of the effects that change one stat with one op, every `sum` applies, with only the largest `max` and the smallest
--- `min`.
export type Stacking = "sum" | "max" | "min"

--- Picks whom an effect acts on. A game adds `scope`, with its own default, and its filters.
export type Target = {}

export type Tuning = {
	sight: number,
	reach: number,
	spacing: number,
	push: number,
	cooldown_ticks: number,
	damage: number,
	health: number,
	--- The field is this times the square root of the count wide, and a third as high.
	width_per_root: number,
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
	text: string,
	icon: string?,
	color: string?,
	round: boolean,
}

export type UiOption = {
	id: string,
	label: string,
}

export type UiSetting = {
	id: string,
	kind: "toggle" | "slider" | "choice",
	--- The tab that it is on.
	section: string,
	label: string,
	help: string,
	start: (boolean | number | string)?,
	options: { UiOption }?,
}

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
	--- The factor for each option of the setting "text_size".
	text_scales: { [string]: number },
	--- By name. Any that is left out is "ui.default"'s, and a game may add its own.
	colors: { [string]: string },
	--- Likewise.
	sounds: { [string]: string },
}

return table.freeze({
	--- What the player can do, and the keys and buttons that do it. Screens ask `@engine/input` for these by id.
	actions = content.kind("actions") :: { [string]: InputAction },
	--- Figures composed from parts, drawn and animated by `@lib/creature`.
	creatures = content.kind("creatures") :: { [string]: Creature },
	--- Bursts of particles, for `fx.burst`.
	emitters = content.kind("emitters") :: { [string]: UiEmitter },
	--- The voices that tracks play their notes on.
	instruments = content.kind("instruments") :: { [string]: SoundInstrument },
	--- How hints show a button, by "key.NAME", "pad.NAME" or "mouse.NAME". Any other is its name in capitals.
	key_caps = content.kind("key_caps") :: { [string]: UiKeyCap },
	--- Pieces that loop.
	music = content.kind("music") :: { [string]: MusicRecipe },
	--- The rows of the settings screen.
	settings = content.kind("settings") :: { [string]: UiSetting },
	--- Sound effects, synthesised from layers or played as a short tune.
	sounds = content.kind("sounds") :: { [string]: SoundRecipe },
	--- The words that a player reads. `{name}` stands for a value that the script gives, and `{name|card|cards}` for
	--- the form of a word that goes with that number.
	texts = content.kind("texts") :: { [string]: string },
	--- The looks of the widgets.
	themes = content.kind("themes") :: { [string]: UiTheme },
	tuning = content.kind("tuning") :: Tuning,
})
