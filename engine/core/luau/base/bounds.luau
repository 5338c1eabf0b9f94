--!strict
--!native
-- The watchdog cannot interrupt a library function that never calls back into Lua. These are the ones whose work can far
-- outgrow the memory that a script may hold, so they are bounded here before the library is frozen. Writes to a buffer
-- are wrapped here too, since a buffer has no read-only flag.
local live = require("./live")
local native = require("./native")

local strings: any, tables: any = string, table
local find, split, move, sort = strings.find, strings.split, tables.move, tables.sort

--- Bytes compared, if every place in the text matches all but the end of what is sought. It is about a second's work.
local MOST_COMPARED = 1e10
--- A text no longer than this cannot come to that.
local SHORT_TEXT = 1e5
--- No list within the limit on memory is longer.
local MOST_MOVED = 2 ^ 25
local LONGEST_PLAIN_SORT = 10_000

local function check_search(name: string, text: string, sought: any)
	if type(sought) == "string" and (#text - #sought) * #sought > MOST_COMPARED then
		error(`{name}: a text of {#text} bytes is too long to search for one of {#sought}; search for less`, 3)
	end
end

function strings.find(text: any, sought: any, from: any, is_plain: any): ...any
	if type(text) == "string" and #text > SHORT_TEXT then
		check_search("string.find", text, sought)
	end
	return find(text, sought, from, is_plain)
end

function strings.split(text: any, separator: any): { string }
	if type(text) == "string" and #text > SHORT_TEXT then
		check_search("string.split", text, separator)
	end
	return split(text, separator)
end

function tables.move(source: any, first: any, last: any, to: any, target: any): any
	if (tonumber(last) or 0) - (tonumber(first) or 0) > MOST_MOVED then
		error(`table.move: the items from {first} to {last} are too many to move; no list is that long`, 2)
	end
	return move(source, first, last, to, target)
end

local function is_less(a: any, b: any): boolean
	return a < b
end

function tables.sort(list: any, before: any)
	if before == nil and type(list) == "table" and (#list > LONGEST_PLAIN_SORT or type(list[1]) == "string") then
		before = is_less
	end
	sort(list, before)
end

local buffers: any, frozen = buffer, native.frozen

for name, write in table.clone(buffers) do
	if string.sub(name, 1, 5) == "write" or name == "fill" or name == "copy" then
		buffers[name] = function(target: any, offset: any, first: any, second: any, third: any)
			if frozen[target] then
				error(`attempt to modify a readonly buffer; {live.phase.advice}`, 2)
			end
			write(target, offset, first, second, third)
		end
	end
end

return nil
