--!strict
-- The parts of Lua's standard library that reach chance, the clock and files, in forms that cannot spoil a replay. It loads
-- before the library is sealed, so it asks for the engine's other modules only when they are needed.

local real_math: any, real_os: any = math, os

--- Outside the rules, `math.random` draws from this, which no run depends on.
local cosmetic: { number }? = nil

local function source(): any
	local live = require("./live")
	if live.phase.reads_view then
		cosmetic = cosmetic or require("../api/random").new(os.time(), "math.random")
		return cosmetic
	elseif not live.writable then
		error("math.random: a draw here would not replay; draw in `start`, a command or a system, or use random.new", 3)
	end
	return "math.random"
end

function real_math.random(first: number?, second: number?): number
	local random = require("../api/random")
	if first == nil then
		return random.fraction(source())
	end
	local low, high = if second then first else 1, second or first
	return random.between(source(), math.floor(low), math.floor(high))
end

--- The run's seed decides the rules' draws, so this seeds only those of the screens.
function real_math.randomseed(seed: number)
	cosmetic = require("../api/random").new(math.floor(math.abs(seed)), "math.random")
end

local function for_screens(name: string): (...any) -> ...any
	return function(...: any): ...any
		if not require("./live").phase.reads_view then
			error(`os.{name}: rules cannot read the clock, as a replay would see another time; use world.tick`, 2)
		end
		return real_os[name](...)
	end
end

local function write(...: string | number)
	require("./native").log(table.concat({ ... } :: { any }))
end

local function refuse_files()
	error("scripts reach no files; keep data in content, and what the player has in the profile", 2)
end

local output = table.freeze({
	write = function(_: unknown, ...: string | number)
		write(...)
	end,
})

return {
	--- Libraries look at it as they load. It writes to the log, and reaches nothing else.
	io = table.freeze({
		write = write,
		stdout = output,
		stderr = output,
		stdin = table.freeze({ read = refuse_files }),
		lines = refuse_files,
		open = refuse_files,
		read = refuse_files,
		type = function() end,
	}),
	os = table.freeze({
		clock = for_screens("clock"),
		date = for_screens("date"),
		time = for_screens("time"),
		difftime = os.difftime,
	}),
}
