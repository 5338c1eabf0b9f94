local rules = require("@engine/rules")
local test = require("@engine/test")

local count = rules.define("count", "Counts its arguments.", function(...)
	return select("#", ...)
end)
local last = rules.define("last", "Gives its eighth argument.", function(_, _, _, _, _, _, _, eighth)
	return eighth
end)
rules.wrap("last", function(inner, ...)
	return inner(...) * 10
end)

local _, too_early = pcall(rules.direct, last)

test.case("a rule gets all its arguments", function()
	test.equal({ count(), count(1, 2, 3, 4, 5, 6, 7, 8, 9), last(1, 2, 3, 4, 5, 6, 7, 8) }, { 0, 9, 80 })
end)

test.case("a rule called directly keeps its wrappers, so it cannot be fetched while mods may add more", function()
	test.equal(rules.direct(last)(1, 2, 3, 4, 5, 6, 7, 8), 80)
	test.equal(string.find(too_early, "mods have yet to wrap") ~= nil, true)
	test.raises("what rules.define or rules.get returned", function()
		rules.direct(print)
	end)
end)
