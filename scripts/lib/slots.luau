--!strict
-- Save slots, with what the player must be told or asked on the way.
local app = require("@engine/app")
local replays = require("@engine/replays")
local saves = require("@engine/saves")

local dialog = require("./dialog")
local exchange = require("./exchange")
local notify = require("./notify")
local screens = require("./screens")
local text = require("./text")

type Request = { slot: string, screen: string, args: any, backup: boolean }

type State = { known: { [string]: saves.Slot }, waiting: Request? }

-- Where the engine keeps a run that has no slot when the game closes.
local LAST_RUN = "last-run"

local state = app.state("ui.slots", { known = {} } :: State)
-- A reload runs this module afresh, and what is known of the slots was true of the rules before it.
local has_looked = false

local slots = {}

--- Describes a slot. It reads the disk only after a change made through this module, so it suits every frame.
function slots.inspect(slot: string): saves.Slot
	local known = state().known
	known[slot] = known[slot] or saves.inspect(slot)
	return known[slot]
end

-- Makes `inspect` read a slot afresh.
local function forget(slot: string)
	state().known[slot] = nil
end

--- Saves the run, or a checkpoint of it, and returns whether that worked. If not, the player is told.
function slots.save(slot: string, summary: any?, checkpoint: string?): boolean
	if replays.watching() then
		return false
	end
	local saved, reason = saves.write(slot, summary, checkpoint)
	forget(slot)
	if not saved then
		notify.toast(text("ui.save.failed", { reason = reason or "" }), "bad")
	end
	return saved
end

function slots.delete(slot: string)
	saves.delete(slot)
	forget(slot)
end

local function load(request: Request)
	local loaded, reason = saves.load(request.slot, request.backup)
	if loaded and request.slot == LAST_RUN then
		slots.delete(LAST_RUN)
	end
	if loaded then
		screens.reset(request.screen, request.args)
	else
		dialog.tell(text("ui.load.failed"), reason or "")
	end
end

local ask_to_load = dialog.define_confirmation("ui.load", load)

local function turn_on(request: Request)
	local is_on, reason = saves.turn_on_mods(request.slot)
	if is_on then
		state().waiting = request
	else
		dialog.tell(text("ui.load.failed"), reason or "")
	end
end

local ask_about_mods = dialog.define("ui.load_mods", function(choice: string, request: Request)
	if choice == "turn_on" then
		turn_on(request)
	elseif choice == "anyway" then
		load(request)
	end
end)

-- The save is whole, so its backup is never urged: the way on is to bring its mods back.
local function explain_mods(found: saves.Slot, request: Request)
	local lines = table.clone(found.changes)
	local options: { dialog.Option } = {}
	local values = { mods = table.concat(found.missing_mods, ", "), count = #found.missing_mods }
	if found.can_turn_on then
		local turn_them_on: dialog.Option =
			{ id = "turn_on", label = text("ui.load.turn_on", values), style = "primary", first = true }
		table.insert(options, turn_them_on)
	elseif found.missing_mods[1] then
		table.insert(lines, text("ui.load.install", values))
	end
	if found.state == "ready" then
		table.insert(options, { id = "anyway", label = text("ui.load.anyway") })
	else
		table.insert(lines, text("ui.load.kept", { problem = found.problem or "" }))
	end
	table.insert(options, { id = "cancel", label = text("ui.cancel") })
	local title = if found.state == "ready"
		then text("ui.load.changed")
		elseif found.missing_mods[1] then text("ui.load.needs_mods", values)
		else text("ui.load.failed")
	ask_about_mods({ title = title, text = table.concat(lines, "\n"), options = options, args = request })
end

--- Loads a slot and resets the stack to a screen. If the save is damaged or its mods differ, it asks first.
function slots.load(slot: string, screen: string, args: any?)
	forget(slot)
	local found = slots.inspect(slot)
	local is_whole = found.state == "ready" or found.state == "blocked"
	local request: Request = { slot = slot, screen = screen, args = args, backup = not is_whole }
	local problem = { problem = found.problem or text("ui.load.missing") }
	if found.state == "ready" and #found.changes == 0 then
		load(request)
	elseif is_whole then
		explain_mods(found, request)
	elseif found.backup then
		local words = text("ui.load.offer_backup", problem)
		ask_to_load({ title = text("ui.load.damaged"), text = words, yes = text("ui.load.backup"), args = request })
	elseif found.state == "damaged" then
		dialog.tell(text("ui.load.damaged"), text("ui.load.no_backup", problem))
	else
		dialog.tell(text("ui.load.failed"), text("ui.load.missing"))
	end
end

local ask_about_last_run = dialog.define("ui.last_run", function(choice: string, screen: string)
	if choice == "continue" then
		slots.load(LAST_RUN, screen)
	elseif choice == "discard" then
		slots.delete(LAST_RUN)
	end
end)

--- Offers the run that was open when the game last closed, if the game had given it no slot. The shell calls this.
function slots.offer_last_run(screen: string)
	if slots.inspect(LAST_RUN).state ~= "empty" then
		local options: { dialog.Option } = {
			{ id = "continue", label = text("ui.last_run.continue"), style = "primary", first = true },
			{ id = "discard", label = text("ui.last_run.discard"), style = "danger" },
		}
		ask_about_last_run({
			title = text("ui.last_run"),
			text = text("ui.last_run.help"),
			options = options,
			args = screen,
		})
	end
end

--- Goes on with a load that waited for its mods to be turned on. The shell calls this on every frame.
function slots.follow_reloads()
	if not has_looked then
		has_looked = true
		table.clear(state().known)
	end
	local request = state().waiting
	if request then
		state().waiting = nil
		slots.load(request.slot, request.screen, request.args)
	end
end

--- Copies a slot to the exchange folder, and says where.
function slots.export(slot: string)
	exchange.report_export(saves.export(slot))
end

--- Lets the player pick a file to copy into a slot, and says how that went.
slots.import = exchange.define("ui.import", "save", function(offer: string, slot: string)
	local imported, reason = saves.import(slot, offer)
	forget(slot)
	if imported then
		notify.toast(text("ui.import.done"), "good")
	else
		dialog.tell(text("ui.import.failed"), reason or "")
	end
end) :: (slot: string) -> ()

return table.freeze(slots)
