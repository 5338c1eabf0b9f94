--!strict
-- A match's set-up: whether it is legal, and the world that it starts.
local cards = require("./cards/cards")
local content = require("../content")
local field = require("./field")
local lineup = require("./cards/lineup")
local random = require("@engine/random")
local rules = require("@engine/rules")
local state = require("./state")
local text = require("@lib/text")
local twists = require("./twists")
local units = require("./units")
local vision = require("./vision")
local world = require("@engine/world")

type Contender = lineup.Contender

local tuning = content.tuning
local MODES = { skirmish = true, campaign = true, challenge = true, online = true } :: { [any]: boolean }

local setup = {}

setup.fault = rules.define("setup.fault", "Why an untrusted set-up is illegal, or nil.", function(given: any): string?
	local is_shaped = type(given) == "table" and type(given.sides) == "table" and #given.sides == 2
	if not is_shaped or not MODES[given.mode or "skirmish"] or type(given.ticket or 0) ~= "number" then
		return text("refusal.bad_setup")
	end
	local side_fault = if given.mode == "online" then lineup.entry_fault else lineup.contender_fault
	for side, name in { "refusal.left_side", "refusal.right_side" } do
		local fault = side_fault(given.sides[side])
		if fault then
			return text(name, { fault = fault })
		end
	end
	return nil
end)

setup.field = rules.define("setup.field", "The width and height of the field.", function(): (number, number)
	return tuning.field.width, tuning.field.height
end)

setup.shuffle = rules.define(
	"setup.shuffle",
	"The order in which a side draws its cards, as indexes, the first last.",
	function(side: number, contender: Contender): { number }
		local pile = {}
		for index = 1, #contender.cards do
			pile[index] = index
		end
		local ghost = contender.ghost
		local dealt_as = if ghost then ghost.side or state.LEFT else side
		random.shuffle(random.new(if ghost then ghost.seed else world.seed(), `shuffle.{dealt_as}`), pile)
		return pile
	end
)

local function summon_ghost(ghost: lineup.Ghost): { orders: { state.Order }, then_ai: string }
	local log: { state.Order } = {}
	for index = 1, #ghost.orders do
		local order = ghost.orders[index]
		log[index] = { tick = order.tick, slot = order.slot, x = order.x, y = order.y, hold = order.hold == true }
	end
	return { orders = log, then_ai = content.economy.challenge_ai }
end

local function take_side(side: number, contender: Contender): state.Side
	local deck, hand, pile = {}, {}, setup.shuffle(side, contender)
	for index = 1, #contender.cards do
		deck[index] = cards.copy(contender.cards[index])
	end
	for slot = 1, tuning.hand_size do
		hand[slot] = table.remove(pile) or 0
	end
	return {
		hero = contender.hero,
		level = contender.level,
		cards = deck,
		hand = hand,
		pile = pile,
		played = {},
		mana = 0,
		base = 0,
		base_damage = 0,
		kills = 0,
		rallied = 0,
		signature_used = false,
		exhausted = false,
		ai = if contender.ghost then nil else contender.ai,
		habits = contender.habits,
		duel = contender.duel,
		next_think = 1,
		ghost = if contender.ghost then summon_ghost(contender.ghost) else nil,
	}
end

setup.start = rules.define(
	"setup.start",
	"Fills the empty world, or raises why the set-up is illegal.",
	function(given: lineup.Setup)
		local fault = setup.fault(given)
		if fault then
			error(fault, 0)
		end
		local match = state.match()
		match.field.width, match.field.height = setup.field()
		match.mode, match.ticket = given.mode or "skirmish", given.ticket
		for side = state.LEFT, state.RIGHT do
			match.sides[side] = take_side(side, given.sides[side])
		end
		for side, owner in match.sides do
			local x, y = field.base(side)
			owner.mana = state.hero_stats(side).start_mana * tuning.points_per_mana
			owner.base = units.spawn(side, state.kit_key(side, "base"), x, y, 0)
		end
		for side in match.sides do
			twists.garrison(side)
		end
		vision.look()
	end
)

return table.freeze(setup)
