--!strict
local declared = require("./declared")
local native = require("./native")
local registry = require("./registry")
local types = require("@engine/content")

local content = { kind = native.content.kind, ids = native.content.ids, origin = native.content.origin }

function content.check(check: (report: types.Reporter) -> ())
	registry.note("check", "content")
	registry.expect(check, "function", "a check")
	table.insert(declared.checks, check)
end

return table.freeze(content) :: types.Module
