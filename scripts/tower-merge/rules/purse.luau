--!strict
-- DigiBytes in and out.
local state = require("./state")
local text = require("@lib/text")

local purse = {}

--- The refusal for a price that the player cannot pay, or nil.
function purse.shortfall(price: number): string?
	local held = state.run().digibytes
	return if held < price then text("refuse.funds", { price = price, missing = price - held }) else nil
end

--- Pays for something that goes into a tower.
function purse.invest(tower: state.Tower, price: number)
	state.run().digibytes -= price
	state.tally().spent += price
	tower.invested += price
end

--- Takes in a reward of the current wave.
function purse.earn(amount: number)
	local run = state.run()
	run.digibytes += amount
	run.summary.earned += amount
	state.tally().earned += amount
end

return table.freeze(purse)
