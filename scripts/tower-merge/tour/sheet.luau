--!strict
-- The screen "sheet": every species side by side, to be looked at, or as silhouettes to be compared.
local gfx = require("@engine/gfx")

local creature = require("@lib/creature")
local rect = require("@lib/rect")
local screens = require("@lib/screens")

local content = require("../content")
local knowledge = require("../screens/encyclopedia/knowledge")
local look = require("../screens/look")

local COLUMNS = 18

local ALL = knowledge.ALL

local sheet = { ALL = ALL }

--- The box of each species in `ALL`.
function sheet.cells(): { rect.Rect }
	return rect.grid(rect.page(), COLUMNS, math.ceil(#ALL / COLUMNS))
end

local function draw(args: { silhouettes: boolean? })
	local window, cells = rect.window(), sheet.cells()
	gfx.rect(0, 0, window.width, window.height, { fill = if args.silhouettes then "#000000" else "#28655f" })
	for index, id in ALL do
		local cell = cells[index]
		local x, y = cell.x + cell.width / 2, cell.y + cell.height - 12
		local flash = if args.silhouettes then "#ffffff" else nil
		creature.draw(look.figure(id), x, y, { size = cell.height * 0.76, still = true, flash = flash })
		if not args.silhouettes then
			local name = (content.species[id] or content.enemies[id]).name
			gfx.text(name, x, y + 1, { size = math.min(8, 108 / #name), color = "#ffffff", align = "center" })
		end
	end
end

screens.define("sheet", { transition = "none", draw = draw })

return table.freeze(sheet)
