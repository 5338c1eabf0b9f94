--!strict
-- Names, lists and amounts in words. Refusals need them, so they are here and not with the rest of the wording in queries/.
local content = require("../content")
local engine_content = require("@engine/content")
local format = require("@lib/format")
local stores = require("./stores")
local text = require("@lib/text")

local words = {}

local function is_worded(id: string): boolean
	return engine_content.kind("texts")[id] ~= nil
end

--- A tag's name: the text `tag.TAG`, or the bare tag if a mod has not worded it.
function words.tag(tag: string): string
	return if is_worded(`tag.{tag}`) then text(`tag.{tag}`) else tag
end

--- A category's name: the text `category.ID`, or the bare id if a mod has not worded it.
function words.category(id: string): string
	return if is_worded(`category.{id}`) then text(`category.{id}`) else id
end

--- A family's name: the text `family.ID`, or the bare id if a mod has not worded it.
function words.family(id: string): string
	return if is_worded(`family.{id}`) then text(`family.{id}`) else id
end

--- A stat's name after an amount of it. One that changes with the amount has a text `stat.ID` of its own.
function words.stat(id: string, amount: number): string
	return if is_worded(`stat.{id}`) then text(`stat.{id}`, { count = math.abs(amount) }) else content.stats[id].name
end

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

--- Kinds of which any one will do, such as "Nature/Earth".
function words.either(kinds: { string }): string
	return join("join.either", kinds)
end

--- Kinds that must all apply, such as "wet forest".
function words.both(kinds: { string }): string
	return join("join.both", kinds)
end

--- Whole sentences, one after another.
function words.sentences(sentences: { string }): string
	return join("join.sentences", sentences)
end

--- Such as "4 Nature, 2 Water". A resource whose name changes with its count has a text `amount.ID` of its own.
function words.amounts(amounts: { stores.Amount }): string
	local parts = {}
	for index, each in amounts do
		local values = { amount = format.number(each.amount), resource = content.resources[each.resource].name }
		local own = `amount.{each.resource}`
		parts[index] = text(if is_worded(own) then own else "join.amount", values)
	end
	return words.list(parts)
end

return table.freeze(words)
