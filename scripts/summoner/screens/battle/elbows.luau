--!strict
--!native
-- Nudges figures apart where their bodies crowd together, and off the bases, so that a melee can be read. The bodies
-- stay where they are.
local app = require("@engine/app")
local battle = require("../../queries/battle")

--- A figure, with the place where it is drawn. One that is `fixed` pushes others and stays put.
export type Figure = { entity: number, x: number, y: number, fixed: boolean }
type Nudge = { x: number, y: number }
--- Figures push each other within `room`, and stray no further than `reach` from their bodies. Whatever their reach,
--- they keep `clearance` from the point that lies `drop` below a base's centre.
type Manners = { room: number, reach: number, clearance: number, drop: number }

-- Flyers need more room and reach, because their bodies never push each other. They are drawn above their bodies.
local GROUNDED: Manners = { room = 58, reach = 28, clearance = 104, drop = 0 }
local FLYING: Manners = { room = 76, reach = 72, clearance = 116, drop = 26 }
-- How hard they push, against the pull of their bodies, and how fast they settle.
local PUSH, RATE = 2.4, 5
-- Nearer than this to an end of the field, a figure would be partly off the screen.
local END_MARGIN = 32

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

--- The point nearest to a figure's at which it is within the ends of the field, and leaves the nearer base in view.
local function clear_spot(x: number, y: number, manners: Manners): (number, number)
	local side = if x < battle.midline() then battle.LEFT else battle.RIGHT
	local base_x, base_y = battle.base(side)
	local left, right, clearance = END_MARGIN, battle.midline() * 2 - END_MARGIN, manners.clearance
	local dx, dy = math.clamp(x, left, right) - base_x, y - base_y - manners.drop
	local distance = math.sqrt(dx * dx + dy * dy)
	if distance == 0 then
		dx = clearance * battle.forward(side)
	elseif distance < clearance then
		-- Behind the base there is no room, so there it goes up or down instead.
		dx = math.clamp(base_x + dx * clearance / distance, left, right) - base_x
		dy = math.sqrt(math.max(clearance * clearance - dx * dx, 0)) * (if dy < 0 then -1 else 1)
	end
	return base_x + dx, base_y + manners.drop + dy
end

local function settle(figures: { Figure }, manners: Manners, step: number, after: { [number]: Nudge })
	local before, across, down = view().nudges, pushes(figures, manners.room)
	for index, figure in figures do
		if not figure.fixed then
			local nudge = before[figure.entity] or { x = 0, y = 0 }
			local x = nudge.x + (across[index] * PUSH - nudge.x) * step
			local y = nudge.y + (down[index] * PUSH - nudge.y) * step
			local share = math.min(manners.reach / math.sqrt(x * x + y * y), 1)
			local body_x, body_y = figure.x - nudge.x, figure.y - nudge.y
			local spot_x, spot_y = clear_spot(body_x + x * share, body_y + y * share, manners)
			nudge.x, nudge.y = spot_x - body_x, spot_y - body_y
			after[figure.entity] = nudge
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
