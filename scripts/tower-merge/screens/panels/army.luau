--!strict
-- The player's towers in a list, the furthest raised first.
local audio = require("@engine/audio")
local world = require("@engine/world")

local compact = require("@lib/compact")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local content = require("../../content")
local drawer = require("./drawer")
local roster = require("../roster")
local session = require("../session")
local widgets = require("../widgets")

local COLUMNS, PHONE_COLUMNS, CARD_HEIGHT = 6, 4, 58

local army = {}

local function draw_tower(tower: world.Entity, area: rect.Rect)
	local row = world.need(tower, board.Tower)
	local response = ui.card(`army {tower}`, area, {
		selected = tower == session.view().selected,
		edge = widgets.edge(row.species),
		tooltip = content.species[row.species].name,
		-- On a phone, a drag scrolls the list.
		drag = if compact.on() then nil else { tower = tower },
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

local function count(): string
	return text("army.count", { count = #roster.get().by_rank, cells = #board.layout().cells })
end

local function draw_list(columns: number, area: rect.Rect)
	local ids = roster.get().by_rank
	ui.list("army", area, { count = #ids, columns = columns, height = CARD_HEIGHT, gap = 5 }, function(index, cell)
		if cell.y < area.y + area.height and cell.y + CARD_HEIGHT > area.y then
			draw_tower(ids[index], cell)
		end
	end)
end

function army.draw(area: rect.Rect)
	ui.panel(area)
	local title, body = rect.top(rect.inset(area, 14, 11), 24, 9)
	ui.label(text("army.title"), title, { size = 18, font = "bold", color = "accent" })
	ui.label(count(), title, { size = 14, color = "dim", align = "right" })
	draw_list(COLUMNS, body)
end

function army.draw_drawer(area: rect.Rect)
	local heading, body = drawer.frame(area)
	drawer.title(text("army.title"), count(), heading)
	draw_list(PHONE_COLUMNS, rect.inset(body, 2, 4))
end

return table.freeze(army)
