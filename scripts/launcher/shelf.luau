--!strict
-- The installed games and mods, looked up now and then so that a mod copied in appears by itself.
local app = require("@engine/app")
local text = require("@lib/text")
local tween = require("@lib/tween")

export type Installed = { games: { app.Game }, folder: string }

local LOOK_SECONDS = 2
-- The folder that the engine names in a browser, where the player cannot reach it.
local BROWSER_FOLDER = "data/mods"

local state = app.state("shelf", { installed = nil :: Installed? })

local shelf = {}

function shelf.refresh(): Installed
	local installed = app.installed()
	state().installed = installed
	tween.start("shelf")
	return installed
end

function shelf.get(): Installed
	local installed = state().installed
	return if installed and tween.since("shelf") < LOOK_SECONDS then installed else shelf.refresh()
end

--- Tells the player how to install a mod.
function shelf.advice(): string
	local folder = shelf.get().folder
	return if folder == BROWSER_FOLDER then text("launcher.drop") else text("launcher.folder", { folder = folder })
end

function shelf.game(id: string): app.Game?
	for _, game in shelf.get().games do
		if game.id == id then
			return game
		end
	end
	return nil
end

return table.freeze(shelf)
