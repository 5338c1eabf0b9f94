--!strict
-- Puts the journal around every system, rule and wrapper. Events and their listeners look to it themselves.
local declared = require("../base/declared")
local hooks = require("../base/hooks")
local journal = require("../base/journal")

local tracing = {}

local function follow(rule: hooks.Rule)
	local declaration = table.clone(rule.replacement or rule.declaration)
	local command = string.match(rule.name, "^(.+)%.apply$")
	if command and declared.commands[command] then
		declaration.category, declaration.name = "command", command
	end
	rule.innermost = journal.around(declaration, rule.innermost)
	for _, wrapper in rule.wrappers do
		local run = wrapper.run
		function wrapper.run(inner: hooks.Function, ...: any): ...any
			local function without_inner(...: any): ...any
				return run(inner, ...)
			end
			return journal.around(wrapper.declaration, without_inner)(...)
		end
	end
	hooks.link(rule)
end

function tracing.begin(entity: number?)
	if not journal.on then
		for _, rule in hooks.rules do
			follow(rule)
		end
		for _, system in declared.systems do
			system.run = journal.around(system.declaration, system.run)
		end
	end
	journal.begin(entity)
end

return tracing
