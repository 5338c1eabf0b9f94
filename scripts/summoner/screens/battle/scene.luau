--!strict
-- The field and all that is on it, from back to front.
local aim = require("./aim")
local camera = require("./camera")
local card_sheet = require("../parts/card_sheet")
local content = require("../../content")
local describe = require("../../cards/describe")
local figures = require("./figures")
local flashes = require("./flashes")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local missiles = require("./missiles")
local rect = require("@lib/rect")
local sight = require("./sight")
local state = require("../../rules/state")
local statuses = require("@engine/statuses")
local text = require("@lib/text")
local ui = require("@lib/ui")

local scene = {}

function scene.draw(seen: { figures.Seen }, fog: sight.Fog)
	local size = state.match().field
	camera.draw(function()
		gfx.sprite("scenery/horizon", 0, 0, { width = size.width, anchor_x = 0, anchor_y = 1 })
		gfx.sprite("scenery/cliff", 0, size.height, { width = size.width, anchor_x = 0, anchor_y = 0 })
		gfx.sprite("scenery/field", 0, 0, { width = size.width, height = size.height, anchor_x = 0, anchor_y = 0 })
		sight.draw(fog)
		aim.draw_ground()
		missiles.draw_ground()
		figures.draw(seen)
		missiles.draw_air()
		flashes.draw()
		fx.draw("field")
	end)
end

local function about(figure: figures.Seen): { ui.Line }
	local unit, kit = figure.unit, figure.kit
	local lines: { ui.Line } = {
		{ text = kit.name, size = 18, font = "bold", color = looks.SIDES[unit.side] },
		{ text = text("card.stat.hp"), icon = "icons/hp", value = `{unit.hp} / {unit.max_hp}` },
	}
	if kit.damage > 0 then
		table.insert(lines, { text = text("card.stat.damage"), icon = "icons/damage", value = tostring(kit.damage) })
	end
	for _, status in statuses.list(figure.entity) do
		local look = content.status_looks[status.id]
		table.insert(lines, { text = content.statuses[status.id].name, icon = look and look.icon, color = "warning" })
	end
	if kit.form ~= "base" then
		table.insert(lines, { text = table.concat(describe.lines(kit), " "), color = "dim", gap = 6 })
	end
	return lines
end

--- Describes the figure at a point of the window, if there is one.
function scene.inspect(seen: { figures.Seen }, x: number, y: number)
	local field_x, field_y = camera.to_field(x, y)
	for index = #seen, 1, -1 do
		local area = rect.new(figures.bounds(seen[index]))
		if rect.contains(area, field_x, field_y) then
			camera.draw(function()
				card_sheet.show(about(seen[index]), area)
			end)
			return
		end
	end
end

return table.freeze(scene)
