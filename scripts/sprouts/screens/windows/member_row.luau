--!strict
-- A Sprout of the run as a row of a list.
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local team = require("../../queries/team")

local member_row = { HEIGHT = 84 }

local function duty(member: team.Member): (string, string)
	if member.dead then
		return text("registry.dead"), "dim"
	elseif member.slot then
		return text("registry.fighting"), "accent"
	elseif member.post then
		return text("registry.posted"), "info"
	end
	return text("registry.idle"), "gold"
end

function member_row.health(member: team.Member, area: rect.Rect)
	local label = text("card.hp", { hp = member.hp, max = member.max_hp })
	ui.bar(area, member.hp / member.max_hp, { color = "sprout_hp", label = label })
end

function member_row.draw(member: team.Member, area: rect.Rect)
	gfx.group({ alpha = if member.dead then 0.4 else 1 }, function()
		local picture, rest = rect.left(rect.inset(area, 9), area.height - 18, 12)
		local side, main = rect.right(rest, 96, 10)
		local title, figures = rect.top(main, 34, 4)
		local level, name = rect.right(title, 56, 4)
		cards.portrait(member.creature, picture, member.dead, member.entity)
		ui.label(member.name, name, { size = 19, font = "title" })
		ui.label(
			text("card.level", { level = member.level }),
			level,
			{ size = 16, font = "bold", color = "gold", align = "right" }
		)
		local attack, bar = rect.right(rect.inset(figures, 0, 4), 62, 10)
		member_row.health(member, bar)
		ui.icon("icons/attack", attack.x + 9, attack.y + attack.height / 2, 19)
		ui.label(format.number(member.attack, 1), (rect.right(attack, 40)), { size = 15, font = "bold" })
		local words, tint = duty(member)
		ui.chip(words, side.x + 4, side.y + 16, tint)
		local step = math.min(28, 66 / math.max(#member.passives - 1, 1))
		for index, id in member.passives do
			ui.icon(content.passives[id].art, side.x + 18 + (index - 1) * step, side.y + 51, 26)
		end
	end)
	gfx.mark(member.entity, area.x, area.y, area.width, area.height)
end

return table.freeze(member_row)
