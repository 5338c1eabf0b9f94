--!strict
-- `@engine/content`. The frozen tables themselves are built in `vm/content.rs`.
local declared = require("../base/declared")
local native = require("../base/native")
local references = require("../ecs/references")
local registry = require("../base/registry")
local types = require("@engine/content")

local content = {
	kind = native.content.kind,
	origin = native.content.origin,
	language = native.content.language,
}

local ids: { [string]: { string } } = {}

function content.ids(kind: string): { string }
	local known = ids[kind] or native.content.ids(kind)
	ids[kind] = known
	return table.clone(known)
end

function content.check(check: (report: types.Reporter) -> ())
	registry.note("check", "content")
	registry.expect(check, "function", "a check")
	table.insert(declared.checks, check)
end

function content.map(of_keys: string?, of_values: types.References?): types.References
	return { [references.KEYS] = of_keys, [references.VALUES] = of_values } :: any
end

return table.freeze(content) :: types.Module
