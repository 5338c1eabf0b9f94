--!strict
-- What online play needs from the game: checking what each player brings, and making a set-up of it.
local game = require("@engine/game")
local piloting = require("./piloting")
local random = require("../api/random")
local stepping = require("./stepping")

local entries = {}

local function online(): game.Online
	return stepping.game().online or error("the game has no `online` in its game.define", 0)
end

function entries.is_online(): boolean
	return stepping.game().online ~= nil
end

function entries.of_bot(seed: number, options: { [string]: string }): any
	piloting.check_options(options)
	return online().entry(options, random.new(seed, "entry"))
end

function entries.check(entry: unknown): string?
	return online().check(entry)
end

function entries.setup(seed: number, first: unknown, second: unknown): any
	return online().setup({ first, second }, random.new(seed, "setup"))
end

function entries.concession(): string
	return online().concede
end

return entries
