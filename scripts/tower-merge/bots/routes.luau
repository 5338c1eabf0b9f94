--!strict
-- The cheapest way from a form to each species that merges and evolutions can make of it.
local catalog = require("@engine/content")
local content = require("../content")
local forms = require("../queries/forms")
local quotes = require("../queries/quotes")

--- It starts with `feeds` merges and the evolution into `via`, and ends at level 1 of `species`, whose cap is `cap`.
--- `cost` leaves out the levels that the first form still needs.
export type Route = { species: string, cap: number, cost: number, feeds: number, via: string }

--- The spawn that leads most cheaply to level 1 of some species, and what all of that costs.
export type Founder = { stage: string, attribute: string, cost: number }

--- Whether the bot merges, the routes that it has worked out, by form, and the founders, by the species they lead to.
export type Chart = { merges: boolean, known: { [string]: { Route }? }, founders: { [string]: Founder? } }

-- Fodder must match the tower's attribute, so it costs more than a random spawn.
local WASTE = 1.3

local highest_window = 0
for _, id in catalog.ids("species") do
	for _, path in content.species[id].paths do
		highest_window = math.max(highest_window, path.min_dp)
	end
end

-- A route goes on by the routes of the next form, so the two functions below call one another.
local from: (chart: Chart, tower: forms.Growth) -> { Route }

local function keep(found: { Route }, route: Route)
	for index, other in found do
		if other.species == route.species then
			found[index] = if route.cost < other.cost then route else other
			return
		end
	end
	table.insert(found, route)
end

local function evolve(chart: Chart, found: { Route }, form: forms.Growth, feeds: number, spent: number)
	if forms.stage_of(form.species).tier >= forms.stage_limit(form).tier then
		return
	end
	local cost = spent + quotes.digivolve_fee(form)
	for _, to in forms.offers(form.species, form.dp) do
		local child = { species = to, level = 1, dp = form.dp, origin = form.origin }
		local raised = cost + quotes.level_price(1, forms.ready_level(child))
		keep(found, { species = to, cap = forms.level_cap(child), cost = cost, feeds = feeds, via = to })
		local later: { Route } = from(chart, child)
		for _, onward in later do
			keep(
				found,
				{ species = onward.species, cap = onward.cap, cost = raised + onward.cost, feeds = feeds, via = to }
			)
		end
	end
end

function from(chart: Chart, tower: forms.Growth): { Route }
	local key = `{tower.species} {tower.dp} {tower.origin}`
	local known = chart.known[key]
	if known then
		return known
	end
	local found: { Route }, stage = {}, forms.stage_of(tower.species)
	local fed: forms.Growth = { species = tower.species, level = 1, dp = tower.dp, origin = tower.origin }
	local fodder: forms.Growth = { species = tower.species, level = 1, dp = 0, origin = stage.id }
	evolve(chart, found, fed, 0, 0)
	if chart.merges and stage.spawn_price and not quotes.merge_refusal(fed, fodder) then
		for feeds = 1, math.max(highest_window - tower.dp, 1) do
			fed = quotes.merge_result(fed, fodder)
			evolve(chart, found, fed, feeds, feeds * quotes.spawn_price(stage.id) * WASTE)
		end
	end
	chart.known[key] = found
	return found
end

-- A spawn may be any of its attribute's pool, so the founder of a line takes several on average.
local function found_lines(chart: Chart, form: forms.Growth)
	local stage, attribute = form.origin, content.species[form.species].attribute
	local draws = (1 + #quotes.spawn_pool(stage, attribute)) / 2
	local ready = quotes.spawn_price(stage, attribute) * draws + quotes.level_price(1, forms.ready_level(form))
	for _, route in from(chart, form) do
		local known = chart.founders[route.species]
		if not known or ready + route.cost < known.cost then
			chart.founders[route.species] = { stage = stage, attribute = attribute, cost = ready + route.cost }
		end
	end
end

--- A chart that knows the founders, and learns the other routes as it is asked for them.
local function new_chart(merges: boolean): Chart
	local chart: Chart = { merges = merges, known = {}, founders = {} }
	for _, stage in quotes.stages_on_sale do
		for _, id in content.stages[stage].pool do
			found_lines(chart, { species = id, level = 1, dp = 0, origin = stage })
		end
	end
	return chart
end

return table.freeze({ from = from, new_chart = new_chart })
