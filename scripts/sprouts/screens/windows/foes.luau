--!strict
-- The overlay "foes": what each Smog of a coming battle does, rank by rank.
local dialog = require("@lib/dialog")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local facts = require("../../queries/facts")
local map = require("../../queries/map")
local page = require("../menus/page")
local team = require("../../queries/team")

local smogs_at = memo(function(q: number, r: number): { team.Fighter }
	return team.lineups(q, r).smogs
end)

local function draw_smog(smog: team.Fighter, area: rect.Rect)
	local picture, words = rect.left(rect.inset(area, 10), 104, 12)
	local row = rect.stack(words, 2)
	cards.portrait(smog.creature, picture, false, smog.slot)
	ui.label(text("look.smog", { name = smog.name, level = smog.level }), row(24), { size = 19, font = "title" })
	cards.stats((rect.left(row(22), 280)), smog.hp, smog.attack, content.smogs[smog.kind].base_stats.speed)
	local lines = cards.skill_lines(smog.kind)
	cards.add_flavour(lines, content.smogs[smog.kind].description)
	ui.sheet(lines, row(words.height - 50))
end

screens.define("foes", {
	overlay = true,
	lingers = true,
	navigable = false,
	draw = function(at: map.Hex)
		local guard = team.guard(at.q, at.r)
		local footer, body =
			rect.bottom(dialog.frame(if guard then guard.name else text("battle.foes"), 1180, 680), 28, 10)
		local heading, grid = rect.top(body, 22, 6)
		local columns = rect.columns(grid, 2, 10)
		for index, cell in rect.columns(heading, 2, 10) do
			local rank = text(if index == 1 then "registry.front" else "registry.back")
			ui.label(rank, cell, { size = 15, font = "bold", color = "dim", align = "center" })
		end
		local cells = rect.rows(columns[1], facts.LANES, 8)
		table.move(rect.rows(columns[2], facts.LANES, 8), 1, facts.LANES, facts.LANES + 1, cells)
		for _, cell in cells do
			ui.well(cell)
		end
		for _, smog in smogs_at(at.q, at.r, at) do
			draw_smog(smog, cells[smog.slot])
		end
		page.hints(footer, "back", "hint.close")
		if not dialog.back() and ui.pressed("info") then
			screens.pop()
		end
	end,
})

return nil
