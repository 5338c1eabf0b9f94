--!strict
--- Drawing, for screens. Units are logical: the window is scaled so that 1280 x 720 always fits, and `size` gives
--- what is really there. Later calls draw over earlier ones in the same layer. Nothing outlives a call.

--- "#rgb", "#rrggbb" or "#rrggbbaa".
export type Color = string

--- How paint is mixed with what lies below: "multiply" can only darken it, and "screen" and "add" can only lighten it.
export type Blend = "normal" | "add" | "multiply" | "screen"

--- A shader's `Params`, by field: a number, a list of numbers or a colour. Any that is left out is 0.
export type Params = { [string]: any }

export type Area = { x: number, y: number, width: number, height: number }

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
	--- Short for `blend = "add"`.
	additive: boolean?,
	blend: Blend?,
}

export type Sprite = {
	--- The default is the art's own size; with one given, the other keeps the proportion.
	width: number?,
	height: number?,
	--- The point of the art that lands on (x, y) and that it turns about, from 0 to 1. The default is its centre.
	anchor_x: number?,
	anchor_y: number?,
	rotation: number?,
	--- These mirror it from left to right, and from top to bottom.
	flip: boolean?,
	flip_y: boolean?,
	--- Multiplies the art's colours.
	tint: Color?,
	--- Paints over the art in this colour, as strongly as its alpha: a hit flash or a silhouette.
	flash: Color?,
	--- Swaps exact colours of an SVG before it is drawn, such as `{ ["#ff0000"] = "#3a8f5c" }`.
	palette: { [Color]: Color }?,
	--- One cell of a sheet, counted from 1, row by row.
	frame: { index: number, columns: number, rows: number }?,
	--- Any rectangle of a sheet, in its pixels.
	region: Area?,
	--- One of the sheet's animations, as it stands `time` seconds after its start.
	animation: string?,
	time: number?,
	alpha: number?,
	additive: boolean?,
	blend: Blend?,
	--- The path under a package's `shaders/`, without ".wgsl". Tint, flash and alpha apply to what it returns.
	shader: string?,
	params: Params?,
}

--- A piece of a composite, placed as `sprite` would place it. It takes no tint, flash, frame, blend or shader.
export type Part = { art: string, x: number, y: number, sprite: Sprite? }

export type TextStyle = {
	--- 16 by default. A line is 1.3 times as high.
	size: number?,
	color: Color?,
	--- "regular", "bold", "italic", "title", "mono", or the path under a package's `fonts/`, without its ending.
	font: string?,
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
	clip: Area?,
	--- Higher layers draw over lower ones. The default is the enclosing group's, or 0.
	layer: number?,
	--- Draws the group off screen and lays it on as one picture, so that it fades as one. Layers inside it stay inside.
	flatten: boolean?,
	--- Each of these flattens it too. A shader covers the group's `clip`, or without one the whole window.
	blend: Blend?,
	shader: string?,
	params: Params?,
}

export type Display = {
	fullscreen: boolean?,
	vsync: boolean?,
	--- The window's size in the desktop's points, while it is not full screen. It is shrunk to fit the screen.
	size: { width: number, height: number }?,
	--- The logical area that always fits, from the next frame on: 1280 x 720, or less for a layout made for a phone.
	least_size: { width: number, height: number }?,
	color_blind: ("none" | "protanopia" | "deuteranopia" | "tritanopia")?,
}

export type Module = {
	--- The window's width and height: at least 1280 and 720, or the display's `least_size`.
	size: () -> (number, number),
	--- The same in the desktop's points, or a browser's CSS pixels, which says how large things really look.
	window: () -> (number, number),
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
	--- Draws art by name: the path under a package's `art/`, without its ending.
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
		color: Color,
		shader: string?,
		params: Params?
	) -> (),
	--- Draws text and returns its width and height.
	text: (text: string, x: number, y: number, style: TextStyle?) -> (number, number),
	--- The width and height that `text` would take.
	measure: (text: string, style: TextStyle?) -> (number, number),
	--- Whether art of that name exists.
	has_art: (art: string) -> boolean,
	--- The width and height that art has of its own.
	art_size: (art: string) -> (number, number),
	--- The seconds until an animation ends, or for one that loops, until it starts again.
	duration: (art: string, animation: string) -> number,
	--- Has built-in fonts' names stand for files under `fonts/`, as in `{ regular = "pixel" }`, and puts some files first
	--- among those that are tried for a missing letter. It holds until the next reload.
	use_fonts: (fonts: { [string]: string }, fallbacks: { string }?) -> (),
	--- Draws all of this frame through a shader.
	shade_screen: (shader: string, params: Params?) -> (),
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
