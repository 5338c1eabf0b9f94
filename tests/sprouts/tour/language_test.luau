-- The screens in a language whose every word is longer and accented.
local player = require("@engine/player")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit_all = require("@sprouts/tour/visits")

test.language("pseudo")

-- The names on keys are not translated.
local KEYS = { Space = true, Tab = true, Esc = true, Enter = true }

local function add_faults(faults, name)
	player.shot(name)
	for _, shown in player.texts() do
		for word in string.gmatch(shown.text, "[%a\128-\255]+") do
			-- The language accents vowels alone, so it leaves a word such as "Try" as it is.
			if string.find(word, "^%a%a+$") and string.find(word, "[aeiou]") and not KEYS[word] then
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
