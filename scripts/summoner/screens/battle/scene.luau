--!strict
-- The field and all that is on it, from back to front.
local aim = require("./aim")
local battle = require("../../queries/battle")
local camera = require("./camera")
local caption = require("./caption")
local card_sheet = require("../parts/card_sheet")
local content = require("../../content")
local figures = require("./figures")
local flashes = require("./flashes")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local missiles = require("./missiles")
local panels = require("@lib/panels")
local playfield = require("@lib/playfield")
local posted = require("./posted")
local rect = require("@lib/rect")
local seat = require("./seat")
local sight = require("./sight")
local space = require("@engine/space")
local spectacle = require("./spectacle")
local statuses = require("@engine/statuses")
local text = require("@lib/text")
local ui = require("@lib/ui")

local scene = {}

panels.define("unit")

function scene.draw(seen: { figures.Seen }, fog: sight.Fog)
	local size = battle.match().field
	camera.draw_seen(function()
		gfx.sprite("scenery/horizon", 0, 0, { width = size.width, anchor_x = 0, anchor_y = 1 })
		gfx.sprite("scenery/cliff", 0, size.height, { width = size.width, anchor_x = 0, anchor_y = 0 })
		gfx.sprite("scenery/field", 0, 0, { width = size.width, height = size.height, anchor_x = 0, anchor_y = 0 })
		sight.draw(fog)
		aim.draw_ground()
		seat.mirror(battle.midline(), missiles.draw_ground)
		playfield.draw("under")
		seat.mirror(battle.midline(), function()
			spectacle.draw_ground()
			figures.draw(seen)
			missiles.draw_air()
			flashes.draw()
			spectacle.draw_air()
		end)
		posted.draw()
		fx.draw("field")
		playfield.draw("over")
	end)
end

local function draw_warning(count: number, x: number, icon: string)
	if count > 0 then
		local stage = camera.stage()
		local pill = rect.center(rect.new(x, stage.y + stage.height - 40, 0, 0), 64, 34)
		local halves = rect.columns(rect.inset(pill, 6, 0), 2)
		local arrow, number = halves[if icon == "ui/left" then 1 else 2], halves[if icon == "ui/left" then 2 else 1]
		ui.box(pill, { fill = "#120d1fe0", stroke = looks.side(seat.enemy()), width = 2, radius = 17 })
		ui.icon(icon, arrow.x + arrow.width / 2, arrow.y + arrow.height / 2, 22, "enemy")
		ui.label(tostring(count), number, { size = 18, font = "bold", align = "center" })
		gfx.label(text("battle.unseen", { count = count }), pill.x, pill.y, pill.width, pill.height)
	end
end

--- Counts, at each side of the window, the enemies that are in sight but out of view that way.
function scene.warn(seen: { figures.Seen })
	local left, right = camera.span()
	local behind, ahead = 0, 0
	for _, figure in seen do
		if figure.unit.side == seat.enemy() and figure.kit.form ~= "base" then
			behind += if seat.x(figure.x) < left then 1 else 0
			ahead += if seat.x(figure.x) > right then 1 else 0
		end
	end
	draw_warning(behind, 44, "ui/left")
	draw_warning(ahead, camera.stage().width - 44, "ui/right")
end

--- A base is named for whoever holds it, which in the campaign is a rival and not its hero.
local function name_of(figure: figures.Seen): string
	if figure.kit.form ~= "base" then
		return figure.kit.name
	end
	local owner = battle.side(figure.unit.side)
	return text("battle.base", { name = looks.name(owner.hero, owner.duel) or figure.kit.name })
end

local function about(figure: figures.Seen): { ui.Line }
	local unit, kit = figure.unit, figure.kit
	local lines: { ui.Line } = {
		{ text = name_of(figure), size = 18, font = "bold", color = looks.side(unit.side) },
		{ text = text("card.stat.hp"), icon = "icons/hp", value = text("battle.hp", unit) },
	}
	if kit.damage > 0 then
		table.insert(lines, { text = text("card.stat.damage"), icon = "icons/damage", value = tostring(kit.damage) })
	end
	for _, status in statuses.list(figure.entity) do
		table.insert(lines, { text = content.statuses[status.id].name, value = "", color = "warning" })
	end
	if kit.form ~= "base" then
		table.insert(lines, { text = card_sheet.prose(kit, 1) })
	end
	local x, y = space.position(figure.entity)
	return panels.lines("unit", { entity = figure.entity, x = x, y = y }, lines)
end

--- Describes the figure at a point of the window, if there is one.
function scene.inspect(seen: { figures.Seen }, x: number, y: number)
	local field_x, field_y = camera.to_field(x, y)
	for index = #seen, 1, -1 do
		local area = rect.new(figures.bounds(seen[index]))
		if rect.contains(area, field_x, field_y) then
			caption.show(about(seen[index]))
			camera.draw(function()
				gfx.rect(area.x, area.y, area.width, area.height, { stroke = "#ffffffb0", width = 2, radius = 8 })
			end)
			return
		end
	end
end

return table.freeze(scene)
