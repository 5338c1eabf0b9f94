--!strict
-- Rows that mods add to the panels in which a game describes a unit or a tile.
local data = require("@engine/data")

local ui = require("./ui")

--- What a panel describes: its entity, unless it is bare ground, and its place in the rules' coordinates, if it has one.
--- What is no entity, such as a card in a collection, is given as the game's own `record` of it.
export type Subject = { entity: number?, x: number?, y: number?, record: any? }

--- Returns a mod's row about a subject, or nil for none. It is called on every frame that the panel shows.
export type Row = (subject: Subject) -> ui.Line?

local rows: { [string]: { Row } } = {}

local panels = {}

local function rows_of(panel: string): { Row }
	return rows[panel] or error(`there is no panel "{panel}"; the panels are {table.concat(data.keys(rows), ", ")}`, 3)
end

--- A mod adds a row to one of the game's panels. Rows come in the order that they were added.
function panels.add_row(panel: string, row: Row)
	if typeof(row) ~= "function" then
		error("panels.add_row needs a function that returns a line", 2)
	end
	table.insert(rows_of(panel), row)
end

--- A game names a panel that takes rows, while its screens load.
function panels.define(panel: string)
	rows[panel] = rows[panel] or {}
end

--- The game's own lines, if it gives any, followed by the mods' rows. `own` is not changed, so it may be a kept list.
function panels.lines(panel: string, subject: Subject, own: { ui.Line }?): { ui.Line }
	local lines: { ui.Line } = if own then table.clone(own) else {}
	for _, row in rows_of(panel) do
		local line = row(subject)
		if line and (typeof(line) ~= "table" or typeof(line.text) ~= "string") then
			error(`a mod's row of the panel "{panel}" must be nil, or a table with a string "text"`, 0)
		elseif line then
			table.insert(lines, line)
		end
	end
	return lines
end

return table.freeze(panels)
