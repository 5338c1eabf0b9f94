--!strict
-- The reads that `api` offers to mods, and that the game's own screens and bots have no use for.
local cards = require("../rules/cards/cards")
local content = require("../content")
local decks = require("../rules/cards/decks")
local effects = require("@engine/effects")
local kits = require("../rules/cards/kits")
local layers = require("../rules/layers")
local lineup = require("../rules/cards/lineup")
local random = require("@engine/random")
local space = require("@engine/space")
local state = require("../rules/state")
local units = require("../rules/units")
local world = require("@engine/world")

type Entity = world.Entity

local reads = {}

function reads.quiet_setup(hero: string, enemy: string?): lineup.Setup
	local function contender(id: string): lineup.Contender
		if not content.heroes[id] then
			error(`there is no hero "{id}"`, 3)
		end
		return { hero = id, level = 1, cards = decks.starter(random.new(1), id) }
	end
	return { sides = { contender(hero), contender(enemy or hero) } }
end

function reads.plain_card(variant: string, rarity: string?): cards.Card
	local card = cards.plain(variant, rarity)
	local fault = cards.fault(card)
	return if fault then error(fault, 2) else card
end

function reads.effect_of(kit: kits.Kit, op: string): effects.Effect?
	for _, effect in kit.effects do
		if effect.op == op then
			return effect
		end
	end
	return nil
end

function reads.details(cast: effects.Cast): units.Details?
	return if cast.status or cast.effect.when == "always" then nil else cast.data
end

function reads.unit(entity: Entity): state.Unit?
	return world.get(entity, state.Unit)
end

function reads.unit_kit(entity: Entity): kits.Kit
	return state.kit(world.need(entity, state.Unit).kit)
end

function reads.army(side: number): { Entity }
	local found = {}
	for entity, unit in world.query(state.Unit) do
		if unit.side == side and bit32.btest(unit.layers, layers.SUMMONS) then
			table.insert(found, entity)
		end
	end
	return found
end

function reads.within(side: number, x: number, y: number, radius: number): { Entity }
	return space.within(x, y, radius, { team = side, layers = layers.SUMMONS, edge = true })
end

function reads.field_size(): (number, number)
	local size = state.match().field
	return size.width, size.height
end

return table.freeze(reads)
