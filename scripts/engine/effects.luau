--!strict
--- Effects are content: a trigger, a condition, a target, an op and a stacking rule. The game declares their schema,
--- fires the passes and supplies the policies. The engine reads these fields and leaves the rest to the game's ops:
---
--- - `when`: the trigger's name.
--- - `condition`: a record whose every field names a registered condition.
--- - `target`: `scope` (`self`, `adjacent`, `radius`, `global`, `subject` or a registered one; the default is
---   `subject` when the cast has one, else `self`) and `radius`. Any other field that names a registered filter is
---   applied; `has_tags_any` and `has_tags_all` are built in.
--- - `op`: `add`, `mul` and `set` (`stat`, `amount`, `stacking`: sum, max or min); `aura` (the same, with `amount`
---   holding `stat`, `op` and `amount`); `convert` (`amount.from`, `amount.to`); `spawn` (`amount.count`);
---   `transform` (`amount.to`); `status` (`status`, `ticks`, `amount` as its strength); or a registered one.

local content = require("./content")

type Entity = number

--- A record from content, in the game's own schema.
export type Effect = any

--- `source` is the entity whose effect it was. `applied` is false for one that stacking or a later `set` overrode.
export type Contribution = {
	op: string,
	amount: number,
	stacking: string,
	source: Entity?,
	effect: Effect,
	applied: boolean?,
	origin: content.Origin?,
}

--- Contributions by target and stat. Keep it in a local or a `world.cache`, not in the world.
export type Sheet = { [Entity]: { [string]: { Contribution } } }

--- The circumstances in which effects run.
export type Occasion = {
	--- Whose effects they are.
	source: Entity?,
	--- Whom it is happening to, such as the unit just hit.
	subject: Entity?,
	--- Where it is happening, when that is not at the source.
	x: number?,
	y: number?,
	--- Where `add`, `mul`, `set` and `aura` write.
	sheet: Sheet?,
	--- Picks the effects of one pass. Those left out are not tested, and their counters stand still.
	only: ((effect: Effect) -> boolean)?,
	--- Reads the counters without advancing them: what would fire now.
	preview: boolean?,
	--- The `statuses.Status` that owns the effects, if one does.
	status: any?,
	--- The game's own details, such as the hit being dealt.
	data: any?,
}

--- One effect on one occasion. It is reused for the next effect: copy what must be kept.
export type Cast = Occasion & { effect: Effect }

--- Each part is needed only by the effects that use it.
export type Policy = {
	--- The effects that an entity has now, from content.
	effects_of: ((entity: Entity) -> { Effect })?,
	--- An entity's tags, for the tag filters.
	tags_of: ((entity: Entity) -> { string })?,
	--- Everything that can be a target, in the game's order.
	candidates: ((cast: Cast) -> { Entity })?,
	--- How distance is measured between `position`s. The default is "plane".
	geometry: ("hex" | "square" | "plane")?,
	position: ((entity: Entity) -> (number, number))?,
	--- Finds the targets within a radius, in place of `candidates`, `geometry` and `position`.
	near: ((cast: Cast, radius: number) -> { Entity })?,
	--- An effect fires each time its condition has held this many times running. The default reads `interval`.
	interval: ((effect: Effect) -> number?)?,
	--- An effect retires after this many firings. The default reads `duration`.
	duration: ((effect: Effect) -> number?)?,
	--- The number that a stat op or a status uses. The default is `amount`, else the owning status's strength.
	amount: ((cast: Cast) -> number)?,
	--- What `convert` trades in. It is all or nothing: it needs the whole input, and room for the whole output.
	pool: {
		stock: (name: string) -> number,
		room: (name: string) -> number,
		change: (name: string, amount: number, cast: Cast) -> (),
	}?,
	--- The places that `spawn` may fill, best first, and how it fills one.
	vacancies: ((cast: Cast) -> { any })?,
	spawn: ((cast: Cast, place: any) -> ())?,
	--- How `transform` turns an entity into another kind. Its counters are reset first.
	transform: ((cast: Cast, target: Entity, to: string) -> ())?,
}

export type Module = {
	--- Sets the game's policies. A later call replaces the parts that it gives.
	configure: (policy: Policy) -> (),
	--- Declares a trigger.
	trigger: (name: string, doc: string) -> (),
	--- Registers a condition. `value` is what the effect's `condition` holds under that name.
	condition: (name: string, holds: (value: any, cast: Cast) -> boolean) -> (),
	--- Registers a target scope, or replaces one.
	scope: (name: string, find: (cast: Cast) -> { Entity }) -> (),
	--- Registers a target filter. `value` is what the effect's `target` holds under that name.
	filter: (name: string, passes: (value: any, target: Entity, cast: Cast) -> boolean) -> (),
	--- Registers an op, or replaces one. It runs once a firing, and is the rule `op.NAME`.
	op: (name: string, doc: string, apply: (cast: Cast, targets: { Entity }) -> ()) -> (),
	--- Fires a trigger on each source's own effects, in order. A source despawned meanwhile is skipped.
	fire: (when: string, sources: { Entity }, occasion: Occasion?) -> (),
	--- Runs a list of effects once, with no counters. With `when`, only those that have that trigger.
	run: (list: { Effect }, when: string?, occasion: Occasion) -> (),
	--- An effect's counter and how often it has fired, by its index in `effects_of`.
	progress: (entity: Entity, index: number) -> (number, number),
	--- Sets an entity's counters back to nothing.
	reset: (entity: Entity) -> (),
	--- Adds a contribution to a sheet, for the game's own ops and bonuses.
	contribute: (sheet: Sheet, target: Entity, stat: string, contribution: Contribution) -> (),
	--- A stat: (base + adds) x muls, unless something sets it, when the last `set` wins. Of each op, all `sum`
	--- contributions apply, with the largest `max` one and the smallest `min` one.
	value: (sheet: Sheet, target: Entity, stat: string, base: number) -> number,
	--- Every contribution to a stat, with `applied` and `origin` filled in.
	explain: (sheet: Sheet, target: Entity, stat: string) -> { Contribution },
	--- For `content.check`: reports each trigger, condition, scope and op in the list that nothing registered.
	check: (list: { Effect }, report: content.Reporter) -> (),
}

return (nil :: any) :: Module
