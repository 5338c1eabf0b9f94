--!strict
-- Finds what a tower could best become for the money: more DP now, then evolutions, then levels.
local appraisal = require("./appraisal")
local content = require("../content")
local forms = require("../queries/forms")
local quotes = require("../queries/quotes")

--- What a bot allows itself to do.
export type Style = { levels: boolean, merges: boolean, digivolves: boolean }

--- `feeds` merges come first. Then it digivolves to `via` if that is set, and otherwise buys levels up to `level`.
--- `ratio` is the value gained for each DigiByte.
export type Plan = { ratio: number, cost: number, feeds: number, via: string?, level: number }

--- With `goal`, only plans that end as that species at its ready level count. `paid` is what the tower has yet to
--- cost, if it is not on the map yet.
export type Brief = { budget: number, goal: string?, paid: number? }

--- A bot's style, and for each tower that it has thought about, the plans that are the best at some budget.
export type Planner = { style: Style, known: { [string]: { Plan }? } }

type Search = { style: Style, goal: string?, start: number, feeds: number, plans: { Plan } }

-- A random spawn is not always of use, so fodder costs a little over the list price.
local WASTE = 1.15
local MOST_FEEDS = 12
local LEVEL_STEP = 5

local planning = {}

-- Keeps a plan unless another gains as much for no more, and drops those that it outdoes in the same way.
local function consider(search: Search, tower: forms.Growth, cost: number, via: string?)
	local ratio, plans = (appraisal.value(tower) - search.start) / cost, search.plans
	if cost <= 0 then
		return
	end
	for _, plan in plans do
		if plan.cost <= cost and plan.ratio >= ratio then
			return
		end
	end
	for index = #plans, 1, -1 do
		if plans[index].cost >= cost and plans[index].ratio < ratio then
			table.remove(plans, index)
		end
	end
	table.insert(plans, { ratio = ratio, cost = cost, feeds = search.feeds, via = via, level = tower.level })
end

local function try_levels(search: Search, tower: forms.Growth, spent: number, via: string?)
	local trial = table.clone(tower)
	if search.goal then
		trial.level = math.max(forms.ready_level(tower), tower.level)
		if tower.species == search.goal then
			consider(search, trial, spent + quotes.level_price(tower.level, trial.level), via)
		end
		return
	end
	consider(search, trial, spent, via)
	local cap = if search.style.levels then forms.level_cap(tower) else 0
	while trial.level < cap do
		trial.level = math.min(trial.level + LEVEL_STEP + trial.level // 8, cap)
		consider(search, trial, spent + quotes.level_price(tower.level, trial.level), via)
	end
end

-- Fodder can no longer be bought past the last stage on sale, so a merging bot stocks up before it leaves that stage,
-- unless it is steering for a particular species.
local function leaves_too_soon(search: Search, tower: forms.Growth): boolean
	local stage = forms.stage_of(tower.species).id
	local short = tower.dp < content.tuning.damage_dp_limit - 1 or tower.origin ~= stage
	return search.style.merges and not search.goal and short and stage == quotes.stages_on_sale[#quotes.stages_on_sale]
end

local function explore(search: Search, tower: forms.Growth, spent: number, via: string?)
	try_levels(search, tower, spent, via)
	local style, level = search.style, math.max(forms.ready_level(tower), tower.level)
	local cost = spent + quotes.level_price(tower.level, level) + quotes.digivolve_fee(tower)
	local capped = forms.stage_of(tower.species).tier >= forms.stage_limit(tower).tier
	if not style.digivolves or capped or leaves_too_soon(search, tower) then
		return
	end
	for _, to in forms.offers(tower.species, tower.dp) do
		explore(search, { species = to, level = 1, dp = tower.dp, origin = tower.origin }, cost, via or to)
	end
end

local function survey(style: Style, tower: forms.Growth, brief: Brief): { Plan }
	local start = if brief.paid then 0 else appraisal.value(tower)
	local search: Search = { style = style, goal = brief.goal, start = start, feeds = 0, plans = {} }
	local stage, spent = forms.stage_of(tower.species), brief.paid or 0
	local fed: forms.Growth = { species = tower.species, level = tower.level, dp = tower.dp, origin = tower.origin }
	local fodder: forms.Growth = { species = tower.species, level = 1, dp = 0, origin = stage.id }
	explore(search, fed, spent, nil)
	if style.merges and stage.spawn_price and not quotes.merge_refusal(fed, fodder) then
		for feeds = 1, math.max(MOST_FEEDS - tower.dp, 1) do
			fed, search.feeds = quotes.merge_result(fed, fodder), feeds
			spent += quotes.spawn_price(stage.id) * WASTE
			explore(search, fed, spent, nil)
		end
	end
	return search.plans
end

--- The plan with the best ratio within the budget, if there is any.
function planning.best(planner: Planner, tower: forms.Growth, brief: Brief): Plan?
	local key = `{tower.species} {tower.level} {tower.dp} {tower.origin} {brief.goal} {brief.paid}`
	local plans = planner.known[key] or survey(planner.style, tower, brief)
	local best: Plan? = nil
	planner.known[key] = plans
	for _, plan in plans do
		if plan.cost <= brief.budget and (not best or plan.ratio > best.ratio) then
			best = plan
		end
	end
	return best
end

--- The mean ratio of a random spawn of a stage, raised as well as the budget allows.
function planning.spawn_ratio(planner: Planner, stage: string, budget: number): number
	local pool, total = content.stages[stage].pool, 0
	local brief: Brief = { budget = budget, paid = quotes.spawn_price(stage) }
	for _, species in pool do
		local plan = planning.best(planner, { species = species, level = 1, dp = 0, origin = stage }, brief)
		total += if plan then plan.ratio else 0
	end
	return total / #pool
end

return table.freeze(planning)
