-- The course of a run on screen: waves, speed, pause, bosses and the endings.
local geometry = require("@tower-merge/screens/board/geometry")
local player = require("@engine/player")
local records = require("@tower-merge/queries/records")
local replays = require("@engine/replays")
local run = require("@engine/run")
local test = require("@engine/test")
local world = require("@engine/world")

local screens = require("@lib/screens")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local content = require("@tower-merge/content")
local crowd = require("@tower-merge/rules/crowd")
local enemies = require("@tower-merge/rules/enemies")
local hands = require("@tower-merge/tour/hands")
local staging = require("@tower-merge/tour/staging")
local state = require("@tower-merge/rules/state")
local towers = require("@tower-merge/rules/towers")

local function ticks_in_a_second()
	local before = world.tick()
	player.frames(60)
	return world.tick() - before
end

test.case("Enter starts a wave after a countdown, and its summary leads to the next", function()
	staging.rookies()
	tour.see("6× Koromon")
	tour.press("enter")
	tour.see("Starting in 3")
	hands.finish_wave()
	tour.see("Wave 1 complete", "6 / 6", "Next: wave 2")
	tour.press("space")
	tour.at("wave_summary")
	tour.click("Start wave 2")
	test.equal({ state.run().wave, state.run().phase }, { 2, "countdown" })
end)

test.case("the preview looks ahead to a boss", function()
	hands.new_game()
	staging.jump(8)
	player.frames(1)
	tour.see("Wave 13: Air raid", "Wave 17: Virus run")
	tour.click("Wave 10: Greymon")
	tour.see("Later: wave 10", "Mini-Boss: Greymon")
end)

test.case("Space cycles the speed, holding F hurries, and any dialog pauses", function()
	hands.new_game()
	tour.press("enter")
	for _, ticks in { 90, 120, 60 } do
		player.press("space")
		test.near(ticks_in_a_second(), ticks, 1)
	end
	player.hold("f", true)
	player.frames(2)
	test.near(ticks_in_a_second(), 120, 1)
	player.hold("f", false)
	hands.click_cell(4, 6)
	test.equal(ticks_in_a_second(), 0)
	tour.press("escape", "escape")
	test.equal({ screens.top(), ticks_in_a_second() }, { "pause", 0 })
	tour.press("escape")
	test.near(ticks_in_a_second(), 60, 1)
end)

test.case("a wave ends the same at every speed", function()
	local hashes = {}
	for index, speed in { "1", "1.5", "2" } do
		tour.start_afresh()
		settings.set("game_speed", speed)
		run.start({ starter = "gigimon", auto_start = false }, 7)
		towers.place("agumon", 4, 4)
		staging.jump(7)
		tour.settle()
		player.press("enter")
		tour.wait_for(function()
			return state.run().cleared == 7
		end)
		hashes[index] = run.hash()
	end
	test.equal(hashes, { hashes[1], hashes[1], hashes[1] })
end)

test.case("Restart Wave takes back what was spent in it", function()
	hands.new_game()
	tour.press("enter")
	player.wait(5)
	tour.press("tab", "l", "escape")
	test.equal(hands.tower(4, 5).level, 2)
	tour.click("Restart Wave")
	test.equal({ screens.top(), hands.tower(4, 5).level, state.run().digibytes }, { "play", 1, 200 })
end)

test.case("a boss brings its bar, its timers and its music", function()
	hands.new_game()
	state.run().lives = 99
	staging.boss(20, 1)
	tour.settle()
	tour.see("Myotismon · Phase Boss", "Corrupt 1", "Summon 1")
	assert(table.find(player.heard(), "boss"), "the boss is not heard")
end)

test.case("the music follows the phase, the break and the rank of a boss", function()
	hands.new_game()
	staging.lives(999)
	for wave, piece in
		{
			[5] = "battle",
			[25] = "battle_champion",
			[45] = "battle_ultimate",
			[65] = "battle_mega",
			[85] = "battle_ultra",
		}
	do
		player.heard()
		staging.crowd(wave, 0)
		player.frames(2)
		assert(table.find(player.heard(), piece), piece)
		staging.end_wave()
		local planning = if wave > 40 then "planning_late" else "planning"
		assert(table.find(player.heard(), planning), `no {planning} after wave {wave}`)
		tour.press("escape")
	end
	staging.boss(100, 0.1)
	player.frames(2)
	assert(table.find(player.heard(), "final_boss"), "the last boss has no piece of its own")
end)

test.case("every boss ability is announced and heard", function()
	staging.rookies()
	staging.crowd(95, 0)
	state.run().lives = 99
	for id, ability in content.abilities do
		local boss = enemies.spawn({ species = "piedmon", boss = { rank = "mini", abilities = { id } } }, 10)
		world.need(boss, state.Boss).abilities[1].ready = world.tick()
		player.heard()
		player.frames(10)
		assert(player.sees(ability.name), id)
		assert(ability.passive or table.find(player.heard(), content.look.abilities[id].sound), id)
		crowd.dismiss(crowd.walker(boss))
	end
end)

test.case("a wave that ends under a drag leaves the tower in the player's hand", function()
	staging.rookies()
	staging.crowd(1, 0)
	hands.lift(6, 4, 4, 4)
	staging.end_wave()
	tour.see("Merge possible", "Start wave 2")
	tour.let_go()
	tour.at("merge")
end)

test.case("an enemy stands until the shot that killed it lands, and only then falls", function()
	hands.new_game()
	staging.crowd(1, 0)
	towers.place("angemon", 8, 8)
	local victim = enemies.spawn({ species = "pagumon" }, 22, 1)
	player.heard()
	player.frames(3)
	test.equal(
		{ world.alive(victim), player.sees("doomed enemy"), player.sees("falling enemy") },
		{ false, true, false }
	)
	test.equal(table.find(player.heard(), "slain"), nil)
	player.frames(9)
	tour.see("falling enemy", "Super Effective!")
	assert(table.find(player.heard(), "slain"), "the fall is not heard")
end)

test.case("the ground changes with the map and with the phase", function()
	local seen = {}
	for _, map in { "Serpent Meadow", "Tidewater Isles", "Foundry Crossing", "Twin Gates" } do
		tour.start_afresh()
		hands.new_game(nil, false, map)
		for _, wave in { 2, 82 } do
			staging.jump(wave)
			player.frames(1)
			local shade = table.concat({ player.pixel(geometry.window_point(6, 6)) }, " ")
			test.equal(seen[shade], nil, `{map}, wave {wave}`)
			seen[shade] = map
		end
	end
end)

test.case("a lost wave can be tried again from its break, unranked", function()
	staging.rookies()
	staging.defeat(4)
	tour.see("where Impmon took your last life", "Retry goes on with this one, unranked")
	tour.click("Retry wave 4")
	tour.at("play")
	tour.see("Start wave 4", "Wave · Unranked")
	test.equal(state.run().lives, 20)
end)

test.case("a short run counts its own waves, and its win shows each tower's damage and earns a medal", function()
	hands.new_game("Tanemon", false, "Twin Gates", "Hard", "Short run")
	tour.see("1 / 24", "Wave · Hard", "Wave 5: Greymon")
	hands.finish_wave()
	tour.see("Next: wave 2")
	test.equal(state.run().wave, 3)
	tour.press("escape")
	state.tally().leaks, hands.tower(8, 4).damage = 4, 12345
	staging.victory(100)
	tour.see("for 24 waves", "Silver medal", "Twin Gates · Hard · Short run", "12,345")
	tour.miss("Go on into Endless")
	tour.click("New Game")
	test.equal(records.medal({ map = "gates", difficulty = "hard", campaign = "short" }).id, "silver")
	tour.click("Choose a partner", "Koromon", "No hints")
	test.equal({ state.run().map, state.run().difficulty }, { "gates", "hard" }, "the choices are remembered")
end)

test.case("defeat shows the statistics, and Try Again starts over", function()
	hands.new_game()
	staging.defeat(4)
	tour.see("Game Over", "You reached wave 4", "Enemies defeated")
	tour.click("Try Again", "Choose a partner", "Tanemon")
	test.equal({ state.run().wave, hands.tower(4, 5).species }, { 1, "tanemon" })
end)

test.case("victory leads into endless, and its end into the leaderboard", function()
	hands.new_game("Pagumon")
	staging.victory(100)
	tour.see("Victory!")
	tour.click("Go on into Endless")
	tour.see("Endless wave", "Start wave 101")
	tour.at("play")
	staging.defeat(126)
	tour.click("Leaderboard")
	tour.see("Wave 126", "Pagumon", "Bronze")
end)

test.case("the screens follow a world that is replaced under an open dialog", function()
	staging.rookies()
	hands.drag(6, 4, 4, 4)
	run.start({ starter = "tokomon", auto_start = false })
	tour.settle()
	tour.at("play")
	run.stop()
	tour.settle()
	tour.at("title")
end)

test.case("the replay viewer shows a run to its end, and stores nothing", function()
	hands.new_game()
	test.play({ bot = "idle" })
	player.wait(1.5)
	local _, id = replays.keep()
	tour.click("Try Again", "Choose a partner", "Tanemon")
	local saved = test.read("saves/slot1.json")
	replays.watch(id)
	tour.settle()
	test.equal({ screens.top(), hands.tower(4, 5).species }, { "play", "koromon" })
	replays.seek(replays.watching().length - 30)
	player.wait(2)
	tour.see("Game Over")
	replays.seek(0)
	tour.settle()
	tour.at("play")
	test.equal(test.read("saves/slot1.json"), saved)
end)
