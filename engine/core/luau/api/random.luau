--!strict
--!native
-- The generator is xoshiro128**, whose arithmetic is exact in doubles.
local live = require("../base/live")
local native = require("../base/native")
local types = require("@engine/random")

local WORDS = 4294967296

local random = {}

local function generator_of(source: types.Source): types.Generator
	if type(source) ~= "string" then
		return source
	elseif not live.writable then
		live.refuse(`drawing from the stream "{source}"`)
	end
	local streams = live.state.streams
	streams[source] = streams[source] or native.seed_words(live.state.seed, source)
	return streams[source]
end

local function word(state: types.Generator): number
	local a, b = state[1], state[2]
	local c, d = bit32.bxor(state[3], a), bit32.bxor(state[4], b)
	state[1], state[2] = bit32.bxor(a, d), bit32.bxor(b, c)
	state[3], state[4] = bit32.bxor(c, bit32.lshift(b, 9)), bit32.lrotate(d, 11)
	return bit32.lrotate(b * 5 % WORDS, 7) * 9 % WORDS
end

function random.new(seed: number, salt: string?): types.Generator
	return native.seed_words(seed, salt or "")
end

function random.fraction(source: types.Source): number
	local state = generator_of(source)
	local high = bit32.rshift(word(state), 11)
	return (high * WORDS + word(state)) / 9007199254740992
end

function random.between(source: types.Source, low: number, high: number): number
	if low > high or low % 1 ~= 0 or high % 1 ~= 0 then
		error(`random.between: needs whole numbers with low ({low}) at most high ({high})`, 2)
	end
	return math.min(high, low + math.floor(random.fraction(source) * (high - low + 1)))
end

function random.chance(source: types.Source, probability: number): boolean
	return random.fraction(source) < probability
end

function random.pick<T>(source: types.Source, items: { T }): T
	if #items == 0 then
		error("random.pick: the list is empty", 2)
	end
	return items[random.between(source, 1, #items)]
end

function random.weighted(source: types.Source, weights: { number }): number
	local total, last = 0, 0
	for index, weight in weights do
		if weight > 0 then
			total, last = total + weight, index
		end
	end
	if last == 0 then
		error("random.weighted: no weight is above 0", 2)
	end
	local left = random.fraction(source) * total
	for index = 1, last - 1 do
		left -= math.max(weights[index], 0)
		if left < 0 then
			return index
		end
	end
	return last
end

function random.shuffle<T>(source: types.Source, items: { T })
	for index = #items, 2, -1 do
		local other = random.between(source, 1, index)
		items[index], items[other] = items[other], items[index]
	end
end

return table.freeze(random) :: types.Module
