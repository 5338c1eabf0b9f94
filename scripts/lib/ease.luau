--!strict
--!native
-- Curves over progress. Each holds its argument to between 0 and 1.

local ease = {}

function ease.linear(progress: number): number
	return math.clamp(progress, 0, 1)
end

--- Starts slowly.
function ease.into(progress: number): number
	return math.clamp(progress, 0, 1) ^ 3
end

--- Ends slowly.
function ease.out(progress: number): number
	return 1 - math.clamp(1 - progress, 0, 1) ^ 3
end

--- Starts and ends slowly.
function ease.smooth(progress: number): number
	local t = ease.linear(progress)
	return t * t * (3 - 2 * t)
end

--- Overshoots a little, then settles.
function ease.back(progress: number): number
	local rest = ease.linear(progress) - 1
	return 1 + 2.7 * rest ^ 3 + 1.7 * rest ^ 2
end

--- Rises to 1 half way, and falls back to 0.
function ease.arch(progress: number): number
	local t = ease.linear(progress)
	return 4 * t * (1 - t)
end

function ease.lerp(from: number, to: number, share: number): number
	return from + (to - from) * share
end

--- A number from 0 to 1 that looks random, and is always the same for the same two integers.
function ease.noise(seed: number, index: number): number
	return math.sin(seed * 12.9898 + index * 78.233) * 43758.5453 % 1
end

return table.freeze(ease)
