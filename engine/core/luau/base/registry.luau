--!strict
-- Everything that scripts declare, each with the file and line that declared it.
local live = require("./live")
local native = require("./native")

export type Declaration =
	{ category: string, name: string, doc: string, file: string, line: number, signature: string? }

--- What a screen's script may declare. Anything else is part of the run, which must be the same with no screens.
local FOR_SCREENS: { [string]: boolean } = {
	view = true,
	rule = true,
	check = true,
	explainer = true,
	["close hook"] = true,
	["profile field"] = true,
	["profile command"] = true,
	["profile migration"] = true,
	["profile repair"] = true,
}

local registry = { declarations = {} :: { Declaration } }

local by_category: { [string]: { [string]: Declaration } } = {}

local function caller(): (string, number)
	for level = 2, 12 do
		local file, line = debug.info(level, "sl")
		if file and line > 0 and string.sub(file, 1, 7) ~= "engine:" then
			return file, line
		end
	end
	return "engine", 0
end

--- Records something that may be declared many times under one name, such as a listener. `is_for_screens` lets a
--- screen's script declare it whatever its category, as for a wrapper of one of the screens' own rules.
function registry.note(category: string, name: string, doc: string?, is_for_screens: boolean?): Declaration
	if type(name) ~= "string" then
		error(`a {category}'s name must be a string, not {typeof(name)}`, 3)
	end
	local phase = live.phase
	if not phase.declares_rules and not phase.declares_screens then
		error(`the {category} "{name}" is declared too late; declare it at the top level of a module`, 3)
	elseif not phase.declares_rules and not (is_for_screens or FOR_SCREENS[category]) then
		local remedy = if category == "listener" then "; a screen hears events with play.hear" else ""
		error(
			`the {category} "{name}" is part of the run, and a screen's script declares it, so sim and replays would `
				.. `lack it; declare it from scripts/main.luau{remedy}`,
			3
		)
	end
	local file, line = caller()
	local declaration: Declaration =
		{ category = category, name = name, doc = tostring(doc or ""), file = file, line = line }
	table.insert(registry.declarations, declaration)
	return declaration
end

--- Records a name that must be new in its category.
function registry.declare(category: string, name: string, doc: string?): Declaration
	local declaration = registry.note(category, name, doc)
	local named = by_category[category] or {}
	local earlier = named[name]
	if earlier then
		error(`the {category} "{name}" is already declared at {earlier.file}:{earlier.line}; choose another name`, 3)
	end
	by_category[category], named[name] = named, declaration
	return declaration
end

--- The message for a name that is not a key of `known`.
function registry.unknown(category: string, name: unknown, known: { [string]: any }): string
	if type(name) == "table" then
		return `a {category}'s name must be a string, not a table; call the function with "." and not ":"`
	end
	local names = {}
	for candidate in known do
		table.insert(names, candidate)
	end
	table.sort(names)
	local nearest = native.nearest_name(tostring(name), names)
	local remedy = if nearest
		then `did you mean "{nearest}"?`
		elseif #names == 0 then "none is declared"
		elseif #names <= 16 then `choose from {table.concat(names, ", ")}`
		else "`trellis rules GAME` lists them"
	return `there is no {category} "{name}"; {remedy}`
end

function registry.expect(value: unknown, wanted: string, what: string)
	if type(value) ~= wanted then
		error(`{what} must be a {wanted}, not {typeof(value)}`, 3)
	end
end

return registry
