--!strict
-- Turns keys and sticks into commands. The CPU plays a penguin until its player touches the controls.
local app = require("@engine/app")
local data = require("@engine/data")
local input = require("@engine/input")
local online = require("@engine/online")
local random = require("@engine/random")
local replays = require("@engine/replays")
local run = require("@engine/run")

local advice = require("../queries/advice")
local state = require("../rules/state")

local seats = app.state("seats", { taken = { false, false }, chance = random.new(1) })

-- Whole steps keep a trembling stick from sending a command on every frame.
local function read(n: number): state.Input
	local x, y = input.vector(`p{n}.left`, `p{n}.right`, `p{n}.up`, `p{n}.down`)
	local aim_x, aim_y = input.vector(`p{n}.aim_left`, `p{n}.aim_right`, `p{n}.aim_up`, `p{n}.aim_down`)
	local aim = if aim_x ^ 2 + aim_y ^ 2 > 0.25 then math.round(math.deg(math.atan2(aim_y, aim_x)) / 3) * 3 else nil
	local packing = aim ~= nil or input.held(`p{n}.pack`) or input.pressed(`p{n}.pack`)
	return { player = n, x = math.round(x * state.LEAN), y = math.round(y * state.LEAN), aim = aim, packing = packing }
end

-- Either set of controls steers this player's penguin. A command that is still on its way is not sent again.
local function steer_online()
	local first, posted = read(1), online.posted()
	local wanted = if first.packing or first.x ~= 0 or first.y ~= 0 then first else read(2)
	local last = if #posted > 0 then posted[#posted].args else state.get().penguins[run.player()].input :: any
	wanted.player = run.player()
	if not data.equal(wanted, last) then
		run.send("steer", wanted :: any)
	end
end

--- Sends what has changed, and returns which players are people. The match starts afresh when one joins.
return function(dt: number): { boolean }
	if online.status() then
		steer_online()
		return { true, true }
	end
	local taken = if replays.watching() then { true, true } else seats().taken
	if not run.active() or (run.outcome() and (input.pressed("again") or not (taken[1] or taken[2]))) then
		run.start({})
	end
	for player = 1, 2 do
		local wanted, held = read(player), state.get().penguins[player].input
		if not taken[player] and (wanted.packing or wanted.x ~= 0 or wanted.y ~= 0) then
			taken[player] = true
			run.start({})
		elseif not taken[player] then
			wanted = if random.chance(seats().chance, dt * 6) then advice(state.get(), player, seats().chance) else held
		end
		if not data.equal(wanted, held) then
			run.send("steer", wanted :: any)
		end
	end
	return taken
end
