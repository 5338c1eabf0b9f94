--!strict
-- The screen "guide": how to play, in pictures, from the content kind `guide`.
local catalogue = require("@engine/content")
local creature = require("@lib/creature")
local dialog = require("@lib/dialog")
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local page = require("./page")

local MOST_TABS = 6

local function draw_picture(panel: content.GuidePanel, area: rect.Rect)
	local x, y = rect.middle(area)
	ui.well(area)
	-- The middle hex is the lowest, so it is drawn last.
	for _, index in { 1, 3, 2 } do
		if panel.hexes[index] then
			local across = (index - (#panel.hexes + 1) / 2) * 86
			gfx.sprite(panel.hexes[index], x + across, y + (if index == 2 then 46 else -4), { width = 120 })
		end
	end
	for index, figure in panel.creatures do
		local across = (index - (#panel.creatures + 1) / 2) * 110 + #panel.hexes * 50
		creature.draw(figure, x + across, y + 86, { size = 130 - #panel.hexes * 30, phase = index, shadow = true })
	end
	if panel.badge then
		local tint = if panel.badge == "icons/warning" then content.feel.warning_colors[1] else nil
		ui.icon(panel.badge, x, area.y + 36 + tween.wave(2) * 3, 42, tint)
	end
end

-- Returns the page to show. Too many pages for a tab each are named one at a time.
local function draw_tabs(area: rect.Rect, titles: { string }, index: number): number
	if #titles <= MOST_TABS then
		return ui.tabs("pages", area, titles, index)
	end
	local reached = (index - 1 + ui.step_tab()) % #titles + 1
	local title = text("guide.page", { title = titles[reached], page = reached, pages = #titles })
	ui.well(area)
	ui.label(title, area, { font = "bold", color = "accent", align = "center" })
	return reached
end

screens.define("guide", {
	overlay = true,
	lingers = true,
	draw = function(args: { page: number? })
		local ids, titles = catalogue.ids("guide"), {}
		for index, id in ids do
			titles[index] = content.guide[id].title
		end
		local tabs, rest = rect.top(dialog.frame(text("menu.guide"), 1080, 580), 42, 16)
		local footer, body = rect.bottom(rest, 30, 8)
		local turned = ui.step_x() + (if ui.pressed("confirm") then 1 else 0)
		local index = draw_tabs(tabs, titles, ((args.page or 1) - 1 + turned) % #ids + 1)
		local panels = content.guide[ids[index]].panels
		args.page = index
		for at, cell in rect.columns(body, #panels, 22) do
			local picture, words = rect.top(cell, 230, 12)
			draw_picture(panels[at], picture)
			ui.sheet({
				{ text = panels[at].title, size = 21, font = "title", color = "accent" },
				{ text = cards.with_keys(panels[at].text), size = 17, gap = 6 },
			}, words)
		end
		page.hints(footer, "left right", "hint.page", "back", "hint.close")
		if not dialog.back() and ui.pressed("info") then
			screens.pop()
		end
	end,
})

return nil
