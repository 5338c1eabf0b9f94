--!strict
--!native
-- Reads a side's view of the match out of the world, through its fog. The right side's is mirrored.
local afflictions = require("../afflictions")
local cards = require("../cards/cards")
local content = require("../../content")
local field = require("../field")
local game = require("@engine/game")
local kits = require("../cards/kits")
local mana = require("../mana")
local orders = require("../orders")
local sightings = require("./sightings")
local space = require("@engine/space")
local state = require("../state")
local units = require("../units")
local world = require("@engine/world")

local TICK_RATE = game.tick_rate()

local function sight(
	side: number,
	entity: world.Entity,
	unit: state.Unit,
	kit: kits.Kit,
	match: state.Match
): sightings.Sighting
	local x, y = space.position(entity)
	return {
		x = if side == state.LEFT then x else match.field.width - x,
		y = y,
		form = kit.form,
		radius = kit.radius,
		hp = unit.hp,
		max_hp = unit.max_hp,
		shield = afflictions.shield(entity),
		dps = kit.damage * (kit.stats.attack_rate or 0),
		range = kit.range,
		speed = kit.step * unit.pace * TICK_RATE,
		flying = kit.flying,
		hits_air = kit.hits_air,
		doing = unit.doing,
		waiting = if unit.side == side and unit.held and not unit.released then match.now - unit.summoned else nil,
	}
end

local function hand_of(side: number): { sightings.Held }
	local own, hand = state.side(side), {}
	for slot, index in own.hand do
		if index > 0 then
			local kit = state.kit(state.kit_key(side, index))
			table.insert(
				hand,
				{ slot = slot, card = cards.copy(own.cards[index]), kit = kit, count = units.squad_size(side, kit) }
			)
		end
	end
	return hand
end

local function cost_of(own: state.Side, indexes: { number }): number
	local cost = 0
	for _, index in indexes do
		cost += if index > 0 then cards.archetype(own.cards[index]).mana else 0
	end
	return cost
end

local function survey(side: number): sightings.View
	local match, own, list = state.match(), state.side(side), state.kit_list()
	local allies, enemies, bases = {}, {}, {}
	for entity, unit in world.query(state.Unit) do
		local kit = list[unit.kit_index]
		if kit.form == "base" then
			bases[unit.side] = sight(side, entity, unit, kit, match)
		elseif unit.side == side or space.is_seen(entity, side) then
			table.insert(if unit.side == side then allies else enemies, sight(side, entity, unit, kit, match))
		end
	end
	return {
		now = match.now,
		ticks_left = content.tuning.match_ticks - match.now + 1,
		overtime = field.is_overtime(),
		width = match.field.width,
		height = match.field.height,
		hero = own.hero,
		level = own.level,
		mana = mana.of(side),
		mana_cap = state.hero_stats(side).mana_cap,
		regen = mana.regen(own, state.hero_stats(side), false) * TICK_RATE / content.tuning.points_per_mana,
		swell = units.swell(side),
		room = units.room(side),
		vanguard = field.has_vanguard(),
		hand = hand_of(side),
		next_card = if #own.pile > 0 then cards.copy(own.cards[own.pile[#own.pile]]) else nil,
		cards_left = orders.cards_left(side),
		cost_left = cost_of(own, own.hand) + cost_of(own, own.pile),
		signature = state.kit(state.kit_key(side, "signature")),
		signature_ready = not own.signature_used and not own.exhausted and mana.charge(side) >= 1,
		base = bases[side],
		enemy_base = bases[state.enemy_of(side)],
		allies = allies,
		enemies = enemies,
	}
end

return survey
