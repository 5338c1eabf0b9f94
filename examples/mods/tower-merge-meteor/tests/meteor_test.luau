local api = require("@tower-merge/api")
local game = require("@engine/game")
local meteor = require("@tower-merge-meteor/meteor")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local replays = require("@engine/replays")
local run = require("@engine/run")
local saves = require("@engine/saves")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local tour = require("@lib/tour")
local world = require("@engine/world")

local tuning = meteor.tuning

-- Starts a wave, with no tower to share the credit.
local function fight()
	test.start()
	test.accept("sell", { tower = world.ids(api.Tower)[1] })
	test.accept("start_wave", {})
	run.step(api.run().timer)
end

local function cell_at(distance)
	local x, y = api.path_point(distance)
	return { x = math.round(x), y = math.round(y) }
end

local function middle()
	return api.path_length() // 2
end

local function damage()
	return tuning.power * api.rules.wave_health.call(api.run().wave)
end

-- Calls a meteor on where the wave's first enemy is going to be.
local function lead_the_first()
	tour.step_until(function()
		return world.count(api.Enemy) > 0
	end)
	local walker = api.walker(world.ids(api.Enemy)[1])
	test.accept("meteor.call", cell_at(walker.enemy.distance + walker.pace * tuning.fall_ticks))
end

local function spawn(distance, health)
	return api.spawn_enemy(api.line_up(1)[1], distance, health)
end

test.case("it lands late, on those in reach, and each kill shortens the wait", function()
	fight()
	test.accept("meteor.call", cell_at(middle()))
	run.step(tuning.fall_ticks - 1)
	test.equal(test.heard("meteor.landed"), {})
	local weak = { spawn(middle(), damage()), spawn(middle(), damage()) }
	local tough, far = spawn(middle(), 3 * damage()), spawn(0, damage())
	run.step(1)
	test.equal({ world.alive(weak[1]), world.alive(weak[2]) }, { false, false })
	test.near(world.need(tough, api.Enemy).health, 2 * damage())
	assert(statuses.get(tough, tuning.status), "the survivor has the status")
	test.near(world.need(far, api.Enemy).health, damage())
	test.equal(meteor.cooldown().ticks_left, tuning.cooldown_ticks - tuning.fall_ticks - 2 * tuning.refund_ticks)
end)

test.case("it needs a wave, a place on the map and a finished cooldown", function()
	test.start()
	test.refuse("for a wave", "meteor.call", { x = 1, y = 1 })
	fight()
	local place = cell_at(middle())
	test.refuse("at the field", "meteor.call", { x = 0, y = 0 })
	test.accept("meteor.call", place)
	run.step(tuning.cooldown_ticks - 1)
	test.refuse("not ready", "meteor.call", place)
	run.step(1)
	test.accept("meteor.call", place)
end, { ["meteor/cooldown_ticks"] = 100 })

test.case("the end of a wave clears the sky and the cooldown", function()
	fight()
	test.accept("meteor.call", cell_at(middle()))
	api.run().spawned = #api.line_up(1)
	for entity, enemy in world.query(api.Enemy) do
		api.hurt(entity, enemy.health)
	end
	run.step(1)
	test.equal({ api.run().cleared, world.count(meteor.Falling), meteor.cooldown().ticks_left }, { 1, 0, 0 })
end)

test.case("a player aims it with the button and a click", function()
	fight()
	local place = cell_at(middle())
	player.wait(3)
	tour.click("Meteor")
	for step = -2, 2 do
		api.afflict(spawn(middle() + step * tuning.radius / 4, damage()), "stun", { ticks = 2 * tuning.fall_ticks })
	end
	player.point(playfield.window_point(place.x, place.y))
	player.frames(2)
	player.shot("meteor_aiming")
	player.click_at(playfield.window_point(place.x, place.y))
	player.wait(tuning.fall_ticks / game.tick_rate() * 0.6)
	player.shot("meteor_falling")
	tour.wait_for(function()
		return world.count(meteor.Falling) == 0
	end)
	player.frames(10)
	player.shot("meteor_landed")
	tour.see("5 kills!")
	assert(tour.heard("meteor.boom"), "the blast is heard")
end)

test.case("R begins and ends the aiming, and Enter calls it", function()
	fight()
	player.wait(1)
	player.press("r", "r")
	test.equal(playfield.aiming(), nil)
	player.press("r", "right", "enter")
	test.equal(world.count(meteor.Falling), 1)
	player.press("r")
	tour.see("not ready")
end)

test.case("a meteor that is saved in the air lands the same after a load", function()
	fight()
	lead_the_first()
	run.step(1)
	assert(saves.write("meteor"))
	run.step(tuning.fall_ticks)
	local hash = run.hash()
	test.restart()
	assert(saves.load("meteor"))
	run.step(tuning.fall_ticks)
	test.equal(#test.heard("meteor.landed"), 1)
	test.equal(run.hash(), hash)
end)

test.case("a replay with a meteor's kill in it holds", function()
	fight()
	lead_the_first()
	run.step(tuning.fall_ticks)
	assert(test.heard("meteor.landed")[1].kills > 0, "the wave's first enemy is killed")
	local _, id = assert(replays.keep())
	assert(replays.export(id))
	-- An import plays the file through, and refuses it unless every hash holds.
	assert(replays.import(saves.offers("replay")[1].id))
end)
