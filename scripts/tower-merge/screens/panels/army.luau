--!strict
-- The player's towers in a list, the furthest raised first.
local audio = require("@engine/audio")
local world = require("@engine/world")

local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local content = require("../../content")
local roster = require("../roster")
local session = require("../session")
local widgets = require("../widgets")

local COLUMNS, CARD_HEIGHT = 6, 58

local army = {}

local function draw_tower(tower: world.Entity, area: rect.Rect)
	local row = world.need(tower, board.Tower)
	local response = ui.card(`army {tower}`, area, {
		selected = tower == session.view().selected,
		edge = widgets.edge(row.species),
		tooltip = content.species[row.species].name,
		drag = { tower = tower },
		silent = true,
	})
	local level, picture = rect.bottom(rect.inset(area, 2), 15, -2)
	widgets.figure(row.species, picture)
	local ink = if roster.get().ripe[tower] then "good" else "text"
	ui.label(text("level", { level = row.level }), level, { size = 12, font = "bold", color = ink, align = "center" })
	if response.clicked then
		session.select(tower)
		audio.play("select")
	end
end

function army.draw(area: rect.Rect)
	ui.panel(area)
	local title, body = rect.top(rect.inset(area, 14, 11), 24, 9)
	local ids = roster.get().by_rank
	ui.label(text("army.title"), title, { size = 18, font = "bold", color = "accent" })
	ui.label(
		text("army.count", { count = #ids, cells = #board.layout().cells }),
		title,
		{ size = 14, color = "dim", align = "right" }
	)
	ui.list("army", body, { count = #ids, columns = COLUMNS, height = CARD_HEIGHT, gap = 5 }, function(index, cell)
		if cell.y < body.y + body.height and cell.y + CARD_HEIGHT > body.y then
			draw_tower(ids[index], cell)
		end
	end)
end

return table.freeze(army)
