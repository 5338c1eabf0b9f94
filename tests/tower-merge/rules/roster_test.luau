-- The shipped roster as a whole, and the words and explanations built from it.
local arena = require("./arena")
local catalog = require("@engine/content")
local content = require("@tower-merge/content")
local data = require("@engine/data")
local describe = require("@tower-merge/queries/describe")
local enemies = require("@tower-merge/rules/enemies")
local evolution = require("@tower-merge/rules/evolution")
local explain = require("@tower-merge/queries/explain")
local outlook = require("@tower-merge/bots/outlook")
local run = require("@engine/run")
local spawning = require("@tower-merge/rules/spawning")
local stats = require("@tower-merge/rules/stats")
local statuses = require("@engine/statuses")
local test = require("@engine/test")

-- Stage by stage: the least tower species and enemies, then the bounds of base damage and of range.
local STAGES = {
	in_training = { 14, 5, 2, 5, 1, 1.5 },
	rookie = { 30, 12, 5, 12, 1.5, 3 },
	champion = { 40, 14, 12, 25, 1.5, 4 },
	ultimate = { 35, 12, 22, 50, 2, 5 },
	mega = { 25, 12, 45, 100, 3, 5.5 },
	ultra = { 10, 5, 80, 150, 4, 6 },
}

local function count(kind, stage)
	local total = 0
	for _, entry in catalog.kind(kind) do
		total += if entry.stage == stage then 1 else 0
	end
	return total
end

local function within(value, least, most)
	return value >= least and value <= most
end

-- How a species plays, with every number left out.
local function manner(species)
	local parts = { if species.shape then species.shape.kind else "single" }
	for _, effect in species.effects do
		table.insert(parts, `{effect.op} {effect.status or effect.stat} {data.show(effect.condition)}`)
	end
	return table.concat(parts, ", ")
end

test.case("every stage has enough species and enemies, with numbers that suit it", function()
	for stage, row in STAGES do
		test.equal({ count("species", stage) >= row[1], count("enemies", stage) >= row[2] }, { true, true }, stage)
	end
	for id, species in content.species do
		local row = STAGES[species.stage]
		local fits = within(species.damage, row[3], row[4]) and within(species.range, row[5], row[6])
		test.equal(fits and within(species.attacks_per_second, 0.4, 1.5), true, id)
	end
end)

test.case("every pool has a choice of each attribute and, from Rookie on, an answer to fliers", function()
	for index, stage in spawning.on_sale do
		for _, attribute in { "vaccine", "data", "virus" } do
			local pool, answers = spawning.pool(stage, attribute), index == 1
			for _, id in pool do
				answers = answers or stats.hits_flying(id)
			end
			test.equal({ #pool >= 2, answers }, { true, true }, `{stage} {attribute}`)
		end
	end
end)

test.case("every family has a whole line of its own, from In-Training to Mega", function()
	local function reaches_mega(species)
		for _, path in species.paths do
			if content.species[path.to].family == species.family and reaches_mega(content.species[path.to]) then
				return true
			end
		end
		return species.stage == "mega"
	end
	local whole = {}
	for _, id in content.stages.in_training.pool do
		local family = content.species[id].family
		whole[family] = whole[family] or reaches_mega(content.species[id]) or nil
	end
	test.equal(data.keys(whole), data.keys(content.families))
end)

test.case("evolution siblings differ in how they play", function()
	for id, species in content.species do
		local seen = {}
		for _, path in species.paths do
			local way = manner(content.species[path.to])
			test.equal(seen[way], nil, `{path.to}, from {id}`)
			seen[way] = path.to
		end
	end
end)

-- The least DP with which each species can be had by evolution from the spawn pools.
local function least_dp()
	local least = {}
	local function reach(id, dp)
		if dp < (least[id] or math.huge) then
			least[id] = dp
			for raised = dp, 13 do
				for _, to in evolution.offers(id, raised) do
					reach(to, if content.species[id].stage == "in_training" then 0 else raised)
				end
			end
		end
	end
	for _, stage in spawning.on_sale do
		for _, id in content.stages[stage].pool do
			reach(id, 0)
		end
	end
	return least
end

test.case("no path or pool gives a rare form for less DP than its own line asks", function()
	local rare = {
		geogreymon = 3,
		tyrannomon = 5,
		darktyrannomon = 7,
		rizegreymon = 4,
		skullgreymon = 7,
		mastertyrannomon = 7,
		metaltyrannomon = 7,
		shinegreymon = 6,
		victorygreymon = 9,
		blackwargreymon = 12,
		gururumon = 3,
		blackgarurumon = 5,
		shadowweregarurumon = 7,
		cresgarurumon = 9,
		unimon = 3,
		gatomon = 5,
		ladydevimon = 4,
		grani = 6,
		blackmetalgarurumon = 7,
		alphamon = 9,
	}
	local least = least_dp()
	for id, dp in rare do
		test.equal(least[id], dp, id)
	end
end)

test.case("a form behind a higher window is stronger than each sibling behind a lower one", function()
	local waves, least, weaker = { champion = 35, ultimate = 60, mega = 80 }, least_dp(), {}
	for _, id in catalog.ids("species") do
		for _, low in content.species[id].paths do
			for _, high in content.species[id].paths do
				local wave = waves[content.species[high.to].stage]
				local rarer = math.max(high.min_dp, least[id]) > math.max(low.min_dp, least[id])
				if rarer and outlook.rating(high.to, wave) <= outlook.rating(low.to, wave) then
					table.insert(weaker, `{high.to} than {low.to}`)
				end
			end
		end
	end
	-- The figures of this pair are fixed. What GeoGreymon brings is a Stun, which Greymon lacks.
	test.equal(weaker, { "geogreymon than greymon" })
end)

test.case("every Mega and Ultra has a role of its own", function()
	local taken = {}
	for id, species in content.species do
		if #species.paths == 0 then
			test.equal({ type(species.role), taken[species.role or ""] }, { "string" }, id)
			taken[species.role] = id
		end
	end
end)

local certain = {}
for _, id in catalog.ids("species") do
	certain[`species/{id}/chance`] = 1
end

test.case("every species hurts what it hits, and lands each status that it lists", function()
	for id, species in content.species do
		arena.fight()
		arena.tower(id)
		local entity, enemy = arena.enemy({ health = 10000 })
		run.step(1)
		test.equal(enemy.health < 10000, true, id)
		for _, effect in species.effects do
			test.equal(effect.op ~= "status" or statuses.get(entity, effect.status) ~= nil, true, id)
		end
	end
end, certain)

test.case("effects that one roll decides state their chance once", function()
	local lines = describe.species("omegamon")
	test.equal(#lines, 2)
	assert(string.match(lines[2], "^30%% chance: Burn %b(), Poison %b(), Slow %b(), Armor Break %b()$"), lines[2])
end)

test.case("effect text follows the data", function()
	test.equal(describe.species("greymon"), {
		"Area 4×4: enemies around the target take 50%",
		"60% chance: Burn (3 s: loses up to 8% health a second)",
	})
	test.equal(describe.species("seraphimon")[3], "Neighbours: damage +30%")
	test.equal(describe.species("angemon"), { "Damage ×1.5 against Virus" })
	test.equal(describe.status("freeze"), "2 s: stands still, then Slow")
	test.equal(describe.ability("emp"), "Every 25 s, all towers: Jammed (4 s: attack speed −50%)")
	test.equal(describe.enemy_type("tank"), "Speed −40%, health +150%, armour +40%")
	test.equal(describe.modifier("vampiric"), "Heals 10% when another dies nearby")
end, { ["species/greymon/shape/size"] = 4, ["species/greymon/chance"] = 0.6, ["statuses/burn/strength"] = 0.08 })

test.case("everything has words, and none are left unfilled", function()
	local kinds = {
		statuses = describe.status,
		abilities = describe.ability,
		enemy_types = describe.enemy_type,
		modifiers = describe.modifier,
		enemies = describe.enemy,
		species = function(id)
			return content.species[id].description .. table.concat(describe.species(id))
		end,
	}
	for kind, words in kinds do
		for _, id in catalog.ids(kind) do
			test.equal(#words(id) > 8 and not string.find(words(id), "[{}_]"), true, words(id))
		end
	end
end)

test.case("the parts of an explained stat make up its value", function()
	arena.fight(130)
	local tower = arena.tower("tyrannomon", { level = 12, dp = 3, origin = "rookie" })
	arena.tower("sakuyamon", { x = 8, y = 9 })
	local enemy = enemies.spawn({ species = "koromon", type = "tank", modifiers = { "hasty", "giant" } })
	local boss = enemies.spawn({ species = "greymon", boss = { rank = "mini", abilities = {} } })
	statuses.apply(tower, "jammed", {})
	statuses.apply(enemy, "slow", { strength = 0.3 })
	statuses.apply(enemy, "armor_break", { strength = 0.3 })
	for entity, stat_count in { [tower] = 5, [enemy] = 3, [boss] = 3, [999] = 0 } do
		test.equal(#explain(entity), stat_count)
		for _, stat in explain(entity) do
			local value = 0
			for _, part in stat.parts do
				value = if part.op == "mul" then value * part.amount else value + part.amount
				test.equal(catalog.origin(part.entry, part.field) ~= nil, true, part.label)
			end
			test.near(value, stat.value, nil, stat.name)
		end
	end
end)

local function labels(entity, name)
	local found = {}
	for _, stat in explain(entity) do
		for _, part in if stat.name == name then stat.parts else {} do
			table.insert(found, part.label)
		end
	end
	return found
end

test.case("an explained stat names its auras and statuses, a cap that bites, and health that was given", function()
	arena.fight(1)
	local tower = arena.tower("greymon", { level = 12, dp = 3 })
	arena.tower("seraphimon", { x = 8, y = 9 })
	test.equal(labels(tower, "damage"), { "Greymon", "Level 12", "Seraphimon" })
	local enemy = arena.enemy({ type = "shielded", modifiers = { "armored", "armored" }, health = 7 })
	statuses.apply(enemy, "armor_break", { strength = 0.3 })
	test.equal(labels(enemy, "armor"), { "Shielded", "Armored", "Armored", "Cap", "Armor Break" })
	test.equal(labels(enemy, "max_health"), { "Wave 1", "As it entered" })
end)
