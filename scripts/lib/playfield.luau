--!strict
-- The playing field as a mod's screens reach it: drawing on it, and aiming at it. Every x and y here is in the
-- coordinates that the game's rules use: a hex's q and r, a cell's column and row, or a point.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local run = require("@engine/run")

local controls = require("./controls")
local notify = require("./notify")
local rect = require("./rect")
local text = require("./text")
local theme = require("./theme")
local ui = require("./ui")
local zoom = require("./widgets/zoom")

--- What a game tells the kit about its field.
export type Field = {
	shape: "hexes" | "squares" | "points",
	--- How far apart two neighbouring places are drawn: a square's side, a hex's height, or 1 for points.
	step: number,
	--- Where a place's middle is drawn, inside the group that calls `playfield.draw`.
	point: (x: number, y: number) -> (number, number),
	--- The place under the pointer, or under the cursor while the player uses keys or a pad. Nil off the field.
	pointed: () -> (number?, number?),
}

--- Under the units and over the ground, or over the units and under the HUD.
export type Layer = "under" | "over"

--- Something that the player aims. `args` is the plain data that the aiming began with.
export type Aim = {
	--- Is called once, with the place that the player picked.
	choose: (x: number, y: number, args: any) -> (),
	--- The reason that a place cannot be picked, or nil. It is shown at the place, and the aiming goes on.
	refusal: ((x: number, y: number, args: any) -> string?)?,
	--- Draws what would happen there, over the units. The default outlines the place.
	preview: ((x: number, y: number, args: any) -> ())?,
	--- Words that are shown at a place that can be picked.
	prompt: (() -> string)?,
}

--- `generation` is that of the world in which the aiming began, and `covered` whether the pointer is on the HUD.
--- `marked` is the place that a finger has tapped once.
type Aiming = { name: string, args: any, generation: number, covered: boolean, marked: { x: number, y: number }? }

-- The radius of the circle that stands for a place on a field of points.
local POINT_RADIUS = 16
-- On such a field, a second tap this near the first, in window units, is on the same place.
local TAP_REACH = 24

local defined: Field? = nil
-- Where the unit square at the origin of the field's group lay in the window, when the field was last drawn.
local drawn: rect.Rect? = nil
-- Whether a finger is aiming. It is set and taken within one frame.
local wants_bar = false
local painters: { [string]: { () -> () } } = { under = {}, over = {} }
local aims: { [string]: Aim } = {}
local state = app.state("ui.playfield", {} :: { aiming: Aiming? })

local playfield = {}

local function field(): Field
	return defined or error("this game has no playfield: its screens do not call playfield.define", 3)
end

-- An aim ends with the world that it began in, since its arguments may name things that are gone.
local function current_aim(): Aiming?
	local aiming = state().aiming
	return if aiming and aims[aiming.name] and aiming.generation == run.generation() then aiming else nil
end

-- A mod's half.

--- Adds a function that draws on the field on every frame, with the functions below or with `gfx`.
function playfield.add(layer: Layer, paint: () -> ())
	field()
	if not painters[layer] then
		error(`there is no layer "{layer}"; the layers are under, over`, 2)
	elseif typeof(paint) ~= "function" then
		error("playfield.add needs a function that draws", 2)
	end
	table.insert(painters[layer], paint)
end

--- Where a place is, in the coordinates that `gfx` and `ui` have while the field is being drawn.
function playfield.point(x: number, y: number): (number, number)
	return field().point(x, y)
end

--- Where a place was in the window when the field was last drawn. A test gives it to `player.click_at` or `player.point`.
function playfield.window_point(x: number, y: number): (number, number)
	local unit = drawn or error("the field has not been drawn yet", 2)
	local across, down = playfield.point(x, y)
	return unit.x + across * unit.width, unit.y + down * unit.height
end

--- A distance of the rules, in the coordinates of `point`.
function playfield.length(distance: number): number
	return distance * field().step
end

--- The place that the player is pointing at, by pointer or by cursor, or nil.
function playfield.pointed(): (number?, number?)
	return field().pointed()
end

--- Fills or outlines one hex or cell. On a field of points it draws a small circle.
function playfield.cell(x: number, y: number, style: gfx.Style)
	local shape, half = field().shape, field().step / 2
	local across, down = playfield.point(x, y)
	if shape == "squares" then
		gfx.rect(across - half, down - half, 2 * half, 2 * half, style)
	elseif shape == "hexes" then
		local corners, radius = {}, half / math.cos(math.pi / 6)
		for corner = 0, 5 do
			table.insert(corners, across + radius * math.cos(corner * math.pi / 3))
			table.insert(corners, down + radius * math.sin(corner * math.pi / 3))
		end
		gfx.polygon(corners, style)
	else
		gfx.circle(across, down, POINT_RADIUS, style)
	end
end

--- A circle whose radius is a distance of the rules.
function playfield.circle(x: number, y: number, radius: number, style: gfx.Style)
	local across, down = playfield.point(x, y)
	gfx.circle(across, down, playfield.length(radius), style)
end

--- A line through places given as x1, y1, x2, y2 and so on.
function playfield.line(places: { number }, style: gfx.Style)
	local points = table.clone(places)
	for index = 1, #places - 1, 2 do
		points[index], points[index + 1] = playfield.point(places[index], places[index + 1])
	end
	gfx.line(points, style)
end

--- Art on a place. `width` is a distance of the rules.
function playfield.sprite(art: string, x: number, y: number, width: number, options: gfx.Sprite?)
	local sprite: gfx.Sprite = if options then table.clone(options) else {}
	local across, down = playfield.point(x, y)
	sprite.width = playfield.length(width)
	gfx.sprite(art, across, down, sprite)
end

--- Words centred on a place. They may pass under the HUD or out of the window.
function playfield.text(words: string, x: number, y: number, options: gfx.TextStyle?)
	local style: gfx.TextStyle = if options then table.clone(options) else {}
	local across, down = playfield.point(x, y)
	style.align, style.valign, style.loose = style.align or "center", style.valign or "middle", true
	ui.text(words, across, down, style)
end

--- Declares something that the player aims, and returns the function that begins the aiming. A later aim of the
--- same name takes its place.
function playfield.define_aim(name: string, aim: Aim): (args: any?) -> ()
	field()
	if typeof(aim) ~= "table" or typeof(aim.choose) ~= "function" then
		error(`the aim "{name}" needs a table with a function "choose"`, 2)
	end
	aims[name] = aim
	return function(args: any?)
		state().aiming = { name = name, args = args, generation = run.generation(), covered = true }
		-- The press that began the aiming must not also pick a place.
		controls.set_live(false)
	end
end

--- The name of what is being aimed, or nil.
function playfield.aiming(): string?
	local aiming = current_aim()
	return if aiming then aiming.name else nil
end

--- Ends the aiming with no place picked.
function playfield.cancel_aim()
	state().aiming = nil
end

-- A game's half.

--- Describes the game's field. Call it once, while the screens load.
function playfield.define(description: Field)
	defined = description
end

local function refusal_at(aiming: Aiming, x: number, y: number): string?
	local refusal = aims[aiming.name].refusal
	return if refusal then refusal(x, y, aiming.args) else nil
end

-- A finger cannot hover, so its aim rests where it last tapped.
local function aimed_at(aiming: Aiming): (number?, number?)
	local marked = aiming.marked
	if not ui.finger() then
		return playfield.pointed()
	elseif marked then
		return marked.x, marked.y
	end
	return nil, nil
end

-- Marks the place that a finger has tapped, and returns whether it was marked already.
local function mark(aiming: Aiming): boolean
	local marked, x, y = aiming.marked, playfield.pointed()
	if not (x and y) then
		return false
	elseif marked then
		local from_x, from_y = playfield.window_point(marked.x, marked.y)
		local to_x, to_y = playfield.window_point(x, y)
		local reach = if field().shape == "points" then TAP_REACH else 0
		if (to_x - from_x) ^ 2 + (to_y - from_y) ^ 2 <= reach ^ 2 then
			return true
		end
	end
	aiming.marked = { x = x, y = y }
	return false
end

local function pick(aiming: Aiming)
	local x, y = aimed_at(aiming)
	local refusal = if x and y then refusal_at(aiming, x, y) else nil
	if x and y and not refusal then
		-- The aiming ends first, so that `choose` may begin another.
		playfield.cancel_aim()
		aims[aiming.name].choose(x, y, aiming.args)
	else
		notify.refuse(refusal)
	end
end

--- Reads the input of a mod's aim, and returns whether there is one. Call it just after the field's own `ui.area`,
--- with the same area, and before reading keys. A game with no pointer gives no area. While something is aimed, the
--- game's own area gets no click or drag, and a key that picks or cancels reaches nothing else.
function playfield.read(area: rect.Rect?): boolean
	local aiming = current_aim()
	if not aiming then
		return false
	end
	local ground = area and ui.area("ui.playfield", area, { focusable = false, silent = true })
	aiming.covered = ground ~= nil and ui.pointing() and not ground.hovered and not ui.finger()
	wants_bar = ui.finger() and ui.live()
	if (ground and ground.alternate) or ui.pressed("back") then
		theme.sound("back")
		playfield.cancel_aim()
		controls.set_live(false)
	elseif (ground and ground.clicked and (not ui.finger() or mark(aiming))) or ui.pressed("confirm") then
		pick(aiming)
		controls.set_live(false)
	end
	return true
end

--- Runs `draw` clipped to an area, under the zoom and pan of the player's fingers. Draw the field's `ui.area` and its
--- camera inside it, and take the pointer from that area's response or through `gfx.to_local`.
playfield.zoom = zoom.area

--- Tells a finger how to aim, and gives it a way out. The shell calls this over the screens.
function playfield.draw_touch_bar()
	local aiming = if wants_bar then current_aim() else nil
	wants_bar = false
	if aiming then
		local bar = rect.center(rect.bottom(rect.window(), 64), 400, 56)
		ui.panel(bar, { color = "popup" })
		local cancel, words = rect.right(rect.inset(bar, 6), 120, 8)
		ui.label(text(if aiming.marked then "ui.aim.again" else "ui.aim.tap"), words, { size = 15, align = "center" })
		if ui.button(text("ui.cancel"), cancel, { id = "ui.cancel_aim", size = 16 }) then
			playfield.cancel_aim()
		end
	end
end

local function draw_aim(aiming: Aiming)
	local x, y = aimed_at(aiming)
	if not (x and y) then
		return
	end
	local aim, refusal = aims[aiming.name], refusal_at(aiming, x, y)
	if aim.preview then
		aim.preview(x, y, aiming.args)
	else
		playfield.cell(x, y, { stroke = theme.color(if refusal then "bad" else "accent"), width = 3 })
	end
	local words = refusal or (if aim.prompt then aim.prompt() else nil)
	if words then
		local across, down = playfield.point(x, y)
		local size = math.max(field().step, 2 * POINT_RADIUS)
		ui.tooltip(rect.center(rect.new(across, down, 0, 0), size, size), words, nil, ui.finger())
	end
end

--- Draws what mods have added to a layer. Call it inside the camera, once for each layer.
function playfield.draw(layer: Layer)
	drawn = rect.to_window(rect.new(0, 0, 1, 1))
	for _, paint in painters[layer] do
		paint()
	end
	local aiming = current_aim()
	if aiming and layer == "over" and not aiming.covered and ui.live() then
		draw_aim(aiming)
	end
end

return table.freeze(playfield)
