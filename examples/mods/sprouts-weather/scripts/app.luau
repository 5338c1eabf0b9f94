--!strict
-- What the player sees: the fronts on the map, the forecast, and a row in the tile's panel.
local api = require("@sprouts/api")
local content = require("@sprouts/content")
local data = require("@engine/data")
local ease = require("@lib/ease")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local hex = require("@engine/hex")
local playfield = require("@lib/playfield")
local sky = require("./sky")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local screen = api.screen()

--- Such as "Earth ×0.5, Water ×3".
local function describe(kind: sky.Kind): string
	local parts = {}
	for stat, factor in data.ordered(kind.yields) do
		table.insert(parts, text("weather.factor", { stat = content.stats[stat].name, factor = format.figure(factor) }))
	end
	if kind.stops_decay then
		table.insert(parts, text("weather.stops_decay"))
	end
	return table.concat(parts, ", ")
end

--- When a front will be over the forest as it stands now, or for how much longer.
local function outlook(front: sky.Front, now: number): string
	local first: number?, last = nil, now
	for _, spot in api.map.spots() do
		for turn = now, front.peak + sky.tuning.reach do
			if spot.id and sky.over(spot.q, spot.r, turn) == front then
				first, last = math.min(first or turn, turn), math.max(last, turn)
			end
		end
	end
	if first == now then
		return text("weather.overhead", { count = last - now + 1 })
	end
	return if first then text("weather.due", { count = first - now }) else text("weather.leaving")
end

local function draw_hex(kind: sky.Kind, q: number, r: number)
	playfield.cell(q, r, { fill = kind.color, alpha = 0.28 })
	local x, y = playfield.point(q, r)
	local size = playfield.length(1)
	for mote = -1, 1 do
		local fallen = (tween.ambient() / 2 + ease.noise(hex.key(q, r), mote)) % 1
		local style: gfx.Sprite = { width = size * 0.15, alpha = ease.arch(fallen) }
		gfx.sprite(kind.mote, x + mote * size * 0.28, y + (fallen - 0.5) * size * 0.8, style)
	end
end

screen.draw("under", function()
	local turn = screen.turn()
	for _, front in sky.fronts(turn) do
		local kind, q, r = sky.kinds[front.kind], sky.centre(front, turn)
		for _, at in hex.within(q, r, kind.radius) do
			if sky.over(at.q, at.r, turn) == front then
				draw_hex(kind, at.q, at.r)
			end
		end
	end
end)

-- A badge rides on each front's leading edge, and its arrow shows the wind.
screen.draw("over", function()
	local turn = screen.turn()
	for _, front in sky.fronts(turn) do
		local kind = sky.kinds[front.kind]
		local from_x, from_y = playfield.point(sky.centre(front, turn))
		local x, y = playfield.point(sky.centre(front, turn + kind.radius + 0.5))
		gfx.group({ x = x, y = y, rotation = math.atan2(y - from_y, x - from_x) }, function()
			gfx.polygon({ 14, -18, 40, 0, 14, 18 }, { fill = kind.color })
			gfx.circle(0, 0, 23, { fill = "#1c2a28", stroke = kind.color, width = 2 })
		end)
		gfx.sprite(kind.art, x, y, { width = 32 })
	end
end)

screen.add_slot({
	width = 296,
	height = 88,
	draw = function(area)
		local lines: { api.Line } = {}
		for _, front in sky.fronts(screen.turn()) do
			local kind, when = sky.kinds[front.kind], outlook(front, screen.turn())
			table.insert(lines, { text = kind.name, icon = kind.art, color = kind.color, font = "bold", value = when })
			table.insert(lines, { text = describe(kind), size = 13, color = "dim" })
		end
		ui.sheet(if #lines > 0 then lines else { { text = text("weather.clear") } }, area)
	end,
})

screen.add_tile_row(function(q, r): api.Line?
	for wait = 0, 2 * sky.tuning.reach do
		local front = sky.over(q, r, screen.turn() + wait)
		if front then
			local kind = sky.kinds[front.kind]
			local values = { name = kind.name, effects = describe(kind), count = wait }
			local words = text(if wait == 0 then "weather.row.now" else "weather.row.due", values)
			return { text = words, icon = kind.art, color = kind.color }
		end
	end
	return nil
end)

return nil
