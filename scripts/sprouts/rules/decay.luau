--!strict
--!native
-- The Decay on the map: how it is hurt and removed, how it withers and spreads, and how it takes a tile.
local board = require("./board")
local content = require("../content")
local deeds = require("./deeds")
local difficulty = require("./difficulty")
local happenings = require("./happenings")
local life = require("./life")
local pieces = require("./pieces")
local pressure = require("./pressure")
local rules = require("@engine/rules")
local spots = require("./spots")
local state = require("./state")
local stores = require("./stores")
local world = require("@engine/world")

type Cell = board.Cell

local decay = {}

function decay.put(cell: Cell, totem: boolean): world.Entity
	return board.occupy(cell, state.Decay, { hp = pressure.decay_hp(), totem = totem })
end

--- The Decay Totems, in board order. Read only.
decay.totems = board.derived(function(): { Cell }
	local cells = {}
	for entity, each in state.Decay.rows do
		if each.totem then
			table.insert(cells, board.cell_of(entity))
		end
	end
	return board.sort(cells)
end)

--- The ordinary Decay tiles within a radius, nearest first.
function decay.tiles_near(centre: Cell, radius: number): { Cell }
	local cells = {}
	for _, cell in board.within(centre, radius) do
		local each = board.decay(cell)
		if each and not each.totem then
			table.insert(cells, cell)
		end
	end
	return board.sort_from(centre, cells)
end

local reward = rules.define(
	"decay.reward",
	"What removing a Decay tile pays, by its cause: cleansed, damaged, withered, battle or collapse.",
	function(cause: string): stores.Amounts
		local rewards = content.tuning.rewards
		local paid: stores.Amounts = if cause == "cleansed" or cause == "damaged"
			then table.clone(rewards.cleanse)
			else {}
		for resource, amount in if cause == "cleansed" then rewards.purify else {} do
			paid[resource] = (paid[resource] or 0) + amount
		end
		return paid
	end
)

--- Frees a hex of its Decay.
function decay.remove(cell: Cell, cause: string)
	local removed = board.decay(cell)
	if not removed then
		return
	end
	board.vacate(cell)
	table.insert(state.land().freed, cell.key)
	happenings.decay_removed.emit({ q = cell.q, r = cell.r, cause = cause, totem = removed.totem })
	if not removed.totem and cause ~= "withered" then
		deeds.count("decay_cleared")
	end
	stores.gain(reward(cause), "reward", cell)
end

--- Hurts a Decay tile. A Decay Totem is never harmed this way.
function decay.damage(cell: Cell, amount: number, cause: string)
	local hurt = board.decay(cell)
	if not hurt or hurt.totem or amount <= 0 then
		return
	end
	hurt.hp -= amount
	if hurt.hp <= 0 then
		decay.remove(cell, cause)
	else
		local spot = spots.at(cell)
		happenings.decay_damaged.emit({
			q = cell.q,
			r = cell.r,
			spot = spot,
			hp = hurt.hp,
			amount = amount,
			cause = cause,
		})
	end
end

--- Destroys a Decay Totem with the Decay tiles beside it.
function decay.topple(cell: Cell)
	decay.remove(cell, "battle")
	for _, neighbour in decay.tiles_near(cell, 1) do
		decay.remove(neighbour, "collapse")
	end
	stores.gain(content.tuning.rewards.decay_totem, "reward", cell)
	deeds.record("decay_totems")
end

--- Turns a Life tile into Decay. If it is the Totem, the run is lost.
function decay.overtake(cell: Cell)
	local entity = cell.entity :: world.Entity
	local id = world.need(entity, state.Tile).id
	life.relieve(entity)
	decay.put(cell, false)
	deeds.count("tiles_lost")
	happenings.tile_fell.emit({ q = cell.q, r = cell.r, spot = spots.at(cell), tile = id })
	if pieces[id].totem then
		deeds.finish("loss", "totem_fell")
	end
end

-- The Decay that is chained to the roots, and the open hexes that it touches.
local function flood(roots: { Cell }): ({ [Cell]: boolean }, { Cell })
	local reached: { [Cell]: boolean } = {}
	local edge, queue = {}, table.clone(roots)
	local rows = state.Decay.rows
	for _, root in roots do
		reached[root] = true
	end
	for _, cell in queue do
		for _, neighbour in cell.neighbours or board.around(cell) do
			local entity = neighbour.entity
			if not reached[neighbour] and not neighbour.blocked and (not entity or rows[entity]) then
				reached[neighbour] = true
				table.insert(if entity then queue else edge, neighbour)
			end
		end
	end
	return reached, edge
end

--- The Decay tiles that no chain joins to a Decay Totem, in board order. After a surge, none needs a chain.
function decay.cut_off(): { Cell }
	if pressure.surges(state.run().turn) > 0 then
		return {}
	end
	local connected, cells = flood(decay.totems()), {}
	for entity in world.query(state.Decay) do
		local cell = board.cell_of(entity)
		if not connected[cell] then
			table.insert(cells, cell)
		end
	end
	return board.sort(cells)
end

decay.wither = rules.define("decay.wither", "Hurts the Decay tiles that no chain joins to a Decay Totem.", function()
	for _, cell in decay.cut_off() do
		decay.damage(cell, pressure.wither(), "withered")
	end
end)

-- How many hexes a Decay Totem claims towards the player's Totem, and how many more the surges add.
local function claims_on(turn: number): (number, number)
	local tuning = content.tuning.decay
	return tuning.spread_towards + difficulty.twists().spread, math.floor(pressure.surges(turn) * tuning.surge.spread)
end

local function can_claim(cell: Cell): boolean
	return board.is_open(cell) and not table.find(state.land().freed, cell.key)
end

local function claimable(cells: { Cell }): { Cell }
	local open = {}
	for _, cell in cells do
		if can_claim(cell) then
			table.insert(open, cell)
		end
	end
	return open
end

-- The cell with the shortest walk to the player's Totem, and of those the first in board order.
local function nearest_home(cells: { Cell }): Cell?
	local steps, least = board.steps_home(), math.huge
	local nearest: Cell? = nil
	for _, cell in cells do
		local walk = steps[cell] or math.huge
		if not nearest or walk < least or (walk == least and cell.rank < nearest.rank) then
			nearest, least = cell, walk
		end
	end
	return nearest
end

local spread_target = rules.define(
	"decay.spread_target",
	"Which of the open hexes a Decay Totem takes with its nth claim of the turn.",
	function(totem: Cell, open: { Cell }, claim: number): Cell?
		local towards, surging = claims_on(state.run().turn)
		if claim > towards + surging then
			return board.nearest(totem, open)
		end
		-- A surge needs no chain. It takes the room to plant, which ends a lost run far sooner than attacks can.
		return (if claim > towards then nearest_home(claimable(life.legal())) else nil) or nearest_home(open)
	end
)

local spread_count = rules.define(
	"decay.spread_count",
	"How many hexes a Decay Totem claims on a turn.",
	function(_totem: Cell, turn: number): number
		local tuning = content.tuning.decay
		local towards, surging = claims_on(turn)
		return if turn % tuning.spread_every_turns == 0 then towards + surging + tuning.spread_around else 0
	end
)

--- `reached` holds the Decay that is chained to one Decay Totem and the hexes beside it; `open` those that it may claim.
type Reach = { reached: { [Cell]: boolean }, open: { Cell } }

local function reach_of(totem: Cell): Reach
	local reached, edge = flood({ totem })
	return { reached = reached, open = claimable(edge) }
end

-- Adds a claimed cell to a reach. Only a claim that joins up with other Decay needs the whole chain followed again.
local function extend(reach: Reach, totem: Cell, claimed: Cell): Reach
	local index = table.find(reach.open, claimed)
	if index then
		table.remove(reach.open, index)
	end
	for _, neighbour in board.around(claimed) do
		if not index or (not reach.reached[neighbour] and board.decay(neighbour)) then
			return reach_of(totem)
		elseif not reach.reached[neighbour] and can_claim(neighbour) then
			reach.reached[neighbour] = true
			table.insert(reach.open, neighbour)
		end
	end
	return reach
end

local function spread_from(totem: Cell, claims: number)
	local reach = reach_of(totem)
	for claim = 1, claims do
		local cell = spread_target(totem, table.clone(reach.open), claim)
		if cell then
			decay.put(cell, false)
			happenings.decay_spread.emit({ q = cell.q, r = cell.r, spot = spots.at(cell) })
			reach = extend(reach, totem, cell)
		end
	end
end

function decay.spread()
	for _, totem in decay.totems() do
		local claims = spread_count(totem, state.run().turn)
		if claims > 0 then
			spread_from(totem, claims)
		end
	end
end

return table.freeze(decay)
