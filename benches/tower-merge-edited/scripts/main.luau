--!strict
local rules = require("@engine/rules")

return rules.define("edited", "The number that the benchmark changes.", function(): number
	return 1000
end)
