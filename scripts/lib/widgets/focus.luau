--!strict
-- Which widget of each screen the keys act on. The direction keys move it to the nearest widget that way.
local app = require("@engine/app")

local controls = require("../controls")
local pointer = require("./pointer")
local rect = require("../rect")
local theme = require("../theme")

--- `speed` is what a swipe has left it with, in units a second.
export type Scroll = { offset: number, target: number, speed: number }

--- Zoomed contents are drawn at (x, y) + scale * their own coordinates.
export type Zoom = { x: number, y: number, scale: number }

--- What the kit keeps for a screen while it is on the stack. `reveal` asks a list to scroll to the focus.
--- `early` holds, for one frame, a "confirm" that came before the screen's first widget had the focus.
export type Memory = {
	focus: string?,
	last: rect.Rect?,
	reveal: boolean,
	early: boolean?,
	scrolls: { [string]: Scroll },
	zoom: Zoom?,
}

--- A scrolling area, in window units.
export type Region = { id: string, area: rect.Rect }

type Stop = { id: string, area: rect.Rect, first: boolean, region: string?, hidden: boolean }

type State = {
	screen: string,
	navigable: boolean,
	memories: { [string]: Memory },
	stops: { Stop },
	uses: { [string]: number },
	prefix: string,
	region: Region?,
}

local state =
	app.state("ui.focus", { screen = "", navigable = true, memories = {}, stops = {}, uses = {}, prefix = "" } :: State)

local focus = {}

--- Starts the widgets of one screen. Unless it is `navigable`, none of them takes the focus.
function focus.begin(screen: string, navigable: boolean)
	local current = state()
	current.screen, current.navigable = screen, navigable
	current.stops, current.uses, current.prefix, current.region = {}, {}, "", nil
end

function focus.memory(): Memory
	local current = state()
	if not current.memories[current.screen] then
		current.memories[current.screen] = { reveal = true, scrolls = {} }
	end
	return current.memories[current.screen]
end

--- The id of the focused widget of any screen.
function focus.of(screen: string): string?
	local memory: Memory? = state().memories[screen]
	return if memory then memory.focus else nil
end

function focus.forget(screen: string)
	state().memories[screen] = nil
end

--- An id that no other screen's widget has.
function focus.key(id: string): string
	return state().screen .. "/" .. id
end

--- An id for a widget that was given none: its label, told apart from others by its list cell or by a count.
function focus.name(label: string): string
	local current = state()
	local id = current.prefix .. label
	local uses = (current.uses[id] or 0) + 1
	current.uses[id] = uses
	return if uses == 1 then id else `{id}#{uses}`
end

--- Sets what `name` puts before a label.
function focus.set_prefix(prefix: string)
	state().prefix = prefix
end

--- Says which scrolling area the next widgets are in, and returns the one before.
function focus.set_region(region: Region?): Region?
	local before = state().region
	state().region = region
	return before
end

--- The id of the focused widget of the screen being drawn.
function focus.current(): string?
	return focus.memory().focus
end

function focus.set(id: string?)
	local memory = focus.memory()
	memory.focus, memory.last, memory.reveal = id, nil, true
end

--- Offers a widget to the focus, and returns whether it has it. A screen opens on the one that is `first`.
function focus.stop(id: string, area: rect.Rect, first: boolean): boolean
	local current = state()
	if not current.navigable then
		return false
	end
	if controls.live() then
		local placed, region = rect.to_window(area), current.region
		table.insert(current.stops, {
			id = id,
			area = placed,
			first = first,
			region = if region then region.id else nil,
			hidden = region ~= nil and not rect.contains(region.area, rect.middle(placed)),
		})
	end
	return focus.memory().focus == id
end

--- Takes the press of "confirm", for the focused widget.
function focus.confirmed(): boolean
	local memory = focus.memory()
	local early = memory.early == true and controls.live()
	memory.early = false
	return controls.pressed("confirm") or early
end

local function find(id: string?): Stop?
	for _, stop in state().stops do
		if stop.id == id then
			return stop
		end
	end
	return nil
end

--- Where the focused widget lies in the window, if it has been drawn in the given scrolling area.
function focus.area_in(region: string): rect.Rect?
	local stop = find(focus.current())
	return if stop and stop.region == region then stop.area else nil
end

local function cheapest(cost: (Stop) -> number): Stop?
	local best: Stop? = nil
	local lowest = math.huge
	for _, stop in state().stops do
		local price = cost(stop)
		if price < lowest then
			best, lowest = stop, price
		end
	end
	return best
end

-- The space between two rectangles along a direction and across it, and how far their middles are out of line.
local function gaps(from: rect.Rect, to: rect.Rect, x: number, y: number): (number, number, number)
	local from_x, from_y = rect.middle(from)
	local to_x, to_y = rect.middle(to)
	local reach_x, reach_y = (from.width + to.width) / 2, (from.height + to.height) / 2
	if x ~= 0 then
		return (to_x - from_x) * x - reach_x, math.abs(to_y - from_y) - reach_y, math.abs(to_y - from_y)
	end
	return (to_y - from_y) * y - reach_y, math.abs(to_x - from_x) - reach_x, math.abs(to_x - from_x)
end

local function neighbour(from: Stop, x: number, y: number): Stop?
	local overlap = (if x ~= 0 then from.area.width else from.area.height) / 4
	local ahead = cheapest(function(stop: Stop): number
		local along, across, offset = gaps(from.area, stop.area, x, y)
		local together = stop.region == from.region
		if stop == from or along < -overlap or (stop.hidden and not together) then
			return math.huge
		end
		local leaving = if from.region and not together then 400 else 0
		return along + 3 * math.max(across, 0) + offset / 20 + leaving
	end)
	if ahead or from.region then
		return ahead
	end
	-- Past the last widget in a line, go round to the first.
	return cheapest(function(stop: Stop): number
		local along, across, offset = gaps(from.area, stop.area, x, y)
		return if stop == from or stop.hidden or across >= 0 then math.huge else along + offset / 20
	end)
end

-- Where the focus goes when its widget is not drawn: near where it was, or to the screen's first widget.
local function fallback(last: rect.Rect?): Stop?
	return cheapest(function(stop: Stop): number
		if last then
			return if stop.hidden then math.huge else math.abs(stop.area.x - last.x) + math.abs(stop.area.y - last.y)
		end
		return if stop.first then 0 elseif stop.hidden then 2 else 1
	end)
end

--- Ends the widgets of the top screen, and moves the focus by the pointer and by the presses that nobody took.
function focus.finish()
	local memory = focus.memory()
	local entered = pointer.entered()
	local pointed = entered and string.match(entered, "^[^/]*/(.*)$")
	local stop = find(pointed) or find(memory.focus) or fallback(memory.last)
	memory.early = stop ~= nil and memory.focus == nil and controls.pressed("confirm")
	if stop then
		local x, y = controls.step_x(), controls.step_y()
		local moved = if x ~= 0 or y ~= 0 then neighbour(stop, x, y) else nil
		if moved then
			memory.reveal = true
			theme.sound("move")
		end
		local reached: Stop = if moved then moved else stop
		memory.focus, memory.last = reached.id, reached.area
	end
	focus.begin(state().screen, true)
end

return table.freeze(focus)
