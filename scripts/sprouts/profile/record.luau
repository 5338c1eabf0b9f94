--!strict
-- The player's lifetime counts. A run adds to them by awarding the command "record_deed".
local difficulty = require("../rules/difficulty")
local engine_content = require("@engine/content")
local profile = require("@engine/profile")

export type Record = { deeds: { [string]: number } }

local blank: Record = { deeds = {} }
-- A count is named by an id or by a plain word such as "wins", so none is set aside. One whose map or artefact is
-- missing unlocks nothing, and waits where it is.
local record = profile.define(blank, { deeds = engine_content.map("maps|artefacts|difficulties?") })

profile.command("record_deed", {
	doc = "Adds one to a lifetime count.",
	args = { deed = "string" },
	apply = function(saved: Record, args: { deed: string }): number
		saved.deeds[args.deed] = (saved.deeds[args.deed] or 0) + 1
		return saved.deeds[args.deed]
	end,
})

profile.migration("earlier wins count as wins at step 0", function(saved: Record)
	saved.deeds[difficulty.id(0)] = saved.deeds.wins
end)

return record
