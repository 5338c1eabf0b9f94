-- Declares a worked example: a case that runs on the starting numbers, and on `extra` if it is given. All other cases
-- run on the numbers that ship.
local starting_numbers = require("../starting_numbers")
local test = require("@engine/test")

return function(name, body, extra)
	local patch = table.clone(starting_numbers)
	for path, value in extra or {} do
		patch[path] = value
	end
	test.case(`example {name}`, body, patch)
end
