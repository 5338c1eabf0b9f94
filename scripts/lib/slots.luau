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

local state = app.state("ui.slots", { known = {} :: { [string]: saves.Slot } })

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
	if loaded then
		screens.reset(request.screen, request.args)
	else
		dialog.tell(text("ui.load.failed"), reason or "")
	end
end

local ask_to_load = dialog.define_confirmation("ui.load", load)

local function ask(title: string, words: string, label: string, request: Request)
	ask_to_load({ title = title, text = words, yes = label, args = request })
end

--- Loads a slot and resets the stack to a screen. If the save is damaged or its mods differ, it asks first.
function slots.load(slot: string, screen: string, args: any?)
	forget(slot)
	local found = slots.inspect(slot)
	local request: Request = { slot = slot, screen = screen, args = args, backup = found.state ~= "ready" }
	local problem = { problem = found.problem or text("ui.load.missing") }
	if request.backup and found.backup then
		ask(text("ui.load.damaged"), text("ui.load.offer_backup", problem), text("ui.load.backup"), request)
	elseif found.state == "damaged" then
		dialog.tell(text("ui.load.damaged"), text("ui.load.no_backup", problem))
	elseif found.state == "empty" then
		dialog.tell(text("ui.load.failed"), text("ui.load.missing"))
	elseif #found.changes > 0 then
		ask(text("ui.load.changed"), table.concat(found.changes, "\n"), text("ui.load.anyway"), request)
	else
		load(request)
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
