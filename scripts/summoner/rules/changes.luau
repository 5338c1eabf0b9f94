--!strict
-- The changes that `api` offers to mods. Each checks what it is given, and keeps the rules' own notes true.
local cards = require("./cards/cards")
local content = require("../content")
local field = require("./field")
local mana = require("./mana")
local notes = require("./notes")
local space = require("@engine/space")
local spells = require("./spells")
local state = require("./state")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity

export type Blow = { amount: number, source: Entity?, kit: string?, ignores_armour: boolean? }
export type Dose = { ticks: number?, strength: number?, source: Entity? }

local changes = {}

local function owner_of(side: number): state.Side
	return state.side(side) or error(`there is no side {side}: a match has the sides 1 and 2`, 3)
end

local function unit_of(entity: Entity): state.Unit
	return world.get(entity, state.Unit) or error(`the entity {entity} is not a unit, a structure or a base`, 3)
end

local function whole(amount: number): number
	return if cards.is_between(amount, 0, 1e9) then amount else error(`{amount} is not a whole number from 0 up`, 3)
end

function changes.set_mana(side: number, amount: number)
	owner_of(side).mana = 0
	mana.gain(side, math.max(0, math.round(amount * content.tuning.points_per_mana)))
end

function changes.add_card(side: number, card: cards.Card): string
	local owned, fault = owner_of(side).cards, cards.fault(card)
	if fault then
		error(fault, 2)
	end
	table.insert(owned, cards.copy(card))
	return state.kit_key(side, #owned)
end

function changes.deal(side: number, slot: number, card: cards.Card)
	local owner = owner_of(side)
	if not owner.hand[slot] then
		error(`there is no slot {slot}: a hand has the slots 1 to {#owner.hand}`, 2)
	end
	changes.add_card(side, card)
	owner.hand[slot] = #owner.cards
end

function changes.token_key(parent: string, token: string, hp: number): string
	if not content.tokens[token] then
		error(`there is no token "{token}"`, 2)
	end
	return state.token_key(parent, token, math.max(1, whole(hp)))
end

--- A key starts with its side.
local function side_of(key: string): number
	return tonumber(string.match(key, "^([12])/")) or error(`"{key}" is not a kit's key`, 3)
end

function changes.cast(key: string, x: number, y: number)
	local side = side_of(key)
	if state.kit(key).form ~= "spell" then
		error(`{state.kit(key).name} is not a spell: spawn it`, 2)
	end
	spells.cast(side, key, x, y)
end

function changes.spawn(key: string, x: number, y: number, delay: number?): Entity
	local side = side_of(key)
	local kit = state.kit(key)
	if kit.form == "spell" or kit.form == "base" then
		error(`{kit.name} is neither a unit nor a structure`, 2)
	end
	local inside_x, inside_y = field.clamp(x, y, kit.radius)
	return units.spawn(side, key, inside_x, inside_y, whole(delay or 0))
end

function changes.summon(key: string, count: number, x: number, y: number)
	units.call_tokens(side_of(key), key, whole(count), x, y)
end

function changes.hurt(target: Entity, blow: Blow)
	local hit: state.Hit = {
		kind = if blow.kit and state.kit(blow.kit).form == "spell" then "spell" else "effect",
		side = state.enemy_of(unit_of(target).side),
		source = blow.source,
		target = target,
		kit = blow.kit,
		amount = whole(blow.amount),
		ignores_armour = blow.ignores_armour,
	}
	table.insert(state.pending().hits, hit)
end

function changes.heal(target: Entity, amount: number)
	unit_of(target)
	table.insert(state.pending().heals, { target = target, amount = whole(amount) })
end

function changes.afflict(target: Entity, status: string, dose: Dose)
	unit_of(target)
	if not content.statuses[status] then
		error(`there is no status "{status}"`, 2)
	end
	local affliction: state.Affliction =
		{ target = target, status = status, source = dose.source, strength = dose.strength or 0, ticks = dose.ticks }
	table.insert(state.pending().statuses, affliction)
end

function changes.move(entity: Entity, x: number, y: number)
	space.place(entity, field.clamp(x, y, state.kit(unit_of(entity).kit).radius))
end

function changes.interrupt(entity: Entity)
	unit_of(entity).lands = 0
end

function changes.wake(entity: Entity)
	unit_of(entity)
	notes.wake(entity)
end

function changes.fire(entity: Entity, when: string, subject: Entity?)
	local unit = unit_of(entity)
	if not unit.silenced then
		local occasion = units.occasion(entity, unit)
		occasion.subject = subject
		units.fire(unit.kit, when, occasion)
	end
end

return table.freeze(changes)
