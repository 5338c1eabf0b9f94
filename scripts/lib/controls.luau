--!strict
--!native
-- Input as one screen sees it: none unless it is on top, and each press goes to the first who asks for it.
local app = require("@engine/app")
local input = require("@engine/input")

type State = {
	live: boolean,
	mouse: boolean,
	pointing: boolean,
	on_screen_pad: boolean?,
	typing: string?,
	typed_in: boolean,
	taken: { [string]: boolean },
}

local state =
	app.state("ui.controls", { live = false, mouse = true, pointing = false, typed_in = false, taken = {} } :: State)

local controls = {}

--- Starts a frame. Without `mouse`, the pointer does nothing.
function controls.begin(mouse: boolean, on_screen_pad: boolean?)
	local current = state()
	current.mouse, current.pointing = mouse, mouse and (input.device() == "mouse" or input.touching())
	current.on_screen_pad = on_screen_pad
	current.typing = if current.typed_in then current.typing else nil
	current.typed_in = false
	table.clear(current.taken)
end

--- Lets input through to what is drawn next, or holds it back.
function controls.set_live(live: boolean)
	state().live = live
end

--- Whether what is being drawn gets input.
function controls.live(): boolean
	return state().live
end

--- Whether what is being drawn gets the pointer.
function controls.mouse(): boolean
	local current = state()
	return current.live and current.mouse
end

--- Whether the player is pointing, and not using keys or a pad.
function controls.pointing(): boolean
	return state().pointing
end

--- Whether the player is pointing with a finger, which cannot hover and has no right button.
function controls.finger(): boolean
	return state().mouse and input.touching()
end

--- The device whose buttons prompts should name. A finger has none, unless it is on an on-screen pad.
function controls.device(): ("keyboard" | "mouse" | "pad")?
	if state().on_screen_pad then
		return "pad"
	end
	return if input.touching() then nil else input.device()
end

--- The id of the text entry that has the keyboard, or nil.
function controls.typing(): string?
	return state().typing
end

--- Gives the keyboard to a text entry, which must ask again on every frame.
function controls.set_typing(id: string?)
	state().typing, state().typed_in = id, id ~= nil
end

--- Whether the action began this frame. It takes the press: whoever asks later in the frame gets false.
function controls.pressed(action: string): boolean
	local current = state()
	if not input.pressed(action) or not current.live or current.typing or current.taken[action] then
		return false
	end
	current.taken[action] = true
	return true
end

function controls.held(action: string): boolean
	return input.held(action) and state().live and not state().typing
end

--- Two held actions as -1, 0 or 1.
function controls.held_axis(less: string, more: string): number
	return (if controls.held(more) then 1 else 0) - (if controls.held(less) then 1 else 0)
end

--- Takes the presses of two actions as -1, 0 or 1.
function controls.step(less: string, more: string): number
	return (if controls.pressed(more) then 1 else 0) - (if controls.pressed(less) then 1 else 0)
end

--- Takes "left" and "right" as -1, 0 or 1.
function controls.step_x(): number
	return controls.step("left", "right")
end

--- Takes "up" and "down" as -1, 0 or 1.
function controls.step_y(): number
	return controls.step("up", "down")
end

--- Takes "previous_tab" and "next_tab" as -1, 0 or 1.
function controls.step_tab(): number
	return controls.step("previous_tab", "next_tab")
end

return table.freeze(controls)
