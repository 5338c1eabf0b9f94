--!strict
-- What the screens work out about the towers, kept for as long as the rules keep their own muster of them.
local world = require("@engine/world")

local board = require("../queries/board")
local content = require("../content")
local forms = require("../queries/forms")
local geometry = require("./board/geometry")
local memo = require("@lib/memo")
local quotes = require("../queries/quotes")

type Entity = world.Entity

--- A tower that another could merge with, or with `dna` fuse with.
export type Partner = { x: number, y: number, dna: boolean }

export type Roster = {
	--- From the top row of the field down.
	by_row: { Entity },
	--- The furthest raised first.
	by_rank: { Entity },
	--- The towers with the level to digivolve, and a stage left that their Origin allows.
	ripe: { [Entity]: boolean },
	partners: { [Entity]: { Partner } },
}

local roster = {}

local function sorted_by(score: (row: board.Tower) -> number): { Entity }
	local towers, scores = world.ids(board.Tower), {}
	for tower, row in world.query(board.Tower) do
		scores[tower] = score(row)
	end
	table.sort(towers, function(first: Entity, second: Entity): boolean
		return if scores[first] == scores[second] then first < second else scores[first] < scores[second]
	end)
	return towers
end

function roster.is_ripe(row: board.Tower): boolean
	return #content.species[row.species].paths > 0
		and row.level >= forms.ready_level(row)
		and forms.stage_limit(row).tier > forms.stage_of(row.species).tier
end

local function build(): Roster
	local ripe = {}
	for tower, row in world.query(board.Tower) do
		ripe[tower] = roster.is_ripe(row)
	end
	return {
		by_row = sorted_by(function(row: board.Tower): number
			return (select(2, geometry.point(row.x, row.y)))
		end),
		by_rank = sorted_by(function(row: board.Tower): number
			return -(forms.stage_of(row.species).tier * 10000 + row.level)
		end),
		ripe = ripe,
		partners = {},
	}
end

local kept = memo(build)

function roster.get(): Roster
	return kept(board.revision())
end

--- The towers that one could be dropped onto.
function roster.partners(tower: Entity): { Partner }
	local known = roster.get().partners
	if not known[tower] then
		local row, found = world.need(tower, board.Tower), {}
		for other, other_row in world.query(board.Tower) do
			local dna = quotes.fusion_result(other_row, row) ~= nil
			if other ~= tower and (dna or not quotes.merge_refusal(other_row, row)) then
				table.insert(found, { x = other_row.x, y = other_row.y, dna = dna })
			end
		end
		known[tower] = found
	end
	return known[tower]
end

return table.freeze(roster)
