--!strict
--!native
-- Finds where a DigiByte gains most: in levels, in a route to another form, in a new tower or in a DNA pair.
local appraisal = require("./appraisal")
local content = require("../content")
local forms = require("../queries/forms")
local outlook = require("./outlook")
local quotes = require("../queries/quotes")
local routes = require("./routes")
local view = require("../queries/view")

--- From some wave on, a bot multiplies the worth of a species by `factor`, until it has had one. A `lasting` taste
--- returns whenever the army is without one.
export type Taste = { factor: number, from_wave: number, lasting: boolean? }

--- What a bot allows itself, and the species that it would like one of.
export type Style = {
	levels: boolean,
	merges: boolean,
	digivolves: boolean,
	sight: outlook.Sight,
	tastes: { [string]: Taste },
}

--- `ratio` is the value gained for each DigiByte. With a `tower`, it follows `route` if there is one, fuses with
--- `partner` if there is one, and otherwise buys levels up to `level`. With none, it spawns.
export type Plan = {
	ratio: number,
	tower: view.Tower?,
	route: routes.Route?,
	partner: view.Tower?,
	level: number,
	stage: string?,
	attribute: string?,
}

--- What holds for one turn. `pay` is a wave's, `room` is the share of the cells that are empty, and `going` what a DigiByte gains in a new
--- tower. `wanted` has the tastes that the army has yet to meet, and `plans` the best plan for each
--- form and level that has been thought about.
export type Notes = {
	style: Style,
	chart: routes.Chart,
	outlook: outlook.Outlook,
	cash: number,
	pay: number,
	budget: number,
	room: number,
	going: number,
	wanted: { [string]: number },
	plans: { [string]: Plan },
}

--- A way to have a DNA parent at its ready level: what it costs, what it uses up, and the next thing to do.
type Source = { cost: number, spent: number, plan: Plan }

-- A route is judged at each of these shares of its last form's level cap.
local LEVEL_SHARES = { 0.15, 0.3, 0.45, 0.6, 0.8, 1 }
local LEVEL_STEP = 4
-- Of two plans that gain alike, the one that takes all the budget counts for this much less than one that is instant.
local IMPATIENCE = 0.35

-- The going rate is taken a little low, since the best spawn of the moment is not always on offer.
local GOING_SHARE = 0.8
-- A new tower is worth more than its damage says, since its statuses help the rest and it can be fodder later.
local SPAWN_BONUS = 1.2
-- A DNA pair is worth less than its result says, since the army stands still for the long time that it takes.
local DNA_SHARE = 0.75

local planning = {}

local function worth(notes: Notes, id: string, level: number, delay: number?): number
	local species, tuning = content.species[id], content.tuning
	local growth = (1 + tuning.damage_per_level * level) * (1 + tuning.speed_per_level * level)
	return species.damage * species.attacks_per_second * growth * outlook.weight(notes.outlook, id, delay)
end

-- What raising a species from level 1 can give, after some cost and for some value given up: the best ratio, and the
-- most by which the gain exceeds what the same money would gain at the going rate.
local function prospect(notes: Notes, id: string, cap: number, cost: number, spent: number): (number, number)
	local ratio, surplus = 0, 0
	local taste: number = notes.wanted[id] or 1
	local budget = notes.budget * taste
	if cost > budget then
		return 0, 0
	end
	-- The form is there once its cost and its first levels are paid for.
	local delay = (cost + quotes.level_price(1, math.ceil(cap * LEVEL_SHARES[2])) - notes.cash) / notes.pay
	for _, share in LEVEL_SHARES do
		local level = if notes.style.levels then math.ceil(cap * share) else 1
		local total = cost + quotes.level_price(1, level)
		if total > budget then
			break
		end
		local gain = (worth(notes, id, level, delay) * taste - spent) * (1 - IMPATIENCE * total / budget)
		ratio = math.max(ratio, gain / total)
		surplus = math.max(surplus, gain - notes.going * total)
	end
	return ratio, surplus
end

local function to_ready(tower: forms.Growth): number
	return quotes.level_price(tower.level, math.max(forms.ready_level(tower), tower.level))
end

-- A tower can take only one route, and a short one that is quick to pay may close a far better one. So a standing
-- tower takes the route with the greatest surplus, and not that with the best ratio.
local function best_route(notes: Notes, form: forms.Growth, paid: number): (routes.Route?, number)
	local chosen: routes.Route?, best, most = nil, 0, 0
	local before, spent = paid + to_ready(form), if paid > 0 then 0 else worth(notes, form.species, form.level)
	for _, route in if notes.style.digivolves then routes.from(notes.chart, form) else {} :: { routes.Route } do
		local ratio, surplus = prospect(notes, route.species, route.cap, before + route.cost, spent)
		surplus = if paid > 0 then 0 else surplus
		if surplus > most or (surplus == most and ratio > best) then
			chosen, best, most = route, ratio, surplus
		end
	end
	return chosen, best
end

local function survey(notes: Notes, form: forms.Growth, paid: number): Plan
	local now, cap = worth(notes, form.species, form.level), forms.level_cap(form)
	local plan: Plan = { ratio = 0, level = math.min(form.level + LEVEL_STEP, cap) }
	if paid > 0 then
		-- The fuller the map, the poorer a new tower's cell, and the sooner a small one has to make way.
		local bare = if paid <= notes.budget then now / paid else 0
		plan.ratio = math.max(prospect(notes, form.species, cap, paid, 0), bare)
			* (0.3 + 0.7 * notes.room)
			* SPAWN_BONUS
	elseif notes.style.levels and form.level < cap then
		plan.ratio = (worth(notes, form.species, plan.level) - now) / quotes.level_price(form.level, plan.level)
	end
	local route, ratio = best_route(notes, form, paid)
	if ratio > plan.ratio then
		plan.ratio, plan.route = ratio, route
	end
	return plan
end

-- The best plan for a form, which names no tower. `paid` is its price, if it has yet to be spawned.
local function plan_for(notes: Notes, form: forms.Growth, paid: number): Plan
	local key = `{form.species} {form.level} {form.dp} {form.origin} {paid}`
	local plan = notes.plans[key] or survey(notes, form, paid)
	notes.plans[key] = plan
	return plan
end

function planning.for_tower(notes: Notes, tower: view.Tower): Plan
	local plan = table.clone(plan_for(notes, tower, 0))
	plan.tower = tower
	return plan
end

local function spawn_ratio(notes: Notes, stage: string, attribute: string, price: number): number
	local pool, total = quotes.spawn_pool(stage, attribute), 0
	for _, species in pool do
		total += plan_for(notes, { species = species, level = 1, dp = 0, origin = stage }, price).ratio
	end
	return total / math.max(#pool, 1)
end

local function best_spawn(notes: Notes): Plan
	local best: Plan = { ratio = 0, level = 1 }
	for _, stage in quotes.stages_on_sale do
		local drawn, count = 0, 0
		for _, attribute in quotes.attributes do
			local ratio = spawn_ratio(notes, stage, attribute, quotes.spawn_price(stage, attribute))
			if ratio > best.ratio then
				best.ratio, best.stage, best.attribute = ratio, stage, attribute
			end
			if not content.attributes[attribute].wild then
				drawn, count = drawn + spawn_ratio(notes, stage, attribute, quotes.spawn_price(stage)), count + 1
			end
		end
		if drawn > 0 and drawn / count >= best.ratio then
			best.ratio, best.stage, best.attribute = drawn / count, stage, nil
		end
	end
	return best
end

--- The best spawn. Ask for it before any other plan, since it sets the going rate.
function planning.for_spawn(notes: Notes): Plan
	local plan = notes.plans.spawn or best_spawn(notes)
	notes.plans.spawn, notes.going = plan, math.max(plan.ratio * GOING_SHARE, 1e-6)
	return plan
end

local function source_from(notes: Notes, form: forms.Growth, parent: string): Source?
	local way: routes.Route? = nil
	for _, route in routes.from(notes.chart, form) do
		way = if route.species == parent then route else way
	end
	if not way and form.species ~= parent then
		return nil
	end
	local ready = forms.stage_of(parent).base_max_level
	return {
		cost = to_ready(form) + (if way then way.cost + quotes.level_price(1, ready) else 0),
		spent = worth(notes, form.species, form.level),
		plan = { ratio = 0, level = ready, route = way },
	}
end

local function fresh_source(notes: Notes, parent: string): Source?
	local founder = notes.chart.founders[parent]
	if not founder then
		return nil
	end
	return {
		cost = founder.cost + quotes.level_price(1, forms.stage_of(parent).base_max_level),
		spent = 0,
		plan = { ratio = 0, level = 1, stage = founder.stage, attribute = founder.attribute },
	}
end

-- A tower that would be used up is priced at the going rate.
local function best_source(notes: Notes, seen: view.View, parent: string, taken: view.Tower?): Source?
	local best: Source?, going: number = fresh_source(notes, parent), notes.going
	for _, tower in seen.towers do
		local source = tower ~= taken and source_from(notes, tower, parent)
		if source and (not best or source.cost + source.spent / going < best.cost + best.spent / going) then
			best, source.plan.tower = source, tower
		end
	end
	return best
end

--- The next step towards a DNA pair's result, if the budget reaches that far.
function planning.for_recipe(notes: Notes, seen: view.View, recipe: content.Dna): Plan?
	local first = best_source(notes, seen, recipe.parents[1])
	local second = first and best_source(notes, seen, recipe.parents[2], first.plan.tower)
	if not first or not second then
		return nil
	end
	local plan = if second.cost == 0 or (first.cost > 0 and first.cost < second.cost) then first.plan else second.plan
	local cost, cap = first.cost + second.cost + content.tuning.dna_fee, forms.stage_of(recipe.result).base_max_level
	plan.ratio = prospect(notes, recipe.result, cap, cost, first.spent + second.spent) * DNA_SHARE
	plan.partner = if first.cost + second.cost == 0 then second.plan.tower else nil
	return plan
end

--- The level at which a species is worth a share of what some towers are now, or else its ready level.
function planning.level_to_match(notes: Notes, id: string, towers: { view.Tower }, share: number): number
	local target, level, ready = 0, 1, forms.stage_of(id).base_max_level
	for _, tower in towers do
		target += appraisal.rate(tower) * outlook.weight(notes.outlook, tower.species) * share
	end
	while level < ready and worth(notes, id, level) < target do
		level += 1
	end
	return level
end

return table.freeze(planning)
