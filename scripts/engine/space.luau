--!strict
--- Bodies on the open plane. Their numbers are packed columns, on which native code does the bulk work (sight,
--- sensing, separation, moving) while Lua decides. Every "within r" forgives 0.000001, and ties go to the lowest id.

type Entity = number

export type Body = {
	x: number,
	y: number,
	radius: number?,
	--- From 0 to 7.
	team: number?,
	--- Bits that say what the body is; the game gives them meaning. The default is 1.
	layers: number?,
	--- The layers that `sense` looks for on this body's behalf. The default is all.
	seeks: number?,
	--- How far `sense` looks. The default is 0: not at all.
	range: number?,
	--- The radius within which this body shows others to its team.
	sight: number?,
	--- The radius within which it uncovers hidden bodies.
	detect: number?,
}

export type Field = "radius" | "team" | "layers" | "seeks" | "range" | "sight" | "detect"

--- A body passes if it meets every part given. With `edge`, distance runs to its edge and not its centre.
export type Filter = { team: number?, not_team: number?, layers: number?, seen_by: number?, edge: boolean? }

export type Area = { left: number, top: number, right: number, bottom: number }

export type Look = {
	--- Areas that a team always sees.
	zones: { { team: number, area: Area } }?,
	--- Bodies on these layers are seen only while also within a `detect` radius.
	hidden: number?,
	--- Bodies on these layers are seen by all.
	known: number?,
}

export type Separation = {
	--- Bodies of one team push each other while their centres are closer than this.
	spacing: number,
	--- The layers that push, and the layers that are pushed. The default is all.
	pushers: number?,
	pushed: number?,
	--- Whether a push fades from 1 at no distance to 0 at `spacing`. With it, bodies on one spot part along y, the
	--- lower id to -y. Without it, each push is 1 and bodies on one spot stay.
	falloff: boolean?,
	--- Scales the summed push, which is then held to `limit`.
	strength: number?,
	limit: number?,
}

--- Gets what `sensed` and then `position` would give for the body. Returns its step, or nothing.
export type Decision = (
	entity: Entity,
	target: Entity?,
	distance: number,
	dx: number,
	dy: number,
	x: number,
	y: number
) -> ...number

export type Module = {
	--- Gives an entity a body.
	add: (entity: Entity, body: Body) -> (),
	--- Takes its body away. Despawning does so too.
	remove: (entity: Entity) -> (),
	--- Whether the entity has a body.
	has: (entity: Entity) -> boolean,
	--- The body's centre.
	position: (entity: Entity) -> (number, number),
	--- The body's centre and radius, or nil if the entity has no body.
	circle: (entity: Entity) -> (number?, number, number),
	--- Puts the body somewhere at once.
	place: (entity: Entity, x: number, y: number) -> (),
	--- Reads one of a body's numbers.
	get: (entity: Entity, field: Field) -> number,
	--- Changes one of a body's numbers.
	set: (entity: Entity, field: Field, value: number) -> (),
	--- Names the art that `gfx.bodies` draws for the body.
	set_sprite: (entity: Entity, art: string) -> (),
	--- Adds to the step that the next `move` takes.
	steer: (entity: Entity, dx: number, dy: number) -> (),
	--- Adds every body's push away from its allies to its next step.
	separate: (separation: Separation) -> (),
	--- Takes every body's step and clears it. With `bounds`, whole bodies stay inside.
	move: (bounds: Area?) -> (),
	--- Works out which teams see each body. A team always sees its own.
	look: (look: Look?) -> (),
	--- Whether the team saw the body at the last `look`.
	is_seen: (entity: Entity, team: number) -> boolean,
	--- Whether a point is within the `sight` of one of the team's bodies.
	in_sight: (team: number, x: number, y: number) -> boolean,
	--- Finds, for every body with a `range`, the nearest body of another team on a layer that it `seeks`.
	--- `seen` keeps to bodies that its team saw at the last `look`.
	sense: (options: { edge: boolean?, seen: boolean? }?) -> (),
	--- What the last `sense` found for a body: the target or nil, the distance, and the unit direction to its centre.
	sensed: (entity: Entity) -> (Entity?, number, number, number),
	--- Calls `decide` for every body by rising id, and steers the body by the step that it returns.
	decide: (decide: Decision) -> (),
	--- The bodies within a radius of a point, by rising id.
	within: (x: number, y: number, radius: number, filter: Filter?) -> { Entity },
	--- The nearest body within a radius of a point, and its distance.
	nearest: (x: number, y: number, radius: number, filter: Filter?) -> (Entity?, number),
}

return (nil :: any) :: Module
