--!strict
--!native
-- Nudges figures apart where their bodies crowd together, so that a melee can be read. The bodies stay where they are.
local app = require("@engine/app")

--- A figure, with its body's place. One that is `fixed` pushes others and stays put.
export type Figure = { entity: number, x: number, y: number, fixed: boolean }
type Nudge = { x: number, y: number }
--- Figures push each other within `room`, and stray no further than `reach` from their bodies.
type Manners = { room: number, reach: number }

-- Flyers need more of both, because their bodies never push each other.
local GROUNDED: Manners, FLYING: Manners = { room = 54, reach = 22 }, { room = 76, reach = 64 }
-- How hard they push, against the pull of their bodies, and how fast they settle.
local PUSH, RATE = 1.6, 5

local view = app.state("summoner.elbows", { nudges = {} :: { [number]: Nudge } })

local elbows = {}

--- How far from its body each figure is drawn, by entity.
function elbows.nudges(): { [number]: Nudge }
	return view().nudges
end

local function pushes(figures: { Figure }, room: number): ({ number }, { number })
	local across, down = table.create(#figures, 0), table.create(#figures, 0)
	for index, figure in figures do
		for other = index + 1, #figures do
			local dx, dy = figures[other].x - figure.x, figures[other].y - figure.y
			if dy >= room then
				break
			end
			local distance = math.sqrt(dx * dx + dy * dy)
			if distance < room then
				-- Two on one spot part up and down.
				local share = (room - distance) / math.max(distance, 1)
				local x, y = dx * share, math.max(dy, 1 - distance) * share
				across[index], down[index] = across[index] - x, down[index] - y
				across[other], down[other] = across[other] + x, down[other] + y
			end
		end
	end
	return across, down
end

local function settle(figures: { Figure }, manners: Manners, step: number, after: { [number]: Nudge })
	local before, across, down = view().nudges, pushes(figures, manners.room)
	for index, figure in figures do
		local nudge = before[figure.entity]
		if not figure.fixed and (nudge or across[index] ~= 0 or down[index] ~= 0) then
			local moved = nudge or { x = 0, y = 0 }
			local x, y =
				moved.x + (across[index] * PUSH - moved.x) * step, moved.y + (down[index] * PUSH - moved.y) * step
			local length = math.sqrt(x * x + y * y)
			local share = math.min(manners.reach / length, 1)
			moved.x, moved.y = x * share, y * share
			if length > 0.05 then
				after[figure.entity] = moved
			end
		end
	end
end

--- Moves the nudges on. The figures are where they are now drawn, from the top of the field down.
function elbows.update(grounded: { Figure }, flying: { Figure }, dt: number)
	local after: { [number]: Nudge }, step = {}, math.min(dt * RATE, 0.1)
	settle(grounded, GROUNDED, step, after)
	settle(flying, FLYING, step, after)
	view().nudges = after
end

return table.freeze(elbows)
