--!strict
-- Which values of stored state are ids of content, and of which kind. A game says so beside each component, resource,
-- timer and profile field, in the form that `content.References` describes.
local content = require("@engine/content")
local data = require("../base/data")
local native = require("../base/native")
local registry = require("../base/registry")

type References = content.References

--- `kinds` is as it was declared, such as "heroes|cards" or "heroes?", or else `UNDECLARED`.
export type Visit = (id: string, kinds: string) -> ()

--- Stands for state whose owner has not said what it holds. Any string in it may be an id, so none is ever changed.
local UNDECLARED = "*"
local KEYS, VALUES = "$keys", "$values"

local references = { UNDECLARED = UNDECLARED, KEYS = KEYS, VALUES = VALUES }

local kinds_by_declaration: { [string]: { string } } = {}

--- The kinds in a declaration such as "heroes|cards?".
function references.kinds(declared: string): { string }
	local kinds = kinds_by_declaration[declared] or string.split(string.gsub(declared, "%?$", ""), "|")
	kinds_by_declaration[declared] = kinds
	return kinds
end

function references.exists(id: string, declared: string): boolean
	for _, kind in references.kinds(declared) do
		if native.content.has(kind, id) then
			return true
		end
	end
	return false
end

--- Raises an error unless this is the name of a kind of content.
function references.expect_kind(name: string)
	local known = {}
	for _, kind in native.content.kinds() do
		known[kind] = true
	end
	if not known[name] then
		error(registry.unknown("content kind", name, known), 0)
	end
end

local function check(shape: any)
	if type(shape) == "table" then
		for _, inner in shape do
			check(inner)
		end
	elseif type(shape) ~= "string" then
		error(`references are the names of content kinds, in tables shaped like the state, not a {typeof(shape)}`, 0)
	elseif shape ~= UNDECLARED then
		for _, kind in references.kinds(shape) do
			references.expect_kind(kind)
		end
	end
end

--- A field with no default is optional. One that is nearly the name of a field which holds text is a slip.
function references.check_spelling(shape: References?, defaults: { [any]: any })
	local fields: { [any]: any } = if type(shape) == "table" then shape else {}
	local others = {}
	for field, default in data.ordered(defaults) do
		if type(field) == "string" and type(default) == "string" and fields[field] == nil then
			table.insert(others, field)
		end
	end
	for field in data.ordered(fields) do
		local nearest = defaults[field] == nil and native.nearest_name(tostring(field), others)
		if nearest then
			error(`the references name a field "{field}" that has no default; did you mean "{nearest}"?`, 0)
		end
	end
end

--- Checks what a script declared, and returns a copy to keep.
function references.declare(shape: References?): References
	check(shape or UNDECLARED)
	return data.copy(shape or UNDECLARED)
end

local function each(value: any, shape: any, visit: Visit)
	if type(value) == "string" and type(shape) == "string" then
		if value ~= "" then
			visit(value, shape)
		end
	elseif type(value) ~= "table" then
		return
	elseif shape == UNDECLARED then
		for key, item in value do
			each(key, shape, visit)
			each(item, shape, visit)
		end
	elseif type(shape) == "table" then
		local of_keys, of_values = shape[KEYS], shape[1] or shape[VALUES]
		for key, inner in if of_keys or of_values then value else shape do
			if of_keys or of_values then
				each(key, of_keys, visit)
				each(inner, of_values, visit)
			else
				each(value[key], inner, visit)
			end
		end
	end
end

--- Calls `visit` with each id that a value holds.
references.each = each

--- Like `each`, for a component's row or a resource, whose own keys are the names of fields and never ids.
function references.each_in_record(record: { [any]: any }, shape: References, visit: Visit)
	if shape ~= UNDECLARED then
		return each(record, shape, visit)
	end
	for _, value in record do
		each(value, shape, visit)
	end
end

return references
