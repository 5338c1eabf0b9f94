--!strict
-- Lets a bot think with the world out of its reach.
local bots = require("@engine/bots")
local data = require("./data")
local declared = require("./declared")
local guards = require("./guards")
local live = require("./live")
local native = require("./native")
local random = require("./random")
local registry = require("./registry")
local stepping = require("./stepping")

local piloting = {}

--- The set-up for a bot's run.
function piloting.setup(seed: number, options: { [string]: string }): any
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
	return stepping.game().setup(options, random.new(seed, "setup"))
end

--- Returns the bot's name, and the function that has it think once.
function piloting.seat(wanted: string?): (string, () -> number)
	local name = wanted or declared.best_bot or error("the game has no bot; declare one with bots.define", 0)
	local bot = declared.bots[name] or error(registry.unknown("bot", name, declared.bots), 0)
	local hidden = live.instance

	local function hide(...: any): ...any
		hidden = live.instance
		live.enter("bot")
		live.attach(live.void)
		return ...
	end

	local function reveal()
		live.enter("check")
		live.attach(hidden)
	end

	local turn: bots.Turn = {
		memory = {},
		generator = random.new(live.state.seed, "bot"),
		look = function(): any
			reveal()
			return hide(stepping.game().view())
		end,
		send = function(command: string, args: { [string]: any }?): (boolean, string?)
			reveal()
			return hide(native.run.send(command, args))
		end,
	}

	local function think(): number
		hide()
		local passed, result = xpcall(bot.think, guards.trace, turn)
		if live.instance == live.void then
			reveal()
		end
		return if passed then result or 1 else error(result, 0)
	end

	return name, think
end

return piloting
