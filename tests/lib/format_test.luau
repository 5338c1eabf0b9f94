local format = require("@lib/format")
local test = require("@engine/test")
local text = require("@lib/text")

test.case("numbers are rounded, grouped and signed", function()
	test.equal({ format.number(0.836), format.number(-0.001), format.number(2.25, 1) }, { "0.84", "0", "2.3" })
	test.equal(
		{ format.count(999.5), format.count(1002003), format.count(-12075) },
		{ "1,000", "1,002,003", "-12,075" }
	)
	test.equal({ format.figure(1.234), format.figure(28.84), format.figure(1204.4) }, { "1.23", "28.8", "1,204" })
	test.equal({ format.signed(3), format.signed(-0.5) }, { "+3", "-0.5" })
end)

test.case("a clock gains hours, and a count of ticks rounds up", function()
	test.equal({ format.clock(245.9), format.clock(5025) }, { "4:05", "1:23:45" })
	test.equal({ format.ticks(0), format.ticks(1) }, { "0:00", "0:01" })
end)

test.case("a language's own marks are used, and a plural reads a number that has them", function()
	test.equal({ format.number(0.836), format.count(1002003) }, { "0,84", "1.002.003" })
	test.equal(text("days", { count = format.count(1000) }), "1.000 Tage")
	test.equal(text("days", { count = format.number(1.5) }), "1,5 Tage")
	test.equal(text("days", { count = format.signed(1) }), "+1 Tag")
end, {
	["texts/ui.number.thousands"] = ".",
	["texts/ui.number.point"] = ",",
	["texts/days"] = "{count} {count|Tag|Tage}",
})
