--!strict
-- The Decay announces its attacks some turns ahead, and then makes them.
local board = require("./board")
local content = require("../content")
local decay = require("./decay")
local happenings = require("./happenings")
local passes = require("./effects/passes")
local pieces = require("./pieces")
local pressure = require("./pressure")
local random = require("@engine/random")
local roster = require("./roster")
local rounding = require("./rounding")
local rules = require("@engine/rules")
local spots = require("./spots")
local state = require("./state")
local world = require("@engine/world")

type Cell = board.Cell
type Entity = world.Entity

local warnings = {}

local function is_fragile(tile: Entity): boolean
	return pieces[world.need(tile, state.Tile).id].fragile
end

local weight = rules.define("warning.weight", "How likely a tile is to be warned.", function(tile: Entity): number
	return if is_fragile(tile) then content.tuning.decay.fragile_weight else 1
end)

local length = rules.define("warning.turns", "How many turns a new warning lasts.", function(tile: Entity): number
	return math.max(1, pressure.warning_turns(state.run().turn) + rounding.floor(passes.value(tile, "purity")))
end)

local limit = rules.define("warning.limit", "How many warnings can be live on a turn.", function(turn: number): number
	return content.tuning.decay.warnings + pressure.surges(turn) * content.tuning.decay.surge.warnings
end)

--- Sets the warning on a Life tile, or ends it.
function warnings.set(cell: Cell, turns: number?)
	local entity = cell.entity :: Entity
	if turns then
		world.set(entity, state.Warning, { turns = turns })
	else
		world.remove(entity, state.Warning)
	end
	happenings.warning_changed.emit({ q = cell.q, r = cell.r, spot = spots.at(cell), turns = turns })
end

local function draw_new()
	local exposed, weights = {}, {}
	for _, cell in board.life() do
		local entity = cell.entity :: Entity
		local chance = if board.touches_decay(cell) and not world.get(entity, state.Warning) then weight(entity) else 0
		if chance > 0 then
			table.insert(exposed, cell)
			table.insert(weights, chance)
		end
	end
	while #exposed > 0 and world.count(state.Warning) < limit(state.run().turn) do
		local index = random.weighted("warnings", weights)
		warnings.set(exposed[index], length(exposed[index].entity :: Entity))
		table.remove(exposed, index)
		table.remove(weights, index)
	end
end

--- Drops the warnings that no Decay backs, brings the rest a turn nearer, and draws new ones.
function warnings.advance()
	for _, cell in board.cells_with(state.Warning) do
		local turns = world.need(cell.entity :: Entity, state.Warning).turns
		warnings.set(cell, if board.touches_decay(cell) then math.max(0, turns - 1) else nil)
	end
	draw_new()
end

local attacker_of = rules.define("decay.attacker", "The Decay that attacks a tile, if any.", function(cell: Cell): Cell?
	local totem: Cell? = nil
	for _, neighbour in board.around(cell) do
		local each = board.decay(neighbour)
		if each and not each.totem then
			return neighbour
		end
		totem = totem or each and neighbour
	end
	return totem
end)

local can_defend = rules.define(
	"defence.is_possible",
	"Whether an attack on a tile leads to a battle. If not, the tile falls.",
	function(tile: Entity): boolean
		return not is_fragile(tile) and #roster.living() > 0
	end
)

--- Spends the warnings that have run out, in board order, and stops at the first attack that can be fought.
function warnings.spend(): state.Contest?
	local run = state.run()
	for _, cell in board.cells_with(state.Warning) do
		local tile = cell.entity :: Entity
		if
			world.need(tile, state.Warning).turns <= 0
			and not run.outcome
			and run.assaults < content.tuning.decay.attacks
		then
			warnings.set(cell, nil)
			local foe = attacker_of(cell)
			if foe then
				run.assaults += 1
				happenings.decay_attacked.emit({ q = cell.q, r = cell.r, from_q = foe.q, from_r = foe.r })
				if can_defend(tile) then
					return { foe = foe.entity :: Entity, tile = tile }
				end
				decay.overtake(cell)
			end
		end
	end
	return nil
end

return table.freeze(warnings)
