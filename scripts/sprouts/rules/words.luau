--!strict
-- Lists and amounts in words. Refusals need them, so they are here and not with the rest of the wording in queries/.
local content = require("../content")
local format = require("@lib/format")
local stores = require("./stores")
local text = require("@lib/text")

local words = {}

local function join(id: string, parts: { string }): string
	local joined = parts[1] or ""
	for index = 2, #parts do
		joined = text(id, { before = joined, next = parts[index] })
	end
	return joined
end

--- Such as "Slam, Thick Bark".
function words.list(items: { string }): string
	return join("join.list", items)
end

--- Whole sentences, one after another.
function words.sentences(sentences: { string }): string
	return join("join.sentences", sentences)
end

--- Such as "4 Nature, 2 Water".
function words.amounts(amounts: { stores.Amount }): string
	local parts = {}
	for index, each in amounts do
		local name = content.resources[each.resource].name
		parts[index] = text("join.amount", { amount = format.number(each.amount), resource = name })
	end
	return words.list(parts)
end

return table.freeze(words)
