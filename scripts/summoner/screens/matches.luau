--!strict
-- Opening the game, and starting and leaving matches.
local account = require("../queries/account")
local battle = require("../queries/battle")
local challenge = require("../queries/challenge")
local lobby = require("@lib/lobby")
local profile = require("@engine/profile")
local replays = require("@engine/replays")
local run = require("@engine/run")
local seat = require("./battle/seat")
local slots = require("@lib/slots")
local world = require("@engine/world")

--- What the list of replays knows of a match.
export type Summary = {
	outcome: string,
	side: number?,
	mode: string,
	hero: string,
	enemy: string,
	duel: string?,
	ticks: number,
}

-- Where the engine keeps a duel when the game is closed.
local KEPT = "last-run"

local matches = {}

--- Whether a duel was kept when the game last closed, and has been neither continued nor given up.
function matches.is_waiting(): boolean
	return not run.active() and slots.inspect(KEPT).state ~= "empty"
end

--- Goes on with the duel that was kept, or tells the player what stands in the way.
function matches.resume()
	slots.load(KEPT, "battle", { resumed = true })
	if run.active() then
		-- No tick may pass before the battle's screen has paused it.
		run.set_speed(0)
	end
end

--- Call once as the game opens, and never in the replay viewer. Returns true, or false and the reason.
function matches.arrive(): (boolean, string?)
	local arrived, reason = profile.send("arrive", { seed = run.fresh_seed(), resumable = matches.is_waiting() })
	return arrived, if arrived then nil else reason
end

--- Writes the current match's replay. Returns true and its id, or false and the reason.
function matches.keep_replay(): (boolean, string)
	local summary: Summary = {
		outcome = (if lobby.is_unsettled() then nil else lobby.outcome()) or "unknown",
		side = seat.own(),
		mode = battle.match().mode,
		hero = battle.side(seat.own()).hero,
		enemy = battle.side(seat.enemy()).hero,
		duel = battle.side(seat.enemy()).duel,
		ticks = world.tick(),
	}
	return replays.keep(summary)
end

--- Ends the run. A match that is still going, or that was kept, counts as a quit.
function matches.leave()
	run.stop()
	profile.send("quit_match")
	if matches.is_waiting() then
		slots.delete(KEPT)
	end
end

local function start(request: account.Request): (boolean, string?)
	matches.leave()
	local opened, result = profile.send(if request.wager then "open_wager" else "open_match", request :: any)
	if not opened then
		return false, result
	end
	run.start(result.setup, result.seed)
	return true, nil
end

--- Each of these starts a match with the deck in use. It returns true, or false and the reason.
function matches.skirmish(ai: string, wager: number?): (boolean, string?)
	return start({ mode = "skirmish", ai = ai, wager = wager })
end

function matches.campaign(wager: number?): (boolean, string?)
	return start({ mode = "campaign", wager = wager })
end

function matches.challenge(entry: replays.Entry): (boolean, string?)
	local ghost, detail = challenge.ghost(entry)
	if not ghost then
		return false, detail
	end
	return start({ mode = "challenge", ghost = ghost, digest = detail })
end

return table.freeze(matches)
