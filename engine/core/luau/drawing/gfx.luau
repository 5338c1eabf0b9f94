--!strict
--!native
-- `@engine/gfx`. Sprites, shapes and groups are written into a buffer, which the stage takes whole when it is full, when
-- the frame ends, or before a call that goes straight to Rust. `bindings/records.rs` in the stage reads it.
local live = require("../base/live")
local native = require("../base/native")
local options = require("./options")
local types = require("@engine/gfx")

local stage = native.bindings("gfx")

local PLAIN_SPRITE, SPRITE, RECT, CIRCLE, ARC, OPEN, CLOSE = 0, 1, 2, 3, 4, 5, 6
-- No record is longer than this, in bytes.
local LONGEST = 256
local FULL = 65536 - LONGEST
local NO_OPTIONS = table.freeze({})

local write_style, write_look, write_group = options.style, options.look, options.group

local records = buffer.create(65536)
local length = 0
-- Holds the options of a call that goes straight to Rust.
local single = buffer.create(LONGEST)
-- The stage's number for each name of art.
local arts: { [string]: number } = {}
-- Sprites often come in runs of one art, and comparing a name is quicker than looking it up.
local last_name: string?, last_art = nil, 0

local gfx = {
	size = stage.size,
	window = stage.window,
	clear = stage.clear,
	measure = stage.measure,
	has_art = stage.has_art,
	art_size = stage.art_size,
	display = stage.display,
	use_fonts = stage.use_fonts,
	shade_screen = stage.shade_screen,
	duration = stage.duration,
}

local function flush()
	if length > 0 then
		local taken = length
		length = 0
		stage.take(records, taken)
	end
end

-- The offset of the next record. It counts only once `length` has moved past it, so a failed call leaves nothing.
local function reserve(): number
	if length > FULL then
		flush()
	end
	return length
end

local function number_of(name: string, value: number): number
	if type(value) ~= "number" then
		options.mismatch(name, "a number", value)
	end
	return value
end

local function new_art(name: string): number
	local art = stage.art(name)
	arts[name] = art
	return art
end

local function start_shape(kind: number, x: number, y: number): number
	local at = reserve()
	buffer.writeu32(records, at, kind)
	buffer.writef32(records, at + 4, number_of("x", x))
	buffer.writef32(records, at + 8, number_of("y", y))
	return at
end

local function close_groups(open: number)
	local at = reserve()
	buffer.writeu32(records, at, CLOSE)
	buffer.writeu32(records, at + 4, open)
	length, live.open_groups = at + 8, open
end

function gfx.sprite(name: string, x: number, y: number, sprite: types.Sprite?)
	if name ~= last_name or name == nil then
		last_name, last_art = name, arts[name] or new_art(name)
	end
	local at, art = reserve(), last_art
	buffer.writeu32(records, at + 4, art)
	buffer.writef32(records, at + 8, number_of("x", x))
	buffer.writef32(records, at + 12, number_of("y", y))
	if sprite == nil then
		buffer.writeu32(records, at, PLAIN_SPRITE)
		length = at + 16
	else
		buffer.writeu32(records, at, SPRITE)
		length = write_look(records, at + 16, sprite, art)
	end
end

function gfx.rect(x: number, y: number, width: number, height: number, style: types.Style)
	local at = start_shape(RECT, x, y)
	buffer.writef32(records, at + 12, number_of("width", width))
	buffer.writef32(records, at + 16, number_of("height", height))
	length = write_style(records, at + 20, style)
end

function gfx.circle(x: number, y: number, radius: number, style: types.Style)
	local at = start_shape(CIRCLE, x, y)
	buffer.writef32(records, at + 12, number_of("radius", radius))
	length = write_style(records, at + 16, style)
end

function gfx.arc(x: number, y: number, radius: number, from: number, to: number, style: types.Style)
	local at = start_shape(ARC, x, y)
	buffer.writef32(records, at + 12, number_of("radius", radius))
	buffer.writef32(records, at + 16, number_of("from", from))
	buffer.writef32(records, at + 20, number_of("to", to))
	length = write_style(records, at + 24, style)
end

function gfx.group(group: types.Group, draw: () -> ())
	local at, outer = reserve(), live.open_groups
	buffer.writeu32(records, at, OPEN)
	local after = write_group(records, at + 4, group)
	if type(draw) ~= "function" then
		options.mismatch("draw", "a function", draw)
	end
	length, live.open_groups = after, outer + 1
	draw()
	close_groups(outer)
end

function gfx.line(points: { number }, style: types.Style)
	flush()
	write_style(single, 0, style)
	stage.line(points, single)
end

function gfx.polygon(points: { number }, style: types.Style)
	flush()
	write_style(single, 0, style)
	stage.polygon(points, single)
end

function gfx.bodies(sprite: types.Sprite?)
	flush()
	write_look(single, 0, sprite or NO_OPTIONS, -1)
	stage.bodies(single)
end

function gfx.compose(width: number, height: number, parts: { types.Part }): string
	local made = {}
	for index, part in parts do
		for key in part :: { [any]: any } do
			if key ~= "art" and key ~= "x" and key ~= "y" and key ~= "sprite" then
				stage.unknown("option", tostring(key), "art x y sprite")
			end
		end
		local art, look = arts[part.art] or new_art(part.art), buffer.create(LONGEST)
		write_look(look, 0, part.sprite or NO_OPTIONS, art)
		made[index] = { art, part.x or 0, part.y or 0, look } :: { any }
	end
	return stage.compose(width, height, made)
end

function gfx.text(text: string, x: number, y: number, style: types.TextStyle?): (number, number)
	flush()
	return stage.text(text, x, y, style)
end

function gfx.to_local(x: number, y: number): (number, number, boolean)
	flush()
	return stage.to_local(x, y)
end

function gfx.veil(...: any)
	flush()
	stage.veil(...)
end

function gfx.label(...: any)
	flush()
	stage.label(...)
end

function gfx.mark(...: any)
	flush()
	stage.mark(...)
end

live.drawing = {
	close_groups = close_groups,
	finish = flush,
	start = function()
		length, live.open_groups = 0, 0
	end,
}

return (table.freeze(gfx) :: any) :: types.Module
