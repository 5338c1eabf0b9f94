--!strict
-- Settling a match with the profile: rewards, the streak, the wager and the campaign.
local account = require("./account")
local campaign = require("./campaign")
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local game = require("@engine/game")
local percent = require("../rules/cards/percent")
local rules = require("@engine/rules")
local text = require("@lib/text")

type Account = account.Account
type Settlement = { ticket: number, outcome: game.Outcome, conceded: boolean }
type OnlineSettlement = { player: number, hero: string, enemy: string, outcome: game.Outcome, conceded: boolean }

local economy = content.economy
local NOTHING: content.Reward = { gold = 0, xp = 0, essence = 0, fragments = 0, glory = 0, cards = 0 }

local results = {}

results.reward = rules.define(
	"loop.reward",
	"What a finished match pays, at its stakes and after `streak` wins in a row.",
	function(outcome: game.Outcome, stakes: number, streak: number, wagered: boolean): content.Reward
		local base: content.Reward, won = (economy.rewards :: any)[outcome], outcome == "win"
		local run = math.min(100 + economy.streak.step_percent * streak, economy.streak.max_percent)
		return {
			gold = percent(base.gold, stakes, if won then run else 100),
			xp = percent(base.xp, stakes),
			essence = percent(base.essence, stakes),
			fragments = percent(base.fragments, stakes),
			glory = percent(base.glory, stakes, if won and wagered then economy.wager_glory_percent else 100),
			cards = base.cards,
		}
	end
)

local function pay(own: Account, summary: account.Summary, reward: content.Reward)
	summary.pay = {
		gold = reward.gold,
		xp = reward.xp,
		essence = reward.essence,
		fragments = reward.fragments,
		glory = reward.glory,
	}
	account.credit(own, reward, 1)
	own.glory += reward.glory
	-- A match can be forfeited while its hero is set aside.
	if own.heroes[summary.hero] then
		own.heroes[summary.hero].xp += reward.xp
	end
	for _ = 1, reward.cards do
		table.insert(summary.cards, account.drop(own, summary.hero))
	end
end

local function settle_wager(own: Account, summary: account.Summary, stake: account.Owned, rival: string)
	if summary.outcome == "loss" then
		summary.wager_lost = cards.copy(stake)
		account.lose(own, stake.id)
	elseif summary.outcome == "win" and own.offers[rival] then
		local prize = account.gain(own, cards.copy(own.offers[rival]))
		summary.wager_prize, own.offers[rival] = prize, nil
		table.insert(summary.cards, prize)
	end
end

local function settle_duel(own: Account, summary: account.Summary, duel: string)
	local progress = own.campaign
	if summary.outcome == "loss" then
		local first = campaign.act(progress.duel).first
		summary.set_back = if first < progress.duel then campaign.duel(first).id else nil
		progress.duel = first
	elseif summary.outcome == "win" then
		if not progress.won[duel] then
			local prize = account.drop(own, summary.hero, content.duels[duel].prize)
			progress.won[duel], summary.prize = true, prize
			table.insert(summary.cards, prize)
		end
		progress.duel += 1
		if progress.duel > #catalogue.ids("duels") then
			progress.duel, progress.clears, summary.campaign_cleared = 1, progress.clears + 1, true
		end
	end
end

local function summarise(own: Account, match: account.Open, outcome: game.Outcome, forfeited: boolean): account.Summary
	return {
		outcome = outcome,
		mode = match.mode,
		hero = match.hero,
		enemy = match.enemy,
		duel = match.duel,
		forfeited = forfeited,
		repeated = match.digest ~= nil and own.challenged[match.digest] == true,
		stakes = match.stakes,
		streak = own.streak,
		pay = { gold = 0, xp = 0, essence = 0, fragments = 0, glory = 0 },
		cards = {},
		campaign_cleared = false,
	}
end

local function settle(own: Account, match: account.Open, outcome: game.Outcome, forfeited: boolean)
	local summary = summarise(own, match, outcome, forfeited)
	local stake = if match.wager then account.card(own, match.wager) else nil
	local unpaid = forfeited or summary.repeated
	pay(own, summary, if unpaid then NOTHING else results.reward(outcome, match.stakes, own.streak, stake ~= nil))
	if not summary.repeated then
		(own.record :: any)[outcome] += 1
		own.streak = if outcome == "win" then own.streak + 1 elseif outcome == "loss" then 0 else own.streak
	end
	if stake then
		settle_wager(own, summary, stake, match.rival or "")
	end
	if match.duel and content.duels[match.duel] then
		settle_duel(own, summary, match.duel)
	end
	if match.digest and not forfeited then
		own.challenged[match.digest] = true
	end
	summary.streak = own.streak
	own.summary = summary
end

--- Counts the open match, if there is one, as a quit.
function results.forfeit(own: Account)
	local match = own.match
	if match then
		local absent_stake = if match.wager and not account.card(own, match.wager) then match.wager else nil
		settle(own, match, "loss", true)
		own.match = nil
		if absent_stake then
			table.insert(own.owed, absent_stake)
		end
	end
end

account.command("settle_match", {
	doc = "Pays for the open match. The battle asks for this as it ends.",
	args = { ticket = "integer", outcome = "string", conceded = "boolean" },
	check = function(own: Account, args: Settlement): string?
		local is_open = own.match ~= nil and own.match.ticket == args.ticket
		return if is_open and (economy.rewards :: any)[args.outcome] then nil else text("refusal.settled")
	end,
	apply = function(own: Account, args: Settlement)
		settle(own, own.match :: account.Open, args.outcome, args.conceded)
		own.match = nil
	end,
})

-- An online duel is not the open match, so one that counts for neither player leaves no trace, and a duel that was kept
-- when the game last closed still waits. The engine sees that it is paid once.
account.command("settle_online", {
	doc = "Pays one player for an online duel. The battle asks for this as it ends.",
	args = { player = "integer", hero = "string", enemy = "string", outcome = "string", conceded = "boolean" },
	check = function(_: Account, args: OnlineSettlement): string?
		local is_known = content.heroes[args.hero] and content.heroes[args.enemy]
		return if is_known and (economy.rewards :: any)[args.outcome] then nil else text("refusal.bad_setup")
	end,
	apply = function(own: Account, args: OnlineSettlement)
		local stakes = economy.online_stakes_percent
		local match: account.Open =
			{ ticket = 0, mode = "online", hero = args.hero, enemy = args.enemy, stakes = stakes }
		settle(own, match, args.outcome, args.conceded)
	end,
})

account.command("dismiss_summary", {
	doc = "Puts the last match's summary away. Cards that are still undecided are kept.",
	apply = function(own: Account)
		own.summary = nil
		for _, card in own.cards do
			card.fresh = nil
		end
	end,
})

return table.freeze(results)
