-- The encyclopedia: browsing, search, trees, DNA and discovery.
local player = require("@engine/player")
local test = require("@engine/test")

local screens = require("@lib/screens")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local content = require("@tower-merge/content")
local hands = require("@tower-merge/tour/hands")
local staging = require("@tower-merge/tour/staging")

local function open()
	tour.settle()
	tour.click("Encyclopedia")
end

local function search(words)
	tour.click("Search by name")
	player.type(words)
	tour.press("enter")
end

test.case("search ignores case, and opens the first match", function()
	open()
	search("wereGARU")
	tour.see("2 of ", "ShadowWereGarurumon", "Ultimate · Nature Spirits")
	tour.miss("Koromon")
end)

test.case("a search for pattern characters finds nothing, and typing B does not close the book", function()
	open()
	tour.click("Search by name")
	player.type("%([")
	tour.press("b", "enter")
	tour.see("No species matches")
end)

test.case("the filters narrow by stage, family and attribute together", function()
	open()
	tour.click("Any stage")
	tour.see("Tokomon")
	tour.miss("Guilmon")
	tour.click("Any family")
	tour.see("Gigimon")
	tour.miss("Tokomon")
	tour.click("Any attribute")
	tour.see("1 of ", "Koromon")
end)

test.case("a page links to what its species comes from and becomes", function()
	open()
	tour.click("Agumon")
	tour.see("Evolves from", "DarkTyrannomon", "DP 7+")
end)

test.case("the tree runs from a partner to its Ultras, and a click changes its centre", function()
	open()
	tour.click("Evolution tree")
	tour.see("SkullGreymon", "Omegamon")
	tour.miss("Tsunomon")
	tour.click("Omegamon")
	tour.see("Tsunomon")
end)

test.case("the forms that the player has raised are marked and counted", function()
	hands.new_game("Tokomon")
	tour.press("b")
	tour.see("raised tokomon", "Raised: 1 of 167")
	tour.miss("raised koromon")
end)

test.case("the DNA page lists every pair", function()
	open()
	tour.click("DNA pairs")
	for _, recipe in content.dna do
		assert(player.sees(content.species[recipe.result].name), recipe.id)
	end
end)

test.case("discovery mode hides the unmet, names the met and explains the raised", function()
	staging.rookies()
	settings.set("encyclopedia_mode", "discovery")
	staging.jump(2)
	hands.finish_wave()
	tour.press("escape", "b")
	tour.see("Attacks/s", "???")
	tour.miss("Viximon")
	tour.click("Tsunomon")
	tour.see("met it as an enemy")
	tour.miss("Attacks/s")
	search("vixi")
	tour.see("No species matches")
end)

test.case("every species' page and tree draws without a fault", function()
	tour.settle()
	for id in content.species do
		for tab = 1, 2 do
			screens.reset("encyclopedia", { species = id, tab = tab })
			player.frames(1, 0.3)
			test.equal(player.text_faults(), {}, id)
		end
	end
end)
