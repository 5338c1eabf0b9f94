--!strict
-- The built-in opponents. They give the same orders as a player, and know only what their side sees. The sandbox AI
-- is all here, and a level with habits thinks with `tactics/` instead.
local content = require("../content")
local field = require("./field")
local kits = require("./cards/kits")
local layers = require("./layers")
local mana = require("./mana")
local orders = require("./orders")
local planner = require("./tactics/planner")
local random = require("@engine/random")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local survey = require("./tactics/survey")
local targets = require("./targets")
local vision = require("./vision")
local world = require("@engine/world")

type Entity = world.Entity

local ai = {}

local function stream(side: number): string
	return `ai.{side}`
end

local function habits_of(side: number, level: content.AiLevel): content.Habits?
	return content.habits[state.side(side).habits or level.habits or ""]
end

--- The bodies of `team` that a side could aim at.
local function in_view(side: number, team: number, wanted: (unit: state.Unit) -> boolean): { Entity }
	local found = {}
	for entity, unit in world.query(state.Unit) do
		if unit.side == team and wanted(unit) and vision.sees(side, entity) then
			local x, y = space.position(entity)
			if vision.sees_point(side, math.round(x), math.round(y)) then
				table.insert(found, entity)
			end
		end
	end
	return found
end

local function is_summon(unit: state.Unit): boolean
	return bit32.btest(unit.layers, layers.SUMMONS)
end

local function candidates(side: number, effect: any): { Entity }
	local target = effect.target
	if target.side == "ally" then
		return in_view(side, side, function(unit: state.Unit): boolean
			return unit.hp < unit.max_hp
				and bit32.btest(unit.layers, if effect.op == "heal" then layers.MOBILE else layers.SUMMONS)
		end)
	end
	local reaches = if effect.op == "damage" and target.radius then layers.ALL else layers.SUMMONS
	return in_view(side, state.enemy_of(side), function(unit: state.Unit): boolean
		return bit32.btest(unit.layers, reaches) and not (target.grounded and bit32.btest(unit.layers, layers.AIR))
	end)
end

local function aim_untargeted(side: number, effect: any): (number?, number?)
	local wasted = effect.op == "mana" and mana.of(side) + effect.amount > state.hero_stats(side).mana_cap
	if wasted then
		return nil, nil
	end
	return field.base(side)
end

ai.aim = rules.define(
	"ai.aim",
	"Where the AI aims a spell or signature: at the enemy, or hurt ally, that covers the most. Nil is to wait.",
	function(side: number, kit: kits.Kit): (number?, number?)
		local effect = kits.lead_effect(kit)
		if not effect or not effect.target then
			return aim_untargeted(side, effect or {})
		end
		local found, radius = candidates(side, effect), kits.reach(kit)
		local best_x: number?, best_y: number?, most = nil, nil, 0
		for _, entity in found do
			local x, y = space.position(entity)
			local covered = 0
			for _, other in found do
				covered += if targets.distance(x, y, other) <= radius then 1 else 0
			end
			if covered > most then
				best_x, best_y, most = math.round(x), math.round(y), covered
			end
		end
		return best_x, best_y
	end
)

ai.place = rules.define(
	"ai.place",
	"Where the AI summons: in the front third of its half, or behind the deepest intruder.",
	function(side: number, level: content.AiLevel): (number, number)
		local forward, midline, height = field.forward(side), field.midline(), state.match().field.height
		local base_x, base_y = field.base(side)
		local intruder: Entity?, nearest = nil, math.huge
		for _, entity in in_view(side, state.enemy_of(side), is_summon) do
			local distance = targets.distance(base_x, base_y, entity)
			if (midline - space.position(entity)) * forward > midline / 3 and distance < nearest then
				intruder, nearest = entity, distance
			end
		end
		if intruder then
			local x, y = space.position(intruder)
			return field.clamp(math.round(x) - forward * level.defend_gap, math.round(y), 0)
		end
		local x = midline - forward * random.between(stream(side), 1, midline // 3)
		local y = random.between(stream(side), level.margin, math.max(level.margin, height - level.margin))
		local habits = habits_of(side, level)
		local lane = habits and habits.lane_percent
		return math.round(x), if lane then math.round((y + height * lane / 50) / 3) else y
	end
)

ai.weight = rules.define(
	"ai.weight",
	"How likely the AI is to pick a card that it can play.",
	function(kit: kits.Kit, level: content.AiLevel): number
		if kit.form == "unit" then
			return if kit.shot_step > 0 then level.weights.ranged else level.weights.melee
		end
		return if kit.form == "spell" then level.weights.spell else level.weights.structure
	end
)

local function aimed_order(side: number, slot: number?): state.Order?
	local x, y = ai.aim(side, state.kit(orders.kit_key(side, slot) :: string))
	return if x and y then { slot = slot, x = x, y = y } else nil
end

--- With full mana and nothing worth playing, the first card is thrown away so that the hand moves on.
local function discard(side: number): state.Order?
	if mana.of(side) < state.hero_stats(side).mana_cap then
		return nil
	end
	local x, y = field.base(side)
	for slot in state.side(side).hand do
		if not orders.slot_refusal(side, slot) then
			return { slot = slot, x = math.round(x), y = math.round(y) }
		end
	end
	return nil
end

ai.choose = rules.define(
	"ai.choose",
	"The card that the AI plays on this thought, if any.",
	function(side: number, level: content.AiLevel): state.Order?
		if mana.of(side) < math.min(level.threshold, state.hero_stats(side).mana_cap) then
			return nil
		end
		local choices: { state.Order }, weights: { number } = {}, {}
		for slot in state.side(side).hand do
			if not orders.slot_refusal(side, slot) then
				local kit = state.kit(orders.kit_key(side, slot) :: string)
				local order: state.Order? = if kit.form == "spell"
					then aimed_order(side, slot)
					else { slot = slot, x = 0, y = 0 }
				if order then
					table.insert(choices, order)
					table.insert(weights, ai.weight(kit, level) * planner.liking(habits_of(side, level), kit))
				end
			end
		end
		if #choices == 0 then
			return discard(side)
		end
		local order = choices[random.weighted(stream(side), weights)]
		if state.kit(orders.kit_key(side, order.slot) :: string).form ~= "spell" then
			order.x, order.y = ai.place(side, level)
		end
		return order
	end
)

local function attempt(side: number, order: state.Order?)
	if order and not orders.refusal(side, order) then
		orders.give(side, order)
	end
end

--- Whether a side could pay for any card, or use its signature. Surveying the field is most of what a thought costs.
local function has_a_choice(side: number): boolean
	local owner = state.side(side)
	for _, index in owner.hand do
		if index > 0 and state.kit(state.kit_key(side, index)).mana <= mana.of(side) then
			return true
		end
	end
	return not owner.signature_used and mana.charge(side) >= 1
end

ai.plan = rules.define(
	"ai.plan",
	"The order that the thinking AI gives on this thought, if any. With no slot, it is the signature.",
	function(side: number, habits: content.Habits): state.Order?
		local order = if has_a_choice(side) then planner.plan(survey(side), habits) else nil
		if order and side == state.RIGHT then
			order.x = state.match().field.width - order.x
		end
		return order
	end
)

--- The sandbox AI keeps its signature until it sees a crowd, or until overtime.
local function has_use_for_signature(side: number, level: content.AiLevel): boolean
	return field.is_overtime() or #in_view(side, state.enemy_of(side), is_summon) >= level.signature_crowd
end

--- One thought: at most a card and the signature.
function ai.think(side: number, level: content.AiLevel)
	local owner, now = state.side(side), state.match().now
	local jitter = random.between(stream(side), -level.jitter_ticks, level.jitter_ticks)
	owner.next_think = now + math.max(1, level.think_ticks + jitter)
	if level.habits then
		attempt(side, ai.plan(side, habits_of(side, level) :: content.Habits))
		return
	end
	attempt(side, ai.choose(side, level))
	if not orders.slot_refusal(side, nil) and has_use_for_signature(side, level) then
		attempt(side, aimed_order(side, nil))
	end
end

return table.freeze(ai)
