--!strict
-- Turns keys and sticks into commands. The CPU plays a penguin until its player touches the controls.
local input = require("@engine/input")
local random = require("@engine/random")
local seats = require("@lib/seats")

local advice = require("../queries/advice")
local state = require("../rules/state")

-- Whole steps keep a trembling stick from sending a command on every frame.
local function read(n: number): (state.Input, boolean)
	local x, y = input.vector(`p{n}.left`, `p{n}.right`, `p{n}.up`, `p{n}.down`)
	local aim_x, aim_y = input.vector(`p{n}.aim_left`, `p{n}.aim_right`, `p{n}.aim_up`, `p{n}.aim_down`)
	local aim = if aim_x ^ 2 + aim_y ^ 2 > 0.25 then math.round(math.deg(math.atan2(aim_y, aim_x)) / 3) * 3 else nil
	local packing = aim ~= nil or input.held(`p{n}.pack`) or input.pressed(`p{n}.pack`)
	local lean_x, lean_y = math.round(x * state.LEAN), math.round(y * state.LEAN)
	local wanted: state.Input = { player = n, x = lean_x, y = lean_y, aim = aim, packing = packing }
	return wanted, packing or lean_x ~= 0 or lean_y ~= 0
end

return seats.define({
	command = "steer",
	again = "again",
	read = read,
	held = function(player: number): state.Input
		return state.get().penguins[player].input
	end,
	cpu = function(player: number, chance: random.Generator): state.Input
		return advice(state.get(), player, chance)
	end,
})
