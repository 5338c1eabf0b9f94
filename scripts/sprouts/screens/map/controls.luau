--!strict
-- The keys that look around the map and change nothing in the run.
local app = require("@engine/app")
local dialog = require("@lib/dialog")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

local camera = require("./camera")
local map = require("../../queries/map")

local state = app.state("sprouts.controls", { informed = false, detailed = false })

local controls = {}

function controls.read()
	local q, r = camera.cursor()
	local to_q, to_r = map.move(q, r, ui.step_x(), ui.step_y())
	if ui.pressed("home") then
		to_q, to_r = map.home()
	end
	if to_q ~= q or to_r ~= r then
		camera.set_cursor(to_q, to_r)
		theme.sound("move")
	end
	local current = state()
	if ui.pressed("info") then
		current.informed = not current.informed
		theme.sound("toggle")
	elseif ui.pressed("resource_list") then
		current.detailed = not current.detailed
		theme.sound("toggle")
	elseif ui.pressed("overview") then
		dialog.open("overview")
	end
end

--- Whether the inspector shows a tile's numbers.
function controls.informed(): boolean
	return state().informed
end

--- Whether the resource list is open.
function controls.detailed(): boolean
	return state().detailed
end

return table.freeze(controls)
