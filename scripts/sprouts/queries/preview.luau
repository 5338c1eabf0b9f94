--!strict
-- What placing a tile would do, found by placing it in a throwaway copy of the world. For screens only.
local board = require("../rules/board")
local content = require("../content")
local effects = require("@engine/effects")
local engine_content = require("@engine/content")
local life = require("../rules/life")
local passes = require("../rules/effects/passes")
local pieces = require("../rules/pieces")
local production = require("../rules/production")
local run = require("@engine/run")
local state = require("../rules/state")
local stores = require("../rules/stores")
local text = require("@lib/text")
local wording = require("./wording/effects")
local words = require("../rules/words")
local world = require("@engine/world")

export type Change = { stat: string, name: string, art: string?, amount: number, text: string }

export type Placement = {
	--- The tile's own output in an average turn.
	yields: { Change },
	--- The other tiles whose output, storage, purity or reach would change. One is harmed if it would only lose,
	--- as when the terrain that it reads is built over.
	helps: { { q: number, r: number, changes: { Change }, is_harmed: boolean } },
	caps: { stores.Amount },
	--- Hexes that would grow a tile, or lose their Decay, at once.
	spawns: { state.Hex },
	cleanses: { state.Hex },
	--- All of it in words: the good, and then the bad.
	lines: { string },
	drawback: string?,
}

type Values = { [string]: number }
type Survey = { tiles: { [board.Cell]: Values }, decay: { board.Cell }, caps: Values }

local preview = {}

local function values_of(entity: world.Entity, averages: effects.Sheet): Values
	local values: Values = {}
	local producer = next(pieces[world.need(entity, state.Tile).id].produces) ~= nil
	for id, stat in content.stats do
		if stat.kind == "output" then
			values[id] = effects.value(averages, entity, id, 0)
		elseif stat.kind == "live" and (producer or id ~= "cap.local") then
			values[id] = passes.value(entity, id)
		end
	end
	return values
end

local function survey(): Survey
	local found: Survey = { tiles = {}, decay = board.cells_with(state.Decay), caps = {} }
	local averages = production.averages()
	for _, cell in board.life() do
		found.tiles[cell] = values_of(cell.entity :: world.Entity, averages)
	end
	for _, resource in stores.RESOURCES do
		found.caps[resource] = stores.cap(resource) or 0
	end
	return found
end

-- With no `before`, only outputs are listed.
local function changes(before: Values?, after: Values): { Change }
	local list: { Change } = {}
	for _, id in engine_content.ids("stats") do
		local stat = content.stats[id]
		local amount = (after[id] or 0) - (before and before[id] or 0)
		if math.abs(amount) > 0.001 and (before or stat.kind == "output") then
			local name = words.stat(id, amount)
			local line = text("part.change", { amount = wording.change(id, "add", amount), stat = name })
			table.insert(list, { stat = id, name = name, art = stat.art, amount = amount, text = line })
		end
	end
	return list
end

local function only_losses(list: { Change }): boolean
	for _, change in list do
		if change.amount > 0 then
			return false
		end
	end
	return true
end

local function word(placement: Placement)
	local lines = placement.lines
	for _, yield in placement.yields do
		local amount = wording.change(yield.stat, "add", yield.amount)
		table.insert(lines, text("part.yield", { amount = amount, stat = yield.name }))
	end
	for _, cap in placement.caps do
		local amount = wording.change("cap.local", "add", cap.amount)
		table.insert(lines, text("part.cap", { amount = amount, resource = content.resources[cap.resource].name }))
	end
	local function count(id: string, number: number)
		if number > 0 then
			table.insert(lines, text(id, { count = number }))
		end
	end
	local harmed = 0
	for _, other in placement.helps do
		harmed += if other.is_harmed then 1 else 0
	end
	count("part.helps", #placement.helps - harmed)
	placement.drawback = if harmed > 0 then text("part.harms", { count = harmed }) else nil
	count("part.spawns", #placement.spawns)
	count("part.cleanses", #placement.cleanses)
end

local function compare(before: Survey, after: Survey, placed: board.Cell): Placement
	local placement: Placement = { yields = {}, helps = {}, caps = {}, spawns = {}, cleanses = {}, lines = {} }
	for _, cell in board.life() do
		local changed = changes(before.tiles[cell], after.tiles[cell])
		if cell == placed then
			placement.yields = changed
		elseif not before.tiles[cell] then
			table.insert(placement.spawns, { q = cell.q, r = cell.r })
		elseif #changed > 0 then
			table.insert(
				placement.helps,
				{ q = cell.q, r = cell.r, changes = changed, is_harmed = only_losses(changed) }
			)
		end
	end
	for _, cell in before.decay do
		if not board.decay(cell) then
			table.insert(placement.cleanses, { q = cell.q, r = cell.r })
		end
	end
	for _, resource in stores.RESOURCES do
		if after.caps[resource] ~= before.caps[resource] then
			table.insert(placement.caps, { resource = resource, amount = after.caps[resource] - before.caps[resource] })
		end
	end
	word(placement)
	return placement
end

--- It is all empty for a hex that is taken or off the map. It costs a copy of the world, so keep the result.
function preview.placement(tile: string, q: number, r: number): Placement
	return run.imagine(function(): Placement
		local before, cell = survey(), board.cell(q, r)
		if not cell or not board.is_open(cell) then
			return { yields = {}, helps = {}, caps = {}, spawns = {}, cleanses = {}, lines = {} }
		end
		life.place(tile, cell)
		life.settle()
		return compare(before, survey(), cell)
	end)
end

return table.freeze(preview)
