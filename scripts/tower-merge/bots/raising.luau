--!strict
-- Carries out the next step of a plan.
local board = require("../queries/board")
local bots = require("@engine/bots")
local content = require("../content")
local forms = require("../queries/forms")
local hands = require("./hands")
local planning = require("./planning")
local quotes = require("../queries/quotes")
local view = require("../queries/view")

-- With this many unused spawns standing about, it pays to ask for the attribute.
local MOST_SPARES = 5
-- Digivolving drops a tower to level 1, so it waits until this share of the old level can be bought back at once.
local RECOVERY = 0.4

local raising = {}

local function feed(turn: bots.Turn, seen: view.View, tower: view.Tower): boolean
	local species, spares = content.species[tower.species], 0
	for _, other in seen.towers do
		if other.id ~= tower.id and other.dp == 0 and other.level == 1 and other.origin == species.stage then
			if not quotes.merge_refusal(tower, other) then
				return (turn.send("merge", { tower = tower.id, sacrifice = other.id }))
			end
			spares += 1
		end
	end
	if #seen.towers >= #board.cells then
		return (turn.send("sell", { tower = hands.ranked(seen)[#seen.towers].id }))
	end
	local picky = spares >= MOST_SPARES and not content.attributes[species.attribute].wild
	return hands.spawn(turn, seen, species.stage, if picky then species.attribute else nil)
end

local function buy_levels(turn: bots.Turn, seen: view.View, tower: view.Tower, level: number): boolean
	local levels = math.min(level - tower.level, quotes.affordable_levels(tower, seen.digibytes))
	return levels > 0 and (turn.send("level_up", { tower = tower.id, levels = levels }))
end

--- Spawns a tower. On a full map it first sells the weakest, if that is of a lower stage.
function raising.recruit(turn: bots.Turn, seen: view.View, stage: string, attribute: string?): boolean
	if #seen.towers < #board.cells then
		return hands.spawn(turn, seen, stage, attribute)
	end
	local weakest = hands.ranked(seen)[#seen.towers]
	return forms.stage_of(weakest.species).tier < content.stages[stage].tier
		and (turn.send("sell", { tower = weakest.id }))
end

--- Returns false if the step has to wait for money.
function raising.step(turn: bots.Turn, seen: view.View, tower: view.Tower, plan: planning.Plan): boolean
	local ready = forms.ready_level(tower)
	if plan.feeds > 0 and not (plan.via and tower.level < ready // 2) then
		return feed(turn, seen, tower)
	elseif not plan.via then
		return buy_levels(turn, seen, tower, plan.level)
	elseif tower.level < ready then
		return buy_levels(turn, seen, tower, if plan.feeds > 0 then ready // 2 else ready)
	end
	local price = quotes.digivolve_fee(tower) + quotes.level_price(1, math.ceil(ready * RECOVERY))
	return seen.digibytes >= price and (turn.send("digivolve", { tower = tower.id, to = plan.via }))
end

return table.freeze(raising)
