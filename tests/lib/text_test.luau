local plural = require("@lib/plural")
local test = require("@engine/test")
local text = require("@lib/text")

test.patch({
	["texts/cards"] = "{count} {count|card|cards} {count|is|are} in {place}",
	["texts/suffix"] = "turn{count||s}",
	["texts/one_form"] = "{count|sheep}",
	["texts/braces"] = "{ not a name } {a b} {name}%1 |",
})

test.case("a count picks the form of each word that names it", function()
	test.equal(text("cards", { count = 1, place = "hand" }), "1 card is in hand")
	test.equal(text("cards", { count = 0, place = "hand" }), "0 cards are in hand")
	test.equal({ text("suffix", { count = 1 }), text("suffix", { count = 1.5 }) }, { "turn", "turns" })
	test.equal(text("one_form", { count = 7 }), "sheep")
end)

test.case("a count may be worded already", function()
	test.equal({ text("suffix", { count = "+1" }), text("suffix", { count = "1,001" }) }, { "turn", "turns" })
end)

test.case("other braces, and whatever a value holds, are left as they are", function()
	test.equal(text("braces", { name = "{name}%0" }), "{ not a name } {a b} {name}%0%1 |")
end)

test.case("a missing text, a missing value and a count that is no number are errors", function()
	test.raises('there is no text "nothing"', function()
		text("nothing")
	end)
	test.raises('"suffix" needs a value for "count"', function()
		text("suffix")
	end)
	test.raises('"suffix" needs a number for "count"', function()
		text("suffix", { count = "many" })
	end)
end)

local COUNTS = { 0, 1, 1.5, 2, 4, 5, 11, 12, 21, 22, 25, 101, 111, 114, -1 }
local FORMS = {
	{ "en", 2, "212222222222221" },
	{ "de-AT", 2, "212222222222221" },
	{ "pt-PT", 2, "212222222222221" },
	{ "fr", 2, "111222222222221" },
	{ "pt-BR", 2, "111222222222221" },
	{ "ru", 3, "312223331231331" },
	{ "pl", 3, "312223333233331" },
	{ "cs", 3, "312223333333331" },
	{ "ja", 1, "111111111111111" },
}

test.case("each language picks its forms by its own rule", function()
	for _, row in FORMS do
		local picked = ""
		for _, count in COUNTS do
			picked ..= plural.form(row[1], count)
		end
		test.equal({ row[1], plural.forms(row[1]), picked }, row)
	end
end)
