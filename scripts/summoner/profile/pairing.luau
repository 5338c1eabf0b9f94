--!strict
-- Opening a match: the opponent, the stakes and the wager, all saved before the first tick.
local account = require("./account")
local campaign = require("./campaign")
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local decks = require("../rules/cards/decks")
local lineup = require("../rules/cards/lineup")
local offers = require("./offers")
local random = require("@engine/random")
local results = require("./results")
local rules = require("@engine/rules")
local text = require("@lib/text")

type Account = account.Account

--- A skirmish names its `ai`; a challenge has the `ghost` side and its replay's `digest`. `wager` is a card's id.
export type Request = { mode: lineup.Mode, ai: string?, wager: number?, ghost: lineup.Contender?, digest: string? }

export type Pairing = { setup: lineup.Setup, seed: number }

local LARGEST_SEED = 2147483647
local REQUEST: { [string]: string } =
	{ mode = "string", ai = "string?", wager = "integer?", ghost = "table?", digest = "string?" }

local pairing = {}

--- The campaign duel that comes next.
function pairing.next_duel(own: Account): content.Duel
	return campaign.duel(own.campaign.duel)
end

--- The deck in use, with its hero.
function pairing.contender(own: Account): lineup.Contender
	local deck, list = own.decks[own.deck], {}
	for index, card in account.cards_of(own, deck) do
		list[index] = cards.copy(card)
	end
	return { hero = deck.hero, level = own.heroes[deck.hero].level, cards = list }
end

pairing.opponent = rules.define(
	"loop.opponent",
	"Who the player faces, and the percentage of the usual rewards at stake.",
	function(own: Account, request: Request, player: lineup.Contender): (lineup.Contender, number)
		if request.mode == "campaign" then
			local duel = pairing.next_duel(own)
			return lineup.rival(duel), duel.stakes_percent
		elseif request.mode == "challenge" then
			return request.ghost :: lineup.Contender, content.ai_levels[content.economy.challenge_ai].stakes_percent
		end
		local ai, hero = request.ai :: string, random.pick(own.generator, catalogue.ids("heroes"))
		local deck = decks.for_ai(own.generator, hero, #player.cards, ai)
		return { hero = hero, level = player.level, cards = deck, ai = ai }, content.ai_levels[ai].stakes_percent
	end
)

pairing.wager_refusal = rules.define(
	"loop.wager_refusal",
	"Why a card may not be staked on a match of that mode, or nil.",
	function(own: Account, mode: lineup.Mode, card: number): string?
		local deck, least = own.decks[own.deck], content.tuning.deck.min_cards + 1
		if mode == "challenge" then
			return text("refusal.wager_ghost")
		elseif #deck.cards < least then
			return text("refusal.wager_deck", { least = least })
		end
		local stake = account.card(own, card)
		if stake and stake.lent then
			return text("refusal.lent")
		end
		return if table.find(deck.cards, card) then nil else text("refusal.not_in_deck")
	end
)

local function opponent_refusal(request: Request): string?
	if request.mode == "skirmish" then
		return if content.ai_levels[request.ai or ""] then nil else text("refusal.no_ai", { id = tostring(request.ai) })
	elseif request.mode == "challenge" and request.digest then
		return lineup.contender_fault(request.ghost)
	end
	return if request.mode == "campaign" then nil else text("refusal.bad_setup")
end

account.command("open_match", {
	doc = "Saves that a match has begun with the deck in use, and returns its set-up and seed.",
	args = REQUEST,
	check = function(own: Account, request: Request): string?
		return (if own.match then text("refusal.match_open") else nil)
			or lineup.contender_fault(pairing.contender(own))
			or opponent_refusal(request)
			or (if request.wager then pairing.wager_refusal(own, request.mode, request.wager) else nil)
	end,
	apply = function(own: Account, request: Request): Pairing
		local player = pairing.contender(own)
		local opponent, stakes = pairing.opponent(own, request, player)
		local ai = if request.mode == "skirmish" then request.ai else nil
		if request.wager then
			offers.ensure(own, ai)
		end
		own.last_ticket += 1
		own.summary = nil
		own.match = {
			ticket = own.last_ticket,
			mode = request.mode,
			hero = player.hero,
			enemy = opponent.hero,
			stakes = stakes,
			duel = if request.mode == "campaign" then pairing.next_duel(own).id else nil,
			wager = request.wager,
			rival = if request.wager then offers.key(own, ai) else nil,
			digest = if request.mode == "challenge" then request.digest else nil,
		}
		local given: lineup.Setup = { sides = { player, opponent }, mode = request.mode, ticket = own.last_ticket }
		return { setup = given, seed = random.between(own.generator, 1, LARGEST_SEED) }
	end,
})

-- A stake that is not on disk could be taken back by closing the game. Other matches are still played on a full disk.
account.command("open_wager", {
	doc = "Does as open_match does, but is refused if the profile cannot be saved.",
	args = REQUEST,
	durable = true,
	check = rules.get("profile.open_match.check") :: any,
	apply = rules.get("profile.open_match.apply"),
})

account.command("quit_match", {
	doc = "Counts the open match, if there is one, as a loss that pays nothing.",
	apply = results.forfeit,
})

return table.freeze(pairing)
