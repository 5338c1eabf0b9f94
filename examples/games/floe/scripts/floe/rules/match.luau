--!strict
-- Rounds: the penguins slide and throw, the ice breaks, and whoever stays dry wins a fish.
local commands = require("@engine/commands")
local events = require("@engine/events")
local game = require("@engine/game")
local random = require("@engine/random")
local text = require("@lib/text")

local state = require("./state")

local tuning = state.tuning
local happened = events.define("happened", "Something at `x` and `y`, whose `kind` is throw, puff or fall.")

local function by_size(span: { least: number, most: number }, body: state.Body): number
	return math.lerp(span.least, span.most, body.size * body.size)
end

local function shove(body: state.Body, angle: number, speed: number)
	body.dx, body.dy = body.dx + math.cos(angle) * speed, body.dy + math.sin(angle) * speed
end

local function crack(ice: { number }, tile: number)
	ice[tile] = if ice[tile] == state.SOLID then tuning.crack_ticks else ice[tile]
end

local function start_round(now: state.State)
	now.ice, now.clock, now.rest = {}, -tuning.ready_ticks, 0
	for letter in string.gmatch(table.concat(tuning.floe), ".") do
		table.insert(now.ice, if letter == "#" then state.SOLID else 0)
	end
	for player, own in now.penguins do
		own.x, own.y, own.dx, own.dy = tuning.starts[player].x, tuning.starts[player].y, 0, 0
		own.angle, own.size, own.dazed_ticks, own.wet_ticks = 0, 0, 0, 0
	end
end

-- `bot_player` is the one player that a bot should play. Without it, a bot plays both.
local function start(setup: { bot_player: number? })
	for player = 1, 2 do
		local input = { player = player, x = 0, y = 0, packing = false }
		state.get().penguins[player] = { player = player, input = input, fish = 0 } :: any -- The round gives the rest.
	end
	state.get().bot_player = setup.bot_player
	start_round(state.get())
end

commands.define("steer", {
	doc = "Sets a player's controls, which hold until that player's next command.",
	args = { player = "integer", x = "integer", y = "integer", aim = "integer?", packing = "boolean" },
	check = function(input: state.Input): string?
		local is_legal = math.max(math.abs(input.x), math.abs(input.y)) <= state.LEAN
		return if is_legal and state.get().penguins[input.player] then nil else text("bad_input", state)
	end,
	apply = function(input: state.Input)
		state.get().penguins[input.player].input = table.clone(input)
	end,
})

local function pack(now: state.State, own: state.Penguin, rival: state.Penguin)
	if own.input.packing then
		own.angle = if own.input.aim then math.rad(own.input.aim) else math.atan2(rival.y - own.y, rival.x - own.x)
	end
	if own.input.packing or (own.size > 0 and own.size < tuning.least_size) then
		own.size = math.min(own.size + 1 / tuning.pack_ticks, 1)
	elseif own.size > 0 then
		table.insert(now.balls, { player = own.player, x = own.x, y = own.y, dx = 0, dy = 0, size = own.size })
		shove(now.balls[#now.balls], own.angle, by_size(tuning.speed, own))
		shove(own, own.angle, -by_size(tuning.recoil, own))
		crack(now.ice, state.tile_at(own.x, own.y))
		own.size = 0
		happened.emit({ kind = "throw", x = own.x, y = own.y })
	end
end

local function slide(now: state.State, own: state.Penguin)
	local lean = math.min(math.sqrt(own.input.x ^ 2 + own.input.y ^ 2) / state.LEAN, 1)
	local pace = if own.dazed_ticks > 0 then 0 elseif own.size > 0 then tuning.packing_waddle else tuning.waddle
	shove(own, math.atan2(own.input.y, own.input.x), lean * pace)
	own.x, own.y, own.dx, own.dy = own.x + own.dx, own.y + own.dy, own.dx * tuning.glide, own.dy * tuning.glide
	own.dazed_ticks = math.max(own.dazed_ticks - 1, 0)
	own.wet_ticks = if (now.ice[state.tile_at(own.x, own.y)] or 0) == 0 then own.wet_ticks + 1 else 0
end

-- Returns whether the snowball flies on.
local function fly(ball: state.Body, rival: state.Penguin): boolean
	ball.x, ball.y = ball.x + ball.dx, ball.y + ball.dy
	local distance = math.sqrt((ball.x - rival.x) ^ 2 + (ball.y - rival.y) ^ 2)
	if distance > by_size(tuning.reach, ball) then
		return distance < state.WIDTH * 2
	end
	shove(rival, math.atan2(ball.dy, ball.dx), by_size(tuning.push, ball))
	rival.dazed_ticks = math.max(by_size(tuning.daze_ticks, ball) // 1, rival.dazed_ticks)
	happened.emit({ kind = "puff", x = ball.x, y = ball.y - 6 })
	return false
end

-- Each step is taken for both penguins before the next, so that neither gains by going first.
local function play(now: state.State)
	local penguins, balls = now.penguins, {}
	pack(now, penguins[1], penguins[2])
	pack(now, penguins[2], penguins[1])
	slide(now, penguins[1])
	slide(now, penguins[2])
	for _, ball in now.balls do
		balls[#balls + 1] = if fly(ball, penguins[3 - ball.player]) then ball else nil
	end
	now.balls = balls
	if now.clock >= tuning.thaw_after and now.clock % tuning.thaw_every == 0 then
		crack(now.ice, random.between("thaw", 1, #now.ice))
	end
	for tile, left in now.ice do
		now.ice[tile] = if left > 0 then left - 1 else left
	end
	for player, own in penguins do
		if own.wet_ticks >= tuning.skim_ticks then
			now.rest, now.balls = 1, {}
			penguins[3 - player].fish += if penguins[3 - player].wet_ticks < tuning.skim_ticks then 1 else 0
			happened.emit({ kind = "fall", x = own.x, y = own.y })
		end
	end
end

game.system("round", function()
	local now = state.get()
	local leader = if now.penguins[1].fish > now.penguins[2].fish then 1 else 2
	now.clock, now.rest = now.clock + 1, now.rest + math.sign(now.rest)
	if now.rest > tuning.rest_ticks and now.penguins[leader].fish >= tuning.fish_to_win then
		now.winner = leader
	elseif now.rest > tuning.rest_ticks then
		start_round(now)
	elseif now.rest == 0 and now.clock > 0 then
		play(now)
	end
end)

return table.freeze({ start = start })
