-- Everything has a look of its own, and what a mod adds without one borrows it.
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local career = require("../career")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local data = require("@engine/data")
local kits = require("@summoner/rules/cards/kits")
local looks = require("@summoner/screens/parts/looks")
local player = require("@engine/player")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")

local function figure_of(variant)
	return looks.figure(kits.of_card(cards.plain(variant)))
end

local function all_differ(ids, look_of)
	local owners = {}
	for _, id in ids do
		local look = look_of(id)
		assert(not owners[look], `{id} and {owners[look]} share {look}`)
		owners[look] = id
	end
end

test.case("no two variants are made of the same parts", function()
	all_differ(catalogue.ids("variants"), function(variant)
		local figure, borrowed = figure_of(variant)
		assert(not borrowed, `{variant} has no figure`)
		return data.show(content.creatures[figure].layers)
	end)
end)

test.case("each hero has a portrait, each rarity a frame, and each element its colour, particles and sound", function()
	player.frames(1)
	all_differ(catalogue.ids("heroes"), looks.portrait)
	all_differ(cards.RARITIES, function(id)
		return looks.rarity(id).frame
	end)
	for _, field in { "color", "icon", "hit", "blast", "sound" } do
		all_differ(catalogue.ids("element_looks"), function(id)
			return looks.element(id)[field]
		end)
	end
end)

test.case("a new variant is drawn as its archetype, and a new archetype by its role", function()
	test.equal({ figure_of("warrior.duelist") }, { "warrior" })
	local figure, palette = figure_of("ogre.plain")
	test.equal({ figure, palette.main }, { content.looks.stand_ins.tank, content.element_looks.fire.color })
	visit.home()
	career.give("ogre.plain", "epic")
	tour.click("Collection")
	tour.see("Plain Ogre")
	arena.start()
	player.wait(0.3)
	arena.deal(arena.LEFT, "ogre.plain")
	visit.drag("slot 1", 500, 300)
	test.equal(#arena.army(arena.LEFT), 1)
end, {
	["variants/warrior.duelist"] = { archetype = "warrior", name = "Duelist" },
	["variants/ogre.plain"] = { archetype = "ogre", name = "Plain" },
	["archetypes/ogre"] = {
		name = "Ogre",
		form = "unit",
		element = "fire",
		role = "tank",
		family = "pyre",
		mana = 1,
		stats = { hp = 200, damage = 10, attack_rate = 1, windup_ticks = 10, speed = 40, range = 30 },
	},
})

test.case("every rival has a face and a name of its own, and a duel that is gone falls back on its hero", function()
	local seen = {}
	for _, id in catalogue.ids("heroes") do
		seen[looks.portrait(id)], seen[looks.name(id)] = true, true
	end
	for _, id in catalogue.ids("duels") do
		local hero = content.duels[id].hero
		for _, part in { looks.portrait(hero, id), looks.name(hero, id) } do
			assert(not seen[part], `{id} borrows {part}`)
			seen[part] = true
		end
	end
	test.equal({ looks.portrait("fire", "gone"), looks.name("fire", "gone") }, { "heroes/fire", "Ashkara" })
end)
