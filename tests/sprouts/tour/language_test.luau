-- The screens in a language whose every word is longer and accented.
local player = require("@engine/player")
local saves = require("@engine/saves")
local state = require("@sprouts/rules/state")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit_all = require("@sprouts/tour/visits")

test.language("pseudo")

local function add_faults(faults, name)
	player.shot(name)
	for _, shown in player.texts() do
		for word in string.gmatch(shown.text, "[%a\128-\255]+") do
			-- The language accents vowels alone, so it leaves a word such as "Try" as it is.
			if string.find(word, "^%a%a+$") and string.find(word, "[aeiou]") then
				table.insert(faults, `{name}: "{word}" in "{shown.text}" comes from no text`)
			end
		end
	end
	for _, fault in tour.text_faults(name) do
		table.insert(faults, fault)
	end
end

test.case("on the whole tour every word is translated, and none overlaps or is cut", function()
	local faults, visited = {}, {}
	visit_all(function(name)
		visited[name] = true
		add_faults(faults, name)
	end)
	test.equal(table.concat(faults, "\n"), "")
	test.equal({ visited.victory, visited.defeat }, { true, true })
end)

test.case("a won run holds no word of the language that it was played in", function()
	test.equal(test.play({ seed = 1, options = { map = "map.glade" } }), "win")
	assert(#state.tally().unlocks > 0, "nothing was unlocked")
	assert(saves.write("run"))
	test.equal(string.find(test.read("saves/run.json"), "[\128-\255]"), nil)
end)
