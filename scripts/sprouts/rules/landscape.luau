--!strict
-- Makes a map from its recipe and the run's seed.
local board = require("./board")
local content = require("../content")
local hex = require("@engine/hex")
local random = require("@engine/random")
local rules = require("@engine/rules")
local state = require("./state")

type Cell = board.Cell
type Position = { x: number, y: number }

--- Where the Decay Totems and the artefacts go, each in the order of the recipe.
export type Sites = { decay_totems: { state.Hex }, artefacts: { state.Hex } }

local STREAM = "map"
-- A way is cut through a hex of terrain only where going round would take this many more steps.
local CUT_COST = 4
-- The chance that a line bends at each hex.
local BEND = 0.4

local landscape = {}

-- Returns the function that finds a position of the recipe on this run's map.
local function draw_mirror(map: content.Landscape): (at: Position) -> (number, number)
	local across = map.mirrors and random.chance(STREAM, 0.5)
	local down = map.mirrors and random.chance(STREAM, 0.5)
	return function(at: Position): (number, number)
		return hex.from_offset(
			if across then map.width - 1 - at.x else at.x,
			if down then map.height - 1 - at.y else at.y
		)
	end
end

local function is_apart(cell: Cell, taken: { Cell }): boolean
	for _, other in taken do
		if board.distance(cell, other) <= 2 then
			return false
		end
	end
	return true
end

local function drift(from: Cell, radius: number, taken: { Cell }): Cell
	local home, choices = board.home(), {}
	for _, cell in board.within(from, radius) do
		local is_as_far = math.abs(board.distance(cell, home) - board.distance(from, home)) <= 1
		if is_as_far and #board.around(cell) == #hex.directions and is_apart(cell, taken) then
			table.insert(choices, cell)
		end
	end
	return if #choices > 0 then random.pick(STREAM, choices) else from
end

-- A line keeps to two neighbouring headings, so it never doubles back.
local function line_from(start: Cell, size: number): { Cell }
	local heading, lean = random.between(STREAM, 0, 5), if random.chance(STREAM, 0.5) then 1 else -1
	local cells = { start }
	for _, sign in { 1, -1 } do
		local q, r = start.q, start.r
		for _ = 1, (size - (if sign == 1 then 0 else 1)) // 2 do
			local step = hex.directions[(heading + (if random.chance(STREAM, BEND) then lean else 0)) % 6 + 1]
			q, r = q + step.q * sign, r + step.r * sign
			cells[#cells + 1] = board.cell(q, r) :: Cell
		end
	end
	return cells
end

local function clump_from(start: Cell, size: number): { Cell }
	local cells = { start }
	for _ = 2, size do
		table.insert(cells, random.pick(STREAM, board.around(random.pick(STREAM, cells))))
	end
	return cells
end

local function draw_start(map: content.Landscape, feature: content.Feature, kept_clear: { [Cell]: boolean }): Cell
	local choices = {}
	for _, cell in if feature.within then board.within(board.home(), feature.within) else {} do
		if not kept_clear[cell] and not cell.terrain then
			table.insert(choices, cell)
		end
	end
	if #choices > 0 then
		return random.pick(STREAM, choices)
	end
	local x, y = random.between(STREAM, 0, map.width - 1), random.between(STREAM, 0, map.height - 1)
	return board.cell(hex.from_offset(x, y)) :: Cell
end

local lay_features = rules.define(
	"setup.terrain",
	"Lays a map's features, but not on the hexes to be kept clear.",
	function(map: content.Landscape, kept_clear: { [Cell]: boolean })
		for _, feature in map.features do
			local shape = if feature.shape == "line" then line_from else clump_from
			for _ = 1, feature.count do
				local start = draw_start(map, feature, kept_clear)
				for _, cell in shape(start, random.between(STREAM, math.ceil(feature.size / 2), feature.size)) do
					if not kept_clear[cell] and not cell.terrain then
						board.set_terrain(cell, feature.terrain)
					end
				end
			end
		end
	end
)

-- Clears the terrain from the cheapest way between the Totem and each goal. This is what makes every map winnable.
local function open_ways(goals: { Cell })
	local home = board.home()
	local came_from: { [Cell]: Cell } = { [home] = home }
	local by_cost: { [number]: { Cell } } = { [0] = { home } }
	local cost, highest = 0, 0
	while cost <= highest do
		for _, cell in by_cost[cost] or {} do
			for _, neighbour in board.around(cell) do
				if not came_from[neighbour] then
					local total = cost + 1 + (if neighbour.blocked then CUT_COST else 0)
					came_from[neighbour], highest = cell, math.max(highest, total)
					by_cost[total] = by_cost[total] or {}
					table.insert(by_cost[total], neighbour)
				end
			end
		end
		cost += 1
	end
	for _, goal in goals do
		local cell = goal
		while cell ~= home do
			if cell.blocked then
				board.set_terrain(cell, nil)
			end
			cell = came_from[cell]
		end
	end
end

local function columns_of(map: content.Landscape): { state.Column }
	local columns = {}
	for x = 0, map.width - 1 do
		local q, top = hex.from_offset(x, 0)
		table.insert(columns, { q = q, low = top, high = top + map.height - 1 })
	end
	return columns
end

--- Gives an empty world its hexes and terrain, and says where the rest should stand.
function landscape.generate(map: content.Landscape): Sites
	local find = draw_mirror(map)
	local q, r = find(map.totem_pos)
	board.lay_out(columns_of(map), { q = q, r = r })
	local sites: Sites = { decay_totems = {}, artefacts = {} }
	local taken = { board.home() }
	local function settle(at: Position, list: { state.Hex })
		local cell = drift(board.cell(find(at)) :: Cell, map.drift, taken)
		table.insert(taken, cell)
		table.insert(list, { q = cell.q, r = cell.r })
	end
	for _, at in map.decay_totems do
		settle(at, sites.decay_totems)
	end
	for _, cache in map.artefacts do
		settle(cache.at, sites.artefacts)
	end
	local kept_clear: { [Cell]: boolean } = {}
	for _, site in taken do
		for _, cell in board.within(site, 1) do
			kept_clear[cell] = true
		end
	end
	lay_features(map, kept_clear)
	open_ways(taken)
	board.settle_terrain()
	return sites
end

return table.freeze(landscape)
