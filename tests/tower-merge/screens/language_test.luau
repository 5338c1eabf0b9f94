-- In a language whose every word is longer, each screen's text is whole, and none of it is left in English.
local player = require("@engine/player")
local test = require("@engine/test")

local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local api = require("@tower-merge/api")
local campaign = require("@tower-merge/queries/campaign")
local card = require("@tower-merge/screens/tutorial/card")
local content = require("@tower-merge/content")
local hands = require("@tower-merge/tour/hands")
local scenes = require("@tower-merge/tour/scenes")
local session = require("@tower-merge/screens/session")
local staging = require("@tower-merge/tour/staging")

test.language("pseudo")

-- What the tour types into the encyclopedia's search.
local TYPED = "grey"

-- The pseudo-language follows each vowel with an accented one, so a vowel before a plain letter was never translated.
local function untranslated()
	local found = {}
	for _, shown in player.texts() do
		if string.find(shown.text, "[aeiouAEIOU]%a") and shown.text ~= TYPED then
			table.insert(found, shown.text)
		end
	end
	return found
end

for _, scene in scenes do
	test.case(`{scene.name} reads cleanly in long words`, function()
		tour.settle()
		scene.reach()
		player.shot(`pseudo_{scene.name}`)
		test.equal(player.text_faults(), {})
		test.equal(untranslated(), {})
		settings.set("text_size", "largest")
		player.frames(2, 0)
		test.equal(player.text_faults(), {}, "with the largest text")
	end)
end

-- Draws a frame, and adds what is wrong with its text to a list.
local function look(faults, place)
	player.frames(1, 0.3)
	for _, fault in player.text_faults() do
		table.insert(faults, `{place}: {fault}`)
	end
	for _, words in untranslated() do
		table.insert(faults, `{place}: "{words}" is not translated`)
	end
end

test.case("every species' sheet, page and tree reads cleanly in long words", function()
	local faults = {}
	hands.new_game()
	session.select(api.tower_at(4, 5))
	for id in content.species do
		api.transform_tower(api.tower_at(4, 5), id)
		look(faults, id)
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

test.case("every wave's preview reads cleanly in long words", function()
	local faults = {}
	hands.new_game()
	for wave = 1, campaign.last_wave do
		staging.jump(wave)
		look(faults, `wave {wave}`)
	end
	test.equal(faults, {})
end)

test.case("every hint reads cleanly in long words", function()
	local faults = {}
	screens.define("lone_hint", {
		overlay = true,
		opaque = true,
		draw = function(showing)
			card.draw(showing, rect.new(8, 534, 392, 178))
		end,
	})
	hands.new_game()
	staging.jump(10)
	for id in content.hints do
		screens.push("lone_hint", { id = id })
		look(faults, id)
		screens.pop()
	end
	test.equal(faults, {})
end)
