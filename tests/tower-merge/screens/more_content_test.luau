-- With many more entries of each kind than ship, every screen still reads cleanly and reaches the last of them.
local catalog = require("@engine/content")
local player = require("@engine/player")
local test = require("@engine/test")

local tour = require("@lib/tour")

local content = require("@tower-merge/content")
local hands = require("@tower-merge/tour/hands")
local session = require("@tower-merge/screens/session")
local staging = require("@tower-merge/tour/staging")

local ADDED = 14

local function newcomer(name, stage, attribute, to)
	return {
		name = name,
		description = "New.",
		stage = stage,
		attribute = attribute,
		family = "deep_savers",
		element = "water",
		damage = 5,
		attacks_per_second = 1,
		range = 2,
		paths = if to then { { to = to } } else {},
	}
end

-- The patch of `ADDED` entries, each of which `add` writes into it. They load in the order of their ids as text, so
-- an id whose place matters counts from 101.
local function many(add)
	local patch = {}
	for index = 1, ADDED do
		add(patch, index)
	end
	return patch
end

local function append(patch, path, shipped, value)
	patch[path] = patch[path] or table.clone(shipped)
	table.insert(patch[path], value)
end

local function reads_cleanly(name)
	test.equal(tour.text_faults(name), {})
	player.shot(name)
end

-- Turns a row's pages until some words show, which they must not at first.
local function page_to(row, words)
	tour.miss(words)
	for _ = 1, ADDED do
		if not player.sees(words) then
			tour.click(`more {row}`)
		end
	end
	tour.see(words)
end

local function scroll_to(over, words)
	player.point(tour.find(over))
	player.scroll(200)
	player.wait(1)
	tour.see(words)
end

local TRIALS = many(function(patch, index)
	local path = { { x = 1, y = 2 }, { x = 9 + index, y = 2 } }
	patch[`maps/map_{100 + index}`] =
		{ name = `Map {index}`, width = 9 + index, height = 12, path = path, starter_cell = { x = 4, y = 3 } }
	patch[`difficulties/grade_{100 + index}`] = { name = `Grade {index}`, description = "New." }
	patch[`campaigns/trip_{100 + index}`] = { name = `Trip {index}`, description = "New.", waves = { index } }
end)

test.case("more maps, difficulties and campaigns, on a map that has to shrink to fit", function()
	tour.settle()
	tour.click("New Game")
	scroll_to("Serpent Meadow", "Map 14")
	page_to("campaign", "Trip 14")
	for _ = 1, 5 do
		tour.click("more difficulty")
	end
	reads_cleanly("trials")
	tour.click("Map 14", "Trip 14", "Grade 14", "Choose a partner", "Koromon")
	tour.see("1 / 1", "Grade 14")
	hands.click_cell(23, 12)
	tour.click("In-Training Random")
	test.equal({ hands.tower(4, 3).species, hands.tower(23, 12).level }, { "koromon", 1 })
	reads_cleanly("large_map")
end, TRIALS)

local STARTERS = many(function(patch, index)
	patch[`species/starter_{index}`] = newcomer(`Starter {index}`, "in_training", "data", "gabumon")
	append(patch, "tuning/starters", content.tuning.starters, `starter_{index}`)
end)

test.case("more starters", function()
	tour.settle()
	tour.click("New Game", "Choose a partner")
	scroll_to("Koromon", "Starter 14")
	reads_cleanly("starters")
	tour.click("Starter 14")
	test.equal(hands.tower(4, 5).species, "starter_14")
end, STARTERS)

-- The new stages come below In-Training, and all are on sale.
local STAGES = many(function(patch, index)
	local pool, onward = {}, if index < ADDED then `data_{index + 1}` else "koromon"
	for _, attribute in catalog.ids("attributes") do
		table.insert(pool, `{attribute}_{index}`)
		patch[`species/{attribute}_{index}`] = newcomer(`Grub {index}`, `stage_{index}`, attribute, onward)
	end
	patch[`stages/stage_{index}`] = {
		name = `Stage {index}`,
		tier = index - 1,
		base_max_level = 5,
		levels_per_dp = 1,
		digivolve_fee = 10,
		spawn_price = 10,
		pool = pool,
	}
end)
for id, stage in content.stages do
	STAGES[`stages/{id}/tier`] = stage.tier + ADDED
end

test.case("more stages", function()
	hands.new_game()
	staging.digibytes(5000)
	page_to("stages", "Champion")
	tour.click("Champion")
	test.equal(session.order(), "champion")
	hands.click_cell(6, 6)
	reads_cleanly("stages")
	scroll_to("Stage 2 Virus", "Champion Virus")
	tour.click("Champion Virus")
	test.equal(hands.tower(6, 6).origin, "champion")
	tour.press("b")
	tour.click("Evolution tree")
	page_to("tiers", "Omegamon")
	reads_cleanly("stages_tree")
end, STAGES)

local ATTRIBUTES = many(function(patch, index)
	local id = `kind_{100 + index}`
	patch[`attributes/{id}`] = { name = `Kind {index}`, against = { data = 1 + index }, price_factor = 1 }
	for stage, onward in { in_training = "gabumon", rookie = "garurumon", champion = "weregarurumon" } do
		patch[`species/{stage}_{index}`] = newcomer(`Newmon {index}`, stage, id, onward)
		append(patch, `stages/{stage}/pool`, content.stages[stage].pool, `{stage}_{index}`)
	end
	patch[`enemies/foe_{index}`] = {
		name = `Foe {index}`,
		description = "New.",
		stage = "rookie",
		attribute = id,
		family = "deep_savers",
		type = "standard",
	}
	append(patch, "waves/wave_1/groups", {}, { enemy = `foe_{index}`, count = if index == ADDED then 7 else 1 })
end)

test.case("more attributes", function()
	hands.new_game()
	reads_cleanly("attributes")
	page_to("shares", "35%")
	hands.click_cell(6, 6)
	page_to("columns", "In-Training Kind 14")
	reads_cleanly("attributes_here")
	tour.click("In-Training Kind 14")
	test.equal(hands.tower(6, 6).species, "in_training_14")
	hands.click_cell(4, 5)
	page_to("attributes", "Kind 13")
	tour.click("Kind 13")
	test.equal({ session.order() }, { "in_training", "kind_113" })
	page_to("matchups", "Kind 14 deals ×15 damage to Data.")
end, ATTRIBUTES)

local PRIORITIES = many(function(patch, index)
	patch[`priorities/aim_{100 + index}`] = { name = `Aim {index}`, description = "New." }
end)

test.case("more priorities", function()
	hands.new_game()
	hands.click_cell(4, 5)
	page_to("priorities", "Aim 14")
	tour.click("Aim 14")
	test.equal(hands.tower(4, 5).priority, "aim_114")
	reads_cleanly("priorities")
	tour.press("2")
	test.equal(hands.tower(4, 5).priority, "last", "a key reaches another page")
	hands.click_cell(4, 5, "right")
	tour.click("Set target", "More")
	reads_cleanly("priorities_menu")
	tour.click("Aim 13")
	test.equal(hands.tower(4, 5).priority, "aim_113")
end, PRIORITIES)

local EVOLUTIONS = many(function(patch, index)
	patch[`species/form_{index}`] = newcomer(`Form {index}`, "rookie", "data", "garurumon")
	append(patch, "species/koromon/paths", { { to = "agumon" } }, { to = `form_{index}`, max_dp = 100 + index })
end)

test.case("more evolutions", function()
	hands.new_game()
	staging.digibytes(5000)
	tour.press("tab", "k")
	page_to("prospects", "DP 0-114")
	reads_cleanly("evolutions")
	tour.click("portrait")
	scroll_to("DP 0-101", "DP 0-114")
	tour.click("Evolution tree")
	scroll_to("Form 1", "Form 14")
	reads_cleanly("evolutions_tree")
	tour.press("escape", "e")
	scroll_to("Form 1", "Become Form 14")
	reads_cleanly("evolutions_dialog")
	tour.click("Become Form 14")
	test.equal(hands.tower(4, 5).species, "form_14")
end, EVOLUTIONS)

local RECIPES = many(function(patch, index)
	patch[`species/fused_{index}`] = newcomer(`Fused {index}`, "ultra", "data")
	local partner = content.stages.champion.pool[index]
	patch[`dna/fused_{index}`] = { parents = { "koromon", partner }, result = `fused_{index}` }
end)

test.case("more DNA pairs", function()
	hands.new_game()
	tour.press("tab")
	page_to("prospects", "to make Fused 14.")
	tour.press("b")
	tour.click("DNA pairs")
	scroll_to("WarGreymon", "Fused 14")
	reads_cleanly("recipes")
end, RECIPES)

local STATUSES = many(function(patch, index)
	local effects = { { when = "active", op = "mul", stat = "speed", amount = 0.5 } }
	patch[`statuses/ailment_{100 + index}`] = { name = `Ailment {index}`, ticks = 60, effects = effects }
end)

test.case("more statuses", function()
	tour.settle()
	tour.click("Encyclopedia", "Field guide")
	scroll_to("Bleed", "Ailment 14")
	reads_cleanly("statuses")
end, STATUSES)

local ABILITIES = many(function(patch, index)
	local effects = { { when = "use", op = "status", status = "charging" } }
	patch[`abilities/trick_{index}`] = { name = `Trick {index}`, cooldown_ticks = 6000, effects = effects }
	append(patch, "bosses/greymon/abilities", {}, `trick_{index}`)
end)

test.case("more abilities on one boss", function()
	hands.new_game()
	staging.lives(500)
	staging.boss(10, 1)
	tour.settle()
	page_to("abilities", "Trick 14")
	reads_cleanly("abilities")
end, ABILITIES)

local BADGES = many(function(patch, index)
	append(patch, "endless/badges", {}, { wave = 100 + index, name = `Badge {index}`, color = "#ffffff" })
end)

test.case("more badges", function()
	tour.settle()
	tour.click("Leaderboard")
	page_to("badges", "Badge 14")
	reads_cleanly("badges")
end, BADGES)
