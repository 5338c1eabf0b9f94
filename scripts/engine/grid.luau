--!strict
--- Square grids, and routes across them or the open plane.

export type Point = { x: number, y: number }

--- `reached[i]` is the distance along the route at `points[i]`.
export type Route = { points: { Point }, reached: { number }, length: number }

export type Module = {
	--- A number that stands for the cell, for use as a table key.
	key: (x: number, y: number) -> number,
	--- Steps between two cells, a diagonal counting as one.
	distance: (x1: number, y1: number, x2: number, y2: number) -> number,
	--- Every cell walked from the first waypoint to the last, in order.
	trace: (waypoints: { Point }) -> { Point },
	--- Measures a line through waypoints.
	route: (waypoints: { Point }) -> Route,
	--- The point at a distance along a route, held to its ends, then the unit heading there.
	follow: (route: Route, distance: number) -> (number, number, number, number),
}

return (nil :: any) :: Module
