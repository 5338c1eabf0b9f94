--!strict
-- The default bot, which always spends where a DigiByte gains most, and the same play with one habit changed.
local appraisal = require("./appraisal")
local board = require("../queries/board")
local bots = require("@engine/bots")
local campaign = require("../queries/campaign")
local content = require("../content")
local forms = require("../queries/forms")
local hands = require("./hands")
local planning = require("./planning")
local quotes = require("../queries/quotes")
local raising = require("./raising")
local view = require("../queries/view")

type Planner = planning.Planner

--- What holds for one turn. `spawns` has the worth of a spawn, by stage.
type Notes = { planner: Planner, budget: number, spawns: { [string]: number } }

-- How many waves of income a plan may take to pay for: usually, and after a wave that cost lives.
local PATIENCE, HURRIED = 6, 2
-- A bot that wants an Ultra first builds an ordinary army for this share of the campaign.
local DNA_START = 0.65
-- A bot that merges keeps this many cells for fodder.
local FODDER_CELLS = 2
local MOST_STEPS = 400

local function is_hurt(turn: bots.Turn, seen: view.View): boolean
	return seen.wave <= (turn.memory.hurt_in or -1) + 1
end

local function budget_of(turn: bots.Turn, seen: view.View): number
	local preview, memory = seen.preview, turn.memory
	if seen.lives < (memory.lives or 0) then
		memory.hurt_in = seen.wave
	end
	memory.lives = seen.lives
	local waves = if is_hurt(turn, seen) then HURRIED else PATIENCE
	if seen.wave <= campaign.last_wave then
		waves = math.min(waves, seen.wave / 5, campaign.last_wave - seen.wave + 0.3)
	end
	return seen.digibytes + waves * (preview.clear_reward + preview.total * preview.kill_reward)
end

local function best_tower(seen: view.View, notes: Notes): (view.Tower?, planning.Plan?)
	local chosen: view.Tower?, best: planning.Plan? = nil, nil
	local brief: planning.Brief = { budget = notes.budget }
	for _, tower in seen.towers do
		local plan = planning.best(notes.planner, tower, brief)
		if plan and (not best or plan.ratio > best.ratio) then
			chosen, best = tower, plan
		end
	end
	return chosen, best
end

-- The fuller the map, the less a cheap tower is worth: it gets a poor cell, and will have to make room.
local function best_stage(seen: view.View, notes: Notes): (string?, number)
	local chosen: string?, best = nil, 0
	local room = 1 - #seen.towers / #board.cells
	if notes.planner.style.merges and #board.cells - #seen.towers <= FODDER_CELLS then
		return nil, 0
	end
	for index, stage in quotes.stages_on_sale do
		notes.spawns[stage] = notes.spawns[stage] or planning.spawn_ratio(notes.planner, stage, notes.budget)
		local ratio = notes.spawns[stage] * (if index < #quotes.stages_on_sale then room * room else 0.6 + 0.4 * room)
		if ratio > best then
			chosen, best = stage, ratio
		end
	end
	return chosen, best
end

local function spend(turn: bots.Turn, seen: view.View, notes: Notes): boolean
	local tower, plan = best_tower(seen, notes)
	local stage, ratio = best_stage(seen, notes)
	if stage and (not plan or ratio > plan.ratio) then
		local bought = raising.recruit(turn, seen, stage)
		if bought or #seen.towers < #board.cells then
			return bought
		end
	end
	if tower and plan then
		return raising.step(turn, seen, tower, plan)
	end
	return false
end

-- Fuses a ready pair if the result, with the levels that the purse can buy at once, outdoes both parents.
local function fuse(turn: bots.Turn, seen: view.View, eager: boolean): boolean
	for _, tower in seen.towers do
		for _, partner in if tower.level >= forms.ready_level(tower) then seen.towers else {} :: { view.Tower } do
			local result = partner.level >= forms.ready_level(partner) and quotes.fusion_result(tower, partner)
			if result then
				result.level += quotes.affordable_levels(result, seen.digibytes - content.tuning.dna_fee)
				local better = appraisal.value(result) > appraisal.value(tower) + appraisal.value(partner)
				if (eager or better) and turn.send("fuse", { tower = tower.id, partner = partner.id }) then
					return true
				end
			end
		end
	end
	return false
end

local function founder_attribute(parent: string, planner: Planner): string?
	local stage = quotes.stages_on_sale[#quotes.stages_on_sale]
	for _, id in content.stages[stage].pool do
		local founder = { species = id, level = 1, dp = 0, origin = stage }
		if planning.best(planner, founder, { budget = math.huge, goal = parent }) then
			return content.species[id].attribute
		end
	end
	return nil
end

-- Works towards one parent. Returns nil once it stands ready, and otherwise whether a step was taken.
local function raise_parent(turn: bots.Turn, seen: view.View, parent: string, planner: Planner): boolean?
	local chosen: view.Tower?, best: planning.Plan? = nil, nil
	for _, tower in seen.towers do
		if tower.species == parent and tower.level >= forms.ready_level(tower) then
			return nil
		end
		local plan = planning.best(planner, tower, { budget = math.huge, goal = parent })
		if plan and (not best or plan.ratio > best.ratio) then
			chosen, best = tower, plan
		end
	end
	if chosen and best then
		return raising.step(turn, seen, chosen, best)
	end
	return raising.recruit(
		turn,
		seen,
		quotes.stages_on_sale[#quotes.stages_on_sale],
		founder_attribute(parent, planner)
	)
end

local function pursue_dna(turn: bots.Turn, seen: view.View, planner: Planner): boolean?
	local recipe = forms.recipes[1]
	if not recipe or turn.memory.fused or is_hurt(turn, seen) or seen.wave < campaign.last_wave * DNA_START then
		return nil
	end
	for _, parent in recipe.parents do
		local stepped = raise_parent(turn, seen, parent, planner)
		if stepped ~= nil then
			return stepped
		end
	end
	turn.memory.fused = fuse(turn, seen, true)
	return turn.memory.fused
end

-- Once a fatal boss is all that is left of its wave, its minions are not worth a shot. Afterwards each tower goes back
-- to its own way of aiming.
local function aim(turn: bots.Turn, seen: view.View)
	local oldest, boss = seen.enemies[1], seen.preview.boss
	local focused = oldest and oldest.boss and boss and boss.fatal
	for _, tower in seen.towers do
		local usual = content.species[tower.species].priority
		local wanted = if focused then "strongest" else usual
		if (tower.priority or usual) ~= wanted then
			turn.send("set_priority", { tower = tower.id, priority = wanted })
		end
	end
end

local function thinker(style: planning.Style, wants_dna: boolean?): (turn: bots.Turn) -> number
	return function(turn: bots.Turn): number
		local seen: view.View = turn.look()
		if seen.phase ~= "waiting" and not seen.preview.boss then
			return hands.carry_on(turn)
		end
		turn.memory.planner = turn.memory.planner or { style = style, known = {} }
		local notes: Notes = { planner = turn.memory.planner, budget = budget_of(turn, seen), spawns = {} }
		for _ = 1, MOST_STEPS do
			local stepped = if wants_dna then pursue_dna(turn, seen, notes.planner) else nil
			if stepped == nil then
				stepped = (style.digivolves and fuse(turn, seen, false)) or spend(turn, seen, notes)
			end
			if not stepped then
				break
			end
			seen = turn.look()
		end
		if seen.phase == "waiting" then
			hands.reseat(turn, seen)
		end
		aim(turn, seen)
		return hands.carry_on(turn)
	end
end

bots.define("careful", {
	doc = "Spawns, levels, merges, digivolves and fuses, always where a DigiByte gains most.",
	best = true,
	think = thinker({ levels = true, merges = true, digivolves = true }),
})

bots.define("unmerged", {
	doc = "Plays like careful, but never merges.",
	think = thinker({ levels = true, merges = false, digivolves = true }),
})

bots.define("stunted", {
	doc = "Plays like careful, but never digivolves.",
	think = thinker({ levels = true, merges = true, digivolves = false }),
})

bots.define("wide", {
	doc = "Fills the map, and never buys a level.",
	think = thinker({ levels = false, merges = false, digivolves = false }),
})

bots.define("dna", {
	doc = "Plays like careful, but in mid-game puts everything into the first DNA pair.",
	think = thinker({ levels = true, merges = true, digivolves = true }, true),
})

return table.freeze({})
