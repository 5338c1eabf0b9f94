--!strict
-- Levelling, promoting and unlocking heroes.
local account = require("./account")
local cards = require("../rules/cards/cards")
local content = require("../content")
local rules = require("@engine/rules")
local text = require("@lib/text")

type Account = account.Account
type OneHero = { hero: string }
type Unlock = { milestone: string, hero: string, card: number? }

local growth = {}

growth.level_price = rules.define(
	"loop.level_price",
	"The total XP and the purse that the level after this one needs, or nil at the top.",
	function(level: number): (number?, content.Purse)
		return content.economy.level_xp[level],
			{ gold = 0, essence = content.economy.level_essence * level, fragments = 0 }
	end
)

growth.promote_price = rules.define(
	"loop.promote_price",
	"What raising a hero of a rarity by one step costs, or nil if it can go no higher.",
	function(rarity: string): content.Purse?
		return if cards.next_rarity(rarity) then content.rarities[rarity].promote else nil
	end
)

growth.is_reached = rules.define(
	"loop.milestone_reached",
	"Whether the player has done what a milestone asks, any offering aside.",
	function(own: Account, milestone: content.Milestone): boolean
		return own.glory >= milestone.glory and own.campaign.clears >= milestone.campaign_clears
	end
)

account.command("level_up", {
	doc = "Spends Essence to raise a hero that has the XP by one level.",
	args = { hero = "string" },
	check = function(own: Account, args: OneHero): string?
		local hero = own.heroes[args.hero]
		if not hero then
			return text("refusal.hero_locked")
		end
		local xp, price = growth.level_price(hero.level)
		if not xp then
			return text("refusal.top_level")
		elseif hero.level >= content.rarities[hero.rarity].hero_level_cap then
			return text("refusal.level_cap", { rarity = content.rarities[hero.rarity].name, level = hero.level })
		elseif hero.xp < xp then
			return text("refusal.xp", { cost = xp, balance = hero.xp })
		end
		return account.shortfall(own, price)
	end,
	apply = function(own: Account, args: OneHero)
		local hero = own.heroes[args.hero]
		local _, price = growth.level_price(hero.level)
		account.credit(own, price, -1)
		hero.level += 1
	end,
})

account.command("promote", {
	doc = "Spends Fragments to raise a hero's rarity, and so its level cap.",
	args = { hero = "string" },
	check = function(own: Account, args: OneHero): string?
		local hero = own.heroes[args.hero]
		if not hero then
			return text("refusal.hero_locked")
		end
		local price = growth.promote_price(hero.rarity)
		return if price then account.shortfall(own, price) else text("refusal.rarest")
	end,
	apply = function(own: Account, args: OneHero)
		local hero = own.heroes[args.hero]
		account.credit(own, growth.promote_price(hero.rarity) :: content.Purse, -1)
		hero.rarity = cards.next_rarity(hero.rarity) :: string
	end,
})

local function offering_refusal(own: Account, rarity: string, id: number?): string?
	local card = if id then account.card(own, id) else nil
	if not card or card.rarity ~= rarity then
		return text("refusal.offering", { rarity = content.rarities[rarity].name })
	end
	return account.loss_refusal(own, card.id)
end

account.command("unlock_hero", {
	doc = "Claims a milestone for a hero of the player's choice. `card` is the offering, if it asks for one.",
	args = { milestone = "string", hero = "string", card = "integer?" },
	check = function(own: Account, args: Unlock): string?
		local milestone = content.milestones[args.milestone]
		if not content.heroes[args.hero] then
			return text("refusal.no_hero", { id = args.hero })
		elseif own.heroes[args.hero] then
			return text("refusal.hero_owned")
		elseif not milestone or own.claimed[args.milestone] then
			return text("refusal.claimed")
		elseif not growth.is_reached(own, milestone) then
			return text("refusal.milestone", { milestone = milestone.name })
		end
		return if milestone.offering then offering_refusal(own, milestone.offering, args.card) else nil
	end,
	apply = function(own: Account, args: Unlock)
		if args.card and content.milestones[args.milestone].offering then
			account.lose(own, args.card)
		end
		own.claimed[args.milestone] = true
		account.gain_hero(own, args.hero)
	end,
})

return table.freeze(growth)
