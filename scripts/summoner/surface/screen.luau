--!strict
-- What `api.screen()` returns: the kit's field, panels and HUD in Summoner's own terms.
local battle = require("../queries/battle")
local cards = require("../queries/cards")
local hud = require("@lib/hud")
local panels = require("@lib/panels")
local playfield = require("@lib/playfield")
local seat = require("../screens/battle/seat")
local sight = require("../screens/battle/sight")
local ui = require("@lib/ui")

local screen = {
	draw = playfield.add,
	pointed = playfield.pointed,
	shows_point = sight.shows_point,
	add_slot = hud.add_slot,
}

function screen.shows_unit(entity: number): boolean
	return sight.is_lifted() or battle.sees(seat.own(), entity)
end

function screen.add_unit_row(row: (entity: number) -> ui.Line?)
	panels.add_row("unit", function(subject: panels.Subject): ui.Line?
		return row(subject.entity :: number)
	end)
end

function screen.add_card_row(row: (card: cards.Card) -> ui.Line?)
	panels.add_row("card", function(subject: panels.Subject): ui.Line?
		return row(subject.record :: cards.Card)
	end)
end

return table.freeze(screen)
