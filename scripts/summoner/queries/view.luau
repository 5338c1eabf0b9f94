--!strict
-- What the player can see of a match, for bots; and what `trellis sim` records of it.
local afflictions = require("../rules/afflictions")
local cards = require("../rules/cards/cards")
local content = require("../content")
local ending = require("../rules/ending")
local field = require("../rules/field")
local game = require("@engine/game")
local layers = require("../rules/layers")
local mana = require("../rules/mana")
local orders = require("../rules/orders")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("../rules/state")
local units = require("../rules/units")
local vision = require("../rules/vision")
local world = require("@engine/world")

--- `dps` is its attack's damage a second, and `speed` is pixels a second.
export type Sighting = {
	x: number,
	y: number,
	form: string,
	radius: number,
	hp: number,
	max_hp: number,
	shield: number,
	dps: number,
	range: number,
	speed: number,
	flying: boolean,
	hits_air: boolean,
	doing: state.Doing,
}

export type View = {
	now: number,
	ticks_left: number,
	overtime: boolean,
	width: number,
	height: number,
	hero: string,
	level: number,
	mana: number,
	mana_cap: number,
	--- The slots of the hand that hold a card.
	hand: { { slot: number, card: cards.Card } },
	next_card: cards.Card?,
	cards_left: number,
	signature_ready: boolean,
	base: Sighting,
	enemy_base: Sighting,
	allies: { Sighting },
	enemies: { Sighting },
}

local LEFT, RIGHT = state.LEFT, state.RIGHT

local view = {}

local function sighting(entity: world.Entity): Sighting
	local unit = world.need(entity, state.Unit)
	local kit = state.kit(unit.kit)
	local x, y = space.position(entity)
	return {
		x = x,
		y = y,
		form = kit.form,
		radius = kit.radius,
		hp = unit.hp,
		max_hp = unit.max_hp,
		shield = afflictions.shield(entity),
		dps = kit.damage * (kit.stats.attack_rate or 0),
		range = kit.range,
		speed = kit.step * unit.pace * game.tick_rate(),
		flying = kit.flying,
		hits_air = kit.hits_air,
		doing = unit.doing,
	}
end

local function sightings(side: number): { Sighting }
	local found = {}
	for entity, unit in world.query(state.Unit) do
		if unit.side == side and bit32.btest(unit.layers, layers.SUMMONS) and vision.sees(LEFT, entity) then
			table.insert(found, sighting(entity))
		end
	end
	return found
end

function view.view(): View
	local match, own, hand = state.match(), state.side(LEFT), {}
	for slot, index in own.hand do
		if index > 0 then
			table.insert(hand, { slot = slot, card = cards.copy(own.cards[index]) })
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
		mana = mana.of(LEFT),
		mana_cap = state.hero_stats(LEFT).mana_cap,
		hand = hand,
		next_card = if #own.pile > 0 then cards.copy(own.cards[own.pile[#own.pile]]) else nil,
		cards_left = orders.cards_left(LEFT),
		signature_ready = orders.slot_refusal(LEFT, nil) == nil,
		base = sighting(own.base),
		enemy_base = sighting(state.side(RIGHT).base),
		allies = sightings(LEFT),
		enemies = sightings(RIGHT),
	}
end

--- The whole seconds played.
function view.seconds(): number
	return world.tick() // game.tick_rate()
end

--- The variants in the left side's deck, each once.
local function variants(): { string }
	local found: { string } = {}
	for _, card in state.side(LEFT).cards do
		if not table.find(found, card.variant) then
			table.insert(found, card.variant)
		end
	end
	return found
end

view.report = rules.define("match.report", "What `trellis sim` records of a match.", function(): game.Report
	local own, enemy, result = state.side(LEFT), state.side(RIGHT), state.match().result
	return {
		metrics = {
			seconds = view.seconds(),
			base_hp = ending.base_hp(LEFT),
			enemy_base_hp = ending.base_hp(RIGHT),
			mana = mana.of(LEFT),
			cards_played = #own.played,
			units = units.count(LEFT, layers.SUMMONS),
			enemy_units = units.count(RIGHT, layers.SUMMONS),
			kills = own.kills,
			timed_out = if result and result.reason == "time" then 1 else 0,
		},
		labels = { hero = own.hero, enemy = enemy.hero, ending = if result then result.reason else "none" },
		picks = { variants = variants(), heroes = { own.hero } },
	}
end)

return table.freeze(view)
