--!strict
-- Takes what belongs to absent content out of a profile's fields, and puts it back when that content returns.
local content = require("@engine/content")
local data = require("../base/data")
local references = require("../ecs/references")

--- One thing that waits for its content. It stood under `key` in the table at `path`; `needs` are the missing ids.
export type Entry = { path: { any }, key: any, value: any, is_in_list: boolean, needs: { string } }

local KEYS, VALUES = references.KEYS, references.VALUES

local set_aside = {}

local function at(root: any, path: { any }): any
	for _, key in path do
		root = if type(root) == "table" then root[key] else nil
	end
	return root
end

local function longer(path: { any }, key: any): { any }
	local copy = table.clone(path)
	table.insert(copy, key)
	return copy
end

--- Adds the ids in a value that no content has. One that is declared with "?" is for the game's own repair.
local function add_missing(needs: { string }, value: any, shape: any): { string }
	references.each(value, shape, function(id: string, kinds: string)
		local is_ours = kinds ~= references.UNDECLARED and string.sub(kinds, -1) ~= "?"
		if is_ours and not references.exists(id, kinds) then
			table.insert(needs, id)
		end
	end)
	return needs
end

--- A shape without the lists and maps inside it, whose entries can be set aside one by one.
local function without_collections(shape: any): any
	if type(shape) ~= "table" then
		return shape
	elseif shape[1] or shape[KEYS] or shape[VALUES] then
		return nil
	end
	local record = {}
	for field, inner in shape do
		record[field] = without_collections(inner)
	end
	return record
end

--- A list's item goes whole, since its place in the list may change before it returns.
local function take_from_list(list: { any }, shape: any, path: { any }, taken: { Entry })
	local items = table.clone(list)
	table.clear(list)
	for index, item in ipairs(items) do
		local needs = add_missing({}, item, shape)
		if needs[1] then
			table.insert(taken, { path = path, key = index, value = item, is_in_list = true, needs = needs })
		else
			table.insert(list, item)
		end
	end
end

--- Whether a table that is declared as a list is one. With gaps or other keys it is treated as a map.
local function is_list(holder: { [any]: any }): boolean
	for index, key in data.keys(holder) do
		if key ~= index then
			return false
		end
	end
	return true
end

local function take(holder: any, shape: any, defaults: any, path: { any }, taken: { Entry })
	if type(holder) ~= "table" or type(shape) ~= "table" then
		return
	elseif shape[1] and is_list(holder) then
		return take_from_list(holder, shape[1], path, taken)
	end
	local is_map = shape[KEYS] ~= nil or shape[VALUES] ~= nil or shape[1] ~= nil
	for key, value in data.ordered(holder) do
		local inner = if is_map then shape[VALUES] or shape[1] else shape[key]
		local direct = if is_map then without_collections(inner) elseif type(inner) == "string" then inner else nil
		local needs = add_missing(add_missing({}, key, shape[KEYS]), value, direct)
		if needs[1] then
			table.insert(taken, { path = path, key = key, value = value, is_in_list = false, needs = needs })
			holder[key] = if is_map then nil else at(defaults, longer(path, key))
		else
			take(value, inner, defaults, longer(path, key), taken)
		end
	end
end

--- Moves to `taken` each list item, map entry or lone field that refers to missing content. A lone field gets its
--- default meanwhile.
function set_aside.take(fields: any, shape: content.References, defaults: any, taken: { Entry })
	take(fields, shape, defaults, {}, taken)
end

local function is_free(value: any, default: any): boolean
	return value == nil or data.equal(value, default)
end

--- Puts entries back, and returns those whose place has since been filled or has gone. They wait on.
function set_aside.put_back(fields: any, entries: { Entry }, defaults: any): { Entry }
	local left = {}
	for _, entry in entries do
		local holder = at(fields, entry.path)
		local is_there = type(holder) == "table"
		if is_there and entry.is_in_list then
			table.insert(holder, math.min(entry.key, #holder + 1), entry.value)
		elseif is_there and is_free(holder[entry.key], at(defaults, longer(entry.path, entry.key))) then
			holder[entry.key] = entry.value
		else
			table.insert(left, entry)
		end
	end
	return left
end

return set_aside
