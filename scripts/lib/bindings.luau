--!strict
-- The keys and pad buttons that the player has given to the actions that have a `label`.
local app = require("@engine/app")
local content = require("@engine/content")
local data = require("@engine/data")
local input = require("@engine/input")

export type Device = "keys" | "pad"

export type Action = {
	id: string,
	label: string?,
	groups: { string },
	keys: { string },
	pad: { string },
	mouse: { string },
	only_pad: number?,
}

--- One device's buttons, by action.
type Chosen = { [string]: { string } }

-- No two actions of this group may share a button, or the player might never reach the settings again.
local MENUS = "menus"
local DEVICES: { Device } = { "keys", "pad" }
-- On a pad, each of these stands for both the D-pad and the left stick.
local DIRECTIONS: { [string]: boolean } = { up = true, down = true, left = true, right = true }

local actions: { [string]: Action } = content.kind("actions")
-- What is stored may name a mod's actions while the mod is off, so it is kept whole, apart from what is in force.
local state = app.state("ui.bindings", {} :: { stored: { [string]: any }? })
-- The engine forgets its bindings at a reload, and so does this module, which then applies them again.
local applied: { [string]: any }? = nil
local in_force: { [string]: Chosen } = { keys = {}, pad = {} }
local revision = 0

local bindings = {}

local function action_of(id: string): Action
	return actions[id] or error(`there is no action "{id}": add it to actions.ron`, 3)
end

local function written(action: Action, device: Device): { string }
	return if device == "keys" then action.keys else action.pad
end

--- An action's keys or pad buttons, as the player has them.
function bindings.buttons(id: string, device: Device): { string }
	return in_force[device][id] or written(action_of(id), device)
end

--- A number that changes whenever the bindings do.
function bindings.revision(): number
	return revision
end

--- The actions that the player may rebind, in the order written.
function bindings.offered(): { Action }
	local offered = {}
	for _, id in content.ids("actions") do
		if actions[id].label then
			table.insert(offered, actions[id])
		end
	end
	return offered
end

-- An action's buttons by the names that `input.any_pressed` gives.
local function single_buttons(id: string, device: Device): { string }
	local singles = {}
	for _, name in bindings.buttons(id, device) do
		if device == "pad" and DIRECTIONS[name] then
			table.insert(singles, `dpad_{name}`)
			table.insert(singles, `ls_{name}`)
		else
			table.insert(singles, name)
		end
	end
	return singles
end

local function overlap(first: { string }, second: { string }): boolean
	for _, name in first do
		if table.find(second, name) then
			return true
		end
	end
	return false
end

-- The other actions that one of these buttons would set off too, in any of these groups.
local function sharing(action: Action, device: Device, buttons: { string }, groups: { string }): { Action }
	local found = {}
	for _, id in content.ids("actions") do
		local other = actions[id]
		local on_two_pads = device == "pad" and action.only_pad and other.only_pad and action.only_pad ~= other.only_pad
		if id ~= action.id and not on_two_pads and overlap(groups, other.groups) then
			if overlap(buttons, single_buttons(id, device)) then
				table.insert(found, other)
			end
		end
	end
	return found
end

--- The actions that share a button with this one, and can be live at the same time.
function bindings.conflicts(id: string, device: Device): { Action }
	local action = action_of(id)
	return sharing(action, device, single_buttons(id, device), action.groups)
end

local function menu_rivals(action: Action, device: Device, buttons: { string }): { Action }
	return if table.find(action.groups, MENUS) then sharing(action, device, buttons, { MENUS }) else {}
end

-- Only the engine knows the names of the buttons, so this asks it by trying them.
local function is_valid(id: string, device: Device, buttons: any): boolean
	local binding: input.Binding = if device == "keys" then { keys = buttons } else { pad = buttons }
	return type(buttons) == "table" and type(buttons[1]) == "string" and (pcall(input.bind, id, binding))
end

-- Puts in force what still makes sense of one device's stored buttons.
local function adopt(device: Device, stored: any)
	local chosen: Chosen = {}
	in_force[device] = chosen
	for _, action in bindings.offered() do
		local buttons = if type(stored) == "table" then stored[action.id] else nil
		if is_valid(action.id, device, buttons) then
			chosen[action.id] = buttons
		end
	end
	for id in chosen do
		if menu_rivals(actions[id], device, single_buttons(id, device))[1] then
			in_force[device] = {}
			return
		end
	end
end

--- Hands the stored bindings to the engine, if it does not have them. The shell calls this on every frame.
function bindings.apply()
	if applied and applied == state().stored then
		return
	end
	local recalled = state().stored or app.recall("controls")
	local stored: { [string]: any } = if type(recalled) == "table" then recalled else {}
	state().stored, applied, revision = stored, stored, revision + 1
	for _, device in DEVICES do
		adopt(device, stored[device])
	end
	for _, action in bindings.offered() do
		input.bind(action.id, { keys = in_force.keys[action.id], pad = in_force.pad[action.id] })
	end
end

local function store(stored: { [string]: any })
	state().stored = stored
	app.remember("controls", stored)
	bindings.apply()
end

local function store_changes(device: Device, changes: Chosen)
	local stored: { [string]: any } = data.copy(state().stored or {})
	local chosen: Chosen = if type(stored[device]) == "table" then stored[device] else {}
	for _, action in bindings.offered() do
		chosen[action.id] = changes[action.id] or in_force[device][action.id]
	end
	stored[device] = chosen
	store(stored)
end

--- Makes this the action's one button on a device, and stores that. Another action of the menus that had the button
--- loses it, and if that was its last it gets this action's old one. Returns whether it worked, and that other action.
function bindings.set(id: string, device: Device, button: string): (boolean, Action?)
	local changes: Chosen = { [id] = { button } }
	local rivals = menu_rivals(action_of(id), device, { button })
	for _, rival in rivals do
		local left = single_buttons(rival.id, device)
		table.remove(left, table.find(left, button))
		local kept = if left[1] then left else table.clone(bindings.buttons(id, device))
		if not kept[1] or not rival.label or #rivals > 1 then
			return false, rival
		end
		changes[rival.id] = kept
	end
	store_changes(device, changes)
	return true, rivals[1]
end

--- Gives every action the buttons that its content names.
function bindings.reset()
	store({})
end

return table.freeze(bindings)
