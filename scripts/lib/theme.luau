--!strict
-- The look of the widgets, from the content kind `themes`.
local app = require("@engine/app")
local audio = require("@engine/audio")
local content = require("@engine/content")

local settings = require("./settings")

export type Theme = {
	radius: number,
	heading_font: "title" | "bold" | "regular" | "italic" | "mono",
	text_scales: { [string]: number },
	colors: { [string]: string },
	sounds: { [string]: string },
}

local HASH = string.byte("#")

local themes: { [string]: Theme } = content.kind("themes")
local state = app.state("ui.theme", { id = "ui.default" })

local theme = {}

function theme.use(id: string)
	if not themes[id] then
		error(`there is no theme "{id}": add it to themes.ron`, 2)
	end
	state().id = id
end

function theme.current(): Theme
	return themes[state().id] or themes["ui.default"]
end

--- The theme's colour of a name such as "accent". A colour written out passes through.
function theme.color(name: string): string
	if string.byte(name) == HASH then
		return name
	end
	return theme.current().colors[name]
		or themes["ui.default"].colors[name]
		or error(`the theme has no colour "{name}": add it to its colors in themes.ron`, 2)
end

--- A text size, or a length that must grow with text, under the player's text size setting.
function theme.scaled(size: number): number
	return math.round(size * (theme.current().text_scales[settings.get("text_size")] or 1))
end

--- Plays the theme's sound for "move", "confirm", "back", "refuse", "toggle", "open" or "notice".
function theme.sound(name: string)
	if settings.get("ui_sounds") then
		audio.play(theme.current().sounds[name] or themes["ui.default"].sounds[name])
	end
end

return table.freeze(theme)
