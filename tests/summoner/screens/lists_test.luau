-- Every screen that lists content grows with it. Each kind here has many more entries than the game ships.
local career = require("../career")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local player = require("@engine/player")
local screens = require("@lib/screens")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")

local MORE = 20
local ELEMENTS = { "fire", "water", "nature", "storm", "earth", "neutral", "void" }

--- A copy of an entry as it would be written, which is without its id.
local function written(entry)
	local copy = {}
	for field, value in entry do
		copy[field] = if type(value) == "table" then written(value) else value
	end
	copy.id = nil
	return copy
end

local patch = {}
for number = 1, MORE do
	local id = string.format("extra%02d", number)
	local function add(kind, model, title)
		local entry = written(model)
		entry.name = string.format("%s %02d", title, number)
		patch[`{kind}/{id}`] = entry
		return entry
	end
	add("heroes", content.heroes.water, "Hero")
	add("duels", content.duels.grove, "Rival")
	add("ai_levels", content.ai_levels.hard, "Mind")
	add("rarities", content.rarities.legendary, "Grade").drop_weight = 0
	add("milestones", content.milestones.renown, "Feat").glory = 1000 + number
	add("archetypes", content.archetypes.warrior, "Brute").element = ELEMENTS[number % #ELEMENTS + 1]
	patch[`variants/{id}`] = { archetype = id, name = "Plain" }
end
test.patch(patch)

local function look(name)
	player.shot(name)
	test.equal(tour.text_faults(name), {})
end

--- Fails unless every entry's name comes on screen as `step` is repeated.
local function shows_all(kind, step)
	for _, id in catalogue.ids(kind) do
		local name = content[kind][id].name
		for _ = 1, 3 do
			if not player.sees(name) then
				step()
			end
		end
		tour.see(name)
	end
end

local function clicker(label)
	return function()
		tour.click(label)
	end
end

test.case("fate can reveal an added hero, of an added rarity", function()
	player.wait(0.5)
	tour.at("fate")
	look("fate")
	local last = content.heroes.extra20.name
	career.send("test_grant", { fields = { fated = "extra20" }, hero = { id = "extra20", rarity = "extra20" } })
	tour.click("Reveal my fate")
	player.wait(2)
	tour.see(last, "Grade 20 hero")
end)

test.case("the heroes' list opens on the leader, and keys reach every hero", function()
	visit.home()
	career.send("test_grant", { hero = { id = "extra20", rarity = "common" } })
	career.send("set_hero", { hero = "extra20" })
	tour.click("Heroes")
	local _, y = tour.find("leading")
	assert(y < 700, "the leader is out of sight")
	look("heroes")
	tour.click("leading")
	local ids = catalogue.ids("heroes")
	for index = #ids, 1, -1 do
		tour.reach("keys", ids[index], "up")
		tour.press("enter")
		tour.see(`{content.heroes[ids[index]].name}, the`)
	end
end)

test.case("keys reach every milestone, and the last can be claimed", function()
	visit.home()
	tour.click("Heroes", "Win the campaign")
	for _, id in catalogue.ids("milestones") do
		tour.reach("keys", `milestone/{id}`, "down")
		tour.settle()
	end
	local _, y = tour.find("Feat 20")
	assert(y < 700, "the last milestone is out of sight")
	look("milestones")
	career.grant({ glory = 1020 })
	select(2, screens.top()).hero = "extra20"
	tour.settle()
	tour.click("Unlock Hero 20", "Claim the hero")
	assert(career.own().heroes.extra20, "no hero was unlocked")
end)

test.case("the campaign opens on the next duel, and turns to every other", function()
	visit.home()
	career.grant({ campaign = { duel = 12, clears = 0, won = {} } })
	tour.click("Campaign")
	tour.see("Duel 10: won", "Duel 11: won", "Duel 12: next")
	look("campaign")
	for _ = 1, 10 do
		tour.act("pad", "previous_tab")
	end
	shows_all("duels", clicker("Show later ones"))
end)

test.case("a skirmish can be fought against every AI level, and only against one that shows", function()
	visit.home()
	tour.click("Skirmish")
	shows_all("ai_levels", clicker("Show later ones"))
	look("skirmish")
	tour.click("Begin")
	test.equal(state.side(state.RIGHT).ai, "extra18")
	visit.concede()
	tour.click("Skirmish")
	shows_all("ai_levels", clicker("Show later ones"))
	tour.click("Mind 20", "Begin")
	test.equal(state.side(state.RIGHT).ai, "extra20")
end)

test.case("the collection filters by every rarity and element", function()
	visit.home()
	career.give("extra06", "extra20")
	tour.click("Collection")
	local x, y = tour.find("All rarities")
	for _, id in catalogue.ids("rarities") do
		player.click_at(x, y)
		tour.settle()
		tour.see(content.rarities[id].name)
	end
	tour.see("Showing 1 of", "Plain Brute 06")
	x, y = tour.find("All elements")
	for _ = 1, #ELEMENTS do
		tour.miss("Void")
		player.click_at(x, y)
		tour.settle()
	end
	tour.see("Showing 1 of")
	tour.click("Plain Brute 06")
	tour.see("Grade 20 Void assault")
	look("filters")
end)

test.case("the collection and the deck scroll to a card of every archetype", function()
	visit.home()
	for _, id in catalogue.ids("variants") do
		career.give(id)
	end
	local total = #catalogue.ids("variants")
	for _, screen in { "Collection", "Deck" } do
		tour.click(screen)
		player.point(400, 400)
		local seen = {}
		for _ = 1, 30 do
			for _, card in career.own().cards do
				seen[card.variant] = seen[card.variant] or player.find(`card {card.id}`) ~= nil
			end
			player.scroll(3)
			tour.settle()
		end
		for _, id in catalogue.ids("variants") do
			assert(seen[id], `{screen} never showed {id}`)
		end
		test.equal(player.sees(`{total} of {total} variants`), screen == "Collection")
		look(screen)
		tour.click("Back")
	end
end)
