--!strict
-- Finds what a tower could best become for the money: more DP now, then evolutions, then levels.
local appraisal = require("./appraisal")
local content = require("../content")
local evolution = require("../rules/evolution")
local growth = require("../rules/growth")
local merging = require("../rules/merging")
local spawning = require("../rules/spawning")
local state = require("../rules/state")

--- What a bot allows itself to do.
export type Style = { levels: boolean, merges: boolean, digivolves: boolean }

--- `feeds` merges come first. Then it digivolves to `via` if that is set, and otherwise buys levels up to `level`.
--- `ratio` is the value gained for each DigiByte.
export type Plan = { ratio: number, cost: number, feeds: number, via: string?, level: number }

--- With `goal`, only plans that end as that species at its ready level count. `paid` is what the tower has yet to
--- cost, if it is not on the map yet.
export type Brief = { style: Style, budget: number, goal: string?, paid: number? }

type Search = { brief: Brief, start: number, best: Plan?, feeds: number }

-- A random spawn is not always of use, so fodder costs a little over the list price.
local WASTE = 1.15
local MOST_FEEDS = 12
local LEVEL_STEP = 5

local planning = {}

local function consider(search: Search, tower: state.Growth, cost: number, via: string?)
	local ratio, best = (appraisal.value(tower) - search.start) / cost, search.best
	if cost > 0 and cost <= search.brief.budget and (not best or ratio > best.ratio) then
		search.best = { ratio = ratio, cost = cost, feeds = search.feeds, via = via, level = tower.level }
	end
end

local function try_levels(search: Search, tower: state.Growth, spent: number, via: string?)
	local brief, trial = search.brief, table.clone(tower)
	if brief.goal then
		trial.level = math.max(growth.ready_level(tower), tower.level)
		if tower.species == brief.goal then
			consider(search, trial, spent + growth.level_price(tower.level, trial.level), via)
		end
		return
	end
	consider(search, trial, spent, via)
	local cap, cost = if brief.style.levels then growth.level_cap(tower) else 0, spent
	while trial.level < cap and cost <= brief.budget do
		trial.level = math.min(trial.level + LEVEL_STEP + trial.level // 8, cap)
		cost = spent + growth.level_price(tower.level, trial.level)
		consider(search, trial, cost, via)
	end
end

-- Fodder can no longer be bought past the last stage on sale, so a merging bot stocks up before it leaves that stage,
-- unless it is steering for a particular species.
local function leaves_too_soon(brief: Brief, tower: state.Growth): boolean
	local stage = growth.stage_of(tower.species).id
	local short = tower.dp < content.tuning.damage_dp_limit - 1 or tower.origin ~= stage
	return brief.style.merges and not brief.goal and short and stage == spawning.on_sale[#spawning.on_sale]
end

local function explore(search: Search, tower: state.Growth, spent: number, via: string?)
	try_levels(search, tower, spent, via)
	local style, level = search.brief.style, math.max(growth.ready_level(tower), tower.level)
	local cost = spent + growth.level_price(tower.level, level) + evolution.fee(tower)
	local capped = growth.stage_of(tower.species).tier >= growth.stage_limit(tower).tier
	if not style.digivolves or capped or cost > search.brief.budget or leaves_too_soon(search.brief, tower) then
		return
	end
	for _, to in evolution.offers(tower.species, tower.dp) do
		explore(search, { species = to, level = 1, dp = tower.dp, origin = tower.origin }, cost, via or to)
	end
end

--- The plan with the best ratio within the budget, if there is any.
function planning.best(tower: state.Growth, brief: Brief): Plan?
	local search: Search = { brief = brief, start = if brief.paid then 0 else appraisal.value(tower), feeds = 0 }
	local stage, spent = growth.stage_of(tower.species), brief.paid or 0
	local fed: state.Growth = { species = tower.species, level = tower.level, dp = tower.dp, origin = tower.origin }
	local fodder: state.Growth = { species = tower.species, level = 1, dp = 0, origin = stage.id }
	explore(search, fed, spent, nil)
	if brief.style.merges and stage.spawn_price and not merging.refusal(fed, fodder) then
		for feeds = 1, math.max(MOST_FEEDS - tower.dp, 1) do
			fed, search.feeds = merging.result(fed, fodder), feeds
			spent += spawning.price(stage.id) * WASTE
			if spent > brief.budget then
				break
			end
			explore(search, fed, spent, nil)
		end
	end
	return search.best
end

--- The mean ratio of a random spawn of a stage, raised as well as the budget allows.
function planning.spawn_ratio(stage: string, style: Style, budget: number): number
	local pool, total = content.stages[stage].pool, 0
	local brief: Brief = { style = style, budget = budget, paid = spawning.price(stage) }
	for _, species in pool do
		local plan = planning.best({ species = species, level = 1, dp = 0, origin = stage }, brief)
		total += if plan then plan.ratio else 0
	end
	return total / #pool
end

return table.freeze(planning)
