--!strict
--!native
-- What a unit wears: its bars across its feet, and over its head the icons of what it is doing or suffering.
local battle = require("../../queries/battle")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local seat = require("./seat")
local statuses = require("@engine/statuses")

local ICON: gfx.Sprite = { width = 20 }
-- The retreat's arrows point left, so the right side wears them turned round.
local TURNED_ICON: gfx.Sprite = { width = 20, flip = true }
local TROUGH: gfx.Style = { fill = "#0a0718", radius = 2 }
local SHIELD: gfx.Style = { fill = "#ffe9a8" }
local LIFETIME: gfx.Style = { fill = "#b3aad4" }
local HEALTH: { gfx.Style } = { { fill = looks.SIDES[1] }, { fill = looks.SIDES[2] } }

-- More icons than this would hide the neighbours.
local MOST_ICONS = 2

local badges = {}

local function icons_of(entity: number, unit: battle.Unit, kit: cards.Kit): { string }
	local icons = {}
	for _, status in statuses.list(entity) do
		local look = content.status_looks[status.id]
		if look then
			table.insert(icons, look.icon)
		end
	end
	if battle.is_hidden(unit) then
		table.insert(icons, "icons/stealth")
	elseif kit.taunt > 0 and not unit.silenced then
		table.insert(icons, "icons/taunt")
	end
	if unit.doing == "retreat" or (unit.doing == "hold" and kit.form == "unit") then
		table.insert(icons, `icons/{unit.doing}`)
	end
	return icons
end

local function draw_bars(unit: battle.Unit, kit: cards.Kit, shield: number, middle: number, y: number)
	local width = math.clamp(24 + unit.max_hp / 24, 26, 46)
	local x, unit_width = middle - width / 2, width / math.max(unit.max_hp, unit.hp + shield)
	local height = compact.pick(8, 5)
	gfx.rect(x - 1.5, y - 1.5, width + 3, height + (if kit.lifetime > 0 then 7 else 3), TROUGH)
	gfx.rect(x, y, unit.hp * unit_width, height, HEALTH[seat.place(unit.side)])
	if shield > 0 then
		gfx.rect(x + unit.hp * unit_width, y, shield * unit_width, height, SHIELD)
	end
	if kit.lifetime > 0 then
		local left = 1 - (battle.match().now - unit.active_from) / kit.lifetime
		gfx.rect(x, y + height + 1, width * math.clamp(left, 0, 1), 3, LIFETIME)
	end
end

--- A unit that is unhurt has no bar, which keeps a crowd clear.
function badges.bars(entity: number, unit: battle.Unit, kit: cards.Kit, x: number, y: number)
	local shield = battle.shield(entity)
	if unit.hp < unit.max_hp or shield > 0 or kit.lifetime > 0 then
		draw_bars(unit, kit, shield, x, y)
	end
end

function badges.icons(entity: number, unit: battle.Unit, kit: cards.Kit, x: number, y: number)
	local icons = icons_of(entity, unit, kit)
	local count = math.min(#icons, MOST_ICONS)
	for index = 1, count do
		local is_turned = icons[index] == "icons/retreat" and unit.side == battle.RIGHT
		gfx.sprite(icons[index], x + (index - (count + 1) / 2) * 17, y, if is_turned then TURNED_ICON else ICON)
	end
end

return table.freeze(badges)
