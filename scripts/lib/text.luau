--!strict
-- The words that a player reads, from the content kind `texts`.
local content = require("@engine/content")

local texts: { [string]: string } = content.kind("texts")

-- Each text that has been asked for, cut at its `{name}`s: the words at odd places, and the names between them.
local cut_texts: { [string]: { string } } = {}

local function cut(id: string): { string }
	local entry = texts[id] or error(`there is no text "{id}": add it to texts.ron`, 3)
	cut_texts[id] = string.split(string.gsub(entry, "{([%w_]+)}", "\0%1\0"), "\0")
	return cut_texts[id]
end

--- The text of an id, with each `{name}` in it replaced from the fields of `values`.
local function text(id: string, values: any): string
	local pieces = cut_texts[id] or cut(id)
	local filled = pieces[1]
	for index = 2, #pieces, 2 do
		local value = values and values[pieces[index]]
		if value == nil then
			error(`the text "{id}" needs a value for "{pieces[index]}"`, 2)
		end
		filled = filled .. tostring(value) .. pieces[index + 1]
	end
	return filled
end

return text
