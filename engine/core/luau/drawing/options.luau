--!strict
--!native
-- Writes the option tables of `gfx` into a buffer: each option's number and then its value, and `END` after the last.
-- The stage's `bindings/records.rs` reads them, and supplies the defaults. Each writer returns the next free offset.
local native = require("../base/native")

type Table = { [any]: any }

local stage = native.bindings("gfx")

local END, ALPHA, BLEND, ADDITIVE, SHADER, ROTATION, WIDTH, HEIGHT = 0, 1, 2, 3, 4, 5, 6, 7
local FILL, FILL_TO, STROKE, RADIUS, BLUR = 8, 9, 10, 11, 12
local ANCHOR_X, ANCHOR_Y, TINT, FLASH, FLIP, FLIP_Y, PALETTE, CELL, REGION, ANIMATION =
	13, 14, 15, 16, 17, 18, 19, 20, 21, 22
local X, Y, SCALE, SCALE_Y, LAYER, CLIP, FLATTEN = 23, 24, 25, 26, 27, 28, 29

local MOST_COLORS = 4096
local BLENDS: { [string]: number } = { normal = 0, add = 1, multiply = 2, screen = 3 }

-- What the stage has made of each name. They hold until a reload replaces this module.
local colors: { [string]: number } = {}
local color_count = 0
local animations: { [number]: { [string]: number } } = {}

local options = {}

local function mismatch(name: string, wanted: string, value: unknown)
	stage.fail(`{name} must be {wanted} (got {type(value)})`)
end

local function number_of(name: string, value: any): number
	if type(value) ~= "number" then
		mismatch(name, "a number", value)
	end
	return value
end

local function flag_of(name: string, value: unknown): number
	if type(value) ~= "boolean" then
		mismatch(name, "true or false", value)
	end
	return if value then 1 else 0
end

local function table_of(name: string, value: any): Table
	if type(value) ~= "table" then
		mismatch(name, "a table", value)
	end
	return value
end

local function new_color(name: string, value: any): number
	local color = stage.color(name, value)
	color_count += 1
	if color_count > MOST_COLORS then
		colors, color_count = {}, 1
	end
	colors[value] = color
	return color
end

local function color_of(name: string, value: any): number
	return colors[value] or new_color(name, value)
end

local function blend_of(value: any): number
	return BLENDS[value] or stage.unknown("blend", tostring(value), "normal add multiply screen")
end

local function write_whole(records: buffer, at: number, option: number, value: number): number
	buffer.writeu32(records, at, option)
	buffer.writeu32(records, at + 4, value)
	return at + 8
end

local function write_float(records: buffer, at: number, option: number, value: number): number
	buffer.writeu32(records, at, option)
	buffer.writef32(records, at + 4, value)
	return at + 8
end

local function write_four(
	records: buffer,
	at: number,
	option: number,
	a: number,
	b: number,
	c: number,
	d: number
): number
	write_float(records, at, option, a)
	buffer.writef32(records, at + 8, b)
	buffer.writef32(records, at + 12, c)
	buffer.writef32(records, at + 16, d)
	return at + 20
end

local function write_end(records: buffer, at: number): number
	buffer.writeu32(records, at, END)
	return at + 4
end

local function write_rect(records: buffer, at: number, option: number, name: string, value: unknown): number
	local area = table_of(name, value)
	if not (area.x and area.y and area.width and area.height) then
		stage.fail(`{name} needs x, y, width and height`)
	end
	local x, y = number_of("x", area.x), number_of("y", area.y)
	return write_four(records, at, option, x, y, number_of("width", area.width), number_of("height", area.height))
end

local function write_cell(records: buffer, at: number, value: unknown): number
	local cell = table_of("frame", value)
	for key in cell do
		if key ~= "index" and key ~= "columns" and key ~= "rows" then
			stage.unknown("option", tostring(key), "index columns rows")
		end
	end
	local index, columns = number_of("index", cell.index) // 1, number_of("columns", cell.columns) // 1
	local rows = number_of("rows", cell.rows) // 1
	if not (index >= 1 and columns >= 1 and index <= columns * rows) then
		stage.fail(`a sheet of {columns} columns and {rows} rows has no frame {index}; they count from 1`)
	end
	return write_four(records, at, CELL, (index - 1) % columns, (index - 1) // columns, columns, rows)
end

local function animation_of(art: number, name: any): number
	local known: { [string]: number } = animations[art] or {}
	known[name] = known[name] or stage.animation(art, name)
	animations[art] = known
	return known[name]
end

--- Writes a `gfx.Style`.
function options.style(records: buffer, at: number, style: unknown): number
	for key, value in table_of("style", style) do
		if key == "fill" then
			at = write_whole(records, at, FILL, color_of(key, value))
		elseif key == "radius" then
			at = write_float(records, at, RADIUS, number_of(key, value))
		elseif key == "alpha" then
			at = write_float(records, at, ALPHA, number_of(key, value))
		elseif key == "stroke" then
			at = write_whole(records, at, STROKE, color_of(key, value))
		elseif key == "width" then
			at = write_float(records, at, WIDTH, number_of(key, value))
		elseif key == "fill_to" then
			at = write_whole(records, at, FILL_TO, color_of(key, value))
		elseif key == "blur" then
			at = write_float(records, at, BLUR, number_of(key, value))
		elseif key == "additive" then
			at = write_whole(records, at, ADDITIVE, flag_of(key, value))
		elseif key == "blend" then
			at = write_whole(records, at, BLEND, blend_of(value))
		else
			stage.unknown("option", tostring(key), "fill fill_to stroke width radius blur alpha additive blend")
		end
	end
	return write_end(records, at)
end

local function write_rare_look(records: buffer, at: number, sprite: Table, art: number, key: any, value: any): number
	if key == "additive" then
		at = write_whole(records, at, ADDITIVE, flag_of(key, value))
	elseif key == "palette" then
		at = write_whole(records, at, PALETTE, stage.palette(value))
	elseif key == "animation" then
		at = write_four(records, at, ANIMATION, animation_of(art, value), number_of("time", sprite.time or 0), 0, 0)
	elseif key == "frame" then
		at = write_cell(records, at, value)
	elseif key == "region" then
		at = write_rect(records, at, REGION, key, value)
	elseif key == "flip_y" then
		at = write_whole(records, at, FLIP_Y, flag_of(key, value))
	elseif key == "blend" then
		at = write_whole(records, at, BLEND, blend_of(value))
	elseif key == "shader" then
		at = write_whole(records, at, SHADER, stage.effect(value, sprite.params))
	elseif key ~= "time" and key ~= "params" then
		local known = "width height anchor_x anchor_y rotation flip flip_y tint flash palette frame region"
		stage.unknown("option", tostring(key), `{known} animation time alpha additive blend shader params`)
	end
	if sprite.frame and (sprite.region or sprite.animation) or sprite.region and sprite.animation then
		stage.fail("give only one of frame, region and animation")
	end
	return at
end

--- Writes a `gfx.Sprite` for the art with this number.
function options.look(records: buffer, at: number, sprite: unknown, art: number): number
	local given = table_of("sprite", sprite)
	for key, value in given do
		if key == "width" then
			at = write_float(records, at, WIDTH, number_of(key, value))
		elseif key == "height" then
			at = write_float(records, at, HEIGHT, number_of(key, value))
		elseif key == "rotation" then
			at = write_float(records, at, ROTATION, number_of(key, value))
		elseif key == "tint" then
			at = write_whole(records, at, TINT, color_of(key, value))
		elseif key == "alpha" then
			at = write_float(records, at, ALPHA, number_of(key, value))
		elseif key == "anchor_x" then
			at = write_float(records, at, ANCHOR_X, number_of(key, value))
		elseif key == "anchor_y" then
			at = write_float(records, at, ANCHOR_Y, number_of(key, value))
		elseif key == "flip" then
			at = write_whole(records, at, FLIP, flag_of(key, value))
		elseif key == "flash" then
			at = write_whole(records, at, FLASH, color_of(key, value))
		else
			at = write_rare_look(records, at, given, art, key, value)
		end
	end
	return write_end(records, at)
end

--- Writes a `gfx.Group`.
function options.group(records: buffer, at: number, group: unknown): number
	local given = table_of("group", group)
	for key, value in given do
		if key == "x" then
			at = write_float(records, at, X, number_of(key, value))
		elseif key == "y" then
			at = write_float(records, at, Y, number_of(key, value))
		elseif key == "scale" then
			at = write_float(records, at, SCALE, number_of(key, value))
		elseif key == "scale_y" then
			at = write_float(records, at, SCALE_Y, number_of(key, value))
		elseif key == "rotation" then
			at = write_float(records, at, ROTATION, number_of(key, value))
		elseif key == "alpha" then
			at = write_float(records, at, ALPHA, number_of(key, value))
		elseif key == "layer" then
			at = write_float(records, at, LAYER, number_of(key, value))
		elseif key == "clip" then
			at = write_rect(records, at, CLIP, key, value)
		elseif key == "flatten" then
			at = write_whole(records, at, FLATTEN, flag_of(key, value))
		elseif key == "blend" then
			at = write_whole(records, at, BLEND, blend_of(value))
		elseif key == "shader" then
			at = write_whole(records, at, SHADER, stage.effect(value, given.params))
		elseif key ~= "params" then
			stage.unknown(
				"option",
				tostring(key),
				"x y scale scale_y rotation alpha clip layer flatten blend shader params"
			)
		end
	end
	return write_end(records, at)
end

options.mismatch = mismatch

return options
