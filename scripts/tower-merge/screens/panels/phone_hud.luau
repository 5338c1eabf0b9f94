--!strict
-- What lies around and over the field on a phone: the top bar, mods' slots, the open drawer and the hint.
local hud = require("@lib/hud")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local ui = require("@lib/ui")
local world = require("@engine/world")

local army = require("./army")
local board = require("../../queries/board")
local card = require("../tutorial/card")
local carry_bar = require("./carry_bar")
local carrying = require("../board/carrying")
local coach = require("../tutorial/coach")
local geometry = require("../board/geometry")
local session = require("../session")
local spawn_menu = require("./spawn_menu")
local top_bar = require("./top_bar")
local tower_sheet = require("./tower_sheet")
local wave_panel = require("./wave_panel")

type Rect = rect.Rect

local DRAWER_WIDTH, SPAWN_WIDTH, GAP = 270, 304, 4

local phone_hud = {}

-- Draws the open drawer. Returns the room that it leaves, if any.
local function draw_drawer(room: Rect): Rect?
	local drawer, tower, row = session.drawer(), session.selection()
	if not drawer then
		return room
	elseif drawer == "waves" then
		wave_panel.draw_drawer(room)
		return nil
	end
	-- A tower's drawer opens on the side that the tower is not on.
	local is_left = row ~= nil and geometry.window_point(row.x, row.y) > room.x + room.width / 2
	local cut = if is_left then rect.left else rect.right
	local area, rest = cut(room, if drawer == "spawn" then SPAWN_WIDTH else DRAWER_WIDTH, GAP)
	if drawer == "spawn" then
		spawn_menu.draw_drawer(area)
	elseif drawer == "army" then
		army.draw_drawer(area)
	elseif tower and row then
		tower_sheet.draw_drawer(tower, row, area)
	end
	return rest
end

-- A hint lies along the bottom, unless it would hide the tower that is selected or that it is about.
local function draw_hint(hint: coach.Showing, room: Rect)
	local _, selected = session.selection()
	local row = selected or (hint.subject and world.get(hint.subject, board.Tower))
	local is_low = row ~= nil and select(2, geometry.window_point(row.x, row.y)) > room.y + room.height * 0.6
	card.draw_strip(hint, room, if is_low then "top" else "bottom")
end

--- `pointed` is the cell that the player is pointing at. While they carry or aim something, all keeps off the field.
function phone_hud.draw(layout: geometry.Layout, pointed: { x: number, y: number }?)
	local cargo = if ui.live() then carrying.cargo() else nil
	hud.draw(layout.foot)
	if cargo then
		return carry_bar.draw(cargo, pointed, layout.bar)
	end
	top_bar.draw(layout.bar)
	if not playfield.aiming() then
		local rest, hint = draw_drawer(layout.side), coach.showing()
		if rest and hint and ui.live() then
			draw_hint(hint, (rect.top(rest, layout.room.height)))
		end
	end
end

return table.freeze(phone_hud)
