--!strict
--- Keyboard, mouse and pad, for screens, as the named actions of the content kind `actions`:
--- `"confirm": (keys: ["space", "enter"], pad: ["a"], mouse: [], repeats: false)`.
---
--- Keys: "a" to "z", "0" to "9", "f2" to "f12", "up", "down", "left", "right", "space", "enter", "escape", "tab",
--- "backspace", "delete", "home", "end", "page_up", "page_down", "shift", "ctrl", "alt", "minus", "equals",
--- "comma", "period", "slash". Pad: "a", "b", "x", "y", "lb", "rb", "lt", "rt", "start", "select", and "up", "down",
--- "left", "right" for both the D-pad and the left stick. Mouse: "left", "right", "middle".

export type Module = {
	--- Whether the action began this frame. One that `repeats` begins again while held.
	pressed: (action: string) -> boolean,
	--- Whether the action is held.
	held: (action: string) -> boolean,
	--- Whether the action ended this frame.
	released: (action: string) -> boolean,
	--- Where the pointer is, in window units.
	pointer: () -> (number, number),
	--- Whether the pointer is over the window and the window has focus.
	pointing: () -> boolean,
	--- Lines of wheel this frame; positive is down.
	wheel: () -> number,
	--- The text typed this frame.
	typed: () -> string,
	--- What the player used last, so that hints can name its buttons.
	device: () -> "keyboard" | "mouse" | "pad",
	--- Whether the window has focus. Losing it lets go of everything held, without `released`.
	focused: () -> boolean,
}

return (nil :: any) :: Module
