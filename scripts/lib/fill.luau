--!strict
-- Puts values into words that a player reads. Rules use it too, so it keeps nothing between calls.
local content = require("@engine/content")

local plural = require("./plural")

-- A name in braces, and whatever follows it there.
local PLACEHOLDER = "{([%w_]+)([^{}]*)}"

local texts: { [string]: string } = content.kind("texts")

-- The number that a value stands for. `@lib/format` may have worded it already, as "1,204" or "+0.5".
local function count_of(value: unknown): number?
	if type(value) ~= "string" then
		return if type(value) == "number" then value else nil
	end
	local thousands = texts["ui.number.thousands"]
	local digits = if thousands == "" then value else table.concat(string.split(value, thousands))
	return tonumber(table.concat(string.split(digits, texts["ui.number.point"]), "."))
end

-- An error names one of the `texts` by its id, and other words by their path.
local function lacks(path: string, what: string): string
	return `the text "{string.gsub(path, "^texts/", "")}" needs {what}`
end

-- Picks among forms such as "card|cards", by the language that the words are written in.
local function inflect(path: string, name: string, value: unknown, forms: string): string
	local count = count_of(value)
	if not count then
		error(lacks(path, `a number for "{name}", and got "{value}"`), 4)
	end
	local choices = string.split(forms, "|")
	return choices[math.min(plural.form(content.language(path), count), #choices)]
end

--- Replaces each `{name}` in some words from the fields of `values`, and each `{name|card|cards}` by the form that goes
--- with that number. `path` is where the words stand in the content, such as "shapes/chain/text".
local function fill(entry: string, values: any, path: string): string
	local filled, copied = "", 0
	local first, last, name, forms = string.find(entry, PLACEHOLDER)
	while first and last and name and forms do
		-- Braces around anything else are ordinary text.
		if forms == "" or string.sub(forms, 1, 1) == "|" then
			local value = values and values[name]
			if value == nil then
				error(lacks(path, `a value for "{name}"`), 3)
			end
			local words = if forms == "" then tostring(value) else inflect(path, name, value, string.sub(forms, 2))
			filled, copied = filled .. string.sub(entry, copied + 1, first - 1) .. words, last
		end
		first, last, name, forms = string.find(entry, PLACEHOLDER, last + 1)
	end
	return filled .. string.sub(entry, copied + 1)
end

return fill
