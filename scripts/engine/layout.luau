--!strict
--- Flexbox layout, for screens.

export type Box = {
	--- How the children run; "column" by default.
	direction: ("row" | "column")?,
	width: number?,
	height: number?,
	--- Its share of the spare room along its parent's direction.
	grow: number?,
	gap: number?,
	padding: number?,
	wrap: boolean?,
	--- Where the children sit across the direction, and along it.
	align: ("start" | "center" | "end" | "stretch")?,
	justify: ("start" | "center" | "end" | "between")?,
	--- The name under which its rectangle is returned.
	id: string?,
	children: { Box }?,
}

export type Rect = { x: number, y: number, width: number, height: number }

export type Module = {
	--- Lays a tree of boxes out in an area, and returns the rectangles of those with an `id`.
	solve: (area: Rect, root: Box) -> { [string]: Rect },
}

return (nil :: any) :: Module
