local app = require("@engine/app")
local gfx = require("@engine/gfx")
local player = require("@engine/player")
local test = require("@engine/test")

local draw = function() end

app.define(function()
	draw()
end)

local function show(scene)
	draw = scene
	player.frames(1)
end

local function expect(x, y, red, green, blue)
	local wanted = { red, green, blue }
	for channel, value in { player.pixel(x, y) } do
		test.near(value, wanted[channel], 3, `channel {channel} at {x}, {y}`)
	end
end

test.case("a rectangle on whole units has crisp edges and its border inside", function()
	show(function()
		gfx.clear("#000080")
		gfx.rect(100, 100, 300, 200, { fill = "#f00", stroke = "#fff" })
	end)
	expect(99, 150, 0, 0, 128)
	expect(100, 150, 255, 255, 255)
	expect(101, 150, 255, 0, 0)
	expect(200, 299, 255, 255, 255)
	expect(200, 300, 0, 0, 128)
end)

test.case("a wide border is as square as its rectangle, and as round", function()
	show(function()
		gfx.clear("#000")
		gfx.rect(100, 100, 70, 70, { fill = "#f00", stroke = "#fff", width = 8 })
		gfx.rect(200, 100, 70, 70, { fill = "#f00", stroke = "#fff", width = 8, radius = 20 })
	end)
	expect(100, 100, 255, 255, 255)
	expect(107, 107, 255, 255, 255)
	expect(108, 108, 255, 0, 0)
	expect(202, 102, 0, 0, 0)
	expect(208, 108, 255, 255, 255)
	expect(214, 114, 255, 0, 0)
end)

test.case("paint blends, adds and runs as a gradient", function()
	show(function()
		gfx.clear("#f00")
		gfx.rect(0, 0, 50, 50, { fill = "#00f", alpha = 0.5 })
		gfx.rect(50, 0, 50, 50, { fill = "#0f0", additive = true })
		gfx.rect(100, 0, 50, 200, { fill = "#000", fill_to = "#fff" })
	end)
	expect(25, 25, 127, 0, 128)
	expect(75, 25, 255, 255, 0)
	expect(125, 100, 128, 128, 128)
end)

test.case("an arc runs clockwise from straight up", function()
	show(function()
		gfx.arc(100, 100, 50, 0, math.pi / 2, { fill = "#fff" })
		gfx.arc(300, 100, 50, 0, math.pi * 1.5, { stroke = "#fff", width = 8 })
	end)
	expect(120, 80, 255, 255, 255)
	expect(80, 80, 0, 0, 0)
	expect(120, 120, 0, 0, 0)
	expect(265, 135, 255, 255, 255)
	expect(265, 65, 0, 0, 0)
	expect(300, 100, 0, 0, 0)
end)

test.case("translucent lines and polygons paint each pixel once", function()
	show(function()
		gfx.line({ 100, 100, 200, 100, 200, 200 }, { stroke = "#ffffff80", width = 20 })
		gfx.polygon({ 300, 100, 340, 100, 340, 140, 300, 140 }, { fill = "#ffffff80" })
	end)
	for x = -6, 5 do
		for y = -6, 5 do
			expect(200 + x, 100 + y, 128, 128, 128)
			expect(320 + x, 120 + y, 128, 128, 128)
		end
	end
end)

test.case("groups move, clip and layer", function()
	show(function()
		gfx.group({ x = 100, scale = 2, layer = 1, clip = { x = 0, y = 0, width = 150, height = 50 } }, function()
			gfx.rect(0, 0, 100, 100, { fill = "#0f0" })
			test.equal({ gfx.to_local(120, 40) }, { 10, 20, true })
			test.equal({ gfx.to_local(160, 40) }, { 30, 20, false })
		end)
		gfx.rect(0, 0, 400, 400, { fill = "#f00" })
	end)
	expect(149, 49, 0, 255, 0)
	expect(150, 49, 255, 0, 0)
	expect(99, 49, 255, 0, 0)
end)

test.case("a group ends when its body fails", function()
	show(function()
		test.raises("spilt", function()
			gfx.group({ x = 500 }, function()
				error("spilt")
			end)
		end)
		test.equal({ gfx.to_local(7, 7) }, { 7, 7, true })
	end)
end)

test.case("art takes a tint, a flash and a palette", function()
	show(function()
		gfx.sprite("ui/star", 50, 50, { width = 80, tint = "#f00" })
		gfx.sprite("ui/star", 150, 50, { width = 80, flash = "#0f0" })
		gfx.sprite("ui/star", 250, 50, { width = 80, palette = { ["#fff"] = "#00f" } })
	end)
	expect(50, 50, 255, 0, 0)
	expect(150, 50, 0, 255, 0)
	expect(250, 50, 0, 0, 255)
	test.equal({ gfx.has_art("ui/star"), gfx.has_art("ui/none") }, { true, false })
end)

test.case("a composite is one picture of its parts, and fades as one", function()
	local function star(x, color, alpha)
		local sprite = { width = 80, palette = { ["#fff"] = color }, alpha = alpha }
		return { art = "ui/star", x = x, y = 50, sprite = sprite }
	end
	local parts = { star(50, "#f00"), star(50, "#0f0"), star(150, "#00f", 0.5) }
	local name = gfx.compose(200, 100, parts)
	test.equal(gfx.compose(200, 100, parts), name)
	show(function()
		gfx.sprite(name, 200, 100, { width = 400, flip = true, alpha = 0.5 })
	end)
	expect(300, 100, 0, 128, 0)
	expect(100, 100, 0, 0, 64)
	test.raises("cannot be a composite", function()
		gfx.compose(9, 9, { { art = name, x = 0, y = 0 } })
	end)
end)

test.case("a veil is smooth between its cells and follows its values", function()
	for _, last in { 1, 0.5 } do
		show(function()
			gfx.veil(0, 0, 400, 100, 2, { 0, last }, "#fff")
		end)
		for x, share in { [10] = 0, [200] = 0.5, [390] = 1 } do
			expect(x, 50, 255 * share * last, 255 * share * last, 255 * share * last)
		end
	end
end)

test.case("colour-blind correction changes red and leaves grey", function()
	gfx.display({ color_blind = "deuteranopia" })
	show(function()
		gfx.clear("#808080")
		gfx.rect(0, 0, 50, 50, { fill = "#f00" })
	end)
	expect(99, 99, 128, 128, 128)
	assert(select(3, player.pixel(25, 25)) > 100, "red should gain blue")
end)

test.case("a larger or narrower window keeps the logical units", function()
	draw = function()
		gfx.rect(1270, 710, 10, 10, { fill = "#fff" })
	end
	player.resize(2560, 1440)
	test.equal({ gfx.size() }, { 1280, 720 })
	expect(1275, 715, 255, 255, 255)
	player.resize(640, 720)
	test.equal({ gfx.size() }, { 1280, 1440 })
	expect(1275, 715, 255, 255, 255)
end)

test.case("numbers that are not finite or not sane draw nothing and break nothing", function()
	show(function()
		for _, odd in { 0 / 0, math.huge, -math.huge, 1e30, -1e30, 0, -1, 1e-30 } do
			local style = { fill = "#fff", stroke = "#fff", width = odd, radius = odd, blur = odd }
			gfx.rect(odd, odd, odd, odd, style)
			gfx.circle(odd, 5, odd, style)
			gfx.arc(5, 5, odd, odd, 1, style)
			gfx.line({ odd, odd, 5, 5, 5, 5 }, style)
			gfx.polygon({ odd, 0, 0, odd, 5, 5 }, style)
			gfx.veil(odd, 0, odd, 5, 1, { odd }, "#fff")
			gfx.sprite("ui/star", 5, 5, { width = odd, rotation = odd, anchor_x = odd })
			gfx.text("odd", 5, 5, { size = odd, width = odd, lines = odd, outline = "#000" })
			gfx.group({ scale = odd, layer = odd, clip = { x = odd, y = 0, width = odd, height = 9 } }, function()
				gfx.text("odd", 5, 5)
				gfx.sprite("ui/star", 5, 5)
			end)
		end
		gfx.line({}, { stroke = "#fff" })
		gfx.polygon({}, { fill = "#fff", stroke = "#fff" })
		gfx.veil(0, 0, 9, 9, 1, {}, "#fff")
		gfx.rect(600, 600, 9, 9, { fill = "#0f0" })
	end)
	player.text_faults()
	expect(604, 604, 0, 255, 0)
end)

test.case("mistakes are named, with the nearest name", function()
	for text, call in
		{
			["did you mean `radius`"] = { gfx.rect, 0, 0, 1, 1, { raduis = 2 } },
			["did you mean `ui/star`"] = { gfx.sprite, "ui/stra", 0, 0 },
			["did you mean `center`"] = { gfx.text, "a", 0, 0, { align = "centre" } },
			["is not a colour"] = { gfx.clear, "red" },
			["gfx.circle: radius must be a number"] = { gfx.circle, 0, 0 },
			["needs an x and a y"] = { gfx.line, { 1, 2, 3 }, {} },
			["has no frame 5"] = { gfx.sprite, "ui/star", 0, 0, { frame = { index = 5, columns = 2, rows = 2 } } },
			["whole rows"] = { gfx.veil, 0, 0, 1, 1, 2, { 1 }, "#fff" },
			["the limit is 65536"] = { gfx.measure, string.rep("a", 65537) },
		}
	do
		test.raises(text, function()
			call[1](table.unpack(call, 2))
		end)
	end
end)

test.case("a frame that draws without end is stopped", function()
	test.raises("at most 200000 things", function()
		show(function()
			while true do
				gfx.rect(0, 0, 1, 1, {})
			end
		end)
	end)
end)

test.case("rectangles that touch leave no seam at any window size", function()
	draw = function()
		for column = 0, 9 do
			gfx.rect(32 + 32 * column, 32, 32, 32, { fill = "#fff" })
		end
	end
	player.resize(1366, 768)
	for x = 34, 350, 0.5 do
		expect(x, 48, 255, 255, 255)
	end
end)

test.case("a flattened group fades as one, and keeps its layers to itself", function()
	show(function()
		gfx.group({ flatten = true, alpha = 0.5 }, function()
			gfx.group({ layer = 5 }, function()
				gfx.rect(50, 0, 100, 50, { fill = "#0f0" })
			end)
			gfx.rect(0, 0, 100, 50, { fill = "#f00" })
			gfx.group({ flatten = true, alpha = 0.5 }, function()
				gfx.rect(0, 100, 50, 50, { fill = "#fff" })
			end)
		end)
		gfx.rect(120, 0, 50, 50, { fill = "#00f" })
	end)
	expect(25, 25, 128, 0, 0)
	expect(75, 25, 0, 128, 0)
	expect(130, 25, 0, 0, 255)
	expect(25, 125, 64, 64, 64)
end)

test.case("paint multiplies and screens, by itself or as a group", function()
	show(function()
		gfx.clear("#808080")
		gfx.rect(0, 0, 50, 50, { fill = "#ff8000", blend = "multiply" })
		gfx.rect(50, 0, 50, 50, { fill = "#ff8000", blend = "screen" })
		gfx.group({ blend = "multiply" }, function()
			gfx.rect(100, 0, 50, 50, { fill = "#000" })
			gfx.rect(100, 0, 50, 50, { fill = "#ff8000" })
		end)
	end)
	expect(25, 25, 128, 64, 0)
	expect(75, 25, 255, 192, 128)
	expect(125, 25, 128, 64, 0)
	expect(175, 25, 128, 128, 128)
end)

test.case("more sprites than one buffer holds are all drawn, in order", function()
	show(function()
		for index = 1, 5000 do
			gfx.sprite("ui/star", 50, 50, { width = 80, tint = if index < 5000 then "#f00" else "#0f0" })
		end
	end)
	expect(50, 50, 0, 255, 0)
end)

test.case("a mistake names the script's line and the call, and leaves nothing half drawn", function()
	show(function()
		local _, message = pcall(function()
			gfx.rect(0, 0, 50, 50, { fill = "#f00", radius = "round" })
		end)
		assert(string.find(message, "gfx_test.luau:%d+: gfx.rect: radius must be a number"), message)
	end)
	expect(25, 25, 0, 0, 0)
end)
