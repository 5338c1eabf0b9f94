--!strict
--- Acts on the screens as a player would, in tests and in a game's `shots.luau`. There is no window, and nothing is
--- rendered until a picture is asked for. Each action runs the frames that it needs.

--- `size` is that of its letters, in window units.
export type Text = { text: string, x: number, y: number, width: number, height: number, size: number }

export type Module = {
	--- Runs frames of 1/60 s, or of `dt`. The run ticks as it would in a window.
	frames: (count: number, dt: number?) -> (),
	--- Lets seconds pass, in frames of 0.1 s.
	wait: (seconds: number) -> (),
	--- Presses and releases keys in turn, by the names used in `actions.ron`.
	press: (...string) -> (),
	--- Holds a key, or lets it go.
	hold: (key: string, down: boolean) -> (),
	--- Presses and releases pad buttons in turn.
	pad: (...string) -> (),
	--- Plugs in the pad of this number, from 1, which `pad`, `hold_pad` and `stick` then use.
	use_pad: (number: number) -> (),
	--- Pushes a pad's button or trigger by an amount from 0 to 1, and keeps it there.
	hold_pad: (button: string, amount: number) -> (),
	--- Leans a stick right and down, each from -1 to 1, and keeps it there.
	stick: (stick: "ls" | "rs", x: number, y: number) -> (),
	--- Taps what `click` would click.
	tap: (label: string) -> (),
	--- Taps at a point.
	tap_at: (x: number, y: number) -> (),
	--- Rests finger 1 at a point for a second, and leaves it there.
	long_press: (x: number, y: number) -> (),
	--- Drags a finger.
	swipe: (from_x: number, from_y: number, to_x: number, to_y: number) -> (),
	--- Spreads two fingers about a point by a factor, or with one under 1 closes them.
	pinch: (x: number, y: number, factor: number) -> (),
	--- Puts a finger down or moves it, or with no point lifts it.
	finger: (id: number, x: number?, y: number?) -> (),
	--- Takes what `input.copy` was last given.
	copied: () -> string?,
	--- Types text.
	type: (text: string) -> (),
	--- Moves the pointer.
	point: (x: number, y: number) -> (),
	--- Holds a mouse button ("left" by default), or lets it go.
	button: (down: boolean, button: string?) -> (),
	--- Clicks the topmost text or `gfx.label` that equals `label`, or failing that holds it.
	click: (label: string, button: string?) -> (),
	--- Clicks at a point.
	click_at: (x: number, y: number, button: string?) -> (),
	--- Drags with the left button.
	drag: (from_x: number, from_y: number, to_x: number, to_y: number) -> (),
	--- Turns the wheel; positive is down.
	scroll: (lines: number) -> (),
	--- Gives or takes the window's focus.
	focus: (focused: boolean) -> (),
	--- Sets the window's size in pixels.
	resize: (width: number, height: number) -> (),
	--- The centre of what `click` would click, or nil.
	find: (label: string) -> (number?, number?),
	--- Whether any text or label on screen holds `text`.
	sees: (text: string) -> boolean,
	--- All text on screen, in the order drawn.
	texts: () -> { Text },
	--- Text that overlaps other text with nothing drawn between, is cut short or leaves the window.
	text_faults: () -> { string },
	--- Takes the names of the sounds and music started since the last call.
	heard: () -> { string },
	--- The red, green and blue at a point of the frame, from 0 to 255. The frame is rendered once for any number of these.
	pixel: (x: number, y: number) -> (number, number, number),
	--- Saves NAME.png: under `trellis shots` in its folder, under `trellis test` only with `--pictures DIR`.
	shot: (name: string) -> (),
}

return (nil :: any) :: Module
