--!strict
-- What a match is made of. Places are pixels of the art, from the floe's top left corner.
local content = require("@engine/content")
local world = require("@engine/world")

--- `x` and `y` run to `LEAN` each way. `aim` is in degrees; with none, a snowball flies at the rival.
export type Input = { player: number, x: number, y: number, aim: number?, packing: boolean }
--- `size` is that of the snowball, up to 1.
export type Body = { player: number, x: number, y: number, dx: number, dy: number, size: number }
export type Penguin = Body & { input: Input, angle: number, dazed_ticks: number, wet_ticks: number, fish: number }
--- A tile is `SOLID`, 0 for water, or the ticks until it sinks. `clock` starts below 0; `rest` counts from the fall.
export type Round = { ice: { number }, balls: { Body }, clock: number, rest: number }
export type State = Round & { penguins: { Penguin }, winner: number?, bot_player: number? }

local tuning = content.kind("tuning")
local COLUMNS, TILE = #tuning.floe[1], 16
local state = { WIDTH = COLUMNS * TILE, SOLID = -1, LEAN = 8, tuning = tuning }

state.get = world.resource("match", { ice = {}, penguins = {}, balls = {}, clock = 0, rest = 0 } :: State, {})

--- The index in `ice` of the tile at a place. Beyond the floe, `ice` has no such index.
function state.tile_at(x: number, y: number): number
	return if x >= 0 and x < state.WIDTH then y // TILE * COLUMNS + x // TILE + 1 else 0
end

function state.middle_of(tile: number): (number, number)
	return ((tile - 1) % COLUMNS + 0.5) * TILE, ((tile - 1) // COLUMNS + 0.5) * TILE
end

return table.freeze(state)
