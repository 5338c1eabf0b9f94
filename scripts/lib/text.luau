--!strict
-- The words that a player reads, from the content kind `texts`. Rules use it too, so it keeps nothing between calls.
local content = require("@engine/content")

local plural = require("./plural")

-- A name in braces, and whatever follows it there.
local PLACEHOLDER = "{([%w_]+)([^{}]*)}"

local texts: { [string]: string } = content.kind("texts")

-- The language that a text is written in, which decides its plurals.
local function language_of(id: string): string
	return content.language(`texts/{id}`)
end

-- The number that a value stands for. `@lib/format` may have worded it already, as "1,204" or "+0.5".
local function count_of(value: unknown): number?
	if type(value) ~= "string" then
		return if type(value) == "number" then value else nil
	end
	local thousands = texts["ui.number.thousands"]
	local digits = if thousands == "" then value else table.concat(string.split(value, thousands))
	return tonumber(table.concat(string.split(digits, texts["ui.number.point"]), "."))
end

-- Picks among forms such as "card|cards".
local function inflect(id: string, name: string, value: unknown, forms: string): string
	local count = count_of(value)
	if not count then
		error(`the text "{id}" needs a number for "{name}", and got "{value}"`, 3)
	end
	local choices = string.split(forms, "|")
	return choices[math.min(plural.form(language_of(id), count), #choices)]
end

--- The text of an id. Each `{name}` in it is replaced from the fields of `values`, and each `{name|card|cards}` by
--- the form that goes with that number.
local function text(id: string, values: any): string
	local entry = texts[id] or error(`there is no text "{id}": add it to texts.ron`, 2)
	if not string.find(entry, "{", 1, true) then
		return entry
	end
	local filled, copied = "", 0
	local first, last, name, forms = string.find(entry, PLACEHOLDER)
	while first and last and name and forms do
		-- Braces around anything else are ordinary text.
		if forms == "" or string.sub(forms, 1, 1) == "|" then
			local value = values and values[name]
			if value == nil then
				error(`the text "{id}" needs a value for "{name}"`, 2)
			end
			local words = if forms == "" then tostring(value) else inflect(id, name, value, string.sub(forms, 2))
			filled, copied = filled .. string.sub(entry, copied + 1, first - 1) .. words, last
		end
		first, last, name, forms = string.find(entry, PLACEHOLDER, last + 1)
	end
	return filled .. string.sub(entry, copied + 1)
end

return text
