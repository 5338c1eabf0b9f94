--!strict
-- The content check for a game that counts only some of its triggers.
local catalog = require("@engine/content")
local effects = require("@engine/effects")

local OF_STATUSES = table.freeze({ "active", "applied", "pulse", "expired" })

--- Reports the triggers, conditions, scopes and ops in a list that nothing registered, and each `interval` that could
--- not work. `uncounted` lists the game's triggers that advance no counters, as a status's never do.
local function check(list: { effects.Effect }, report: catalog.Reporter, uncounted: { string })
	effects.check(list, report)
	for _, effect in list do
		local when: string = effect.when
		if effect.interval and (table.find(uncounted, when) or table.find(OF_STATUSES, when)) then
			report.warning(effect, "interval", `"{when}" keeps no count, so an interval cannot work: remove it`)
		end
	end
end

return check
