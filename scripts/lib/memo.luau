--!strict
-- Keeps what a screen works out from the world, so that it is not worked out again on every frame.
local world = require("@engine/world")

type Call<Result> = { a: any, b: any, c: any, d: any, result: Result }

--- Wraps a function of up to four arguments. It is called again only when one of them differs from the last call's,
--- or the world has been replaced, so pass whatever else the result depends on as a further argument.
local function memo<Result>(work: (any, any, any, any) -> Result): (any, any, any, any) -> Result
	local kept = world.cache(function(): { last: Call<Result>? }
		return {}
	end)
	return function(a: any, b: any, c: any, d: any): Result
		local last = kept.get().last
		if last and last.a == a and last.b == b and last.c == c and last.d == d then
			return last.result
		end
		local result = work(a, b, c, d)
		kept.get().last = { a = a, b = b, c = c, d = d, result = result }
		return result
	end
end

return memo
