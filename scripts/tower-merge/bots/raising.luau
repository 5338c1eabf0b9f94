--!strict
-- Carries out the next step of a plan.
local bots = require("@engine/bots")
local content = require("../content")
local forms = require("../queries/forms")
local hands = require("./hands")
local outlook = require("./outlook")
local planning = require("./planning")
local quotes = require("../queries/quotes")
local view = require("../queries/view")

type Notes = planning.Notes

-- With this many unused spawns of a stage standing about, it pays to ask for the attribute.
local MOST_SPARES = 4
-- A tower may be fed to another while no more than this many times its stage's price has gone into it.
local FODDER_PRICE = 2
-- A new form starts at level 1, so it waits until this share of the old one's worth can be bought back at once.
local RECOVERY = 0.9

local raising = {}

--- The least valuable tower that one could absorb at little loss, and how many cheap ones of its stage do not fit.
function raising.fodder(seen: view.View, notes: Notes, tower: view.Tower): (view.Tower?, number)
	local stage, best: view.Tower?, least, spares = forms.stage_of(tower.species), nil, math.huge, 0
	for _, other in seen.towers do
		local cheap = other.dp == 0 and other.invested <= (stage.spawn_price or 0) * FODDER_PRICE
		if cheap and other.id ~= tower.id and other.origin == stage.id then
			local value = outlook.value(notes.outlook, other)
			if quotes.merge_refusal(tower, other) then
				spares += 1
			elseif value < least then
				best, least = other, value
			end
		end
	end
	return best, spares
end

-- Spawns a tower. With at most one cell left, which is needed to shuffle through, it first sells the weakest.
local function recruit(
	turn: bots.Turn,
	seen: view.View,
	notes: Notes,
	stage: string,
	attribute: string?,
	spared: view.Tower?
): boolean
	if seen.digibytes < quotes.spawn_price(stage, attribute) then
		return false
	elseif hands.room(seen) > (if notes.style.levels then 1 else 0) then
		return hands.spawn(turn, seen, stage, attribute)
	end
	local ranked = hands.ranked(seen, function(tower: view.Tower): number
		return if tower == spared then math.huge else outlook.value(notes.outlook, tower) + tower.invested / 100
	end)
	local weakest = ranked[#ranked]
	local outclassed = notes.style.digivolves or forms.stage_of(weakest.species).tier < content.stages[stage].tier
	return outclassed and (turn.send("sell", { tower = weakest.id }))
end

local function feed(turn: bots.Turn, seen: view.View, notes: Notes, tower: view.Tower): boolean
	local species, fodder, spares = content.species[tower.species], raising.fodder(seen, notes, tower)
	if fodder then
		return (turn.send("merge", { tower = tower.id, sacrifice = fodder.id }))
	end
	local picky = (spares >= MOST_SPARES or hands.room(seen) <= 2) and not content.attributes[species.attribute].wild
	return recruit(turn, seen, notes, species.stage, if picky then species.attribute else nil, tower)
end

local function buy_levels(turn: bots.Turn, seen: view.View, tower: view.Tower, level: number): boolean
	local levels = math.min(level - tower.level, quotes.affordable_levels(tower, seen.digibytes))
	return levels > 0 and (turn.send("level_up", { tower = tower.id, levels = levels }))
end

-- Sends a command that turns some towers into a species, and buys back their worth, once it can pay for both.
local function transform(turn: bots.Turn, seen: view.View, notes: Notes, from: { view.Tower }, to: string): boolean
	local tower, partner, level = from[1], from[2], planning.level_to_match(notes, to, from, RECOVERY)
	local fee = if partner then content.tuning.dna_fee else quotes.digivolve_fee(tower)
	if seen.digibytes < fee + quotes.level_price(1, level) then
		return false
	end
	local done = if partner
		then turn.send("fuse", { tower = tower.id, partner = partner.id })
		else turn.send("digivolve", { tower = tower.id, to = to })
	if done and level > 1 then
		turn.send("level_up", { tower = tower.id, levels = level - 1 })
	end
	return done
end

--- Returns false if the step has to wait for money. Levels come before merges, since only they help at once.
function raising.step(turn: bots.Turn, seen: view.View, notes: Notes, plan: planning.Plan): boolean
	local tower, route, partner = plan.tower, plan.route, plan.partner
	if not tower then
		return plan.stage ~= nil and recruit(turn, seen, notes, plan.stage, plan.attribute)
	elseif partner then
		local result = quotes.fusion_result(tower, partner)
		return result ~= nil and transform(turn, seen, notes, { tower, partner }, result.species)
	elseif not route then
		return buy_levels(turn, seen, tower, plan.level)
	elseif tower.level < forms.ready_level(tower) then
		return buy_levels(turn, seen, tower, forms.ready_level(tower))
	elseif route.feeds > 0 then
		return feed(turn, seen, notes, tower)
	end
	return transform(turn, seen, notes, { tower }, route.via)
end

return table.freeze(raising)
