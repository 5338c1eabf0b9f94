--!strict
-- Who steers each side of a two-player action game: a person at this machine, the CPU, or a friend online.
local app = require("@engine/app")
local data = require("@engine/data")
local input = require("@engine/input")
local online = require("@engine/online")
local random = require("@engine/random")
local replays = require("@engine/replays")
local run = require("@engine/run")

--- An `Input` is the arguments of `command`, with `player` among them. It holds until that player's next one.
export type Seats<Input> = {
	command: string,
	--- The action that starts another match, once one is over.
	again: string,
	--- What a player's keys and pad ask for, and whether they are being touched.
	read: (player: number) -> (Input, boolean),
	--- What the rules last took from a player.
	held: (player: number) -> Input,
	--- What the CPU would do in a player's place.
	cpu: (player: number, chance: random.Generator) -> Input,
}

local CPU_THOUGHTS_A_SECOND = 6

local state = app.state("ui.seats", { taken = { false, false }, chance = random.new(1) })

local seats = {}

local function send_change(command: string, wanted: any, last: any)
	if not data.equal(wanted, last) then
		run.send(command, wanted)
	end
end

-- Either set of controls steers this player's side. A command that is still on its way is not sent again.
local function steer_online(own: Seats<any>)
	local first, is_touched = own.read(1)
	local wanted, last = if is_touched then first else own.read(2), own.held(run.player())
	for _, posted in online.posted() do
		last = if posted.name == own.command then posted.args else last
	end
	wanted.player = run.player()
	send_change(own.command, wanted, last)
end

local function steer_here(own: Seats<any>, taken: { boolean }, dt: number)
	if not run.active() or (run.outcome() and (input.pressed(own.again) or not (taken[1] or taken[2]))) then
		run.start({})
	end
	for player = 1, 2 do
		local wanted, is_touched = own.read(player)
		local held = own.held(player)
		if not taken[player] and is_touched then
			taken[player] = true
			run.start({})
		elseif not taken[player] then
			local thinks = random.chance(state().chance, dt * CPU_THOUGHTS_A_SECOND)
			wanted = if thinks then own.cpu(player, state().chance) else held
		end
		send_change(own.command, wanted, held)
	end
end

--- Returns a function to call on every frame, which sends what has changed and returns which players are people. It
--- keeps a match running, and starts it afresh when somebody takes a side from the CPU by touching its controls.
function seats.define<Input>(own: Seats<Input>): (dt: number) -> { boolean }
	return function(dt: number): { boolean }
		if online.status() then
			steer_online(own)
			return { true, true }
		end
		local taken = if replays.watching() then { true, true } else state().taken
		steer_here(own, taken, dt)
		return taken
	end
end

return table.freeze(seats)
