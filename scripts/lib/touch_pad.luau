--!strict
-- A pad on the screen, for playing by touch a game that is made for keys and pad. It takes a strip at each side of the
-- window, and the screens are drawn between the two, so that no thumb hides them.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local color = require("./color")
local compact = require("./compact")
local hints = require("./widgets/hints")
local paint = require("./widgets/paint")
local rect = require("./rect")
local targets = require("./widgets/targets")
local theme = require("./theme")

--- Each side's rows of one or two pad buttons, from the top down. An empty row is a gap. Seven rows fit a phone.
export type Layout = { left: { { string } }, right: { { string } } }

type Key = { button: string, area: rect.Rect }

type State = {
	held: { [string]: boolean },
	-- It is false until the finger that brought the pad up has left, since that finger could not see it.
	armed: boolean,
	-- Whether any frame has seen the finger that is now the pointer.
	seen: boolean,
}

-- A button's width in points on a large screen, and the height of a row as a share of a button's width.
local LARGE_BUTTON, ROW_SHAPE = 60, 1.15
local LARGE_WINDOW = { width = 1100, height = 600 }
local PAGE = { width = 1280, height = 720 }

local state = app.state("ui.touch_pad", { held = {}, armed = false, seen = false } :: State)

local touch_pad = {}

local function strip_points(): number
	local width, height = gfx.window()
	local is_large = width >= LARGE_WINDOW.width and height >= LARGE_WINDOW.height
	return math.min(2 * (if is_large then LARGE_BUTTON else compact.TARGET), width / 4)
end

-- Window units to a point.
local function point_size(): number
	return gfx.size() / gfx.window()
end

--- Makes room for the pad while the player is touching, and returns whether they are. Call it as a frame begins.
function touch_pad.make_room(): boolean
	local shown, width = input.touching(), gfx.window()
	local points = if shown then strip_points() else 0
	gfx.display({ least_size = { width = math.ceil(PAGE.width * width / (width - 2 * points)), height = PAGE.height } })
	rect.set_side_margin(points * point_size())
	return shown
end

-- The rows stand on the foot of the window, where the thumbs are.
local function lay_out(layout: Layout): { Key }
	local width, height = gfx.size()
	local strip = strip_points() * point_size()
	local keys: { Key } = {}
	for index, rows in { layout.left, layout.right } do
		local row_height = math.min(strip / 2 * ROW_SHAPE, height / #rows)
		local top = height - #rows * row_height - math.min((height - #rows * row_height) / 2, row_height)
		local next_row = rect.stack(rect.new(if index == 1 then 0 else width - strip, top, strip, 0))
		for _, row in rows do
			for at, cell in rect.columns(next_row(row_height), #row) do
				table.insert(keys, { button = row[at], area = cell })
			end
		end
	end
	return keys
end

local function fingers(current: State): { { x: number, y: number } }
	local down = input.fingers()
	local was_seen = current.seen
	current.seen = #down > 0 or (was_seen and input.pointing())
	-- A tap can come and go between two frames, and is then known only as a click.
	if #down == 0 and not was_seen and input.pressed("click") then
		local x, y = input.pointer()
		down = { { x = x, y = y } }
	end
	local was_armed = current.armed
	current.armed = was_armed or not (current.seen or input.pointing())
	return if was_armed then down else {}
end

local function hold(wanted: { [string]: boolean })
	local current = state()
	for button in current.held do
		if not wanted[button] then
			input.hold_pad(button, false)
		end
	end
	for button in wanted do
		-- A thumb that rolls begins a drag, which would end the button's repeating. Holding it again keeps that up.
		if not current.held[button] or input.pressed("click") then
			input.hold_pad(button, true)
		end
	end
	current.held = wanted
end

local function draw_key(key: Key, is_held: boolean, point: number)
	local cap, x, y = hints.cap("pad", key.button), rect.middle(key.area)
	local fill = cap.color or theme.color(if cap.icon then "key" else "button")
	local ink = theme.color(if cap.color or cap.icon then "on_key" else "text")
	local side = math.min(key.area.width, key.area.height)
	local shape = if cap.round or cap.icon then rect.center(key.area, side, side) else key.area
	local face = rect.inset(shape, 2 * point, (if shape == key.area then 7 else 2) * point)
	paint.box(face, {
		fill = if is_held then color.darken(fill, 0.35) else fill,
		stroke = theme.color("edge"),
		radius = if cap.round then side / 2 else 9 * point,
	})
	if cap.icon then
		paint.icon(cap.icon, x, y, 24 * point, ink)
	else
		local size = (if cap.round then 20 else 14) * point
		gfx.text(cap.text or "", x, y, { size = size, font = "bold", color = ink, align = "center", valign = "middle" })
	end
	gfx.label(`pad.{key.button}`, key.area.x, key.area.y, key.area.width, key.area.height)
	targets.note(`pad.{key.button}`, key.area)
end

--- Reads the fingers and draws the pad, outside the screens' group. Unless it is `shown`, it lets go of its buttons.
function touch_pad.draw(layout: Layout, shown: boolean)
	local current, keys = state(), if shown then lay_out(layout) else {}
	local wanted: { [string]: boolean } = {}
	for _, finger in fingers(current) do
		for _, key in keys do
			if rect.contains(key.area, finger.x, finger.y) then
				wanted[key.button] = true
			end
		end
	end
	current.armed = current.armed and shown
	hold(wanted)
	for _, key in keys do
		draw_key(key, wanted[key.button] == true, point_size())
	end
end

return table.freeze(touch_pad)
