--!strict
-- Puts the profile in order after mods have gone or come back. The engine has by then set aside, or put back, the
-- cards and heroes themselves.
local account = require("./account")
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local profile = require("@engine/profile")
local stand_ins = require("./stand_ins")
local text = require("@lib/text")

type Account = account.Account

--- A hero whose rarity has gone counts as the rarest that there is. If it is promoted meanwhile, it keeps the higher.
local function mend_rarities(own: Account)
	for _, hero in own.heroes do
		local absent = hero.absent_rarity
		if not content.rarities[hero.rarity] then
			hero.rarity, hero.absent_rarity = cards.RARITIES[#cards.RARITIES], absent or hero.rarity
		end
		if absent and content.rarities[absent] then
			hero.rarity = if cards.rank(absent) > cards.rank(hero.rarity) then absent else hero.rarity
			hero.absent_rarity = nil
		end
	end
end

--- A player who has come to a duel that is gone waits at the last one that there is.
local function mend_campaign(own: Account)
	local progress, last = own.campaign, #catalogue.ids("duels")
	local reached = math.max(progress.duel, progress.absent_duel or 0)
	if reached <= last then
		progress.duel, progress.absent_duel = reached, nil
	else
		progress.duel, progress.absent_duel = math.min(progress.duel, last), reached
	end
end

--- Turning its mod off does not save a card that was staked and lost.
local function collect_debts(own: Account, notices: { string })
	for _, id in table.clone(own.owed) do
		local card = account.card(own, id)
		if card then
			table.insert(notices, text("repair.owed", { card = cards.name(card) }))
			table.remove(own.owed, table.find(own.owed, id))
			account.lose(own, id)
		end
	end
end

--- Few notices fit on the screen at once, so one deck is told of in full: the one in use, if it has changed.
local function mend_decks(own: Account, notices: { string })
	local told: { string }, changed = {}, 0
	for index, deck in own.decks do
		local sentences = stand_ins.mend(own, deck)
		if #sentences > 0 then
			told, changed = if changed == 0 or index == own.deck then sentences else told, changed + 1
		end
	end
	stand_ins.recall(own)
	if changed > 1 then
		table.insert(told, text("repair.other_decks", { count = changed - 1 }))
	end
	local notice = told[1]
	for index = 2, #told do
		notice = text("sheet.sentences", { first = notice, second = told[index] })
	end
	if changed > 0 then
		table.insert(notices, notice)
	end
end

profile.repair(function(own: Account): { string }
	local notices: { string } = {}
	mend_rarities(own)
	mend_campaign(own)
	collect_debts(own, notices)
	mend_decks(own, notices)
	return notices
end)

return nil
