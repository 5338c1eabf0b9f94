--!strict
-- The words that a player reads, from the content kind `texts`.
local content = require("@engine/content")

local texts: { [string]: string } = content.kind("texts")

--- The text of an id, with each `{name}` in it replaced from the fields of `values`.
local function text(id: string, values: any): string
	local entry = texts[id]
	if not entry then
		error(`there is no text "{id}": add it to texts.ron`, 2)
	end
	local filled = string.gsub(entry, "{([%w_]+)}", function(name: string): string
		local value = values and values[name]
		return if value ~= nil then tostring(value) else error(`the text "{id}" needs a value for "{name}"`)
	end)
	return filled
end

return text
