--!strict
-- The cards that opponents stake against the player's.
local account = require("./account")
local campaign = require("./campaign")
local cards = require("../rules/cards/cards")
local content = require("../content")
local drops = require("../rules/cards/drops")
local rules = require("@engine/rules")
local text = require("@lib/text")

type Account = account.Account

--- A skirmish names its `ai`. Without one, the opponent is the campaign's next rival.
export type Opponent = { ai: string? }

local offers = {}

--- The opponent's key in `offers`.
function offers.key(own: Account, ai: string?): string
	return if ai then `ai/{ai}` else `duel/{campaign.duel(own.campaign.duel).id}`
end

--- The card that an opponent stakes, if it has been drawn and its mod, if any, is still there.
function offers.of(own: Account, ai: string?): cards.Card?
	local card: cards.Card? = own.offers[offers.key(own, ai)]
	return if card and not cards.fault(card) then card else nil
end

offers.roll = rules.define(
	"loop.offer",
	"Draws the card that an opponent stakes. The higher its stakes, the more drops it takes the rarest of.",
	function(own: Account, hero: string, stakes: number): cards.Card
		local rarity = drops.rarity(own.generator, 0)
		for _ = 1, (stakes - 100) // content.economy.wager_draw_percent do
			local other = drops.rarity(own.generator, 0)
			rarity = if cards.rank(other) > cards.rank(rarity) then other else rarity
		end
		return drops.roll(own.generator, hero, drops.variant(own.generator, hero), rarity)
	end
)

--- Draws an opponent's stake, unless it has one.
function offers.ensure(own: Account, ai: string?)
	if offers.of(own, ai) then
		return
	end
	local duel = campaign.duel(own.campaign.duel)
	own.offers[offers.key(own, ai)] = if ai
		then offers.roll(own, account.active_hero(own), content.ai_levels[ai].stakes_percent)
		else offers.roll(own, duel.hero, duel.stakes_percent)
end

account.command("show_offer", {
	doc = "Has an AI level, or with none the campaign's next rival, draw the card that it stakes, unless it has one.",
	args = { ai = "string?" },
	check = function(_: Account, args: Opponent): string?
		return if args.ai and not content.ai_levels[args.ai] then text("refusal.no_ai", { id = args.ai }) else nil
	end,
	apply = function(own: Account, args: Opponent)
		offers.ensure(own, args.ai)
	end,
})

return table.freeze(offers)
