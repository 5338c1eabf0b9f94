-- Online duels against a bot at the other end of the room, from either seat.
local account = require("@summoner/queries/account")
local arena = require("../arena")
local battle = require("@summoner/queries/battle")
local camera = require("@summoner/screens/battle/camera")
local career = require("../career")
local catalogue = require("@engine/content")
local challenge = require("@summoner/queries/challenge")
local figures = require("@summoner/screens/battle/figures")
local matches = require("@summoner/screens/matches")
local online = require("@engine/online")
local player = require("@engine/player")
local posted = require("@summoner/screens/battle/posted")
local replays = require("@engine/replays")
local run = require("@engine/run")
local screens = require("@lib/screens")
local seat = require("@summoner/screens/battle/seat")
local sight = require("@summoner/screens/battle/sight")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")
local world = require("@engine/world")

-- Frail bases make a whole duel short, and every hero can pay for its first card at once.
local PATCH = {}
for _, hero in catalogue.ids("heroes") do
	PATCH[`heroes/{hero}/base_hp`], PATCH[`heroes/{hero}/start_mana`] = 60, 6
end
test.patch(PATCH)

local function wait_until(holds, seconds)
	for _ = 1, (seconds or 5) * 10 do
		if holds() then
			return
		end
		player.wait(0.1)
	end
	error(`it never came to that; the stage is {online.status() and online.status().stage}`, 2)
end

local function reach(stage, seconds)
	wait_until(function()
		return online.status().stage == stage
	end, seconds)
end

local function enter_room(bot)
	tour.click("Online")
	visit.host()
	test.friend({ bot = bot })
	reach("lobby")
end

--- A slot whose card summons units, and can be paid for now, if there is one.
local function unit_slot()
	for slot = 1, 4 do
		if battle.slot_kit(seat.own(), slot).form ~= "spell" and not battle.slot_refusal(seat.own(), slot) then
			return slot
		end
	end
	return nil
end

--- Seats and hands go by chance, so this gives duels up until it has the seat that is wanted, and a summon to play.
local function sit(side, bot)
	visit.home()
	enter_room(bot or "idle")
	tour.click("I am ready")
	reach("playing")
	while run.player() ~= side or not unit_slot() do
		online.concede()
		player.wait(0.5)
		tour.click("Rematch")
		reach("playing")
	end
	player.wait(0.3)
	tour.at("battle")
end

local function summon(x)
	test.accept("play", { slot = unit_slot(), x = x, y = 270 })
	player.wait(0.6)
end

for side = 1, 2 do
	local other = 3 - side

	test.case(`seat {side}: a whole duel is paid once, and leaves a replay of the side that was played`, function()
		sit(side)
		local gold, wins, kept = career.own().gold, career.own().record.win, #replays.list()
		while not run.outcome() do
			for slot = 1, 4 do
				run.send("play", { slot = slot, x = 950, y = 270 })
			end
			player.wait(3)
		end
		player.wait(3)
		tour.see("Victory", "The enemy's base fell")
		assert(tour.heard("victory"), "the victory was not heard")
		test.equal(run.outcome(), if side == 1 then "win" else "loss")
		tour.click("Continue")
		tour.at("rewards")
		tour.click("Done")
		tour.at("lobby")
		tour.click("Leave the room", "Back")
		tour.restart()
		test.equal({ career.own().gold, career.own().record.win }, { gold + 60, wins + 1 })

		local entry = replays.list()[1]
		test.equal({ #replays.list(), entry.summary.outcome, entry.summary.side }, { kept + 1, "win", side })
		local ghost = challenge.ghost(entry)
		assert(#ghost.ghost.orders > 0 and ghost.hero == career.own().fated, "the ghost is not the player's")
		test.equal({ ghost.ghost.side, ghost.ghost.orders[1].x }, { side, 970 })
		assert(replays.watch(entry.id))
		player.wait(0.5)
		assert(camera.to_window(battle.base(side)) < 640, "the viewer does not have the played side on the left")
	end)

	test.case(`seat {side}: a dragged card answers at once, and lands on the left of the window`, function()
		sit(side)
		local slot = unit_slot()
		local kit, mana = battle.slot_kit(side, slot), battle.mana(side)
		local from_x, from_y = player.find(`slot {slot}`)
		local x, y = camera.to_window(seat.x(400), 270)
		assert(x < 640 and camera.to_window(battle.base(side)) < x, "the player's half is not on the left")
		tour.carry(from_x, from_y, x, y)
		player.button(false)
		player.frames(1)
		test.equal({ #battle.side(side).played, player.sees(`slot {slot}`) }, { 0, false })
		test.near(posted.mana_left(), mana - kit.mana, 0.3)
		test.near(player.find(kit.name), x, 2, "the mark")
		player.wait(0.6)
		test.equal({ #battle.side(side).played, #online.posted(), player.sees(`slot {slot}`) }, { 1, 0, true })
		test.near(seat.x(arena.x(arena.army(side)[1])), 400, 90)
	end)

	test.case(`seat {side}: a command that claims the other side is the sender's all the same`, function()
		sit(side)
		test.refuse("own half", "play", { player = other, slot = unit_slot(), x = 1500, y = 270 })
		test.accept("play", { player = other, slot = unit_slot(), x = 300, y = 270 })
		player.wait(0.6)
		test.equal({ #battle.side(side).played, #battle.side(other).played }, { 1, 0 })
	end)

	test.case(`seat {side}: the other half is under fog`, function()
		sit(side, "hasty")
		wait_until(function()
			return #arena.army(other) > 0
		end, 30)
		test.equal(#figures.gather(0), 2, "only the bases show")
		local fog = sight.fog()
		test.equal({ fog.values[1], fog.values[fog.columns] }, { 0, 1 })
		test.equal({ sight.shows_point(battle.base(side)), sight.shows_point(battle.base(other)) }, { true, false })
	end)

	test.case(`seat {side}: a friend who drops is waited for, and concedes after 30 seconds`, function()
		sit(side)
		local gold = career.own().gold
		test.friend(nil)
		player.wait(5)
		local stalled = world.tick()
		tour.see("Waiting for the other player.", "s left")
		test.friend({})
		player.wait(2)
		tour.miss("Waiting for the other player.")
		assert(world.tick() > stalled, "the duel did not go on")
		test.friend(nil)
		player.wait(28)
		test.equal(run.outcome(), nil)
		player.wait(4)
		tour.see("Victory", "away for 30 seconds")
		test.equal(career.own().gold, gold + 60)
	end)

	test.case(`seat {side}: a killed game rejoins its duel`, function()
		sit(side, "hasty")
		summon(300)
		player.wait(2)
		local tick, losses = world.tick(), career.own().record.loss
		tour.restart()
		tour.click("Rejoin your game")
		reach("playing")
		player.wait(3)
		tour.at("battle")
		assert(world.tick() > tick + 60, "the duel did not catch up")
		test.equal({ run.player(), #battle.side(side).played, career.own().record.loss }, { side, 1, losses })
		test.equal(online.status().stage, "playing")
	end)

	test.case(`seat {side}: the menu stops nothing, and conceding pays nothing and offers a rematch`, function()
		sit(side)
		local gold, losses = career.own().gold, career.own().record.loss
		tour.click("Menu")
		local tick = world.tick()
		player.wait(1)
		assert(world.tick() > tick, "the menu stopped the duel")
		tour.click("Concede", "Give up")
		player.wait(0.5)
		tour.see("Defeat", "You conceded", "Your friend wants a rematch.")
		test.equal({ career.own().gold, career.own().record.loss }, { gold, losses + 1 })
		tour.click("Rematch")
		reach("playing")
		player.wait(0.5)
		tour.at("battle")
		test.equal({ run.outcome(), career.own().summary }, {})
	end)
end

test.case("no rematch is offered once the friend has left", function()
	sit(1)
	tour.click("Menu", "Concede", "Give up")
	player.wait(0.5)
	tour.see("Rematch")
	test.friend(nil)
	player.wait(0.5)
	tour.see("Defeat", "Continue")
	tour.miss("Rematch")
end)

test.case("a card that is refused as it lands is told of, and comes back", function()
	sit(1)
	for slot = 1, 4 do
		run.send("play", { slot = slot, x = 300, y = 270 })
	end
	player.wait(0.6)
	tour.see("Not enough mana", "slot 1", "slot 2", "slot 3", "slot 4")
end)

test.case("a duel whose worlds differ counts for neither, and leaves its replay", function()
	sit(1)
	local record, kept = table.clone(career.own().record), #replays.list()
	arena.set_mana(1, 0)
	reach("over")
	player.wait(0.5)
	tour.see("No result", "counts for neither")
	test.equal({ career.own().record, #replays.list() }, { record, kept + 1 })
	tour.click("Leave the room")
	tour.at("home")
end)

test.case("an illegal deck cannot enter", function()
	visit.home()
	enter_room("idle")
	local entry = account.contender(career.own())
	entry.ai = "hard"
	test.equal(
		{ online.ready(entry) },
		{ false, "An online duel is entered with a hero and a deck, and nothing else." }
	)
	career.trim(11)
	tour.click("I am ready")
	tour.see("A deck needs 12 cards")
	test.equal({ online.status().is_ready, run.active() }, { false, false })
end)

test.case("a room that is entered from outside leaves a kept duel and its wager alone", function()
	visit.home()
	assert(matches.skirmish("normal", career.deck().cards[1]))
	player.wait(0.3)
	test.close()
	player.wait(0.3)
	assert(online.host("ws://relay.test"))
	player.wait(0.3)
	tour.at("lobby")
	test.friend({ bot = "idle" })
	tour.click("I am ready")
	reach("playing")
	tour.click("Menu", "Concede")
	tour.miss("you lose your")
	tour.click("Give up", "Continue", "Leave the room", "Back")
	test.equal({ screens.top(), career.own().match.wager }, { "resume", career.deck().cards[1] })
end)
