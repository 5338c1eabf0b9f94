--!strict
-- Keeps the stack of screens true to the profile and the world, however those came to change.
local account = require("../queries/account")
local app = require("@engine/app")
local matches = require("./matches")
local replays = require("@engine/replays")
local run = require("@engine/run")
local screens = require("@lib/screens")

local state = app.state("summoner.flow", { arrived = false })

local flow = {}

--- Goes home, by way of whatever the player has yet to be shown.
function flow.go_home()
	if matches.is_waiting() then
		return screens.reset("resume")
	end
	local own = account.get()
	screens.reset(if own.flags.fate_seen then "home" else "fate")
	if own.summary and own.flags.fate_seen then
		screens.push("summary")
	end
end

--- Runs before the screens on every frame.
function flow.follow()
	if not state().arrived and not replays.watching() then
		state().arrived = true
		assert(matches.arrive())
		flow.go_home()
	end
	if run.active() and not screens.has("battle") then
		screens.reset("battle")
	elseif not run.active() and screens.has("battle") then
		flow.go_home()
	end
end

return table.freeze(flow)
