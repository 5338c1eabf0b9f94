--!strict
-- Refuses a variant whose card text cannot be written.
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local describe = require("./describe")
local kits = require("../rules/cards/kits")

catalogue.check(function(report: catalogue.Reporter)
	for _, id in catalogue.ids("variants") do
		-- A kit that cannot be built is reported by the checks of the rules.
		local built, kit = pcall(kits.of_card, cards.plain(id, cards.RARITIES[#cards.RARITIES]), nil)
		if built then
			local described, problem = pcall(describe.lines, kit)
			if not described then
				report.error(content.variants[id], nil, `its card text cannot be written: {problem}`)
			end
		end
	end
end)

return nil
