--!strict
-- A hero's portrait in its ring.
local gfx = require("@engine/gfx")
local looks = require("./looks")
local theme = require("@lib/theme")

--- `ring` is a colour or a theme colour's name. A `dark` hero is in shadow. With a `duel`, it shows that rival.
export type Style = { ring: string?, dark: boolean?, duel: string? }

local function medallion(hero: string, x: number, y: number, radius: number, given: Style?)
	local style: Style = given or {}
	local width = math.max(2, radius / 22)
	gfx.circle(x, y, radius + width * 1.2, { fill = theme.color("ink") })
	local portrait = looks.portrait(hero, style.duel)
	gfx.sprite(portrait, x, y, { width = radius * 2, flash = if style.dark then "#120d1fa8" else nil })
	gfx.circle(x, y, radius, { stroke = theme.color(style.ring or "accent"), width = width })
end

return medallion
