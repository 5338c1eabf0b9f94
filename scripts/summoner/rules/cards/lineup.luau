--!strict
-- What each side brings to a match: a hero, its cards and who plays them. The profile makes a line-up, and a run
-- starts from it.
local cards = require("./cards")
local content = require("../../content")
local decks = require("./decks")
local heroes = require("./heroes")
local text = require("@lib/text")

--- A card from a slot of the hand or, with no slot, the signature. A ghost's orders also have their tick.
export type Order = { slot: number?, x: number, y: number, hold: boolean?, tick: number? }

--- A ghost is dealt the cards that `side`, by default the left, was dealt under `seed`. Its orders are already mirrored.
export type Ghost = { seed: number, side: number?, orders: { Order } }

--- A side with neither `ai` nor `ghost` acts only on commands. `habits` replace those of its AI level, and `duel` makes
--- it that duel's rival, twist and all.
export type Contender = {
	hero: string,
	level: number,
	cards: { cards.Card },
	ai: string?,
	habits: string?,
	duel: string?,
	ghost: Ghost?,
}

export type Mode = "skirmish" | "campaign" | "challenge" | "online"

--- `sides` is the left, then the right. A match with a `ticket` is settled with the profile when it ends.
export type Setup = { sides: { Contender }, mode: Mode?, ticket: number? }

local tuning = content.tuning

local lineup = {}

local function is_order(order: any): boolean
	return type(order) == "table"
		and cards.is_between(order.tick, 1, tuning.match_ticks)
		and (order.slot == nil or cards.is_between(order.slot, 1, tuning.hand_size))
		and cards.is_between(order.x, 0, tuning.field.width)
		and cards.is_between(order.y, 0, tuning.field.height)
end

local function is_table(value: unknown): boolean
	return type(value) == "table"
end

local function is_ghost(ghost: Ghost): boolean
	if not (is_table(ghost) and is_table(ghost.orders) and cards.is_between(ghost.seed, 0, math.huge)) then
		return false
	end
	for index = 1, #ghost.orders do
		if not is_order(ghost.orders[index]) then
			return false
		end
	end
	return #ghost.orders <= tuning.deck.max_cards + 1 and cards.is_between(ghost.side or 1, 1, 2)
end

--- The opponent in a duel of the campaign.
function lineup.rival(duel: content.Duel): Contender
	return {
		hero = duel.hero,
		level = duel.level,
		cards = decks.of_duel(duel),
		ai = duel.ai,
		habits = duel.habits,
		duel = duel.id,
	}
end

--- Why an untrusted value may not take a side, or nil.
function lineup.contender_fault(value: unknown): string?
	local contender = value :: Contender
	if not (is_table(contender) and is_table(contender.cards)) then
		return text("refusal.bad_setup")
	elseif not content.heroes[contender.hero] then
		return text("refusal.no_hero", { id = tostring(contender.hero) })
	elseif not cards.is_between(contender.level, 1, heroes.MAX_LEVEL) then
		return text("refusal.bad_level", { most = heroes.MAX_LEVEL })
	elseif contender.ai ~= nil and not content.ai_levels[contender.ai] then
		return text("refusal.no_ai", { id = tostring(contender.ai) })
	elseif contender.habits ~= nil and not content.habits[contender.habits] then
		return text("refusal.no_habits", { id = tostring(contender.habits) })
	elseif contender.duel ~= nil and not content.duels[contender.duel] then
		return text("refusal.no_duel", { id = tostring(contender.duel) })
	elseif contender.ghost ~= nil and not is_ghost(contender.ghost) then
		return text("refusal.bad_ghost")
	end
	for index = 1, #contender.cards do
		local fault = cards.fault(contender.cards[index])
		if fault then
			return fault
		end
	end
	return decks.fault(table.move(contender.cards, 1, #contender.cards, 1, {}))
end

--- Why an untrusted value may not take a side in an online duel, or nil. Nothing plays for a person or helps them.
function lineup.entry_fault(value: unknown): string?
	local entry = value :: Contender
	if is_table(entry) and (entry.ai or entry.habits or entry.duel or entry.ghost) then
		return text("refusal.bad_entry")
	end
	return lineup.contender_fault(value)
end

return table.freeze(lineup)
