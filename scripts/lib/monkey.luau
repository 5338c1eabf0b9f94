--!strict
-- Seeded random input, for tests that look for errors on a game's screens.
local gfx = require("@engine/gfx")
local player = require("@engine/player")
local random = require("@engine/random")
local replays = require("@engine/replays")

local screens = require("./screens")

--- What it may use. Name a key twice to make it likelier.
export type Hands = { keys: { string }?, pad: { string }?, mouse: boolean? }

local MOST_ESCAPES = 6

local monkey = {}

local function anywhere(generator: random.Generator): (number, number)
	local texts = player.texts()
	if #texts > 0 and random.chance(generator, 0.6) then
		local target = random.pick(generator, texts)
		return target.x + target.width / 2, target.y + target.height / 2
	end
	local width, height = gfx.size()
	return random.fraction(generator) * width, random.fraction(generator) * height
end

local function use_mouse(generator: random.Generator)
	local x, y = anywhere(generator)
	local roll = random.fraction(generator)
	if roll < 0.7 then
		player.click_at(x, y, if roll < 0.6 then "left" else "right")
	elseif roll < 0.9 then
		player.drag(x, y, anywhere(generator))
	else
		player.point(x, y)
		player.scroll(random.between(generator, -5, 5))
	end
end

--- Makes some random moves. After each it calls `check`, which may return true to stop early.
function monkey.play(seed: number, moves: number, hands: Hands, check: (() -> boolean?)?)
	local generator = random.new(seed, "monkey")
	local weights = { if hands.keys then 1 else 0, if hands.pad then 1 else 0, if hands.mouse then 2 else 0, 0.15 }
	for _ = 1, moves do
		local hand = random.weighted(generator, weights)
		if hand == 1 and hands.keys then
			player.press(random.pick(generator, hands.keys))
		elseif hand == 2 and hands.pad then
			player.pad(random.pick(generator, hands.pad))
		elseif hand == 3 then
			use_mouse(generator)
		else
			player.wait(0.5)
		end
		if check and check() then
			return
		end
	end
end

--- As `play`, in the replay viewer, which it then leaves by the Escape key. It fails if it cannot.
function monkey.watch(seed: number, moves: number, hands: Hands)
	assert(replays.watching(), "no replay is being watched")
	local function has_left(): boolean
		return replays.watching() == nil
	end
	monkey.play(seed, moves, hands, has_left)
	for _ = 1, MOST_ESCAPES do
		if has_left() then
			return
		end
		player.press("escape")
		player.wait(0.3)
	end
	error(`the replay cannot be left from "{screens.top()}"`, 2)
end

--- The screens that are not among `tried`. The kit's own dialogs are left out, as its own tests try them.
function monkey.untried(tried: { string }): { string }
	local missing = {}
	for _, name in screens.names() do
		if not table.find(tried, name) and string.sub(name, 1, 3) ~= "ui." then
			table.insert(missing, name)
		end
	end
	return missing
end

return table.freeze(monkey)
