--!strict
--!native
-- Writes the option tables of `gfx` into a buffer. The offsets are those of the structs in the stage's
-- `bindings/records.rs`, which also supplies the defaults.
local bounds = require("../base/bounds")
local native = require("../base/native")

type Table = { [any]: any }

local stage, copy = native.bindings("gfx"), bounds.plain_copy

local MOST_COLORS = 4096
local ADD = 1
local BLENDS: { [string]: number } = { normal = 0, add = ADD, multiply = 2, screen = 3 }
local GRID, REGION, ANIMATION = 1, 2, 3

local PLAIN_STYLE: buffer, PLAIN_LOOK: buffer, PLAIN_GROUP: buffer = stage.defaults()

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

local function write_rect(records: buffer, at: number, name: string, value: unknown)
	local area = table_of(name, value)
	local x, y, width, height = area.x, area.y, area.width, area.height
	if not (x and y and width and height) then
		stage.fail(`{name} needs x, y, width and height`)
	end
	buffer.writef32(records, at, number_of("x", x))
	buffer.writef32(records, at + 4, number_of("y", y))
	buffer.writef32(records, at + 8, number_of("width", width))
	buffer.writef32(records, at + 12, number_of("height", height))
end

local function write_cell(records: buffer, at: number, value: unknown)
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
	buffer.writef32(records, at, (index - 1) % columns)
	buffer.writef32(records, at + 4, (index - 1) // columns)
	buffer.writef32(records, at + 8, columns)
	buffer.writef32(records, at + 12, rows)
end

local function animation_of(art: number, name: any): number
	local known: { [string]: number } = animations[art] or {}
	known[name] = known[name] or stage.animation(art, name)
	animations[art] = known
	return known[name]
end

--- Writes a `gfx.Style`.
function options.style(records: buffer, at: number, style: unknown)
	copy(records, at, PLAIN_STYLE)
	for key, value in table_of("style", style) do
		if key == "fill" then
			buffer.writef64(records, at, color_of(key, value))
		elseif key == "radius" then
			buffer.writef32(records, at + 28, number_of(key, value))
		elseif key == "alpha" then
			buffer.writef32(records, at + 36, number_of(key, value))
		elseif key == "stroke" then
			buffer.writef64(records, at + 16, color_of(key, value))
		elseif key == "width" then
			buffer.writef32(records, at + 24, number_of(key, value))
		elseif key == "fill_to" then
			buffer.writef64(records, at + 8, color_of(key, value))
		elseif key == "blur" then
			buffer.writef32(records, at + 32, number_of(key, value))
		elseif key == "additive" then
			buffer.writeu32(records, at + 44, flag_of(key, value))
		elseif key == "blend" then
			buffer.writeu32(records, at + 40, blend_of(value))
		else
			stage.unknown("option", tostring(key), "fill fill_to stroke width radius blur alpha additive blend")
		end
	end
end

local function write_rare_look(records: buffer, at: number, sprite: Table, art: number, key: any, value: any)
	if key == "additive" then
		buffer.writeu8(records, at + 35, flag_of(key, value))
	elseif key == "palette" then
		buffer.writeu32(records, at + 56, stage.palette(value))
	elseif key == "animation" then
		buffer.writeu32(records, at + 36, ANIMATION)
		buffer.writef32(records, at + 40, animation_of(art, value))
		buffer.writef32(records, at + 44, number_of("time", sprite.time or 0))
	elseif key == "frame" then
		buffer.writeu32(records, at + 36, GRID)
		write_cell(records, at + 40, value)
	elseif key == "region" then
		buffer.writeu32(records, at + 36, REGION)
		write_rect(records, at + 40, key, value)
	elseif key == "flip_y" then
		buffer.writeu8(records, at + 33, flag_of(key, value))
	elseif key == "blend" then
		buffer.writeu8(records, at + 34, blend_of(value))
	elseif key == "shader" then
		buffer.writeu32(records, at + 60, stage.effect(value, sprite.params))
	elseif key ~= "time" and key ~= "params" then
		local known = "width height anchor_x anchor_y rotation flip flip_y tint flash palette frame region"
		stage.unknown("option", tostring(key), `{known} animation time alpha additive blend shader params`)
	end
	if sprite.frame and (sprite.region or sprite.animation) or sprite.region and sprite.animation then
		stage.fail("give only one of frame, region and animation")
	end
end

--- Writes a `gfx.Sprite` for the art with this number.
function options.look(records: buffer, at: number, sprite: unknown, art: number)
	copy(records, at, PLAIN_LOOK)
	local given = table_of("sprite", sprite)
	for key, value in given do
		if key == "width" then
			buffer.writef32(records, at, number_of(key, value))
		elseif key == "height" then
			buffer.writef32(records, at + 4, number_of(key, value))
		elseif key == "rotation" then
			buffer.writef32(records, at + 16, number_of(key, value))
		elseif key == "tint" then
			buffer.writeu32(records, at + 24, color_of(key, value))
		elseif key == "alpha" then
			buffer.writef32(records, at + 20, number_of(key, value))
		elseif key == "anchor_x" then
			buffer.writef32(records, at + 8, number_of(key, value))
		elseif key == "anchor_y" then
			buffer.writef32(records, at + 12, number_of(key, value))
		elseif key == "flip" then
			buffer.writeu8(records, at + 32, flag_of(key, value))
		elseif key == "flash" then
			buffer.writeu32(records, at + 28, color_of(key, value))
		else
			write_rare_look(records, at, given, art, key, value)
		end
	end
end

--- Writes a `gfx.Group`.
function options.group(records: buffer, at: number, group: unknown)
	copy(records, at, PLAIN_GROUP)
	local given = table_of("group", group)
	for key, value in given do
		if key == "x" then
			buffer.writef32(records, at, number_of(key, value))
		elseif key == "y" then
			buffer.writef32(records, at + 4, number_of(key, value))
		elseif key == "scale" then
			buffer.writef32(records, at + 8, number_of(key, value))
		elseif key == "scale_y" then
			buffer.writef32(records, at + 12, number_of(key, value))
		elseif key == "rotation" then
			buffer.writef32(records, at + 16, number_of(key, value))
		elseif key == "alpha" then
			buffer.writef32(records, at + 20, number_of(key, value))
		elseif key == "layer" then
			buffer.writef32(records, at + 24, number_of(key, value))
		elseif key == "clip" then
			write_rect(records, at + 28, key, value)
		elseif key == "flatten" then
			buffer.writeu32(records, at + 44, flag_of(key, value))
		elseif key == "blend" then
			buffer.writeu32(records, at + 48, blend_of(value))
		elseif key == "shader" then
			buffer.writeu32(records, at + 52, stage.effect(value, given.params))
		elseif key ~= "params" then
			stage.unknown(
				"option",
				tostring(key),
				"x y scale scale_y rotation alpha clip layer flatten blend shader params"
			)
		end
	end
end

options.STYLE_BYTES = buffer.len(PLAIN_STYLE)
options.LOOK_BYTES = buffer.len(PLAIN_LOOK)
options.GROUP_BYTES = buffer.len(PLAIN_GROUP)
options.mismatch = mismatch

return options
