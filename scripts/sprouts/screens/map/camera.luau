--!strict
-- The cursor, and the camera that follows it unless something is happening elsewhere.
local app = require("@engine/app")
local ease = require("@lib/ease")
local fx = require("@lib/fx")
local hex = require("@engine/hex")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local settings = require("@lib/settings")

local content = require("../../content")
local map = require("../../queries/map")

export type Cell = {
	q: number,
	r: number,
	key: number,
	--- Its centre in the map's units.
	x: number,
	y: number,
	on_map: boolean,
	--- Picks among its looks.
	lot: number,
	terrain: content.Terrain?,
}

type State = { cursor: map.Hex?, look: map.Hex?, x: number, y: number }

local SIZE = content.feel.hex_size
local COLUMN_STEP, HALF_ROW = SIZE * 1.5, SIZE * math.sqrt(3) / 2
-- The cursor sits a little above the middle, as the foot of the window holds more of the HUD.
local HEIGHT_SHARE = 0.47

local state = app.state("sprouts.camera", { x = 0, y = 0 } :: State)

local camera = { SIZE = SIZE }

--- The centre of a hex, in the map's units.
function camera.point(q: number, r: number): (number, number)
	return hex.to_pixel(q, r, SIZE)
end

--- Puts the cursor and the camera on the Totem.
function camera.reset()
	local current = state()
	local q, r = map.home()
	current.cursor, current.look = { q = q, r = r }, nil
	current.x, current.y = camera.point(q, r)
end

function camera.cursor(): (number, number)
	local cursor = state().cursor
	if cursor and map.contains(cursor.q, cursor.r) then
		return cursor.q, cursor.r
	end
	camera.reset()
	return map.home()
end

function camera.set_cursor(q: number, r: number)
	state().cursor = { q = q, r = r }
end

--- Pans to a hex, and stays there until `release`.
function camera.look(q: number, r: number)
	state().look = { q = q, r = r }
end

function camera.release()
	state().look = nil
end

local function target(): (number, number)
	local look = state().look
	if look then
		return camera.point(look.q, look.r)
	end
	return camera.point(camera.cursor())
end

--- Whether a hex will be in plain view, clear of the HUD, once the camera has come to rest.
function camera.frames(q: number, r: number): boolean
	local x, y = camera.point(q, r)
	local middle_x, middle_y = target()
	local width, height = rect.size()
	return math.abs(x - middle_x) < width / 2 - 330 and math.abs(y - middle_y) < height / 2 - 150
end

function camera.update(dt: number)
	local x, y = target()
	local current = state()
	local rest = if settings.calm() then 0 else math.exp(-content.feel.camera_rate * dt)
	current.x, current.y = x + (current.x - x) * rest, y + (current.y - y) * rest
end

--- Where the map's origin lies in the window.
function camera.origin(): (number, number)
	local width, height = rect.size()
	local shake_x, shake_y = fx.shake_offset()
	return width / 2 - state().x + shake_x, height * HEIGHT_SHARE - state().y + shake_y
end

function camera.cell(q: number, r: number): Cell
	local x, y = camera.point(q, r)
	return {
		q = q,
		r = r,
		key = hex.key(q, r),
		x = x,
		y = y,
		on_map = map.contains(q, r),
		lot = ease.noise(q, r),
		terrain = map.terrain(q, r),
	}
end

local cells_within = memo(function(first: number, last: number, top: number, bottom: number): { Cell }
	local cells = {}
	for row = top, bottom do
		for q = first + (row - first) % 2, last, 2 do
			table.insert(cells, camera.cell(q, (row - q) / 2))
		end
	end
	return cells
end)

--- Every hex in the window, on the map or beyond its edge, from the back to the front.
function camera.cells(): { Cell }
	local width, height = rect.size()
	local left, top = camera.origin()
	local first, last = math.ceil((-left - SIZE) / COLUMN_STEP), (width - left + SIZE) // COLUMN_STEP
	return cells_within(first, last, -top // HALF_ROW, (height - top + SIZE * 1.1) // HALF_ROW)
end

return table.freeze(camera)
