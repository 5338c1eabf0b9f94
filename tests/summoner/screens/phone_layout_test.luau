-- Every screen is reached by touch at a phone's size, and has text that can be read and buttons that can be hit.
local arena = require("../arena")
local camera = require("@summoner/screens/battle/camera")
local cards = require("@summoner/rules/cards/cards")
local career = require("../career")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local gfx = require("@engine/gfx")
local monkey = require("@lib/monkey")
local phone = require("./phone")
local player = require("@engine/player")
local run = require("@engine/run")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local stage = require("@summoner/tour/stage")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")
local world = require("@engine/world")

local tap = tour.tap

local function read(look, name, x, y)
	player.long_press(x, y)
	player.wait(0.4)
	look(name)
	phone.lift()
end

local function arrive(look)
	player.wait(0.5)
	look("01-fate")
	tap("Reveal my fate")
	player.wait(2)
	look("02-fated-hero")
	tap("Accept")
	look("03-home")
	tap("How to play")
	look("04-help")
	tap("Back", "Settings")
	look("05-settings")
	tap("Back", "Skirmish")
	look("06-skirmish")
	tap("Back", "Campaign", "Stake a card", "Line Archer")
	look("07-wager")
	tap("Stake this card")
	look("08-campaign")
end

local function fight(look)
	tap("Begin")
	for step = 1, 5 do
		look(`09-lesson-{step}`)
		tap("Next")
	end
	tour.skip(function()
		return world.tick() >= 4800
	end)
	player.wait(1)
	tap("slot 1")
	look("10-battle")
	arena.deal(arena.LEFT, "warrior.line")
	arena.set_mana(arena.LEFT, 6)
	player.finger(1, tour.find("slot 1"))
	for name, x in { ["10-placing"] = 700, ["10-refused-place"] = 1300 } do
		player.finger(1, camera.to_window(x, 330))
		player.wait(0.3)
		look(name)
	end
	player.finger(1, tour.find("slot 1"))
	phone.lift()
	read(look, "11-reading-a-card", tour.find("slot 2"))
	read(look, "12-reading-the-clock", camera.stage().width / 2, 20)
	tap("Pause")
	look("13-pause")
	tap("Concede")
	look("13-concede")
	tap("Cancel", "Resume")
	career.finish("win")
	player.wait(4)
	look("14-summary")
	tap("Continue")
	player.wait(3)
	look("15-rewards")
	tap("Done", "Back")
end

local function collect(look)
	tap("Collection")
	look("16-collection")
	tap("Line Archer")
	look("17-card")
	tap("Dismantle")
	look("17-dismantle")
	tap("Cancel", "Back", "Back", "Deck")
	look("18-deck")
	read(look, "18-deck-reading", tour.find("Line Archer"))
	tap("Deck options")
	look("18-deck-options")
	tap("Rename")
	look("18-deck-rename")
	tap("Cancel", "Deck options", "Empty it")
	look("18-deck-empty")
	tap("Cancel", "Back")
end

local function grow(look)
	local stranger = content.heroes[if career.own().fated == "void" then "fire" else "void"].name
	career.grant({ glory = 100 })
	career.give("drake.brood", "legendary")
	tap("Heroes")
	look("19-heroes")
	tap(stranger)
	look("20-locked-hero")
	tap(`Unlock {stranger}`)
	look("20-unlock")
	tap("Cancel")
	local x, y = tour.find("Earn 100 Glory")
	for _ = 1, 3 do
		player.swipe(x, y + 80, x, y - 80)
		player.wait(1)
	end
	tap("Offer a card", "Brood Drake")
	look("20-offering")
	tap("Back", "Back")
end

local function replay(look)
	tap("Replays")
	look("21-replays")
	tap("Delete")
	look("21-replays-delete")
	tap("Cancel", "Import")
	look("21-replays-import")
	tap("Cancel", "Watch")
	player.wait(1)
	look("22-replay-viewer")
	tap("Leave", "Back", "Skirmish", "Begin")
	local width, height = gfx.window()
	test.close()
	player.resize(width, height)
	tour.settle()
	look("22-waiting-duel")
	tap("Concede")
	look("22-concede")
	tap("Give up", "Continue")
end

local function crowd(look)
	tap("Skirmish", "Hard", "Begin")
	stage.army(1)
	stage.army(2)
	stage.spell(1, "fireball.focused", "epic", 1060, 300)
	player.wait(1.4)
	look("23-hundred-units")
	tap("Look closer")
	player.wait(0.5)
	look("24-close-view")
end

local function walk(look)
	local visited = {}
	for _, part in { arrive, fight, collect, grow, replay, crowd } do
		part(function(name)
			table.insert(visited, (screens.top()))
			look(name)
		end)
	end
	test.equal(monkey.untried(visited), {})
end

--- Declares a case whose body calls `look` wherever the screen should be checked.
local function case(name, body)
	test.case(name, function()
		local faults = {}
		body(function(place)
			player.shot(`{math.round((gfx.window()))}-{place}`)
			for _, fault in tour.phone_faults() do
				table.insert(faults, `{place}: {fault}`)
			end
		end)
		assert(#faults == 0, table.concat(faults, "\n"))
	end)
end

--- The least room that a phone of 844 x 390 leaves.
local function beside_a_notch()
	player.resize(750, 369)
	tour.settle()
end

case("every screen, on a whole phone", function(look)
	tour.phone()
	walk(look)
end)

case("every screen, beside a notch and with the largest text", function(look)
	beside_a_notch()
	settings.set("text_size", "largest")
	walk(look)
end)

case("every card, in the hand and on its own screen", function(look)
	visit.battle()
	beside_a_notch()
	for _, variant in catalogue.ids("variants") do
		arena.deal(arena.LEFT, variant)
		look(`{variant} in the hand`)
		screens.push("card", { card = career.give(variant, cards.RARITIES[#cards.RARITIES]) })
		tour.settle()
		look(variant)
		screens.pop()
		tour.settle()
	end
end)

case("every rival, before its duel and in it", function(look)
	visit.home()
	beside_a_notch()
	for number, duel in catalogue.ids("duels") do
		career.grant({ campaign = { duel = number, clears = 2, won = {} }, gold = 123456 })
		screens.reset("campaign")
		tour.settle()
		look(duel)
		tap("Begin")
		read(look, `{duel}-twist`, camera.stage().width / 2, 20)
		tap("Pause", "Concede", "Give up", "Continue")
	end
end)

case("every hero, and its signature", function(look)
	for _, id in catalogue.ids("heroes") do
		visit.home()
		career.send("test_grant", { hero = { id = id, rarity = "legendary", xp = 9999 } })
		screens.reset("heroes", { hero = id })
		beside_a_notch()
		look(id)
		visit.battle(nil, { hero = id })
		arena.skip_to(state.hero_stats(arena.LEFT).charge_ticks)
		arena.dummy(900)
		read(look, `{id}-signature`, tour.find("signature"))
		phone.drag("signature", 900, 270)
		player.wait(0.6)
		tour.see(`{content.heroes[id].name} unleashes`)
		look(`{id}-banner`)
		run.stop()
	end
end)
