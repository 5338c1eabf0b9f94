--!strict
--- Drawing, for screens. Units are logical: the window is scaled so that 1280 x 720 always fits, and `size` gives
--- what is really there. Later calls draw over earlier ones in the same layer. Nothing outlives a call.

--- "#rgb", "#rrggbb" or "#rrggbbaa".
export type Color = string

export type Style = {
	fill: Color?,
	--- Makes the fill a gradient: from top to bottom, or for a circle from its centre out.
	fill_to: Color?,
	stroke: Color?,
	--- The stroke's width; 1 by default. A rectangle's stroke lies inside its edge, and any other is centred on it.
	width: number?,
	--- A rectangle's corner radius.
	radius: number?,
	--- Softens the edge over this distance, for shadows and glows.
	blur: number?,
	alpha: number?,
	--- Adds light instead of covering.
	additive: boolean?,
}

export type Sprite = {
	--- The default is the art's own size; with one given, the other keeps the proportion.
	width: number?,
	height: number?,
	--- The point of the art that lands on (x, y) and that it turns about, from 0 to 1. The default is its centre.
	anchor_x: number?,
	anchor_y: number?,
	rotation: number?,
	flip: boolean?,
	--- Multiplies the art's colours.
	tint: Color?,
	--- Paints over the art in this colour, as strongly as its alpha: a hit flash or a silhouette.
	flash: Color?,
	--- Swaps exact colours of an SVG before it is drawn, such as `{ ["#ff0000"] = "#3a8f5c" }`.
	palette: { [Color]: Color }?,
	--- One cell of a sheet, counted from 1, row by row.
	frame: { index: number, columns: number, rows: number }?,
	alpha: number?,
	additive: boolean?,
}

--- A piece of a composite, placed as `sprite` would place it. It takes no tint, flash, frame or additive.
export type Part = { art: string, x: number, y: number, sprite: Sprite? }

export type TextStyle = {
	--- 16 by default. A line is 1.3 times as high.
	size: number?,
	color: Color?,
	font: ("regular" | "bold" | "italic" | "title" | "mono")?,
	--- Wraps at this width. With it, `align` works inside the width; without, about x.
	width: number?,
	align: ("left" | "center" | "right")?,
	--- Which part of the text lies on y; the top by default.
	valign: ("top" | "middle" | "bottom")?,
	--- Ends with an ellipsis after this many lines.
	lines: number?,
	outline: Color?,
	alpha: number?,
	--- Marks text that may pass over other text or off screen, such as a damage number.
	loose: boolean?,
}

export type Group = {
	--- Moves, then turns and scales about the new origin. This is also the camera.
	x: number?,
	y: number?,
	scale: number?,
	scale_y: number?,
	rotation: number?,
	alpha: number?,
	--- Cuts drawing to a rectangle, in the coordinates outside the group.
	clip: { x: number, y: number, width: number, height: number }?,
	--- Higher layers draw over lower ones. The default is the enclosing group's, or 0.
	layer: number?,
}

export type Display = {
	fullscreen: boolean?,
	vsync: boolean?,
	--- The window's size in pixels, while it is not full screen.
	size: { width: number, height: number }?,
	color_blind: ("none" | "protanopia" | "deuteranopia" | "tritanopia")?,
}

export type Module = {
	--- The window's width and height: at least 1280 and 720.
	size: () -> (number, number),
	--- Sets the colour behind everything.
	clear: (color: Color) -> (),
	--- A rectangle from its top left corner.
	rect: (x: number, y: number, width: number, height: number, style: Style) -> (),
	--- A circle from its centre.
	circle: (x: number, y: number, radius: number, style: Style) -> (),
	--- A filled sector or a stroked arc, between two angles in radians, clockwise from straight up.
	arc: (x: number, y: number, radius: number, from: number, to: number, style: Style) -> (),
	--- A line through points given as x1, y1, x2, y2 and so on, with round ends.
	line: (points: { number }, style: Style) -> (),
	--- A convex polygon, its points given as for `line`.
	polygon: (points: { number }, style: Style) -> (),
	--- Draws art by name: the path under a package's `art/`, without ".svg" or ".png".
	sprite: (art: string, x: number, y: number, sprite: Sprite?) -> (),
	--- Joins parts into one piece of art of this size, and returns its name, which holds until the next reload.
	compose: (width: number, height: number, parts: { Part }) -> string,
	--- Draws every body that has a sprite, at its position, in one call.
	bodies: (sprite: Sprite?) -> (),
	--- Stretches a grid of values from 0 to 1, row by row, smoothly over a rectangle as the opacity of `color`: fog.
	veil: (
		x: number,
		y: number,
		width: number,
		height: number,
		columns: number,
		values: { number },
		color: Color
	) -> (),
	--- Draws text and returns its width and height.
	text: (text: string, x: number, y: number, style: TextStyle?) -> (number, number),
	--- The width and height that `text` would take.
	measure: (text: string, style: TextStyle?) -> (number, number),
	--- Whether art of that name exists.
	has_art: (art: string) -> boolean,
	--- Runs `draw` under a transform, opacity, clip or layer.
	group: (group: Group, draw: () -> ()) -> (),
	--- A window point in the current group's coordinates, and whether it is inside the current clip.
	to_local: (x: number, y: number) -> (number, number, boolean),
	--- Names an area that has no text of its own, so that a test can click it.
	label: (label: string, x: number, y: number, width: number, height: number) -> (),
	--- Says where an entity is drawn, so that the editor can pick it.
	mark: (entity: number, x: number, y: number, width: number, height: number) -> (),
	--- Changes the parts of the display that are given.
	display: (display: Display) -> (),
}

return (nil :: any) :: Module
