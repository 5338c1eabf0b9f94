--!strict
-- What takes the place of a phone's top bar while something is carried: what would come of it, out of the hand's way.

local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local carrying = require("../board/carrying")
local session = require("../session")
local widgets = require("../widgets")

local TITLE_WIDTH, BUTTON_WIDTH, WORDS_SIZE = 170, 96, 13

local carry_bar = {}

local function draw_title(title: string, note: string?, tint: string, area: rect.Rect)
	local top, bottom = rect.top(area, if note then 25 else area.height)
	ui.label(title, top, { size = 16, font = "bold", color = tint })
	if note then
		ui.label(note, bottom, { size = 13, color = "spotlight" })
	end
end

--- `cell` is the one that the cargo is over. The bar grows downwards when there is much to say.
function carry_bar.draw(cargo: session.Cargo, cell: { x: number, y: number }?, area: rect.Rect)
	local found, picking = if cell then carrying.verdict(cargo, cell) else nil, not ui.dragging()
	local cancel, inside = rect.right(rect.inset(area, 10, 2), if picking then BUTTON_WIDTH else 0, 8)
	local title, body = rect.left(inside, TITLE_WIDTH, 8)
	local told = if found then found.words or "" else text(if cargo.tower then "carry.where" else "carry.where_egg")
	local words = string.gsub(told, "%.?\n", " · ")
	local tint = if not found then "accent" elseif found.good then "good" else "bad"
	body.height = math.max(body.height, widgets.height(words, body.width, WORDS_SIZE))
	ui.panel(rect.new(area.x, area.y, area.width, body.height + 4), { color = "popup", edge = tint, radius = 6 })
	local confirm = if found and found.good and picking and ui.finger() then text("carry.confirm") else nil
	draw_title(if found then found.title else text("tower.pick_cell"), confirm, tint, title)
	ui.paragraph(words, body, { size = WORDS_SIZE, valign = "middle" })
	if picking and ui.button(text("ui.cancel"), cancel, { size = 16 }) then
		session.view().carried, session.view().cursor = nil, nil
	end
end

return table.freeze(carry_bar)
