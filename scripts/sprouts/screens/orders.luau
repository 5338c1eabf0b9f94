--!strict
-- How the screens start, change and leave a run. Every change is saved at once.
local play = require("@lib/play")
local run = require("@engine/run")
local screens = require("@lib/screens")
local slots = require("@lib/slots")

local shown = require("./map/shown")
local status = require("../queries/status")

--- What the main menu says of the saved run.
export type Summary = { map: string, turn: number }

local orders = { SLOT = "run" }

function orders.save(): boolean
	local now = status.get()
	local summary: Summary = { map = now.map, turn = now.turn }
	return slots.save(orders.SLOT, summary)
end

--- Sends a command and saves. Returns whether it was accepted; if not, the player is told why.
function orders.send(command: string, args: { [string]: any }?): boolean
	local accepted = play.send(command, args)
	if accepted then
		shown.outdate()
		orders.save()
	end
	return accepted
end

--- Without a seed, the run gets a fresh one.
function orders.start(setup: any, seed: number?)
	run.start(setup, seed)
	orders.save()
	screens.reset("in_run")
end

--- Puts the run away and goes to the main menu.
function orders.leave()
	run.stop()
	screens.reset("main_menu")
end

return table.freeze(orders)
