local arena = require("./arena")
local bots = require("@engine/bots")
local commands = require("@engine/commands")
local profile = require("@engine/profile")
local replays = require("@engine/replays")
local run = require("@engine/run")
local saves = require("@engine/saves")
local test = require("@engine/test")
local world = require("@engine/world")

local purse = profile.define({ gold = 0 })
local score = world.resource("score", { points = 0 })

profile.command("earn", {
	doc = "Adds gold.",
	args = { gold = "integer" },
	apply = function(own, args)
		own.gold += args.gold
		assert(args.gold ~= 13, "unlucky")
	end,
})
commands.define("score", {
	doc = "Scores a point, which pays.",
	apply = function()
		score().points += 1
		profile.award(`point {score().points}`, "earn", { gold = 10 })
	end,
})
commands.define("jinx", {
	doc = "Scores a point whose award fails.",
	apply = function()
		score().points += 1
		profile.award("jinx", "earn", { gold = 13 })
	end,
})
commands.define("peek", { doc = "Reads the profile.", apply = purse })
bots.define("cheat", { doc = "Reads the world.", think = score })

local function saved_twice()
	arena.start()
	test.accept("score")
	saves.write("slot", "first")
	test.accept("score")
	saves.write("slot", "second")
	test.restart()
end

test.case("an award is paid once, however often its run is loaded", function()
	arena.start()
	saves.write("slot")
	for _ = 1, 3 do
		test.restart()
		saves.load("slot")
		test.accept("score")
	end
	run.imagine(function()
		run.send("score")
	end)
	test.equal(purse().gold, 10)
	arena.start()
	test.accept("score")
	test.equal(purse().gold, 20)
end)

test.case("a profile command that fails changes nothing", function()
	test.raises("unlucky", function()
		profile.send("earn", { gold = 13 })
	end)
	test.equal(purse().gold, 0)
end)

test.case("rules cannot read the profile, nor a bot the world", function()
	arena.start()
	test.raises("only screens may read the profile", function()
		run.send("peek")
	end)
	test.raises("a bot knows only the game's view", function()
		test.play({ bot = "cheat" })
	end)
	test.equal(score().points, 0)
end)

test.case("a save cut at any point is refused, left alone, and its backup offered", function()
	saved_twice()
	local whole = test.read("saves/slot.json")
	for length = 0, #whole - 2, 7 do
		test.write("saves/slot.json", string.sub(whole, 1, length))
		local slot = saves.inspect("slot")
		test.equal({ slot.state, slot.backup, (saves.load("slot")) }, { "damaged", true, false })
		test.equal(#test.read("saves/slot.json"), length)
	end
	test.equal({ saves.load("slot", true), score().points }, { true, 1 })
end)

test.case("saving over an edited save keeps both it and the sound backup", function()
	saved_twice()
	local edited = string.gsub(test.read("saves/slot.json"), '"points":2', '"points":9')
	test.write("saves/slot.json", edited)
	test.equal(string.match(saves.inspect("slot").problem, "checksum"), "checksum")
	arena.start()
	saves.write("slot")
	local kept = false
	for _, path in test.files() do
		kept = kept or test.read(path) == edited
	end
	test.equal({ kept, saves.load("slot", true), score().points }, { true, true, 1 })
end)

test.case("a failed write loses only what came after the last good one", function()
	saved_twice()
	saves.load("slot")
	test.fail_writes(true)
	test.accept("score")
	test.equal((saves.write("slot")), false)
	test.restart()
	test.equal({ saves.load("slot"), score().points, purse().gold }, { true, 2, 20 })
end)

test.case("a damaged profile falls back on its backup, and a newer one is never overwritten", function()
	saved_twice()
	local whole = test.read("profile.json")
	test.write("profile.json", "{")
	test.restart()
	test.equal(purse().gold, 10)
	local newer = string.gsub(whole, '"version":2', '"version":3')
	test.write("profile.json", newer)
	test.restart()
	profile.send("earn", { gold = 1 })
	test.equal(test.read("profile.json"), newer)
end)

test.case("a slot's name cannot leave its folder", function()
	arena.start()
	test.raises("cannot name a stored file", function()
		saves.write("../profile")
	end)
	test.equal((saves.import("slot", "../profile.json")), false)
end)

test.case("a replay can be read and exported, unless its world was edited", function()
	arena.start(5)
	run.step(3)
	test.accept("score")
	local _, id = replays.keep("mine")
	local record = replays.read(id)
	test.equal({ record.seed, record.commands }, { 5, { { tick = 3, name = "score", args = {} } } })
	test.equal((replays.export(id)), true)
	score().points = 50
	run.step(1)
	test.equal((replays.export(select(2, replays.keep()))), false)
	test.equal({ #replays.list(), replays.list()[2].summary, #saves.offers("replay") }, { 2, "mine", 1 })
end)

test.case("a step whose award fails is undone", function()
	arena.start()
	test.raises("unlucky", function()
		run.send("jinx")
	end)
	test.equal(score().points, 0)
end)

test.case("a missing profile comes back from its backup", function()
	saved_twice()
	test.write("profile.json", nil)
	test.restart()
	test.equal(purse().gold, 10)
end)

test.case("an imagined world never reaches a replay", function()
	arena.start()
	test.raises("inside run.imagine", function()
		run.imagine(replays.keep)
	end)
end)
