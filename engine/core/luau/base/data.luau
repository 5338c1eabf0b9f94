--!strict
-- `@engine/data`: sorting, copying, comparing and showing plain data, and caching constants.
local native = require("./native")
local types = require("@engine/data")

local data = {}

local function before(first: any, second: any): boolean
	if type(first) ~= type(second) then
		return type(first) < type(second)
	end
	return if type(first) == "boolean" then second and not first else first < second
end

function data.keys<K, V>(map: { [K]: V }): { K }
	local keys = {}
	for key in map do
		table.insert(keys, key)
	end
	table.sort(keys, before)
	return keys
end

function data.ordered<K, V>(map: { [K]: V }): () -> (K, V)
	local keys, index = data.keys(map), 0
	return function(): (K, V)
		repeat
			index += 1
		until keys[index] == nil or map[keys[index]] ~= nil
		return keys[index], map[keys[index]]
	end
end

local function copy(value: any): any
	if type(value) ~= "table" then
		return if type(value) == "buffer" then buffer.fromstring(buffer.tostring(value)) else value
	end
	local result = table.clone(value)
	for key, item in result do
		if type(item) == "table" or type(item) == "buffer" then
			result[key] = copy(item)
		end
	end
	return result
end

local function equal(first: any, second: any): boolean
	if type(first) ~= "table" or type(second) ~= "table" then
		return first == second
	end
	for key, item in first do
		if not equal(item, second[key]) then
			return false
		end
	end
	for key in second do
		if first[key] == nil then
			return false
		end
	end
	return true
end

local function show(value: any, depth: number): string
	if type(value) ~= "table" then
		return if type(value) == "string" then `"{value}"` else tostring(value)
	elseif depth > 6 then
		return "{ ... }"
	end
	local parts = {}
	for index, key in data.keys(value) do
		local label = if key == index then "" elseif type(key) == "string" then `{key} = ` else `[{key}] = `
		table.insert(parts, label .. show(value[key], depth + 1))
	end
	return if #parts == 0 then "{}" else `\{ {table.concat(parts, ", ")} }`
end

data.copy = copy
data.equal = equal

function data.show(value: unknown): string
	return show(value, 1)
end

--- In a memo's tree of arguments, these stand for an argument that is nil, and for the result of those so far.
local NOTHING, RESULT = {}, {}

function data.memo(work: (...any) -> any): (...any) -> any
	local root: { [any]: any } = {}
	return function(...: any): any
		local node = root
		for index = 1, select("#", ...) do
			local key = select(index, ...)
			key = if key == nil then NOTHING else key
			local child = node[key]
			if not child then
				if key ~= NOTHING and (type(key) == "buffer" or (type(key) == "table" and not table.isfrozen(key))) then
					error("data.memo: this argument can change, so the result could go stale; pass an id or content", 2)
				end
				child = {}
				node[key] = child
			end
			node = child
		end
		local result = node[RESULT]
		if result == nil then
			result = native.constant(work, ...)
			result = if result == nil then NOTHING else result
			node[RESULT] = result
		end
		return if result == NOTHING then nil else result
	end
end

return (table.freeze(data) :: any) :: types.Module
