--!strict
-- The player's Sprouts: blooming, duties, levels, healing and death.
local board = require("./board")
local content = require("../content")
local deeds = require("./deeds")
local effects = require("@engine/effects")
local happenings = require("./happenings")
local record = require("@lib/effects/record")
local rounding = require("./rounding")
local rules = require("@engine/rules")
local state = require("./state")
local stores = require("./stores")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity

local roster = {}

--- Adds an idle Sprout at level 1 and full HP.
function roster.add(kind: string): Entity
	local entity = world.spawn()
	world.set(entity, state.Sprout, { kind = kind, hp = units.max_hp(kind, 1) })
	return entity
end

local next_kind = rules.define("sprout.next_kind", "Which kind of Sprout blooms next.", function(): string
	local kinds = state.run().kinds
	return kinds[deeds.counted("blooms") % #kinds + 1]
end)

function roster.bloom(cell: board.Cell)
	local kind = next_kind()
	happenings.sprout_bloomed.emit({ sprout = roster.add(kind), kind = kind, q = cell.q, r = cell.r })
	deeds.record("blooms")
end

--- The living Sprouts, oldest first.
function roster.living(): { Entity }
	local living = {}
	for entity, sprout in world.query(state.Sprout) do
		if not sprout.dead then
			table.insert(living, entity)
		end
	end
	return living
end

function roster.in_slot(slot: number): Entity?
	for entity, sprout in world.query(state.Sprout) do
		if sprout.slot == slot then
			return entity
		end
	end
	return nil
end

--- The Sprouts of the formation, in slot order.
function roster.formation(): { Entity }
	local formation, by_slot = {}, {}
	for entity, sprout in world.query(state.Sprout) do
		if sprout.slot then
			by_slot[sprout.slot] = entity
		end
	end
	for slot in units.SLOTS do
		if by_slot[slot] then
			table.insert(formation, by_slot[slot])
		end
	end
	return formation
end

--- Gives a Sprout a slot, a post, or neither.
function roster.move(entity: Entity, slot: number?, post: Entity?)
	local sprout = world.need(entity, state.Sprout)
	sprout.slot, sprout.post = slot, post
	happenings.sprout_moved.emit({ sprout = entity })
end

--- Gives a Sprout an item from the bag, or none. What it carried goes back.
function roster.equip(entity: Entity, item: string?)
	local sprout = world.need(entity, state.Sprout)
	if sprout.item then
		stores.bag(sprout.item, 1)
	end
	if item then
		stores.bag(item, -1)
	end
	sprout.item = item
	happenings.sprout_equipped.emit({ sprout = entity, item = item })
end

function roster.kill(entity: Entity)
	local sprout = world.need(entity, state.Sprout)
	if sprout.item then
		roster.equip(entity, nil)
	end
	sprout.hp, sprout.dead, sprout.slot, sprout.post = 0, true, nil, nil
	deeds.count("sprouts_lost")
	happenings.sprout_died.emit({ sprout = entity, kind = sprout.kind, level = sprout.level })
end

roster.level_cost = rules.define(
	"sprout.level_cost",
	"What it costs a Sprout to go up from a level.",
	function(kind: string, level: number): stores.Amounts
		local cost: stores.Amounts = {}
		for resource, amount in content.sprouts[kind].level_costs do
			cost[resource] = amount * level
		end
		return cost
	end
)

function roster.at_cap(sprout: state.Sprout): boolean
	return sprout.level >= content.sprouts[sprout.kind].level_cap
end

--- Raises a Sprout a level. Its HP rises by as much as its maximum.
function roster.raise(entity: Entity)
	local sprout = world.need(entity, state.Sprout)
	sprout.hp += units.max_hp(sprout.kind, sprout.level + 1) - units.max_hp(sprout.kind, sprout.level)
	sprout.level += 1
	happenings.sprout_levelled.emit({ sprout = entity, level = sprout.level })
end

--- Gives a Sprout a Soul Seed's credit, which buys as many levels as it can.
function roster.feed_seed(entity: Entity)
	local sprout = world.need(entity, state.Sprout)
	local tuning = content.tuning.sprouts
	sprout.credit += tuning.seed_credit
	while not roster.at_cap(sprout) and sprout.credit >= tuning.level_price * sprout.level do
		sprout.credit -= tuning.level_price * sprout.level
		roster.raise(entity)
	end
end

--- A Sprout's bonuses between battles, with auras measured to its post or to the Totem.
function roster.resting_bonuses(entity: Entity): effects.Sheet
	local sprout = world.need(entity, state.Sprout)
	local at = sprout.post or board.home().entity
	local sheet = units.bonuses({ entity = entity, kind = sprout.kind, item = sprout.item, auras_at = at })
	local tiers = content.tuning.tiers
	local tier = tiers[math.min(state.run().tier, #tiers)]
	if tier.regen_bonus > 0 then
		local bonus: effects.Contribution = { op = "add", amount = tier.regen_bonus, stacking = "sum", effect = tier }
		effects.contribute(sheet, entity, "regen_pct", bonus)
	end
	return sheet
end

--- The share of its HP that a Sprout with those bonuses regains in a turn.
function roster.regeneration_rate(bonuses: effects.Sheet, entity: Entity): number
	local tuning = content.tuning.sprouts
	local base = record.base("regen_pct", tuning.regen, tuning, "regen", "explain.base")
	return record.sheet("regen_pct", base, bonuses, entity)
end

local regeneration = rules.define(
	"sprout.regeneration",
	"The HP that a hurt Sprout regains at the end of a turn.",
	function(entity: Entity): number
		local sprout = world.need(entity, state.Sprout)
		local rate = roster.regeneration_rate(roster.resting_bonuses(entity), entity)
		return math.max(1, rounding.floor(units.max_hp(sprout.kind, sprout.level) * rate))
	end
)

function roster.heal()
	for _, entity in roster.living() do
		local sprout = world.need(entity, state.Sprout)
		local missing = units.max_hp(sprout.kind, sprout.level) - sprout.hp
		-- An edit to content can leave a Sprout above its maximum, and this brings it down.
		local amount = if missing > 0 then math.min(missing, regeneration(entity)) else missing
		sprout.hp += amount
		if amount > 0 then
			happenings.sprout_healed.emit({ sprout = entity, amount = amount })
		end
	end
end

return table.freeze(roster)
