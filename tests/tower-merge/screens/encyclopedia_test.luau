-- The encyclopedia: browsing, search, trees, DNA and discovery.
local player = require("@engine/player")
local test = require("@engine/test")

local screens = require("@lib/screens")
local settings = require("@lib/settings")

local content = require("@tower-merge/content")
local hands = require("@tower-merge/screens/tour/hands")
local staging = require("@tower-merge/screens/tour/staging")

local function open()
	hands.settle()
	hands.click("Encyclopedia")
end

local function search(words)
	hands.click("Search by name")
	player.type(words)
	hands.press("enter")
end

test.case("search ignores case, and opens the first match", function()
	open()
	search("wereGARU")
	hands.see("2 of ", "ShadowWereGarurumon", "Ultimate · Nature Spirits")
	hands.miss("Koromon")
end)

test.case("a search for pattern characters finds nothing, and typing B does not close the book", function()
	open()
	hands.click("Search by name")
	player.type("%([")
	hands.press("b", "enter")
	hands.see("No species matches")
end)

test.case("the filters narrow by stage, family and attribute together", function()
	open()
	hands.click("Any stage")
	hands.see("Tokomon")
	hands.miss("Guilmon")
	hands.click("Any family")
	hands.see("Gigimon")
	hands.miss("Tokomon")
	hands.click("Any attribute")
	hands.see("1 of ", "Koromon")
end)

test.case("a page links to what its species comes from and becomes", function()
	open()
	hands.click("Agumon")
	hands.see("Evolves from", "DarkTyrannomon", "DP 7+")
end)

test.case("the tree runs from a partner to its Ultras, and a click changes its centre", function()
	open()
	hands.click("Evolution tree")
	hands.see("SkullGreymon", "Omegamon")
	hands.miss("Tsunomon")
	hands.click("Omegamon")
	hands.see("Tsunomon")
end)

test.case("the DNA page lists every pair", function()
	open()
	hands.click("DNA pairs")
	for _, recipe in content.dna do
		assert(player.sees(content.species[recipe.result].name), recipe.id)
	end
end)

test.case("discovery mode hides the unmet, names the met and explains the raised", function()
	staging.rookies()
	settings.set("encyclopedia_mode", "discovery")
	staging.jump(2)
	hands.finish_wave()
	hands.press("escape", "b")
	hands.see("Attacks/s", "???")
	hands.miss("Viximon")
	hands.click("Tsunomon")
	hands.see("met it as an enemy")
	hands.miss("Attacks/s")
	search("vixi")
	hands.see("No species matches")
end)

test.case("every species' page and tree draws without a fault", function()
	hands.settle()
	for id in content.species do
		for tab = 1, 2 do
			screens.reset("encyclopedia", { species = id, tab = tab })
			player.frames(1, 0.3)
			test.equal(player.text_faults(), {}, id)
		end
	end
end)
