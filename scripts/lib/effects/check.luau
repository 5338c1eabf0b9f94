--!strict
-- The content check that every game's effects get.
local catalog = require("@engine/content")
local effects = require("@engine/effects")

--- Reports the triggers, conditions, scopes and ops in a list that nothing registered, and each `interval` that would
--- be ignored. `uncounted` lists the triggers that the game runs with `effects.run`, which keeps no counters.
local function check(list: { effects.Effect }, report: catalog.Reporter, uncounted: { string }?)
	effects.check(list, report)
	for _, effect in list do
		if (effect.interval or 1) > 1 and table.find(uncounted or {}, effect.when) then
			report.warning(effect, "interval", `"{effect.when}" is not counted, so this fires every time: remove it`)
		end
	end
end

return check
