--!strict
-- Draws the ice, the penguins and their snowballs.
local gfx = require("@engine/gfx")

local state = require("../rules/state")

local function draw_ball(x: number, y: number, size: number)
	local region = { x = 16 + size * 3 // 1 * 12, y = 64, width = 12, height = 12 }
	gfx.sprite("ice", x // 1, y // 1 - 1, { region = region, flash = "#9fb4dc", blend = "multiply" })
	gfx.sprite("ice", x // 1, y // 1 - 6, { region = region })
end

local function draw_penguin(own: state.Penguin, seen: state.State, time: number)
	local is_sunk, is_moving = own.wet_ticks >= state.tuning.skim_ticks, own.input.x ~= 0 or own.input.y ~= 0
	local act = if own.dazed_ticks > 0 then "daze" elseif own.size > 0 then "pack" elseif is_moving then "walk" else nil
	local pose = if is_sunk then "sink" elseif seen.rest > 0 then "cheer" else act or "idle"
	local look: gfx.Sprite = { animation = `p{own.player}_{pose}`, time = if is_sunk then seen.rest / 60 else time }
	look.flip = if own.size > 0 then math.cos(own.angle) < 0 else seen.penguins[3 - own.player].x < own.x
	gfx.sprite("penguins", own.x // 1, own.y // 1 - 8, look)
	look.flip_y, look.alpha = true, if own.wet_ticks > 0 then 0 else 0.2
	gfx.sprite("penguins", own.x // 1, own.y // 1 + 10, look)
	if own.size > 0 and seen.rest == 0 then
		draw_ball(own.x + math.cos(own.angle) * 11, own.y + math.sin(own.angle) * 9, own.size)
	end
end

return function(seen: state.State, time: number)
	for tile, left in seen.ice do
		if left ~= 0 then
			local x, y = state.middle_of(tile)
			local age = if left > 0 then 1 - left / state.tuning.crack_ticks else time + tile * tile % 7.3
			gfx.sprite("ice", x, y + 12, { region = { x = 0, y = 64, width = 16, height = 8 } })
			gfx.sprite("ice", x, y, { animation = if left > 0 then "crack" else "solid", time = age })
		end
	end
	local further = if seen.penguins[1].y < seen.penguins[2].y then 1 else 2
	draw_penguin(seen.penguins[further], seen, time)
	draw_penguin(seen.penguins[3 - further], seen, time)
	for _, ball in seen.balls do
		draw_ball(ball.x, ball.y, ball.size)
	end
end
