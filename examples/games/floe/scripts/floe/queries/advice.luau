--!strict
-- What a careful player would do next. It reads only the view, so both the bot and the screen's CPU can ask it.
local random = require("@engine/random")

local state = require("../rules/state")

local function footing(seen: state.State, x: number, y: number): number
	local tile = seen.ice[state.tile_at(x, y)] or 0
	return if tile == state.SOLID then 1 elseif tile > 30 then 0.3 else -1
end

-- A way is good if it stays on ice, ends with ice all round, and keeps clear of snowballs.
local function worth(seen: state.State, own: state.Penguin, step_x: number, step_y: number): number
	local x, y = own.x + (own.dx + step_x) * 13, own.y + (own.dy + step_y) * 13
	local total = (footing(seen, x, y) + footing(seen, (own.x + x) / 2, (own.y + y) / 2)) * 12
	for turn = 1, 8 do
		total += footing(seen, x + math.cos(turn * math.pi / 4) * 16, y + math.sin(turn * math.pi / 4) * 16)
	end
	for _, ball in seen.balls do
		local miss = math.abs((x - ball.x) * ball.dy - (y - ball.y) * ball.dx) / math.sqrt(ball.dx ^ 2 + ball.dy ^ 2)
		total -= if ball.player ~= own.player then math.max(16 - miss, 0) * ball.size else 0
	end
	return total
end

return function(seen: state.State, player: number, chance: random.Generator): state.Input
	local own, best = seen.penguins[player], -math.huge
	local input: state.Input = { player = player, x = 0, y = 0, packing = random.fraction(chance) > own.size ^ 3 * 0.7 }
	for step = 0, 8 do
		local x, y = step % 3 - 1, step // 3 - 1
		local score = worth(seen, own, x, y) + random.fraction(chance) * 3
		if score > best then
			best, input.x, input.y = score, x * state.LEAN, y * state.LEAN
		end
	end
	return input
end
