--!strict
-- The overlay "assignment": posts a Sprout on a tile, or calls it back.
local audio = require("@engine/audio")
local creature = require("@lib/creature")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local lists = require("../lists")
local map = require("../../queries/map")
local member_row = require("./member_row")
local orders = require("../orders")
local page = require("../menus/page")
local shown = require("../map/shown")
local team = require("../../queries/team")
local wording = require("../../queries/wording/cards")

--- `chosen` is a Sprout, or `NOBODY`; until the player picks, it is whoever holds the post.
type Args = { q: number, r: number, chosen: number? }

local NOBODY = -1

-- Idle Sprouts come first, as posting them costs nothing.
local function candidates(): { team.Member }
	local list = {}
	for _, idle in { true, false } do
		for _, member in shown.get().roster do
			if not member.dead and shown.is_idle(member) == idle then
				table.insert(list, member)
			end
		end
	end
	return list
end

local function draw_list(args: Args, posted: boolean, area: rect.Rect)
	local list = candidates()
	lists.draw(
		"sprouts",
		area,
		{ count = #list + (if posted then 1 else 0), height = member_row.HEIGHT },
		function(index, cell)
			local member: team.Member? = list[index]
			local entity = if member then member.entity else NOBODY
			local response = ui.card(`sprout/{entity}`, cell, { selected = args.chosen == entity })
			if member then
				member_row.draw(member, cell)
			else
				ui.label(text("post.nobody"), cell, { size = 19, font = "title", align = "center" })
			end
			if response.clicked then
				args.chosen = entity
				ui.focus("confirm")
			end
		end
	)
end

local function draw_slot(spot: map.Spot, member: team.Member?, area: rect.Rect)
	ui.well(area)
	local row = rect.stack(rect.inset(area, 16), 6)
	local x, y = rect.middle(row(200))
	cards.hex(spot.art, x, y, 190)
	if member then
		creature.draw(member.creature, x + 26, y + 76, { size = 124, shadow = true })
	end
	local name = if member then member.name else text("post.nobody")
	ui.label(name, row(32), { size = 22, font = "title", color = if member then "text" else "dim", align = "center" })
	local help = text("post.help", { factor = format.number(content.tuning.economy.post_multiplier) })
	ui.paragraph(help, row(area.height - 340), { size = 16, color = "dim", align = "center" })
	local gains = map.post_gains(spot.q, spot.r)
	local worth = if #gains > 0 then text("post.gains", { gains = wording.amounts(gains) }) else text("post.no_gain")
	ui.paragraph(
		worth,
		row(54),
		{ size = 16, font = "bold", color = if #gains > 0 then "good" else "warning", align = "center" }
	)
end

local function confirm(args: Args, holder: number?): boolean
	if args.chosen == (holder or NOBODY) then
		return true
	elseif args.chosen == NOBODY then
		return orders.send("recall", { sprout = holder })
	end
	return orders.send("post", { sprout = args.chosen, q = args.q, r = args.r })
end

screens.define("assignment", {
	overlay = true,
	draw = function(args: Args)
		local spot = shown.spot(args.q, args.r)
		if not spot or not spot.can_post then
			screens.pop_to("in_run")
			return
		end
		args.chosen = args.chosen or spot.sprout or NOBODY
		local footer, rest = rect.bottom(dialog.frame(text("post.title", { name = spot.name }), 940, 630), 28, 12)
		local button, body = rect.bottom(rest, 48, 16)
		local list, slot = rect.left(body, 530, 22)
		draw_list(args, spot.sprout ~= nil, list)
		draw_slot(spot, shown.member(args.chosen), slot)
		local options: ui.Options = { id = "confirm", style = "primary", silent = true }
		if ui.button(text("post.confirm"), rect.center(button, 280, 48), options) and confirm(args, spot.sprout) then
			audio.play("equip")
			screens.pop()
		end
		page.hints(footer, "up down", "hint.move", "confirm", "hint.choose", "back", "hint.close")
		dialog.back()
	end,
})

return nil
