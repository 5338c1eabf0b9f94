--!strict
-- Where the player stands in the campaign, and how its duels fall into acts.
local account = require("./account")
local catalogue = require("@engine/content")
local content = require("../content")
local profile = require("@engine/profile")

--- `first` and `last` are places in the campaign.
export type Act = { number: number, name: string, first: number, last: number }

local campaign = {}

--- The duel at a place in the campaign.
function campaign.duel(place: number): content.Duel
	return content.duels[catalogue.ids("duels")[place]]
end

--- The act that a place is in. The first duel opens one even if it does not say so.
function campaign.act(place: number): Act
	local act: Act = { number = 0, name = "", first = 1, last = #catalogue.ids("duels") }
	for index = 1, act.last do
		local duel = campaign.duel(index)
		if duel.opens_act and index > place then
			act.last = index - 1
			break
		elseif duel.opens_act or index == 1 then
			act.number, act.name, act.first = act.number + 1, duel.opens_act or duel.name, index
		end
	end
	return act
end

-- The campaign once ended with its first act. Whoever had won that, and not begun again, goes on with the second.
profile.migration("campaign_acts", function(own: account.Account)
	local progress = own.campaign
	if progress and progress.clears > 0 and progress.duel == 1 then
		progress.duel = campaign.act(1).last % #catalogue.ids("duels") + 1
	end
end)

return table.freeze(campaign)
