--!strict
--!native
-- What one side knows of a match, and how it weighs what it sees. Every side sees itself on the left.
local cards = require("../cards/cards")
local kits = require("../cards/kits")
local state = require("../state")

--- `dps` is its attack's damage a second, and `speed` is pixels a second. `waiting` is known only of allies: it is how
--- many ticks a unit that was played with Hold has stood at its post.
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
	waiting: number?,
}

--- A slot of the hand that holds a card. `count` is how many units the card would summon now.
export type Held = { slot: number, card: cards.Card, kit: kits.Kit, count: number }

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
	--- The mana that it gains a second, outside overtime.
	regen: number,
	--- The percentage of its squad that a card summons now, and how many more summons there is room for.
	swell: number,
	room: number,
	--- Whether squads are larger by the midline yet.
	vanguard: boolean,
	hand: { Held },
	next_card: cards.Card?,
	--- How many cards are in its hand and pile, and their cost in all.
	cards_left: number,
	cost_left: number,
	signature: kits.Kit,
	signature_ready: boolean,
	base: Sighting,
	enemy_base: Sighting,
	allies: { Sighting },
	enemies: { Sighting },
}

-- A longer range than this is a shooter's, which counts for this much more than its numbers.
local MELEE_RANGE, SHOOTER_WORTH = 80, 1.5

local sightings = {}

function sightings.distance(x: number, y: number, to_x: number, to_y: number): number
	return math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
end

function sightings.shoots(range: number): boolean
	return range > MELEE_RANGE
end

--- What a unit brings to a fight. An army's strength is the sum of its units'.
function sightings.strength(unit: Sighting): number
	return math.sqrt((unit.hp + unit.shield) * unit.dps) * (if unit.range > MELEE_RANGE then SHOOTER_WORTH else 1)
end

return table.freeze(sightings)
