--!strict
-- What screens and bots may read of the match. It offers nothing that changes the world: they do that with commands.
local afflictions = require("../rules/afflictions")
local ending = require("../rules/ending")
local field = require("../rules/field")
local happenings = require("../rules/happenings")
local kits = require("../rules/cards/kits")
local layers = require("../rules/layers")
local mana = require("../rules/mana")
local orders = require("../rules/orders")
local placement = require("../rules/placement")
local spells = require("../rules/spells")
local state = require("../rules/state")
local units = require("../rules/units")
local vision = require("../rules/vision")

export type Unit = state.Unit
export type Spell = state.Spell
export type Strike = state.Strike
export type Result = state.Result
export type Circle = vision.Circle

-- What the events carry.
export type AtUnit = happenings.AtUnit
export type Played = happenings.Played
export type Damaged = happenings.Damaged
export type Healed = happenings.Healed
export type Died = happenings.Died
export type Burst = happenings.Burst

local battle = {
	LEFT = state.LEFT,
	RIGHT = state.RIGHT,
	enemy_of = state.enemy_of,

	-- The components, for `world.query`.
	Unit = state.Unit,
	Payload = state.Payload,
	Spell = state.Spell,
	Strike = state.Strike,

	match = state.match,
	is_overtime = field.is_overtime,
	stage = field.stage,
	has_vanguard = field.has_vanguard,
	twist = state.twist,

	side = state.side,
	summoner = state.summoner,
	hero_stats = state.hero_stats,
	base_hp = ending.base_hp,
	mana = mana.of,
	charge = mana.charge,
	cards_left = orders.cards_left,

	kit = state.kit,
	shield = afflictions.shield,

	midline = field.midline,
	as_seen_by = field.as_seen_by,
	forward = field.forward,
	base = field.base,
	clamp = field.clamp,

	sees = vision.sees,
	sees_point = vision.sees_point,
	sight_zone = vision.zone,
	sight_circles = vision.circles,

	-- What would come of playing a card.
	slot_refusal = orders.slot_refusal,
	place_refusal = orders.place_refusal,
	spots = placement.spots,
	room = units.room,
	squad_size = units.squad_size,
	squad_spots = units.squad_spots,
	travel_ticks = spells.travel_ticks,
}

--- The kit of one of a side's cards, by its index.
function battle.card_kit(side: number, index: number): kits.Kit
	return state.kit(state.kit_key(side, index))
end

--- The kit in a slot of a side's hand, if there is one; with no slot, that of its signature.
function battle.slot_kit(side: number, slot: number?): kits.Kit?
	local key = orders.kit_key(side, slot)
	return if key then state.kit(key) else nil
end

--- Whether a unit is in stealth, and not exposed.
function battle.is_hidden(unit: Unit): boolean
	return bit32.btest(unit.layers, layers.HIDDEN)
end

return table.freeze(battle)
