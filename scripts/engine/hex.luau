--!strict
--- Flat-top hexes in axial coordinates. In offset coordinates, odd columns sit half a hex higher.

export type Hex = { q: number, r: number }

export type Module = {
	--- The six steps, anticlockwise from (+1, 0).
	directions: { Hex },
	--- A number that stands for the hex, for use as a table key.
	key: (q: number, r: number) -> number,
	--- The hex that a key stands for.
	from_key: (key: number) -> (number, number),
	--- Steps between two hexes.
	distance: (q1: number, r1: number, q2: number, r2: number) -> number,
	--- Every hex at most `radius` steps away, the centre included, by q and then r.
	within: (q: number, r: number, radius: number) -> { Hex },
	--- Column and row to axial.
	from_offset: (x: number, y: number) -> (number, number),
	--- Axial to column and row.
	to_offset: (q: number, r: number) -> (number, number),
	--- The centre of a hex whose corners are `size` from it.
	to_pixel: (q: number, r: number, size: number) -> (number, number),
}

return (nil :: any) :: Module
