--!strict
-- What each thing that a tile can give is worth to the team in the outlook. The unit is one resource spent on levels.
local content = require("../content")
local facts = require("../queries/facts")
local outlook = require("./outlook")
local route = require("./route")
local sight = require("../queries/sight")
local tactics = require("./tactics")

type View = sight.View

export type Prices = {
	--- The turns for which a tile placed now will pay.
	turns: number,
	--- A unit of each resource, and a point of its cap.
	resources: facts.Amounts,
	caps: facts.Amounts,
	--- The Sprouts and items that the player has, with those on their way.
	sprouts: number,
	items: number,
	--- The size of roster that the outlook counts on.
	roster: number,
	level_worth: number,
	--- An aura of 1 in each stat, over the next guard; and in `regen_pct`, over the Totem.
	auras: { [string]: number },
}

-- The turns that each further Decay Totem adds to a run.
local TURNS_PER_TOTEM = 14
local SHORTEST_PAYBACK = 3
-- Storage is expected to grow by this much a turn without any being sought.
local CAP_GROWTH = 0.4
-- What a level that cannot be stored for loses, when its cost goes to another Sprout or to waste.
local BLOCKED_LEVEL_LOSS = 0.35
-- In levels for the whole team: the first item, and what is left of that for each one more.
local ITEM_LEVELS = 0.24
local ITEM_DECLINE = 0.86
-- Likewise, a Sprout that fills a gap in the formation, one that the plan waits for, and one that widens the choice.
local FIGHTER_LEVELS = 1.5
local AWAITED_LEVELS = 0.5
local RESERVE_LEVELS = 0.15
local WIDE_ROSTER = 12
-- What one more post is expected to add in a turn.
local POST_YIELD = 1.5
-- The share of its HP that a team is assumed to lack, at the least.
local USUAL_WOUNDS = 0.06

local prices = {}

local function cap_price(view: View, ahead: outlook.Outlook, resource: string, turns: number): number
	local cap, price = view.caps[resource] + CAP_GROWTH * turns, 0
	for slot = 1, #facts.SLOTS do
		local cost = content.sprouts[ahead.side[slot].kind].level_costs[resource]
		local short = if cost then math.clamp((ahead.level * cost - cap) / (cost * 2), 0, 1) else 0
		price += if short > 0 then short * BLOCKED_LEVEL_LOSS * ahead.level_worth / #facts.SLOTS / cost else 0
	end
	local overflow = math.clamp(((view.rates[resource] or 0) * 1.5 - view.caps[resource]) / 10, 0, 1)
	return price + overflow * turns * 0.5
end

local function regen_price(view: View, ahead: outlook.Outlook): number
	local wounds = USUAL_WOUNDS
	for _, member in view.roster do
		wounds += (1 - member.hp / member.max_hp) / #facts.SLOTS
	end
	-- A share of HP is worth ten times that in levels, and more regeneration removes its part of the wounds.
	return math.min(wounds, 0.3) * 10 * ahead.level_worth * 0.4 / (view.home_regen + 0.1)
end

--- What the nth Sprout is worth.
function prices.sprout(known: Prices, nth: number): number
	local levels = if nth <= #facts.SLOTS
		then FIGHTER_LEVELS
		elseif nth <= known.roster then AWAITED_LEVELS
		elseif nth <= WIDE_ROSTER then RESERVE_LEVELS
		else 0
	return levels * known.level_worth + POST_YIELD * known.turns * WIDE_ROSTER / math.max(nth, WIDE_ROSTER) * 0.6
end

--- What the nth item is worth.
function prices.item(known: Prices, nth: number): number
	return ITEM_LEVELS * known.level_worth * math.pow(ITEM_DECLINE, nth - 1)
end

function prices.of(view: View, front: route.Front, ahead: outlook.Outlook): Prices
	local wait = math.max(ahead.assault - view.status.turn, front.gap, SHORTEST_PAYBACK)
	local turns = wait + TURNS_PER_TOTEM * (#view.guards - 1)
	local known: Prices = {
		turns = turns,
		resources = {},
		caps = {},
		sprouts = #view.roster,
		items = 0,
		roster = ahead.roster,
		level_worth = ahead.level_worth,
		auras = {},
	}
	local income = 0
	for _, resource in facts.CAPPED do
		income += (view.rates[resource] or 0) + turns / 4
	end
	-- A resource is dear when the team's levels need much of it and the board makes little.
	for _, resource in facts.CAPPED do
		local need = ahead.needs[resource] or 0
		local share = ((view.rates[resource] or 0) + turns / 4 * (0.2 + need * 2.4)) / income
		known.resources[resource] = math.clamp(need / share, 0.33, 1.8)
		known.caps[resource] = cap_price(view, ahead, resource, turns)
	end
	for _, count in tactics.owned_items(view) do
		known.items += count
	end
	known.resources.soul_seed = content.tuning.sprouts.seed_credit
	known.resources.life = content.tuning.sprouts.seed_credit / 10
	for stat, levels in ahead.auras do
		known.auras[stat] = levels * ahead.level_worth
	end
	known.auras.regen_pct = regen_price(view, ahead)
	return known
end

return table.freeze(prices)
