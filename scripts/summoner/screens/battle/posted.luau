--!strict
-- Online, an order lands a moment after it is given. Until then the screen shows it as given: its card is gone from the
-- hand, its mana is spent, and a mark shows where it will land.
local battle = require("../../queries/battle")
local cards = require("../../queries/cards")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local online = require("@engine/online")
local seat = require("./seat")
local tween = require("@lib/tween")

--- An order with no slot is the signature. Its point is as the player sees the field.
type Order = { slot: number?, kit: cards.Kit, x: number?, y: number? }

local posted = {}

local function orders(): { Order }
	local found: { Order } = {}
	for _, command in online.posted() do
		local args = command.args
		local is_order = command.name == "play" or command.name == "signature"
		local kit = if is_order then battle.slot_kit(seat.own(), args.slot) else nil
		if kit then
			table.insert(found, { slot = args.slot, kit = kit, x = args.x, y = args.y })
		end
	end
	return found
end

--- Whether the card in a slot or, with none, the signature is on its way.
function posted.has(slot: number?): boolean
	for _, order in orders() do
		if order.slot == slot then
			return true
		end
	end
	return false
end

--- The player's mana, less what the cards on their way will cost.
function posted.mana_left(): number
	local mana = battle.mana(seat.own())
	for _, order in orders() do
		mana -= if order.slot then order.kit.mana else 0
	end
	return math.max(mana, 0)
end

--- Marks where each order will land, on the field as the player sees it.
function posted.draw()
	for _, order in orders() do
		local x, y, kit = order.x, order.y, order.kit
		if x and y and kit.aimed then
			local width = if kit.form == "spell" then math.max(2 * cards.reach(kit), 96) else 96
			gfx.sprite("fx/glow", x, y, { width = width * 1.4, tint = looks.side(seat.own()), alpha = 0.6 })
			gfx.sprite("fx/circle", x, y, { width = width, tint = looks.side(seat.own()), rotation = tween.now() * 4 })
			gfx.sprite(looks.element(kit.element).icon, x, y, { width = 30 })
			gfx.label(kit.name, x - width / 2, y - width / 2, width, width)
		end
	end
end

return table.freeze(posted)
