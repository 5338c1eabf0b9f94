--!strict
--- Shots that home on a body.

local world = require("./world")

export type Launch = {
	x: number,
	y: number,
	target: world.Entity,
	--- The distance of one move.
	speed: number,
	--- The share of the heading that turns to the target at each move, from 0 to 1.
	turn: number,
	--- It hits once this close to the target's edge.
	reach: number,
	--- It is lost after this many moves.
	moves: number,
}

export type Shot = Launch & { dx: number, dy: number }

export type Module = {
	--- The component that a launched entity carries; read it to draw the shot.
	Shot: world.Component<Shot>,
	--- Makes an entity a shot, aimed at its target. Keep the payload in a component of your own.
	launch: (entity: world.Entity, launch: Launch) -> (),
	--- Moves every shot by rising id, and calls `hit` for each that arrives. A shot is despawned after its hit, its
	--- last move, or the loss of its target's body.
	fly: (hit: (shot: world.Entity, target: world.Entity) -> ()) -> (),
}

return (nil :: any) :: Module
