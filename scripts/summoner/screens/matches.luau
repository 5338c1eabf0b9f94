--!strict
-- For screens: opening the game, and starting and leaving matches. Rules never require it.
local content = require("../content")
local pairing = require("../profile/pairing")
local profile = require("@engine/profile")
local replays = require("@engine/replays")
local run = require("@engine/run")
local setup = require("../rules/setup")
local state = require("../rules/state")
local text = require("@lib/text")
local world = require("@engine/world")

--- What the list of replays knows of a match.
export type Summary = { outcome: string, mode: string, hero: string, enemy: string, ticks: number }

local matches = {}

--- Call once as the game opens, and never in the replay viewer. Returns true, or false and the reason.
function matches.arrive(): (boolean, string?)
	local arrived, reason = profile.send("arrive", { seed = run.fresh_seed() })
	return arrived, if arrived then nil else reason
end

--- Writes the current match's replay. Returns true and its id, or false and the reason.
function matches.keep_replay(): (boolean, string)
	local summary: Summary = {
		outcome = run.outcome() or "loss",
		mode = state.match().mode,
		hero = state.side(state.LEFT).hero,
		enemy = state.side(state.RIGHT).hero,
		ticks = world.tick(),
	}
	return replays.keep(summary)
end

--- Ends the run. A match that is still going counts as a quit.
function matches.leave()
	run.stop()
	profile.send("quit_match")
end

local function start(request: pairing.Request): (boolean, string?)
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

--- The left side of a replay, mirrored to play on the right.
local function ghost_of(record: replays.Record): setup.Contender
	local orders: { state.Order } = {}
	for _, command in record.commands do
		if command.name == "play" or command.name == "signature" then
			local args, size = command.args, content.tuning.field
			local x, y = math.clamp(args.x or 0, 0, size.width), math.clamp(args.y or 0, 0, size.height)
			table.insert(
				orders,
				{ tick = command.tick + 1, slot = args.slot, x = size.width - x, y = y, hold = args.hold }
			)
		end
	end
	local left: setup.Contender = record.setup.sides[state.LEFT]
	return { hero = left.hero, level = left.level, cards = left.cards, ghost = { seed = record.seed, orders = orders } }
end

--- Why a replay cannot be challenged, or nil.
function matches.challenge_refusal(entry: replays.Entry): string?
	if not entry.unbroken then
		return text("refusal.broken_replay")
	end
	return if entry.same_rules then nil else text("refusal.other_rules")
end

function matches.challenge(entry: replays.Entry): (boolean, string?)
	local refusal = matches.challenge_refusal(entry)
	if refusal then
		return false, refusal
	end
	local record, problem = replays.read(entry.id)
	local fault = if record then setup.fault(record.setup) else problem
	if fault or not record then
		return false, fault
	end
	return start({ mode = "challenge", ghost = ghost_of(record), digest = record.digest })
end

return table.freeze(matches)
