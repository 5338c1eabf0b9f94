--!strict
-- What a bot needs from the game: a set-up to start from, and its own turn to think in.
local bots = require("@engine/bots")
local data = require("../base/data")
local declared = require("../base/declared")
local live = require("../base/live")
local random = require("../api/random")
local registry = require("../base/registry")
local stepping = require("./stepping")

local piloting = {}

--- Raises an error for an option that the game does not list.
function piloting.check_options(options: { [string]: string })
	local list_options = stepping.game().options
	local legal: { [string]: { string } } = if list_options then list_options() else {}
	for name, value in data.ordered(options) do
		local values = {}
		for _, candidate in legal[name] or error(registry.unknown("option", name, legal), 0) do
			values[candidate] = true
		end
		if not values[value] then
			error(registry.unknown(name, value, values), 0)
		end
	end
end

--- The set-up for a bot's run.
function piloting.setup(seed: number, options: { [string]: string }): any
	piloting.check_options(options)
	return stepping.game().setup(options, random.new(seed, "setup"))
end

--- The name of the bot that is wanted, or else of the game's best.
function piloting.find(wanted: string?): string
	local name = wanted or declared.best_bot or error("the game has no bot; declare one with bots.define", 0)
	return if declared.bots[name] then name else error(registry.unknown("bot", name, declared.bots), 0)
end

--- Returns the function that has a bot think once, and answers how many ticks may then pass.
function piloting.seat(
	name: string,
	look: () -> any,
	send: (string, any) -> (boolean, string?),
	player: number
): () -> number
	local generator = random.new(live.state.seed, if player == 1 then "bot" else "second bot")
	local turn: bots.Turn = { memory = {}, generator = generator, look = look, send = send, player = player }
	return function(): number
		return declared.bots[name].think(turn) or 1
	end
end

return piloting
