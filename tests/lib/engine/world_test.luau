local arena = require("./arena")
local commands = require("@engine/commands")
local data = require("@engine/data")
local random = require("@engine/random")
local run = require("@engine/run")
local test = require("@engine/test")
local timers = require("@engine/timers")
local world = require("@engine/world")

local Health = world.component("Health", { points = 10, scars = {} })
local Mark = world.component("Mark", {})
local diary = world.resource("diary", { lines = {} })
local map = world.resource("map", { cells = buffer.create(1) })
local total = world.cache(function()
	local sum = 0
	for _, health in world.query(Health) do
		sum += health.points
	end
	return sum
end)

timers.define("note", function(line)
	table.insert(diary().lines, `{line} on {world.tick()}`)
end)

commands.define("botch", {
	doc = "Changes everything, then fails.",
	apply = function()
		world.need(1, Health).points = 0
		world.despawn(arena.spawn(Health))
		random.fraction("dice")
		timers.after(1, "note", "never")
		error("half way")
	end,
})
commands.define("hurt", {
	doc = "Takes points.",
	args = { points = "integer", why = "string?" },
	check = function(args)
		if args.why == "cheat" then
			world.need(1, Health).points = 99
		end
		return if args.why then "No." else nil
	end,
	apply = function(args)
		world.need(1, Health).points -= args.points
		total.clear()
	end,
})
commands.define("keep", {
	doc = "Takes a checkpoint.",
	apply = function()
		world.checkpoint("here")
	end,
})
commands.define("back", {
	doc = "Returns to it.",
	apply = function()
		world.rewind("here")
	end,
})

test.case("rows get their own copy of each default, and its type", function()
	arena.start()
	local first, second = arena.spawn(Health), arena.spawn(Health, { points = 3 })
	table.insert(world.need(first, Health).scars, "burn")
	test.equal(world.need(second, Health), { points = 3, scars = {} })
	test.raises('"points" holds a string', function()
		world.set(first, Health, { points = "many" })
	end)
end)

test.case("queries rise by id whatever was added and removed, even meanwhile", function()
	for seed = 1, 20 do
		arena.start(seed)
		local dice, marked = random.new(seed), {}
		for _ = 1, 40 do
			world.spawn()
		end
		local function flip()
			local entity = random.between(dice, 1, 40)
			if marked[entity] then
				world.remove(entity, Mark)
			else
				world.set(entity, Mark)
			end
			marked[entity] = not marked[entity] or nil
		end
		for _ = 1, 60 do
			flip()
		end
		local last = 0
		for entity in world.query(Mark) do
			for skipped = last + 1, entity - 1 do
				test.equal(marked[skipped], nil, `{skipped} was skipped`)
			end
			test.equal({ marked[entity], entity > last }, { true, true })
			last = entity
			flip()
			flip()
		end
		test.equal(world.ids(Mark), data.keys(marked))
		test.equal(world.count(Mark), #data.keys(marked))
	end
end)

test.case("a query does not visit what it spawns", function()
	arena.start()
	arena.spawn(Health)
	for _ in world.query(Health) do
		arena.spawn(Health)
	end
	test.equal(world.ids(Health), { 1, 2 })
end)

test.case("a command that fails half way leaves no trace", function()
	arena.start()
	arena.spawn(Health)
	test.accept("hurt", { points = 2 })
	run.step(3)
	local hash = run.hash()
	test.raises("half way", function()
		run.send("botch")
	end)
	test.equal({ run.hash(), world.need(1, Health).points, total.get() }, { hash, 8, 8 })
end)

test.case("arguments are checked before the rules see them", function()
	arena.start()
	test.refuse('"points" to be an integer', "hurt", { points = 1.5 })
	test.refuse('did you mean "points"', "hurt", { poinst = 1 })
	test.refuse('did you mean "hurt"', "hurtt")
end)

test.case("a check that changes the world is caught", function()
	arena.start()
	arena.spawn(Health)
	test.refuse("No.", "hurt", { points = 1, why = "because" })
	test.raises("attempt to modify a readonly table", function()
		run.send("hurt", { points = 1, why = "cheat" })
	end)
end)

test.case("a function in the world is refused with its path", function()
	arena.start()
	local health = world.set(world.spawn(), Health, { on_death = print })
	test.raises("world.components.Health[1].on_death is a function", function()
		run.step(1)
	end)
	health.on_death = nil
end)

test.case("timers run on their tick in the order set", function()
	arena.start()
	timers.after(2, "note", "b")
	timers.after(1, "note", "a")
	timers.after(2, "note", "c")
	run.step(5)
	test.equal(diary().lines, { "a on 1", "b on 2", "c on 2" })
end)

test.case("no tick runs while the game waits or is over", function()
	arena.start()
	arena.status().paused = true
	test.equal(run.step(5), 0)
	arena.status().paused, arena.status().outcome = false, "win"
	test.equal({ run.step(5), run.outcome() }, { 0, "win" })
end)

test.case("a rewind brings back the streams and the tick", function()
	arena.start()
	arena.spawn(Health)
	test.accept("keep")
	local hash, roll = run.hash(), random.fraction("dice")
	test.accept("hurt", { points = 4 })
	run.step(9)
	test.accept("back")
	test.equal({ run.hash(), world.tick(), total.get(), random.fraction("dice") }, { hash, 0, 10, roll })
end)

test.case("what is imagined is thrown away", function()
	arena.start()
	local health = world.need(arena.spawn(Health), Health)
	local hash = run.hash()
	local imagined = run.imagine(function()
		run.send("hurt", { points = 4 })
		run.step(2)
		return { total.get(), world.tick() }
	end)
	test.equal({ imagined, run.hash(), total.get() }, { { 6, 2 }, hash, 10 })
	test.equal(world.need(1, Health) == health, true)
end)

test.case("streams depend on the seed and their name alone", function()
	arena.start(7)
	local first = random.fraction("loot")
	arena.start(7)
	test.equal(random.fraction("dice") == first, false)
	test.equal(random.fraction("loot"), first)
end)

test.case("the generator is xoshiro128** and draws by weight", function()
	-- From the state 1, 2, 3, 4 its reference outputs are 11520 and then 0.
	test.equal(random.fraction({ 1, 2, 3, 4 }), bit32.rshift(11520, 11) / 2097152)
	local dice, counts = random.new(1), { 0, 0, 0 }
	for _ = 1, 8000 do
		counts[random.weighted(dice, { 1, 0, 3 })] += 1
	end
	test.near(counts[1], 2000, 120)
	test.equal(counts[2], 0)
end)

test.case("a default's buffer is not shared between runs", function()
	arena.start()
	buffer.writeu8(map().cells, 0, 7)
	arena.start()
	test.equal(buffer.readu8(map().cells, 0), 0)
end)
