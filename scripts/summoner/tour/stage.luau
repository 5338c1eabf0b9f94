--!strict
-- Stages what no player could bring about in a short tour: two full armies, and chosen spells. This is the only part
-- of the tour that writes to the world.
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local spells = require("../rules/spells")
local state = require("../rules/state")
local units = require("../rules/units")

local stage = {}

local function add_card(side: number, variant: string, rarity: string): string
	local owned = state.side(side).cards
	table.insert(owned, cards.plain(variant, rarity))
	return state.kit_key(side, #owned)
end

--- Fills a side up to the cap, with every kind of unit at every rarity.
function stage.army(side: number)
	local variants, turn, placed = catalogue.ids("variants"), side * 7, { -1, -1 }
	while units.room(side) > 0 do
		turn += 1
		local rarity = cards.RARITIES[if turn % 3 == 0 then turn // 3 % 4 + 1 else 1]
		local key = add_card(side, variants[turn * 5 % #variants + 1], rarity)
		local kit = state.kit(key)
		if kit.form ~= "spell" then
			local rank = if kit.shot_step > 0 or kit.form == "structure" then 2 else 1
			placed[rank] += 1
			local back = rank * 250 - 160 + placed[rank] // 7 * 72
			local y = 70 + placed[rank] % 7 * 70 + placed[rank] // 7 % 2 * 30
			units.spawn(side, key, 960 + (if side == state.LEFT then -back else back), y, 0)
		end
	end
end

--- Casts a spell for a side, free of charge.
function stage.spell(side: number, variant: string, rarity: string, x: number, y: number)
	spells.cast(side, add_card(side, variant, rarity), x, y)
end

return table.freeze(stage)
