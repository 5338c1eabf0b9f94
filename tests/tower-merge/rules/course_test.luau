-- Maps, difficulties, the short run, threats and medals.
local arena = require("./arena")
local board = require("@tower-merge/queries/board")
local campaign = require("@tower-merge/queries/campaign")
local content = require("@tower-merge/content")
local enemies = require("@tower-merge/rules/enemies")
local field = require("@tower-merge/rules/field")
local records = require("@tower-merge/queries/records")
local run = require("@engine/run")
local saves = require("@engine/saves")
local schedule = require("@tower-merge/rules/schedule")
local space = require("@engine/space")
local state = require("@tower-merge/rules/state")
local test = require("@engine/test")
local world = require("@engine/world")

local USUAL = { map = "", difficulty = "normal", campaign = "full" }

local function fight_on(map)
	run.start({ map = map }, 1)
	test.accept("sell", { tower = world.ids(state.Tower)[1] })
	state.run().phase, state.run().timer = "fighting", 1000000
end

local function lose()
	arena.begin_wave()
	state.run().lives = 1
	arena.enemy({ distance = 56 })
	run.step(1)
end

local function win(leaks)
	state.run().wave, state.tally().leaks = 100, leaks
	arena.sweep_wave()
end

test.case("a set-up that names no map, difficulty or campaign that there is, is refused with the choices", function()
	for name, choices in { map = "home, isles", difficulty = "easy, normal, hard", campaign = "full, short" } do
		test.raises(choices, function()
			run.start({ [name] = "nothing" }, 1)
		end)
	end
end)

test.case("on every lane of every map an enemy walks from its portal to the base", function()
	for _, id in board.map_ids do
		local layout = board.layouts[id]
		for number, lane in layout.lanes do
			fight_on(id)
			local entity = arena.enemy({ type = "speedster", lane = number, distance = 0 })
			test.equal({ space.position(entity) }, { lane.cells[1].x, lane.cells[1].y })
			run.step(math.ceil(lane.length / 2.4 * 60) + 1)
			local leak, base = test.heard("enemy_leaked")[1], layout.map.path[#layout.map.path]
			test.near(math.abs(leak.x - base.x) + math.abs(leak.y - base.y), 0)
		end
	end
end)

test.case("on the isles only the listed cells hold a tower", function()
	run.start({ map = "isles" }, 1)
	test.equal(#field.layout().cells, 24)
	test.refuse("beside the path", "spawn", { x = 1, y = 1, stage = "in_training" })
	test.accept("spawn", { x = 5, y = 3, stage = "in_training" })
end)

test.case("two paths share each wave, bosses change sides, and offspring keep to their parent's", function()
	fight_on("gates")
	local counts = { 0, 0 }
	for _, recruit in schedule.draw_up(15) do
		counts[recruit.lane] += 1
	end
	test.equal(counts, { 9, 9 })
	test.equal(campaign.preview(10).boss.lane + campaign.preview(20).boss.lane, 3)
	local _, parent = arena.enemy({ type = "splitter", lane = 2, distance = 3 })
	parent.health = 0
	run.step(1)
	test.equal(world.count(state.Enemy), 2)
	for _, copy in world.query(state.Enemy) do
		test.equal(copy.lane, 2)
	end
end)

test.case("a tower sees the second path, and First means nearest the base on either", function()
	fight_on("gates")
	arena.tower("greymon", { x = 10, y = 4 })
	local nearer = arena.enemy({ lane = 2, distance = 30 })
	arena.enemy({ lane = 1, distance = 29 })
	test.equal(arena.hits()[1].enemy, nearer)
end)

test.case("enemies are frailer on Easy and tougher on Hard, and the pay is the same", function()
	local health, pay = {}, {}
	for index, difficulty in { "easy", "normal", "hard" } do
		run.start({ difficulty = difficulty }, 1)
		health[index], pay[index] = enemies.full_health({ species = "agumon" }, 50), campaign.preview(50).kill_reward
	end
	test.equal({ health[1] < health[2], health[2] < health[3], pay }, { true, true, { 25, 25, 25 } })
end)

test.case("the short run plays its own waves at its own pay, and ends there", function()
	run.start({ campaign = "short", endless = true }, 1)
	local played, short = {}, content.campaigns.short
	test.equal(state.run().digibytes, short.starting_digibytes)
	while not run.outcome() do
		table.insert(played, state.run().wave)
		test.equal(campaign.place(state.run().wave), #played)
		arena.sweep_wave()
	end
	test.equal({ played, run.outcome() }, { short.waves, "win" })
	test.equal(campaign.preview(1).kill_reward, 5 * short.pay[1].factor)
	test.equal({ records.get().best_wave, records.get().wins }, { #played, 1 })
	test.refuse("no endless", "continue_endless")
end)

test.case("each threat is what its wave holds, and every ten waves after the lessons ask several questions", function()
	arena.open()
	local kinds = {
		air_raid = "flying",
		shield_column = "shielded",
		heavy_column = "tank",
		regen_pack = "regen",
		rush = "speedster",
		swarm = "swarm",
		brood = "splitter",
	}
	local asked = table.create(10, 0)
	for wave = 11, 100 do
		local preview, count, types = campaign.preview(wave), 0, {}
		local attribute = preview.threat and string.match(preview.threat, "^(%a+)_run$")
		for index, group in preview.groups do
			types[index] = group.type
			count += if group.type == kinds[preview.threat or ""] then group.count else 0
		end
		if attribute then
			test.equal(preview.attributes, { [attribute] = preview.total }, `wave {wave}`)
		elseif preview.threat == "juggernauts" then
			local first = preview.groups[table.find(types, "tank")]
			test.equal(content.enemies[first.species].stage ~= campaign.phase(wave).stage, true, `wave {wave}`)
		elseif preview.threat then
			test.equal(count >= preview.total * 0.4, true, `wave {wave}`)
		end
		asked[(wave + 9) // 10] += if preview.threat then 1 else 0
	end
	test.equal(math.min(table.unpack(asked, 2)) >= 5, true)
end)

test.case("a rush enters close together, and the preview looks nine waves on but not past the end", function()
	arena.open(19)
	test.equal({ campaign.preview(19).gap < campaign.preview(18).gap / 2, #campaign.ahead() }, { true, 10 })
	arena.open(97)
	test.equal(#campaign.ahead(), 4)
end)

test.case("a medal goes by the enemies let through, and only a better one replaces it", function()
	local limits = content.medals
	for _, step in
		{
			{ limits.silver.most_leaks + 1, "bronze" },
			{ limits.gold.most_leaks, "gold" },
			{ limits.silver.most_leaks, "gold" },
		}
	do
		arena.open()
		win(step[1])
		test.equal(records.medal(USUAL).id, step[2])
	end
	test.equal(#records.get().medals, 1)
end)

test.case("a lost wave is tried again from its break, and the run then earns no medal, win or place", function()
	arena.open(99)
	test.refuse("Only a lost wave", "retry_wave")
	lose()
	test.refuse("over", "forfeit_rank")
	test.accept("retry_wave")
	test.accept("forfeit_rank")
	test.equal({ state.run().phase, state.run().wave, state.run().lives }, { "waiting", 99, 20 })
	win(0)
	test.accept("continue_endless")
	lose()
	test.equal({ records.get().medals, records.get().wins, records.get().leaderboard }, { {}, 0, {} })
end)

test.case("no save of a lost run earns a medal", function()
	arena.open(99)
	saves.write("slot1")
	lose()
	saves.load("slot1")
	win(0)
	test.equal({ run.outcome(), records.get().medals }, { "win", {} })
end)
