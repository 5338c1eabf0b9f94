-- On a phone, every screen's text can be read and its buttons can be tapped, also beside a notch and in large text.
local player = require("@engine/player")
local test = require("@engine/test")

local screens = require("@lib/screens")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local api = require("@tower-merge/api")
local campaign = require("@tower-merge/queries/campaign")
local card = require("@tower-merge/screens/tutorial/card")
local content = require("@tower-merge/content")
local hands = require("@tower-merge/tour/hands")
local phone_scenes = require("@tower-merge/tour/phone_scenes")
local rect = require("@lib/rect")
local scenes = require("@tower-merge/tour/scenes")
local session = require("@tower-merge/screens/session")
local staging = require("@tower-merge/tour/staging")

-- What a notch leaves of a phone's window, in the units that screens get there.
local NARROWEST = { 750, 369 }

local function look(faults, place)
	player.frames(1, 0.3)
	for _, fault in tour.phone_faults() do
		table.insert(faults, `{place}: {fault}`)
	end
end

local function narrow_game()
	player.resize(table.unpack(NARROWEST))
	hands.new_game()
end

for _, list in { scenes, phone_scenes } do
	for _, scene in list do
		test.case(`{scene.name} suits a phone`, function()
			local faults = {}
			tour.phone()
			scene.reach()
			player.shot(scene.name)
			-- A floating number would otherwise be caught while it grows to its size.
			settings.set("reduced_motion", true)
			look(faults, "844 x 390")
			player.resize(table.unpack(NARROWEST))
			settings.set("text_size", "largest")
			player.frames(1, 0)
			look(faults, "narrow, with the largest text")
			test.equal(faults, {})
		end)
	end
end

test.case("every species' drawer, choice of forms, page and tree suits a phone", function()
	local faults = {}
	narrow_game()
	local tower = api.tower_at(4, 5)
	for id, species in content.species do
		api.transform_tower(tower, id)
		session.select(tower)
		look(faults, id)
		session.view().drawer = "details"
		look(faults, `{id}'s details`)
		if #species.paths > 0 then
			screens.push("digivolve", { tower = tower })
			look(faults, `{id}'s forms`)
			screens.pop()
		end
	end
	session.leave()
	for id in content.species do
		for tab = 1, 2 do
			screens.reset("encyclopedia", { species = id, tab = tab })
			look(faults, `{id}, tab {tab}`)
		end
	end
	test.equal(faults, {})
end)

test.case("every wave's preview suits a phone", function()
	local faults = {}
	narrow_game()
	tour.tap("Waves")
	for wave = 1, campaign.last_wave do
		staging.jump(wave)
		look(faults, `wave {wave}`)
		screens.push("wave_summary")
		look(faults, `the summary before wave {wave}`)
		screens.pop()
	end
	test.equal(faults, {})
end)

test.case("every DNA pair's dialogs suit a phone", function()
	local faults = {}
	player.resize(table.unpack(NARROWEST))
	staging.dna_pair()
	local tower, other = api.tower_at(4, 4), api.tower_at(6, 4)
	for id, recipe in content.dna do
		api.transform_tower(tower, recipe.parents[1])
		api.transform_tower(other, recipe.parents[2])
		for _, screen in { "dna", "merge" } do
			screens.push(screen, { tower = tower, other = other })
			look(faults, `{id}, {screen}`)
			screens.pop()
		end
	end
	test.equal(faults, {})
end)

test.case("every boss's bar, and the end of an endless run, suit a phone", function()
	local faults = {}
	narrow_game()
	settings.set("reduced_motion", true)
	staging.digibytes(1234567)
	for wave = 10, campaign.last_wave, 10 do
		staging.lives(500)
		staging.boss(wave, 1)
		staging.lives(20)
		look(faults, `wave {wave}`)
		staging.end_wave()
		screens.pop_to("play")
	end
	tour.settle()
	tour.tap("Go on into Endless")
	staging.defeat(127)
	look(faults, "the end")
	test.equal(faults, {})
end)

test.case("every hint suits the room beside a phone's widest drawer", function()
	local faults = {}
	screens.define("lone_hint", {
		overlay = true,
		opaque = true,
		draw = function(showing)
			card.draw_strip(showing, rect.new(3, 51, 436, 315), "bottom")
		end,
	})
	narrow_game()
	staging.jump(10)
	for id in content.hints do
		screens.push("lone_hint", { id = id })
		look(faults, id)
		screens.pop()
	end
	test.equal(faults, {})
end)
