--!strict
-- The events of a battle. `kit` is a key for `state.kit`; `x` and `y` are where it happened.
local events = require("@engine/events")
local state = require("./state")

type Event<T> = events.Event<T>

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

return table.freeze({
	played = events.define("played", "A card was played or, with no slot, a signature.") :: Event<Played>,
	summoned = events.define("summoned", "A unit or structure appeared.") :: Event<AtUnit>,
	swung = events.define("swung", "A unit began its wind-up.") :: Event<Swung>,
	attacked = events.define("attacked", "A swing landed, or launched a shot.") :: Event<Attacked>,
	dashed = events.define("dashed", "A unit began to dash.") :: Event<AtUnit>,
	retreated = events.define("retreated", "A unit began to retreat.") :: Event<AtUnit>,
	burst = events.define("burst", "A spell, aura, splash or blast reached for its targets.") :: Event<Burst>,
	damaged = events.define("damaged", "A unit, structure or base was hit.") :: Event<Damaged>,
	healed = events.define("healed", "A unit regained HP.") :: Event<Healed>,
	afflicted = events.define("afflicted", "A status took hold.") :: Event<Afflicted>,
	died = events.define("died", "A unit or structure was destroyed, or its time ran out.") :: Event<Died>,
	charged = events.define("charged", "A side's signature became ready.") :: Event<{ side: number }>,
	swelled = events.define("swelled", "The duel reached its next stage.") :: Event<{ stage: number }>,
	rallied = events.define("rallied", "A side's wounded base called it to arms.") :: Event<{ side: number }>,
	marched = events.define("marched", "A side's held units were called forward.") :: Event<{ side: number }>,
	omen = events.define("omen", "A duel's twist played its card.") :: Event<Played>,
	overtime = events.define("overtime", "Overtime began.") :: Event<{ tick: number }>,
	exhausted = events.define("exhausted", "A side ran out of cards and mobile units.") :: Event<{ side: number }>,
	ended = events.define("ended", "The match was decided.") :: Event<state.Result>,
})
