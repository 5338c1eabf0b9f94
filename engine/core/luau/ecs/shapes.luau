--!strict
--!native
-- The declared shapes of the world's tables, and the filling of their defaults.
local content = require("@engine/content")
local data = require("../base/data")

export type Fields = { [any]: any }

--- The fields that had a default when some state was stored.
export type Known = { [any]: boolean }
export type Shape = { defaults: Fields, references: content.References }

local shapes = {
	components = {} :: { [string]: Shape },
	resources = {} :: { [string]: Shape },
}

--- Gives `fields` each default that it lacks, except the `cleared`. Returns a message if a field's type is not its
--- default's.
function shapes.fill(fields: Fields, defaults: Fields, cleared: Known?): string?
	for key, default in defaults do
		local value = fields[key]
		if value == nil then
			if not (cleared and cleared[key]) then
				local is_mutable = type(default) == "table" or type(default) == "buffer"
				fields[key] = if is_mutable then data.copy(default) else default
			end
		elseif type(value) ~= type(default) then
			return `the field "{key}" holds a {type(value)} where its default is a {type(default)}`
		end
	end
	return nil
end

--- What is stored beside a state, so that loading can tell a new field from one that a rule set to nil.
function shapes.known(defaults: Fields): Known
	local known = {}
	for key in defaults do
		known[key] = true
	end
	return known
end

--- The fields that a stored record once had and now lacks, or nil if there is none.
function shapes.cleared(fields: Fields, known: Known?): Known?
	local cleared: Known? = nil
	for key in known or {} :: Known do
		if fields[key] == nil then
			local found: Known = cleared or {}
			cleared, found[key] = found, true
		end
	end
	return cleared
end

return shapes
