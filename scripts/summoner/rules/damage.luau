--!strict
--!native
-- Step 5 of a tick: damage, then heals, then statuses, then deaths.
local afflictions = require("./afflictions")
local content = require("../content")
local effects = require("@engine/effects")
local field = require("./field")
local happenings = require("./happenings")
local layers = require("./layers")
local notes = require("./notes")
local percent = require("./cards/percent")
local rally = require("./rally")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local statuses = require("@engine/statuses")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity

local tuning = content.tuning

local damage = {}

effects.trigger("hit", "The owner's attack has hurt the subject.")
effects.trigger("kill", "The owner's attack has destroyed a unit or structure.")
effects.trigger("hurt", "An attack has hurt the owner. The subject is the attacker, if it still stands.")
effects.trigger("death", "The owner has been destroyed, and is already off the field.")

damage.amount = rules.define(
	"damage.amount",
	"What a hit deals to a unit after armour, and before its shield.",
	function(hit: state.Hit, victim: state.Unit): number
		local kit = state.kit(victim.kit)
		local is_base = kit.form == "base"
		local by = if hit.kit then state.kit(hit.kit) else nil
		local dealt = percent(
			hit.amount * victim.frailty,
			if by then by.affinity else 100,
			(hit.bonus or 100) + (if by and hit.triggers and kit.form ~= "unit" then by.siege else 0),
			hit.share or 100,
			if is_base and hit.kind == "spell" then tuning.spell_base_percent else 100,
			if is_base and field.is_overtime() then tuning.overtime.base_damage_percent else 100
		)
		return math.max(1, dealt - (if hit.ignores_armour then 0 else kit.stats.armour or 0))
	end
)

local function fire_triggers(hit: state.Hit, victim: state.Unit, removed: number)
	local key = hit.kit
	if key and hit.triggers and state.kit(key).triggers.hit then
		local occasion = units.occasion(hit.target, victim)
		occasion.source, occasion.subject = hit.source, hit.target
		occasion.data = { side = hit.side, kit = key, struck = {}, hit = hit, removed = removed } :: units.Details
		units.fire(key, "hit", occasion)
	end
	local killer = hit.triggers and removed > 0 and victim.hp == 0 and hit.source and state.Unit.rows[hit.source]
	if killer and state.kit(killer.kit).triggers.kill then
		units.fire(killer.kit, "kill", units.occasion(hit.source :: Entity, killer))
	end
	local kit = state.kit(victim.kit)
	if kit.triggers.hurt and hit.kind == "attack" and not victim.silenced then
		local occasion = units.occasion(hit.target, victim)
		local details: units.Details =
			{ side = victim.side, kit = victim.kit, struck = {}, hit = hit, removed = removed }
		occasion.subject, occasion.data = hit.source, details
		if hit.source and world.alive(hit.source) then
			units.fire(victim.kit, "hurt", occasion)
		end
	end
end

local function announce(hit: state.Hit, victim: state.Unit, amount: number, absorbed: number)
	local x, y = space.position(hit.target)
	happenings.damaged.emit({
		entity = hit.target,
		side = victim.side,
		kit = victim.kit,
		x = x,
		y = y,
		amount = amount,
		absorbed = absorbed,
		kind = hit.kind,
		source = hit.source,
		by = hit.kit,
	})
end

--- Returns whether the hit took the last of a summon's HP.
local function land(hit: state.Hit, victim: state.Unit): boolean
	local amount = damage.amount(hit, victim)
	local absorbed = afflictions.absorb(hit.target, amount)
	local removed = math.min(victim.hp, amount - absorbed)
	local is_base = bit32.btest(victim.layers, layers.BASE)
	victim.hp -= removed
	units.expose(hit.target, victim, state.match().now)
	if is_base then
		state.side(state.enemy_of(victim.side)).base_damage += amount
		rally.answer(victim, removed)
	end
	announce(hit, victim, amount, absorbed)
	fire_triggers(hit, victim, removed)
	return removed > 0 and victim.hp == 0 and not is_base
end

damage.heal = rules.define("damage.heal", "Heals a living, mobile unit.", function(heal: state.Heal)
	local unit = world.get(heal.target, state.Unit)
	if not unit or unit.hp <= 0 or not bit32.btest(unit.layers, layers.MOBILE) then
		return
	end
	local amount = math.min(heal.amount, unit.max_hp - unit.hp)
	if amount > 0 then
		unit.hp += amount
		local event = units.at(heal.target, unit)
		event.amount = amount
		happenings.healed.emit(event)
	end
end)

local function remove(entity: Entity, unit: state.Unit, expired: boolean)
	local event = units.at(entity, unit)
	event.expired = expired
	world.despawn(entity)
	happenings.died.emit(event)
end

--- Every body leaves before any death effect runs, so tokens find the ground clear.
local function bury(fallen: { Entity })
	local last_words: { effects.Occasion } = {}
	table.sort(fallen)
	for _, entity in fallen do
		local unit = world.get(entity, state.Unit)
		if unit and unit.hp <= 0 then
			if state.kit(unit.kit).triggers.death and not unit.silenced then
				table.insert(last_words, units.occasion(entity, unit))
			end
			state.side(state.enemy_of(unit.side)).kills += 1
			remove(entity, unit, false)
		end
	end
	for _, occasion in last_words do
		effects.run(state.kit((occasion.data :: units.Details).kit).effects, "death", occasion)
	end
end

--- A hit may queue more, such as its splash, and those land in the same pass. Returns who fell, if any did.
local function land_hits(hits: { state.Hit }): { Entity }?
	local index, fallen: { Entity }? = 1, nil
	while index <= #hits do
		local hit = hits[index]
		local victim = state.Unit.rows[hit.target]
		if victim and land(hit, victim) then
			local list = fallen or {}
			table.insert(list, hit.target)
			fallen = list
		end
		index += 1
	end
	table.clear(hits)
	return fallen
end

local function settle<T>(queue: { T }, apply: (item: T) -> ())
	for _, item in queue do
		apply(item)
	end
	table.clear(queue)
end

local function expire(entity: Entity, unit: state.Unit)
	remove(entity, unit, true)
end

function damage.resolve()
	local pending, expiring = state.pending(), notes.get().expiring
	local fallen = if #pending.hits > 0 then land_hits(pending.hits) else nil
	if #pending.heals > 0 then
		settle(pending.heals, damage.heal)
	end
	if #pending.statuses > 0 then
		settle(pending.statuses, afflictions.inflict)
	end
	if fallen then
		bury(fallen)
	end
	if #expiring > 0 then
		units.drain(expiring, expire)
	end
	statuses.expire()
end

return table.freeze(damage)
