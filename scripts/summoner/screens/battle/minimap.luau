--!strict
-- The whole field in small, with the part that is in the window. Pressing it looks there.
local battle = require("../../queries/battle")
local camera = require("./camera")
local figures = require("./figures")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local rect = require("@lib/rect")
local seat = require("./seat")
local sight = require("./sight")
local ui = require("@lib/ui")

local DOTS: { gfx.Style } = { { fill = looks.SIDES[1] }, { fill = looks.SIDES[2] } }

local function minimap(space: rect.Rect, seen: { figures.Seen }, fog: sight.Fog)
	local size = battle.match().field
	local scale = math.min(space.width / size.width, space.height / size.height)
	local area = rect.center(space, size.width * scale, size.height * scale)
	local response = ui.area("minimap", area, { silent = true, label = "minimap" })
	ui.box(area, { fill = "#39405e" })
	gfx.group({ x = area.x, y = area.y, scale = scale }, function()
		sight.draw(fog)
	end)
	gfx.rect(area.x + area.width / 2, area.y, 1, area.height, { fill = "#e8d49a70" })
	for _, figure in seen do
		local radius = math.max(figure.kit.radius * scale, 2.2)
		gfx.circle(
			area.x + seat.x(figure.x) * scale,
			area.y + figure.y * scale,
			radius,
			DOTS[seat.place(figure.unit.side)]
		)
	end
	local from, to = camera.span()
	local left, right = math.max(from, 0), math.min(to, size.width)
	ui.box(area, { stroke = "#f5c45160" })
	gfx.rect(area.x + left * scale, area.y, (right - left) * scale, area.height, { stroke = "#ffffff", width = 1.5 })
	if response.held or response.clicked then
		camera.look_at((response.x - area.x) / scale)
	end
end

return minimap
