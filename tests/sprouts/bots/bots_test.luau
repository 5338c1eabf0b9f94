local data = require("@engine/data")
local engine_content = require("@engine/content")
local forecast = require("@sprouts/bots/forecast")
local ground = require("@sprouts/bots/ground")
local hex = require("@engine/hex")
local map = require("@sprouts/queries/map")
local random = require("@engine/random")
local report = require("@sprouts/queries/report")
local route = require("@sprouts/bots/route")
local run = require("@engine/run")
local scene = require("../scene")
local sight = require("@sprouts/queries/sight")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local tactics = require("@sprouts/bots/tactics")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local units = require("@sprouts/rules/units")

test.case("the careful bot wins the Glade with every Totem", function()
	for _, totem in engine_content.ids("totems") do
		local won = false
		for seed = 1, 3 do
			won = won or test.play({ seed = seed, options = { totem = totem } }) == "win"
		end
		assert(won, `no win with {totem}`)
	end
end)

test.case("doing nothing loses, and so does charging in", function()
	for _, bot in { "idle", "naive" } do
		test.equal(test.play({ bot = bot, seed = 1 }), "loss", bot)
	end
end)

test.case("each handicap changes the careful bot's run", function()
	local hashes = {}
	for _, bot in { "careful", "blind", "straight", "rigid", "gambler", "casual" } do
		test.play({
			bot = bot,
			seed = 2,
			options = { difficulty = "4" },
			stop = function()
				return status.get().turn > 9
			end,
		})
		test.equal(hashes[run.hash()], nil, bot)
		hashes[run.hash()] = bot
	end
end)

test.case("a banned tile is never offered, and a banned Sprout never chosen", function()
	for seed = 1, 10 do
		test.start(seed, { ban = "tile.nature.moss_terrace" })
		test.equal(table.find(sight().pool, "tile.nature.moss_terrace"), nil)
		test.start(seed, { ban = "sprout.dewcap" })
		test.equal(table.find(sight().kinds, "sprout.dewcap"), nil)
	end
end)

test.case("ban=several keeps six tiles from a run, never Moss Terrace, and its report counts for each", function()
	local seen = {}
	for seed = 1, 30 do
		test.start(seed, { ban = "several" })
		test.equal(#state.commune().banned, 6)
		for _, tile in state.commune().banned do
			test.equal({ table.find(sight().pool, tile), table.find(sight().core, tile) }, {})
			seen[tile] = true
		end
	end
	assert(#data.keys(seen) > 25 and not seen["tile.nature.moss_terrace"], data.show(seen))
	test.accept("abandon")
	for _, tile in state.commune().banned do
		test.equal(report().metrics[`wins without {tile}`], 0)
	end
end)

test.case("the model that the bot keeps from look to look is the one that it would build afresh", function()
	local fields, kept = {}, nil
	test.play({
		seed = 3,
		options = { map = "map.old_wood", difficulty = "4" },
		stop = function()
			local view = sight()
			local front = route.front(view, fields)
			kept = ground.of(view, front, kept)
			local fresh = ground.of(view, front, nil)
			for _, at in view.legal do
				local key = hex.key(at.q, at.r)
				test.equal(ground.site(kept, key), ground.site(fresh, key))
			end
			return view.status.turn > 25
		end,
	})
	assert(#sight().decay > 1, "the run never met the Decay")
end)

test.case("the pacifist never attacks", function()
	test.play({
		bot = "pacifist",
		seed = 1,
		stop = function()
			test.equal(status.get().attacked, false)
			return status.get().turn > 25
		end,
	})
	test.equal(status.get().decay_totems_left, 1)
end)

test.case("the random bot plays every map without an error", function()
	for seed, id in engine_content.ids("maps") do
		local outcome = test.play({
			bot = "random",
			seed = seed,
			options = { map = id, library = "full" },
			stop = function()
				return status.get().turn > 40
			end,
		})
		assert(outcome or status.get().turn > 40, `the run on {id} stalled`)
	end
end)

test.case("a bot sees no Decay under the Shroud", function()
	scene.start("map.deepwood")
	test.equal(scene.each(sight().decay, "totem"), { true, true, true })
	test.equal(#map.spots(), 22)
end)

local function any_name(generator, kind)
	return string.match(random.pick(generator, engine_content.ids(kind)), "[^.]+$")
end

local function random_team(generator)
	for _, slot in units.SLOTS do
		if slot == "F2" or random.chance(generator, 0.7) then
			local item = if random.chance(generator, 0.5) then any_name(generator, "items") else nil
			scene.sprout(
				any_name(generator, "sprouts"),
				{ slot = slot, level = random.between(generator, 1, 9), item = item }
			)
		end
	end
	local side = {}
	for _, member in team.roster() do
		side[member.slot] = member
	end
	return side
end

-- The forecast shares no combat code with the rules, so each checks the other.
test.case("the forecast agrees with real battles between random teams", function()
	for seed = 1, 40 do
		scene.open({ totem = "totem.bloomspire" })
		local generator, squad = random.new(seed), {}
		for _, slot in units.SLOTS do
			squad[slot] = if slot == "F2" or random.chance(generator, 0.6) then any_name(generator, "smogs") else nil
		end
		scene.squad(scene.decay(1, 0), squad)
		local side, fight = random_team(generator), sight().fights[1]
		local expected = forecast.against(tactics.side_of(fight.smogs), fight.auras)(side)
		test.accept("attack", { q = 1, r = 0 })
		run.step(100000)
		local battle, deaths, loss = team.battle(), 0, 0
		for _, fighter in battle.sprouts do
			deaths += if fighter.hp == 0 then 1 else 0
			loss += if fighter.hp == 0 then 3 else 1 - fighter.hp / fighter.max_hp
		end
		test.near(loss, expected.loss, 0.000001, `seed {seed}`)
		test.equal({ battle.result == "win", deaths }, { expected.won, expected.deaths }, `seed {seed}`)
	end
end)
