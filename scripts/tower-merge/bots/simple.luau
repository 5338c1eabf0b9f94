--!strict
-- The bots that do not plan: idle, random and naive.
local appraisal = require("./appraisal")
local board = require("../queries/board")
local bots = require("@engine/bots")
local catalog = require("@engine/content")
local content = require("../content")
local forms = require("../queries/forms")
local hands = require("./hands")
local quotes = require("../queries/quotes")
local random = require("@engine/random")
local view = require("../queries/view")

-- The hints teach merging on this wave. The naive bot then looks for merges every third wave.
local MERGE_WAVE, MOST_DP = 9, 6

bots.define("idle", { doc = "Buys nothing, and starts every wave.", think = hands.carry_on })

local function random_command(generator: random.Generator, seen: view.View): (string, { [string]: any })
	local map = board.layouts[seen.map].map
	local x, y = random.between(generator, 0, map.width), random.between(generator, 0, map.height)
	local roll = random.fraction(generator)
	if #seen.towers == 0 or roll < 0.15 then
		local attribute = if random.chance(generator, 0.2) then random.pick(generator, quotes.attributes) else nil
		return "spawn", { x = x, y = y, stage = random.pick(generator, catalog.ids("stages")), attribute = attribute }
	end
	local tower, other = random.pick(generator, seen.towers), random.pick(generator, seen.towers)
	local paths = content.species[tower.species].paths
	if roll < 0.45 then
		return "level_up", { tower = tower.id, levels = random.between(generator, 0, 9) }
	elseif roll < 0.7 and #paths > 0 then
		return "digivolve", { tower = tower.id, to = random.pick(generator, paths).to }
	elseif roll < 0.8 then
		return "merge", { tower = tower.id, sacrifice = other.id }
	elseif roll < 0.85 then
		return "fuse", { tower = tower.id, partner = other.id }
	elseif roll < 0.9 then
		return "move", { tower = tower.id, x = x, y = y }
	elseif roll < 0.995 then
		return "set_priority", { tower = tower.id, priority = random.pick(generator, catalog.ids("priorities")) }
	end
	return "sell", { tower = tower.id }
end

bots.define("random", {
	doc = "Sends commands at random, legal or not.",
	think = function(turn: bots.Turn): number
		for _ = 1, 6 do
			turn.send(random_command(turn.generator, turn.look()))
		end
		return hands.carry_on(turn)
	end,
})

local function merge_once(turn: bots.Turn, seen: view.View): boolean
	local ranked = hands.ranked(seen, appraisal.rate)
	for index, tower in ranked do
		for later = #ranked, index + 1, -1 do
			local fresh = ranked[later].level == 1 and tower.dp < MOST_DP
			if fresh and turn.send("merge", { tower = tower.id, sacrifice = ranked[later].id }) then
				return true
			end
		end
	end
	return false
end

-- The first form on offer to a tower that can hit flyers.
local function winged_offer(tower: view.Tower): string?
	for _, id in forms.offers(tower.species, tower.dp) do
		if forms.hits_flying(id) then
			return id
		end
	end
	return nil
end

-- The hints say to take the starter to its first evolution, and then to raise a tower that can hit flyers.
local function next_pupil(seen: view.View): view.Tower?
	for index, tower in seen.towers do
		if forms.stage_of(tower.species).tier == 0 and (index == 1 or (seen.grounded and winged_offer(tower))) then
			return tower
		end
	end
	return nil
end

local function grow_once(turn: bots.Turn, seen: view.View): boolean
	local lowest: view.Tower? = nil
	for _, tower in seen.towers do
		if not quotes.digivolve_refusal(tower) then
			local to = seen.grounded and winged_offer(tower) or forms.offers(tower.species, tower.dp)[1]
			return (turn.send("digivolve", { tower = tower.id, to = to }))
		end
		local progress = tower.level / forms.ready_level(tower)
		if
			tower.level < forms.level_cap(tower)
			and (not lowest or progress < lowest.level / forms.ready_level(lowest))
		then
			lowest = tower
		end
	end
	local pupil = next_pupil(seen) or lowest
	return pupil ~= nil and (turn.send("level_up", { tower = pupil.id }))
end

local function follow_hints(turn: bots.Turn, seen: view.View): boolean
	if seen.wave >= MERGE_WAVE and seen.wave % 3 == 0 and merge_once(turn, seen) then
		return true
	elseif #seen.towers < 3 + seen.wave // 3 then
		local tier = if seen.wave < 10 then 1 elseif seen.wave < 30 then 2 else 3
		return hands.spawn(turn, seen, quotes.stages_on_sale[math.min(tier, #quotes.stages_on_sale)])
	end
	return grow_once(turn, seen)
end

bots.define("naive", {
	doc = "Follows the hints: a few spawns, an answer to flyers, even levels, any merge that fits, and towers moved after a boss.",
	think = function(turn: bots.Turn): number
		local seen: view.View = turn.look()
		if seen.phase == "waiting" then
			while follow_hints(turn, seen) do
				seen = turn.look()
			end
			hands.reseat(turn, seen, appraisal.rate, {})
		elseif seen.preview.boss then
			local stance = hands.pursuit(turn, seen)
			if stance then
				hands.reseat(turn, seen, appraisal.rate, stance)
			end
		end
		return hands.carry_on(turn)
	end,
})

return table.freeze({})
