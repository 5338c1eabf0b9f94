-- Playing by taps and swipes alone, at a phone's size.
local app = require("@engine/app")
local arena = require("../arena")
local battle = require("@summoner/queries/battle")
local camera = require("@summoner/screens/battle/camera")
local career = require("../career")
local content = require("@summoner/content")
local hud = require("@lib/hud")
local panels = require("@lib/panels")
local phone = require("./phone")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local run = require("@engine/run")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")
local visit = require("./visit")

-- The game's screens declare the field and the panels that a mod adds to.
require("@summoner/screens/battle/screen")

local LEFT, tap = arena.LEFT, tour.tap

local mod = app.state("test.mod", { on = false, struck = {} })

local aim_strike = playfield.define_aim("test.strike", {
	choose = function(x, y)
		mod().struck = { x, y }
	end,
})

hud.add_slot({
	width = 150,
	height = 44,
	shown = function()
		return mod().on
	end,
	draw = function(area)
		if ui.button("Strike", area) then
			aim_strike()
		end
	end,
})

for _, panel in { "card", "unit" } do
	panels.add_row(panel, function()
		return if mod().on then { text = "Omen", value = panel } else nil
	end)
end

local function open_battle(card, options)
	visit.battle(card, options)
	tour.phone()
	player.wait(1)
end

local function played()
	return #state.side(LEFT).played
end

local function assert_near(point, x, y)
	test.near(point[1], x, 3)
	test.near(point[2], y, 3)
end

local function assert_whole_field()
	local stage, left, top = camera.stage(), camera.to_window(0, 0)
	local right, bottom = camera.to_window(1920, 540)
	assert(left > -1 and right < stage.width + 1, "an end of the field is out of view")
	assert(top > stage.y - 1 and bottom < stage.y + stage.height + 1, "a bar covers the field")
end

--- Plays the first card that can be paid for, by a drag and by two taps in turn.
local function play_a_card()
	for slot = 1, content.tuning.hand_size do
		if battle.slot_kit(LEFT, slot) and not battle.slot_refusal(LEFT, slot) then
			local before = played()
			if before % 2 == 0 then
				phone.drag(`slot {slot}`, 900, 270)
			else
				player.tap(`slot {slot}`)
				phone.tap_field(900, 270)
			end
			test.equal(played(), before + 1, `slot {slot} was not played`)
			return
		end
	end
end

test.case("a new player fights a whole duel, and takes its rewards", function()
	tour.phone()
	tap("Reveal my fate", "Accept", "Skirmish", "Begin")
	play_a_card()
	tap("Skip lessons")
	while not run.outcome() do
		play_a_card()
		if not state.side(LEFT).signature_used and not battle.slot_refusal(LEFT, nil) then
			phone.drag("signature", 960, 270)
			assert(state.side(LEFT).signature_used, "the signature was not used")
		end
		run.step(240)
		player.frames(1)
	end
	assert(played() >= 12, `only {played()} cards were played`)
	player.wait(2.6)
	tour.at("summary")
	tap("Continue")
	player.wait(2)
	tap("Keep", "Done")
	tour.at("home")
	local record = career.own().record
	test.equal(record.win + record.loss + record.draw, 1)
end)

test.case("a card lands where it is dragged or tapped, with the whole field in view", function()
	open_battle()
	assert_whole_field()
	phone.drag("slot 1", 500, 200)
	local squad = #arena.army(LEFT)
	assert_near(arena.middle(arena.army(LEFT)), 500, 200)
	arena.deal(LEFT, "wall.rampart")
	tap("slot 1")
	phone.tap_field(300, 380)
	assert_near(arena.middle({ unpack(arena.army(LEFT), squad + 1) }), 300, 380)
end)

test.case("a card is put down by a second tap, or by dragging it back", function()
	open_battle()
	tap("slot 1", "slot 1")
	phone.tap_field(500, 200)
	local x, y = tour.find("slot 1")
	player.finger(1, x, y)
	player.finger(1, x, y - 120)
	player.frames(3)
	player.finger(1, x, y)
	phone.lift()
	test.equal(played(), 0)
end)

test.case("a long press reads a card, a unit or the clock, and plays nothing", function()
	open_battle("golem.warden")
	arena.dummy(600, 300)
	local places = {
		["Taunts enemies"] = { tour.find("slot 1") },
		["It is free"] = { tour.find("signature") },
		["1000 / 1000"] = { camera.to_window(600, 296) },
		["no larger squads to come"] = { camera.stage().width / 2, 20 },
	}
	for words, place in places do
		player.long_press(place[1], place[2])
		tour.see(words)
		phone.lift()
		tour.miss(words)
	end
	phone.tap_field(500, 200)
	test.equal(played(), 0)
end)

test.case("Hold keeps a squad where it lands, and Hurry takes its place when the cards are gone", function()
	open_battle()
	tap("Hold")
	phone.drag("slot 1", 500, 200)
	player.wait(3)
	assert_near(arena.middle(arena.army(LEFT)), 500, 200)
	arena.empty_hand(LEFT)
	player.frames(2)
	tap("Hurry")
	local before = state.match().now
	player.frames(30)
	test.near(state.match().now - before, 120, 4)
end)

test.case("two fingers look closer, one pans both ways, and a card still lands under it", function()
	open_battle()
	local x, y = camera.to_window(600, 270)
	player.pinch(x, y, 2)
	player.wait(1)
	assert(not camera.is_whole(), "the view is no closer")
	local before = { camera.to_field(400, 150) }
	player.swipe(400, 150, 460, 190)
	player.frames(2)
	local after = { camera.to_field(400, 150) }
	assert(after[1] < before[1] - 40 and after[2] < before[2] - 20, "the view did not follow the finger")
	phone.drag("slot 1", 500, 220)
	assert_near(arena.middle(arena.army(LEFT)), 500, 220)
	player.pinch(x, y, 0.5)
	player.wait(1)
	assert_whole_field()
end)

test.case("announcements take turns on one line, clear of the fight", function()
	open_battle()
	arena.skip_to(content.tuning.swell[3].after_ticks - 1)
	arena.hit(arena.base(LEFT), state.hero_stats(LEFT).base_hp // 4)
	player.frames(3)
	local _, limit = camera.to_window(0, 60)
	for _, words in { "War!", "You gain", "under attack" } do
		tour.wait_for(function()
			return player.sees(words)
		end)
		player.shot(`announcing-{#words}`)
		assert(select(2, tour.find(words)) < limit, `"{words}" covers the fight`)
		test.equal(tour.phone_faults(), {})
	end
end)

test.case("a mod's slot, aim and rows work by touch", function()
	open_battle()
	mod().on = true
	local unit = arena.dummy(600, 300)
	player.wait(1)
	assert_whole_field()
	player.shot("mod-slot")
	test.equal(tour.phone_faults(), {})
	tap("Strike")
	phone.tap_field(700, 100)
	player.shot("mod-aim")
	phone.tap_field(700, 100)
	assert_near(mod().struck, 700, 100)
	player.long_press(tour.find("slot 1"))
	tour.see("Omen card")
	phone.lift()
	player.long_press(camera.to_window(600, 296))
	tour.see("Omen unit", `{arena.hp(unit)} / `)
end)

test.case("a swipe turns the campaign's row", function()
	visit.home()
	tour.phone()
	tap("Campaign")
	player.swipe(560, 170, 300, 170)
	tour.settle()
	tour.see("Duel 2")
	player.swipe(300, 170, 560, 170)
	tour.settle()
	tour.see("Duel 1: next")
end)

test.case("a card is bought, refined, put in the deck and dismantled", function()
	visit.home()
	tour.phone()
	career.grant({ gold = 1000, fragments = 60 })
	tap("Collection", "Buy a card")
	player.wait(1)
	local card = career.own().cards[#career.own().cards]
	local id, rarity = card.id, card.rarity
	tap(`card {id}`, "Refine", "Transmute", "Add to deck")
	assert(career.card(id).rarity ~= rarity, "the card was not refined")
	assert(table.find(career.deck().cards, id), "the card was not added")
	tap("Dismantle", "Break it")
	test.equal(career.card(id), nil)
	tour.at("rewards")
end)

test.case("a deck is edited, filtered and filled", function()
	visit.home()
	tour.phone()
	local size = #career.deck().cards
	tap("Deck", "Line Archer")
	test.equal(#career.deck().cards, size - 1)
	tour.see("Add")
	tap("Deck only")
	tour.miss("Add")
	tap("Fill", "All types", "Units")
	test.equal(#career.deck().cards, size)
	tour.see("Structures")
	tour.miss("Line Archer")
end)
