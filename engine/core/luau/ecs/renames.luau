--!strict
-- The ids that `game.rename` has changed, and how stored state follows them.
local content = require("@engine/content")
local data = require("../base/data")
local native = require("../base/native")
local references = require("./references")

local KEYS, VALUES, UNDECLARED = references.KEYS, references.VALUES, references.UNDECLARED

--- Each old id's new one, by kind.
local by_kind: { [string]: { [string]: string } } = {}
local old_ids: { [string]: boolean } = {}
--- The renames whose new id is no content's, since a later rename may yet take it further.
local unsettled: { { old: string, new: string, place: string } } = {}

local renames = {}

local function add(kind: string, old: string, new: string)
	local known = by_kind[kind] or {}
	if native.content.has(kind, old) then
		error(`game.rename: {kind} still has "{old}", so state could mean either; remove that entry`, 0)
	elseif known[old] then
		error(`game.rename: "{old}" of {kind} is already renamed to "{known[old]}"`, 0)
	end
	by_kind[kind], known[old], old_ids[old] = known, new, true
end

--- The kinds in which an id exists, or once did and has been renamed.
local function kinds_of(id: string): { string }
	local kinds = {}
	for _, kind in native.content.kinds() do
		if native.content.has(kind, id) or (by_kind[kind] and by_kind[kind][id]) then
			table.insert(kinds, kind)
		end
	end
	return kinds
end

--- Records a rename if its kind is clear by now, and returns whether it was.
local function try_to_add(old: string, new: string, place: string): boolean
	local kinds = kinds_of(new)
	if #kinds > 1 then
		local choices = table.concat(kinds, " or ")
		error(`{place}: game.rename: "{new}" could be of {choices}; give the kind as a third argument`, 0)
	elseif #kinds == 1 then
		add(kinds[1], old, new)
	end
	return #kinds == 1
end

function renames.declare(old: string, new: string, kind: string?, place: string)
	if kind then
		references.expect_kind(kind)
		add(kind, old, new)
	elseif not try_to_add(old, new, place) then
		table.insert(unsettled, { old = old, new = new, place = place })
	end
end

--- Once all rules have loaded, finds the kind of each rename that begins a chain, and refuses any that leads nowhere.
function renames.settle()
	if table.find(native.content.kinds(), "renames") then
		for _, id in native.content.ids("renames") do
			local rename = native.content.kind("renames")[id]
			-- An id that has come back means itself again.
			if not native.content.has(rename.kind, rename.from) and not (by_kind[rename.kind] or {})[rename.from] then
				references.expect_kind(rename.kind)
				add(rename.kind, rename.from, rename.to)
			end
		end
	end
	for index = #unsettled, 1, -1 do
		local rename = unsettled[index]
		if not try_to_add(rename.old, rename.new, rename.place) then
			local remedy = "check its spelling, or give the kind as a third argument"
			error(`{rename.place}: game.rename: no content has the id "{rename.new}"; {remedy}`, 0)
		end
	end
	table.clear(unsettled)
end

function renames.any(): boolean
	return next(old_ids) ~= nil
end

--- Whether some rename, of whatever kind, starts from this id.
function renames.is_old(id: string): boolean
	return old_ids[id] == true
end

local function follow_id(id: string, declared: string): string
	if not old_ids[id] or declared == UNDECLARED or references.exists(id, declared) then
		return id
	end
	for _, kind in references.kinds(declared) do
		local known = by_kind[kind]
		if known and known[id] then
			-- A chain of renames is followed; the bound stops one that loops.
			for _ = 1, 64 do
				id = known[id] or id
			end
			break
		end
	end
	return id
end

local function follow(value: any, shape: any): any
	if type(value) == "string" and type(shape) == "string" then
		return follow_id(value, shape)
	elseif type(value) ~= "table" or type(shape) ~= "table" then
		return value
	end
	local of_keys, of_values = shape[KEYS], shape[1] or shape[VALUES]
	for _, key in data.keys(value) do
		value[key] = follow(value[key], if of_keys or of_values then of_values else shape[key])
		local new_key = follow(key, of_keys)
		-- If both ids are keys, the old one stays, and then counts as missing rather than being lost.
		if new_key ~= key and value[new_key] == nil then
			value[new_key], value[key] = value[key], nil
		end
	end
	return value
end

--- Gives each declared reference in a value its new id. Tables are changed in place; the value is returned.
renames.follow = follow :: (value: any, shape: content.References?) -> any

return renames
