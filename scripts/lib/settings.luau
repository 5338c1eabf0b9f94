--!strict
-- The player's preferences: one value for each entry of the content kind `settings`.
local app = require("@engine/app")
local audio = require("@engine/audio")
local content = require("@engine/content")
local gfx = require("@engine/gfx")

export type Option = { id: string, label: string }

export type Setting = {
	id: string,
	kind: "toggle" | "slider" | "choice",
	section: string,
	label: string,
	help: string,
	start: any,
	options: { Option }?,
}

type State = { values: { [string]: any }, recalled: boolean, unsaved: boolean }

local definitions: { [string]: Setting } = content.kind("settings")
local state = app.state("ui.settings", { values = {}, recalled = false, unsaved = false } :: State)

local settings = {}

local function is_legal(setting: Setting, value: any): boolean
	if setting.kind == "toggle" then
		return type(value) == "boolean"
	elseif setting.kind == "slider" then
		return type(value) == "number" and value >= 0 and value <= 1
	end
	local options: { Option } = setting.options or {}
	for _, option in options do
		if option.id == value then
			return true
		end
	end
	return false
end

local function values(): { [string]: any }
	local current = state()
	if not current.recalled then
		local stored = app.recall("settings")
		current.values = if type(stored) == "table" then stored else {}
		current.recalled = true
	end
	return current.values
end

local function definition(id: string): Setting
	return definitions[id] or error(`there is no setting "{id}": add it to settings.ron`, 3)
end

--- A toggle's boolean, a slider's number from 0 to 1, or the id of a choice's option.
function settings.get(id: string): any
	local value = values()[id]
	if value == nil then
		return definition(id).start
	end
	local setting = definition(id)
	return if is_legal(setting, value) then value else setting.start
end

local function window_size(): { width: number, height: number }?
	local width, height = string.match(settings.get("window_size"), "^(%d+)x(%d+)$")
	local across, down = tonumber(width), tonumber(height)
	return if across and down then { width = across, height = down } else nil
end

--- Hands the volumes and the display's settings to the engine. The window keeps its size, unless `resize`.
function settings.apply(resize: boolean?)
	audio.volume("master", settings.get("master_volume"))
	audio.volume("music", settings.get("music_volume"))
	audio.volume("effects", settings.get("effects_volume"))
	gfx.display({
		fullscreen = settings.get("fullscreen"),
		size = if resize then window_size() else nil,
		vsync = settings.get("vsync"),
		color_blind = settings.get("color_blind"),
	})
end

function settings.set(id: string, value: any)
	if not is_legal(definition(id), value) then
		error(`{value} is not a value of the setting "{id}"`, 2)
	end
	values()[id] = value
	state().unsaved = true
	settings.apply(id == "window_size")
end

--- Puts every setting back to how it starts.
function settings.reset()
	table.clear(values())
	state().unsaved = true
	settings.apply()
end

--- Stores what has changed. The screen stack calls it, except in the middle of a drag.
function settings.store()
	if state().unsaved then
		state().unsaved = false
		app.remember("settings", values())
	end
end

--- Every setting, in the order written.
function settings.all(): { Setting }
	local all = {}
	for _, id in content.ids("settings") do
		table.insert(all, definitions[id])
	end
	return all
end

--- Whether the player has asked for reduced motion.
function settings.calm(): boolean
	return settings.get("reduced_motion")
end

content.check(function(report: content.Reporter)
	for _, setting in settings.all() do
		if not is_legal(setting, setting.start) then
			report.error(setting, "start", `"{setting.start}" is not the id of one of this setting's options`)
		end
	end
end)

return table.freeze(settings)
