--!strict
--!native
-- Stops events and triggers that set each other off for ever.

local LIMIT = 48

local names: { string } = {}
local depth = 0

local chain = {}

--- Returns the depth to give back to `leave`.
function chain.enter(name: string): number
	if depth >= LIMIT then
		error(`a chain of triggers never ends: ... {table.concat(names, " -> ", LIMIT - 5, LIMIT)} -> {name}`, 3)
	end
	depth += 1
	names[depth] = name
	return depth - 1
end

function chain.depth(): number
	return depth
end

function chain.leave(earlier: number)
	depth = earlier
end

return chain
