--!strict
--- Keyboard, mouse, pads and touch, for screens, as the named actions of the content kind `actions`:
--- `"confirm": (keys: ["space", "enter"], pad: ["a"], mouse: [], repeats: false)`.
---
--- Keys: "a" to "z", "0" to "9", "f2" to "f12", "up", "down", "left", "right", "space", "enter", "escape", "tab",
--- "backspace", "delete", "home", "end", "page_up", "page_down", "shift", "ctrl", "alt", "minus", "equals",
--- "comma", "period", "slash". Mouse: "left", "right", "middle". Pad: "a", "b", "x", "y", "lb", "rb", "start", "select",
--- the sticks' clicks "ls" and "rs", "dpad_up" and so on; the analogue "lt", "rt", "ls_up" and "rs_up" and so on; and
--- "up", "down", "left", "right" for both the D-pad and the left stick. A tap or a drag is the left mouse button.

--- Each list that is given takes the place of the action's own.
export type Binding = { keys: { string }?, pad: { string }?, mouse: { string }? }

export type Module = {
	--- Whether the action began this frame. One that `repeats` begins again while held.
	pressed: (action: string) -> boolean,
	--- Whether the action is held.
	held: (action: string) -> boolean,
	--- Whether the action ended this frame.
	released: (action: string) -> boolean,
	--- How far the action is pushed, from 0 to 1. A key or a button that is held gives 1.
	amount: (action: string) -> number,
	--- Two opposite actions as one number, from -1 to 1.
	axis: (less: string, more: string) -> number,
	--- Four actions as an x and a y, whose length is at most 1.
	vector: (left: string, right: string, up: string, down: string) -> (number, number),
	--- The name of each pad that is plugged in, by its number. An action with `only_pad: 2` listens to pad 2 alone.
	pads: () -> { [number]: string },
	--- The device and the name of whatever was pressed this frame, or nil.
	any_pressed: () -> (("keyboard" | "mouse" | "pad")?, string?),
	--- Gives an action other keys or buttons until the next reload. With nil it has its own again.
	bind: (action: string, binding: Binding?) -> (),
	--- Presses a button of pad 1 or lets it go, for a pad that is drawn on the screen. It is seen in a later frame.
	hold_pad: (button: string, down: boolean) -> (),
	--- Whether the player has touched the screen since they last used anything else.
	touching: () -> boolean,
	--- Whether one finger has rested for a while. Lifting it then is no tap.
	long_press: () -> boolean,
	--- The factor by which two fingers have spread this frame, and how far they have moved. The pointer is between them.
	pinch: () -> (number, number, number),
	--- Where each finger is.
	fingers: () -> { { x: number, y: number } },
	--- Where the pointer is, in window units.
	pointer: () -> (number, number),
	--- Whether the pointer is over the window and the window has focus.
	pointing: () -> boolean,
	--- Lines of wheel this frame; positive is down.
	wheel: () -> number,
	--- The text typed or pasted this frame. While frames ask for it, an input method may take the keys.
	typed: () -> string,
	--- What an input method is still putting together.
	composing: () -> string,
	--- Puts text on the clipboard. Call it in a frame in which the player has pressed or let go of something.
	copy: (text: string) -> (),
	--- What the player used last, so that hints can name its buttons. Touch counts as "mouse".
	device: () -> "keyboard" | "mouse" | "pad",
	--- Whether the window has focus. Losing it lets go of everything held, without `released`.
	focused: () -> boolean,
}

return (nil :: any) :: Module
