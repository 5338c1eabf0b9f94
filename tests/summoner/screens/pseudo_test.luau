-- Every word can be translated, and no screen's text overlaps or is cut in a language of long words.
local cards = require("@summoner/rules/cards/cards")
local career = require("../career")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local online = require("@engine/online")
local player = require("@engine/player")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local test = require("@engine/test")
local text = require("@lib/text")
local tour = require("@lib/tour")
local visit = require("./visit")
local walk = require("@summoner/tour/walk")

test.language("pseudo")

--- A room's link and code are not words, and the engine's own messages about it are in English.
local function without_the_rooms(words)
	local room = online.status()
	if not room then
		return words
	elseif words == room.link or string.gsub(words, "-", "") == room.code then
		return ""
	end
	return if room.message then table.concat(string.split(words, room.message)) else words
end

--- Declares a case whose body calls `look` wherever the text should be checked.
local function case(name, size, body)
	test.case(name, function()
		local faults = {}
		player.frames(1)
		if size then
			settings.set("text_size", size)
		end
		body(function(place)
			for _, fault in player.text_faults() do
				table.insert(faults, `{place}: {fault}`)
			end
			for _, shown in player.texts() do
				-- The pseudo-language follows each vowel with an accented one. A folder's path is not words.
				local words = string.gsub(shown.text, "\nexchange$", "")
				if string.find(without_the_rooms(words), "[aeiouAEIOU]%a") then
					table.insert(faults, `{place}: "{shown.text}" cannot be translated`)
				end
			end
		end)
		assert(#faults == 0, table.concat(faults, "\n"))
	end)
end

local function go_home()
	visit.home()
	screens.reset("home")
	tour.settle()
end

case("the whole tour", nil, walk)
case("the whole tour, with the largest text", "largest", walk)

case("every card at its rarest, and every quirk", "largest", function(look)
	go_home()
	local quirks = catalogue.ids("quirks")
	for index, variant in catalogue.ids("variants") do
		local card, quirk = cards.plain(variant, cards.RARITIES[#cards.RARITIES]), quirks[index % #quirks + 1]
		card.quirk, card.rolls = if cards.fits(variant, quirk) then quirk else nil, { 5, -5 }
		screens.reset("rewards", { cards = { career.send("test_grant", { card = card }) }, age = 9 })
		tour.settle()
		look(variant)
	end
end)

case("every hero, locked and owned", "largest", function(look)
	go_home()
	career.grant({ glory = 9999 })
	tour.click(text("heroes.title"))
	for _, id in catalogue.ids("heroes") do
		tour.click(content.heroes[id].name)
		look(`{id}, locked`)
		career.send("test_grant", { hero = { id = id, rarity = "legendary", xp = 9999 } })
		tour.settle()
		look(`{id}, owned`)
	end
end)

case("every lesson, a waiting wager and its loss", "largest", function(look)
	go_home()
	career.grant({ flags = { fate_seen = true } })
	tour.click(text("campaign.title"), text("muster.stake"), cards.name(career.card(2)), text("wager.pick"))
	tour.click(text("muster.begin"))
	for step = 1, 5 do
		tour.see(`{step}/5`)
		look(`lesson {step}`)
		if step < 5 then
			tour.click(text("lesson.next"))
		end
	end
	test.close()
	tour.settle()
	look("waiting")
	tour.click(text("pause.concede"))
	look("conceding")
	tour.click(text("pause.concede.yes"))
	look("summary")
end)
