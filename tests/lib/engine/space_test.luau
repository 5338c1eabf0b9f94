local arena = require("./arena")
local grid = require("@engine/grid")
local hex = require("@engine/hex")
local projectiles = require("@engine/projectiles")
local run = require("@engine/run")
local saves = require("@engine/saves")
local space = require("@engine/space")
local test = require("@engine/test")
local world = require("@engine/world")

local function body(fields)
	local entity = world.spawn()
	space.add(entity, fields)
	return entity
end

test.case("sensing finds the nearest enemy on a sought layer, ties to the lowest id", function()
	arena.start()
	local seeker = body({ x = 0, y = 0, range = 50, seeks = 1 })
	body({ x = 1, y = 0 })
	body({ x = 2, y = 0, team = 1, layers = 2 })
	local first, large = body({ x = 0, y = -30, team = 1 }), body({ x = 30, y = 0, team = 2, radius = 5 })
	space.sense()
	test.equal({ space.sensed(seeker) }, { first, 30, 0, -1 })
	space.sense({ edge = true })
	test.equal({ space.sensed(seeker) }, { large, 25, 1, 0 })
end)

test.case("a hidden body is seen only where it is also detected", function()
	arena.start()
	body({ x = 0, y = 0, sight = 100, detect = 20 })
	local near, far = body({ x = 20, y = 0, team = 1, layers = 2 }), body({ x = 21, y = 0, team = 1, layers = 2 })
	local zoned, dark = body({ x = 500, y = 0, team = 1 }), body({ x = 101, y = 0, team = 1 })
	space.look({ hidden = 2, zones = { { team = 0, area = { left = 400, top = 0, right = 500, bottom = 9 } } } })
	test.equal(space.within(0, 0, 999, { team = 1, seen_by = 0 }), { near, zoned })
	test.equal({ space.is_seen(far, 0), space.is_seen(dark, 1), space.in_sight(0, 60, 80) }, { false, true, true })
end)

test.case("allies part, and bodies stay in bounds", function()
	arena.start()
	local upper, lower = body({ x = 5, y = 10, radius = 5 }), body({ x = 5, y = 10, radius = 5 })
	space.separate({ spacing = 48, falloff = true })
	space.steer(upper, -3, 0)
	space.move({ left = 0, top = 0, right = 99, bottom = 99 })
	test.equal({ { space.position(upper) }, { space.position(lower) } }, { { 5, 9 }, { 5, 11 } })
end)

test.case("deciding visits each body once while bodies come and go, and all of it survives a save", function()
	arena.start()
	local late, visited = world.spawn(), {}
	for index = 1, 40 do
		body({ x = index, y = 0 })
	end
	space.decide(function(entity)
		table.insert(visited, entity)
		world.despawn(entity + 1)
		body({ x = 0, y = 9 })
		space.add(late, { x = 0, y = -9 })
		return 0, 1
	end)
	space.move()
	test.equal({ #visited, space.within(0, 0, 99)[1] }, { 20, late })
	test.equal({ space.position(visited[20]) }, { 39, 1 })
	local hash = run.hash()
	saves.write("slot")
	test.restart()
	test.equal({ saves.load("slot"), run.hash(), space.nearest(39, 0, 1) }, { true, hash, visited[20], 1 })
end)

test.case("a shot homes, hits once, and is lost with its target", function()
	arena.start()
	local target, hits = body({ x = 100, y = 0, radius = 10 }), {}
	local function fly(moves)
		for move = 1, moves do
			projectiles.fly(function(_, struck)
				hits[move] = struck
			end)
		end
	end
	local launch = { x = 0, y = 0, target = target, speed = 10, turn = 0.1, reach = 8, moves = 99 }
	projectiles.launch(world.spawn(), launch)
	fly(20)
	projectiles.launch(world.spawn(), launch)
	world.despawn(target)
	fly(1)
	test.equal({ hits, world.count(projectiles.Shot) }, { { [9] = target }, 0 })
end)

test.case("hexes convert both ways and count their rings", function()
	test.equal({ hex.from_offset(26, 6) }, { 26, -7 })
	test.equal(#hex.within(3, -2, 2), 19)
	for _, cell in hex.within(0, 0, 4) do
		test.equal({ hex.from_offset(hex.to_offset(cell.q, cell.r)) }, { cell.q, cell.r })
		test.equal({ hex.from_key(hex.key(cell.q, cell.r)) }, { cell.q, cell.r })
	end
end)

test.case("a route is followed round its corners and held to its ends", function()
	local corners = { { x = 1, y = 1 }, { x = 4, y = 1 }, { x = 4, y = 3 } }
	local route = grid.route(corners)
	test.equal({ route.length, #grid.trace(corners) }, { 5, 6 })
	test.equal({ grid.follow(route, 3.5) }, { 4, 1.5, 0, 1 })
	test.equal({ grid.follow(route, -2) }, { 1, 1, 1, 0 })
end)

test.case("a query that fails leaves the index to be rebuilt", function()
	arena.start()
	for index = 1, 5 do
		body({ x = index, y = 0 })
	end
	test.equal(#space.within(0, 0, 99), 5)
	arena.start()
	test.equal((pcall(space.within, nil, 0, 9)), false)
	test.equal(space.within(0, 0, 99), {})
end)

test.case("a body is found wherever its row has moved to, and a removed one is not", function()
	arena.start()
	local kept = {}
	for index = 1, 9000 do
		local entity = body({ x = index, y = 0, radius = 2 })
		if index % 4096 == 1 then
			table.insert(kept, entity)
		elseif index < 8999 then
			space.remove(entity)
		end
	end
	for _, entity in { kept[1], kept[2], kept[3], kept[1], 9000 } do
		test.equal({ space.position(entity) }, { entity, 0 })
	end
	test.equal({ { space.circle(9000) }, (space.circle(8998)) }, { { 9000, 0, 2 } })
	for _, gone in { 8998, 0 } do
		test.raises("has no body", function()
			space.position(gone)
		end)
	end
end)

test.case("a change of layers between a query and a sweep reaches both", function()
	arena.start()
	local seeker, other = body({ x = 3, y = 4, range = 9, seeks = 2 }), body({ x = 0, y = 0, team = 1 })
	space.sense()
	space.set(other, "layers", 2)
	test.equal(space.within(0, 0, 1, { layers = 2 }), { other })
	space.sense()
	local told = {}
	space.decide(function(entity, ...)
		told[entity] = { ... }
		return 0, 0
	end)
	test.equal(told[seeker], { other, 5, -0.6, -0.8, 3, 4 })
end)
