--!strict
--!native
-- The look of the widgets, from the content kind `themes`.
local audio = require("@engine/audio")
local content = require("@engine/content")
local gfx = require("@engine/gfx")

local compact = require("./compact")
local settings = require("./settings")

export type Theme = {
	radius: number,
	heading_font: "title" | "bold" | "regular" | "italic" | "mono",
	fonts: { [string]: string },
	fallback_fonts: { string },
	text_scales: { [string]: number },
	colors: { [string]: string },
	sounds: { [string]: string },
}

local HASH = string.byte("#")

local themes: { [string]: Theme } = content.kind("themes")
local current: Theme = themes["ui.default"]
-- The default theme's colours, under those of the one in use.
local colors = current.colors
-- These two are read from the settings and the window as each frame begins.
local text_scale = 1
local least_text = 0
-- The theme whose fonts are in use.
local lettered: Theme? = nil

local theme = {}

--- Picks the theme. `shell.start` calls it, so a reload picks it again.
function theme.use(id: string)
	current = themes[id] or error(`there is no theme "{id}": add it to themes.ron`, 3)
	colors = table.clone(themes["ui.default"].colors)
	for name, value in current.colors do
		colors[name] = value
	end
end

--- Starts a frame.
function theme.begin()
	if lettered ~= current then
		gfx.use_fonts(current.fonts, current.fallback_fonts)
		lettered = current
	end
	text_scale = current.text_scales[settings.get("text_size")] or 1
	least_text = compact.pick(compact.TEXT, 0)
end

function theme.current(): Theme
	return current
end

--- The theme's colour of a name such as "accent". A colour written out passes through.
function theme.color(name: string): string
	if string.byte(name) == HASH then
		return name
	end
	return colors[name] or error(`the theme has no colour "{name}": add it to its colors in themes.ron`, 2)
end

--- A text size, or a length that must grow with text, under the player's text size setting.
function theme.scaled(size: number): number
	return math.round(size * text_scale)
end

--- The size at which text is drawn: `scaled`, but on a phone never too small to read.
function theme.text_size(size: number): number
	return math.max(math.round(size * text_scale), least_text)
end

--- Plays the theme's sound for "move", "confirm", "back", "refuse", "toggle", "open" or "notice".
function theme.sound(name: string)
	if settings.get("ui_sounds") then
		audio.play(current.sounds[name] or themes["ui.default"].sounds[name])
	end
end

return table.freeze(theme)
