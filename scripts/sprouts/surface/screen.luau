--!strict
-- `api.screen()`: the kit's field, panels and HUD in Sprouts' own terms. Only screens and tests load it.
local hex = require("@engine/hex")
local hud = require("@lib/hud")
local panels = require("@lib/panels")
local playfield = require("@lib/playfield")
local ui = require("@lib/ui")

local camera = require("../screens/map/camera")
local map = require("../queries/map")
local orders = require("../screens/orders")
local shown = require("../screens/map/shown")
local team = require("../queries/team")

local screen = {
	draw = playfield.add,
	cursor = camera.cursor,
	spot = shown.seen,
	add_slot = hud.add_slot,
	send = orders.send,
}

function screen.turn(): number
	return shown.get().status.turn
end

function screen.clear_hexes(): { map.Hex }
	local hexes, clear = {}, shown.get().clear
	for _, at in map.hexes() do
		if clear[hex.key(at.q, at.r)] then
			table.insert(hexes, at)
		end
	end
	return hexes
end

function screen.add_tile_row(row: (q: number, r: number, spot: map.Spot?) -> ui.Line?)
	panels.add_row("tile", function(subject: panels.Subject): ui.Line?
		local q, r = subject.x :: number, subject.y :: number
		return row(q, r, shown.seen(q, r))
	end)
end

function screen.add_sprout_row(row: (member: team.Member) -> ui.Line?)
	panels.add_row("sprout", function(subject: panels.Subject): ui.Line?
		return row(team.member(subject.entity :: number))
	end)
end

return table.freeze(screen)
