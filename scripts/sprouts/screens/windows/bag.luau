--!strict
-- The overlay "bag": picks the item that a Sprout carries.
local audio = require("@engine/audio")
local dialog = require("@lib/dialog")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../../content")
local lists = require("../lists")
local orders = require("../orders")
local page = require("../menus/page")
local shown = require("../map/shown")
local status = require("../../queries/status")
local wording = require("../../queries/wording/cards")

type Offer = { item: string, label: string, command: string }

local ROW = 68

local function offers(worn: string?): { Offer }
	local list: { Offer } = {}
	for _, entry in status.bag() do
		local label = text("bag.count", { name = content.items[entry.item].name, count = entry.count })
		table.insert(list, { item = entry.item, label = label, command = "equip" })
	end
	if worn then
		table.insert(
			list,
			{ item = worn, label = text("bag.take_off", { name = content.items[worn].name }), command = "unequip" }
		)
	end
	return list
end

local function draw_offer(sprout: number, offer: Offer, area: rect.Rect)
	local response = ui.card(`{offer.command}/{offer.item}`, area, { silent = true })
	local picture, words = rect.left(rect.inset(area, 12, 8), 50, 12)
	ui.icon(content.items[offer.item].art, picture.x + 25, picture.y + picture.height / 2, 48)
	ui.sheet({
		{ text = offer.label, size = 18, font = "bold" },
		{ text = wording.join(wording.item(offer.item)), color = "dim" },
	}, words)
	local item = if offer.command == "equip" then offer.item else nil
	if response.clicked and orders.send(offer.command, { sprout = sprout, item = item }) then
		audio.play("equip")
		screens.pop()
	end
end

screens.define("bag", {
	overlay = true,
	draw = function(args: { sprout: number })
		local member = shown.member(args.sprout)
		if not member then
			screens.pop_to("in_run")
			return
		end
		local list = offers(member.item)
		local height = 140 + math.clamp(#list, 1, 6) * (ROW + 8)
		local footer, body = rect.bottom(dialog.frame(text("bag.title", { name = member.name }), 600, height), 28, 14)
		if #list == 0 then
			ui.paragraph(text("bag.empty"), body, { color = "dim", valign = "middle" })
		end
		lists.draw("items", body, { count = #list, height = ROW }, function(index, cell)
			draw_offer(args.sprout, list[index], cell)
		end)
		if #list == 0 then
			page.hints(footer, "back", "hint.close")
		else
			page.hints(footer, "confirm", "hint.choose", "back", "hint.close")
		end
		dialog.back()
	end,
})

return nil
