--!strict
-- `@engine/run`. All but the taking of events is in `bindings/run.rs`.
local happenings = require("../base/happenings")
local live = require("../base/live")
local native = require("../base/native")
local types = require("@engine/run")

local run = native.bindings("run")

function run.events(): { happenings.Happening }
	if not live.phase.drives_run then
		error("run.events is for screens and tests, once they are running; rules cannot call it", 2)
	end
	return happenings.take_for_screens()
end

return (table.freeze(run) :: any) :: types.Module
