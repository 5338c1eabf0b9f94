--!strict
--!native
-- The declared shapes of the world's tables, and the filling of their defaults.
local data = require("./data")

export type Fields = { [any]: any }

local shapes = {
	components = {} :: { [string]: Fields },
	resources = {} :: { [string]: Fields },
}

--- Gives `fields` each default that it lacks. Returns a message if a field's type is not its default's.
function shapes.fill(fields: Fields, defaults: Fields): string?
	for key, default in defaults do
		local value = fields[key]
		if value == nil then
			fields[key] = if type(default) == "table" or type(default) == "buffer" then data.copy(default) else default
		elseif type(value) ~= type(default) then
			return `the field "{key}" holds a {type(value)} where its default is a {type(default)}`
		end
	end
	return nil
end

return shapes
