local api = require("@summoner/api")
local content = require("@summoner/content")
local graves = require("@summoner-gravedigger/graves")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local replays = require("@engine/replays")
local run = require("@engine/run")
local saves = require("@engine/saves")
local test = require("@engine/test")
local tour = require("@lib/tour")
local world = require("@engine/world")

local SKELETON = "gravedigger.skeleton"

local function effect_of(variant)
	return content.variants[variant].effects[1]
end

--- A point in the player's half, `ahead` pixels nearer to the enemy than the middle of it.
local function spot(ahead)
	local _, height = api.field.size()
	return math.floor(api.field.midline() / 2 + ahead), height // 2
end

local function place(side, variant, ahead, delay)
	local x, y = spot(ahead)
	return api.units.spawn(api.match.add_card(side, api.cards.plain(variant)), x, y, delay)
end

local function kill(entity)
	api.units.hurt(entity, { amount = 99999 })
	run.step(2)
end

--- Has an enemy fall, and returns the HP that it had.
local function bury(variant, ahead)
	local entity = place(api.RIGHT, variant, ahead, 9999)
	local hp = api.units.get(entity).max_hp
	kill(entity)
	return hp
end

local function skeletons()
	local found = {}
	for _, entity in api.units.army(api.LEFT) do
		if api.units.kit(entity).token == SKELETON then
			table.insert(found, entity)
		end
	end
	return found
end

--- A case that begins in a duel where nobody plays.
local function case(name, body, patch)
	test.case(name, function()
		run.start(api.match.quiet_setup("water"), 1)
		body()
	end, patch)
end

case("a unit leaves a grave for a while, and a structure leaves none", function()
	bury("wall.bastion", 0)
	test.equal(world.count(graves.Grave), 0)
	bury("archer.line", 0)
	run.step(graves.numbers.grave_ticks - 5)
	test.equal(world.count(graves.Grave), 1)
	run.step(5)
	test.equal(world.count(graves.Grave), 0)
end)

case("a Patient one raises the nearest grave, and the Skeleton leaves none", function()
	local effect = effect_of("gravedigger.patient")
	bury("archer.line", -effect.radius / 4)
	local hp = bury("treant.elder", effect.radius / 4)
	place(api.LEFT, "gravedigger.patient", effect.radius / 4, 0)
	tour.step_until(function()
		return #skeletons() > 0
	end)
	test.equal(#skeletons(), 1)
	test.equal(api.units.get(skeletons()[1]).hp, math.ceil(hp * effect.percent / 100))
	kill(skeletons()[1])
	test.equal(world.count(graves.Grave), 1)
end)

case("a Thieving one takes the enemy's Treant, if its grave is in reach", function()
	local radius = effect_of("gravedigger.thieving").radius
	bury("treant.elder", 0)
	place(api.LEFT, "gravedigger.thieving", -radius - 20, 0)
	run.step(2)
	test.equal(#api.units.army(api.LEFT), 1)
	place(api.LEFT, "gravedigger.thieving", -radius + 20, 0)
	run.step(2)
	test.equal(api.units.kit(api.units.army(api.LEFT)[3]).variant, "treant.elder")
end)

case("a side with no room wastes no grave", function()
	for _ = 1, 3 do
		bury("archer.line", 50)
	end
	place(api.LEFT, "gravedigger.tolling", 0, 0)
	run.step(2)
	test.equal({ #skeletons(), world.count(graves.Grave) }, { 1, 2 })
end, { ["tuning/unit_cap"] = 2 })

case("a player reads a grave, and plays a Tolling one to raise them all", function()
	player.wait(4)
	local count = effect_of("gravedigger.tolling").count
	local gap = graves.numbers.grave_width
	for index = 1, count do
		bury("treant.elder", (index - count / 2) * gap)
	end
	api.match.deal(api.LEFT, 1, api.cards.plain("gravedigger.tolling"))
	api.match.set_mana(api.LEFT, content.archetypes.gravedigger.mana)
	player.wait(2)
	player.point(playfield.window_point(spot(0)))
	player.frames(2)
	tour.see(`Here lies {api.cards.name(api.cards.plain("treant.elder"))}`)
	player.shot("graves")
	tour.hover("Tolling")
	tour.see(`raises {count} graves`)

	player.press("1")
	player.click_at(playfield.window_point(spot(gap / 2)))
	tour.wait_for(function()
		return #skeletons() > 0
	end)
	player.point(0, 0)
	player.frames(25)
	player.shot("raised")
	test.equal({ #skeletons(), world.count(graves.Grave) }, { count, 0 })
end)

test.case("graves outlast closing the game, and can still be raised", function()
	test.start()
	player.wait(1)
	bury("treant.elder", 0)
	local hash = run.hash()
	test.close()
	player.wait(1)
	player.click("Continue")
	test.equal(run.hash(), hash)
	place(api.LEFT, "gravedigger.tolling", 0, 0)
	run.step(2)
	test.equal(#skeletons(), 1)
end)

test.case("a duel in which the AI raises the dead plays back the same", function()
	test.play({
		bot = "idle",
		seed = 1,
		options = { left_ai = "hard", variant = "gravedigger.patient", size = "12" },
		stop = function()
			return #skeletons() > 0
		end,
	})
	assert(#skeletons() > 0, "nothing was raised")
	local _, id = assert(replays.keep())
	assert(replays.export(id))
	replays.delete(id)
	-- An import plays the file through, and is refused unless every hash holds.
	assert(replays.import(saves.offers("replay")[1].id))
end)
