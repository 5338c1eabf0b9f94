--# selene: allow(undefined_variable)
-- The drawing benchmarks in LÖVE, on a 1280x720 target. Usage: love sprites SCENE COUNT
local FRAMES = 41
local COLORS = { { 1, 0.5, 0.5 }, { 0.5, 1, 0.5 }, { 0.5, 0.5, 1 }, { 1, 1, 0.5 } }

local function median(values)
	table.sort(values)
	return values[(#values + 1) / 2]
end

local scenes = {}

function scenes.sprites(things, image)
	for _, thing in ipairs(things) do
		love.graphics.draw(image, thing.x, thing.y)
	end
end

function scenes.styled(things, image)
	for _, thing in ipairs(things) do
		love.graphics.setColor(thing.color)
		love.graphics.draw(image, thing.x, thing.y, thing.angle, thing.size, thing.size, 16, 16)
	end
end

function scenes.rectangles(things)
	for _, thing in ipairs(things) do
		love.graphics.setColor(thing.color)
		love.graphics.rectangle("fill", thing.x, thing.y, 32, 32)
	end
end

function scenes.labels(things)
	for _, thing in ipairs(things) do
		love.graphics.setColor(thing.color)
		love.graphics.print(thing.words, thing.x, thing.y)
	end
end

function love.load(arguments)
	local scene, count = arguments[1], tonumber(arguments[2])
	local pixels = love.image.newImageData(32, 32)
	pixels:mapPixel(function()
		return 0.5, 0.5, 0.5, 0.5
	end)
	local image, canvas = love.graphics.newImage(pixels), love.graphics.newCanvas(1280, 720)
	love.graphics.setNewFont(16)
	local things, submit_ms, frame_ms = {}, {}, {}
	for index = 1, count do
		local thing = { x = math.random() * 1248, y = math.random() * 688 }
		if scene == "styled" then
			thing.angle, thing.size = math.random() * 2 * math.pi, 0.5 + math.random()
		end
		if scene ~= "sprites" then
			thing.color = COLORS[index % #COLORS + 1]
		end
		if scene == "labels" then
			thing.words = "Unit " .. index
		end
		things[index] = thing
	end
	for frame = 1, FRAMES do
		local started = love.timer.getTime()
		love.graphics.setCanvas(canvas)
		love.graphics.clear()
		scenes[scene](things, image)
		submit_ms[frame] = (love.timer.getTime() - started) * 1000
		love.graphics.setCanvas()
		-- Reading a pixel waits for the frame.
		canvas:newImageData(1, 1, 0, 0, 1, 1)
		frame_ms[frame] = (love.timer.getTime() - started) * 1000
	end
	print(('{"count": %d, "submit_ms": %.3f, "frame_ms": %.3f}'):format(count, median(submit_ms), median(frame_ms)))
	love.event.quit()
end
