--!strict
-- The words that a player reads, from the content kind `texts`. Rules use it too, so it keeps nothing between calls.
local content = require("@engine/content")

local fill = require("./fill")

local texts: { [string]: string } = content.kind("texts")

--- The text of an id. Each `{name}` in it is replaced from the fields of `values`, and each `{name|card|cards}` by
--- the form that goes with that number.
local function text(id: string, values: any): string
	local entry = texts[id] or error(`there is no text "{id}": add it to texts.ron`, 2)
	return if string.find(entry, "{", 1, true) then fill(entry, values, `texts/{id}`) else entry
end

return text
