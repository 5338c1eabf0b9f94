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

--- The screen at the bottom of the stack, between matches.
function flow.home(): string
	return if matches.is_waiting() then "resume" elseif account.get().flags.fate_seen then "home" else "fate"
end

--- Goes home, by way of whatever the player has yet to be shown.
function flow.go_home()
	screens.reset(flow.home())
	if account.get().summary and screens.top() == "home" then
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
