--!strict
-- The last step before a match against the AI: the deck, the wager and the button that begins it.
local account = require("../../queries/account")
local browser = require("./browser")
local card_face = require("./card_face")
local card_sheet = require("./card_sheet")
local cards = require("../../queries/cards")
local chooser = require("./chooser")
local compact = require("@lib/compact")
local content = require("../../content")
local format = require("@lib/format")
local ledger = require("./ledger")
local matches = require("../matches")
local medallion = require("./medallion")
local notify = require("@lib/notify")
local picker = require("./picker")
local profile = require("@engine/profile")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- It is kept with the screen that offers the match, so that no stake is carried into another by mistake.
export type Args = { wager: number? }

local muster = {}

--- The height of the bar that `draw` fills.
function muster.height(): number
	return compact.pick(56, 136)
end

local function wager_refusal(card: number): string?
	return account.wager_refusal(account.get(), "skirmish", card)
end

picker("wager", {
	cards = browser.deck,
	refusal = wager_refusal,
	exhibit = function(args: { prize: cards.Card }): cards.Card
		return args.prize
	end,
	terms = function(args: { prize: cards.Card }): { ui.Line }
		local factor = format.number(content.economy.wager_glory_percent / 100)
		local values = { factor = factor, prize = cards.name(args.prize), kind = card_sheet.kind(args.prize) }
		local size = compact.pick(15, 17)
		return {
			{ text = text("wager.win", values), icon = "icons/glory", color = "good", size = size },
			{ text = text("wager.loss"), icon = "ui/skull", color = "bad", size = size },
			{ text = text("wager.draw"), icon = "ui/shield", color = "dim", size = size },
		}
	end,
	pick = function(card: number)
		local _, args = screens.top()
		args.wager = card
	end,
})

--- An AI level's advantage, in words.
function muster.bonus(ai: string): ui.Line
	local percent = content.ai_levels[ai].regen_percent - 100
	local words = text(if percent == 0 then "muster.fair" else "muster.bonus", { percent = format.signed(percent) })
	return { text = words, icon = "icons/mana", color = if percent > 0 then "warning" else "text", size = 16 }
end

--- What a win at these stakes would pay now.
function muster.prize(stakes: number, args: Args, area: rect.Rect)
	local caption, amounts = rect.top(rect.inset(area, 0, compact.pick(2, 6)), compact.pick(17, 20))
	ui.well(area)
	ui.label(text("muster.pays"), caption, { size = compact.pick(12, 14), color = "dim", align = "center" })
	ledger.amounts(
		account.reward("win", stakes, account.get().streak, args.wager ~= nil),
		amounts,
		compact.pick(12, 15)
	)
end

--- The deck in use and its hero, with the controls that change it unless it `is_locked`.
function muster.draw_deck(area: rect.Rect, is_locked: boolean?)
	local own, summoner = account.get(), ledger.summoner()
	local portrait, rest = rect.left(area, area.height, compact.pick(6, 14))
	medallion(summoner.hero, portrait.x + portrait.width / 2, portrait.y + portrait.height / 2, portrait.height / 2 - 2)
	local row = rest
	if not compact.on() then
		local heading, below = rect.top(rest, 50, 6)
		local hero = text("hero.at_level", { name = content.heroes[summoner.hero].name, level = summoner.level })
		local size = text("muster.cards", { count = #own.decks[own.deck].cards })
		ui.sheet({ { text = hero, size = 19, font = "bold" }, { text = size, color = "dim", gap = 0 } }, heading)
		row = below
	end
	if is_locked then
		ui.label(own.decks[own.deck].name, row, { font = "bold", color = "good" })
		return
	end
	local edit, choice = rect.right(row, compact.pick(104, 110), compact.pick(6, 8))
	muster.choose_deck(choice)
	if ui.button(text("muster.edit"), edit, { size = 15 }) then
		screens.push("deck")
	end
end

--- A control that turns through the player's decks.
function muster.choose_deck(area: rect.Rect)
	local own, names = account.get(), {}
	for index, deck in own.decks do
		names[index] = deck.name
	end
	local chosen = chooser("decks", area, names, own.deck)
	if chosen ~= own.deck then
		ledger.send("select_deck", { deck = chosen })
	end
end

--- The opponent's stake is drawn as soon as there is somewhere to show it.
local function offer_of(ai: string?): cards.Card?
	if not account.offer(account.get(), ai) then
		profile.send("show_offer", { ai = ai })
	end
	return account.offer(account.get(), ai)
end

local function draw_stake(card: cards.Card?, face: rect.Rect)
	if not card then
		ui.icon("frames/back", face.x + face.width / 2, face.y + face.height / 2, face.width, "#8880a0")
		return
	end
	card_face.draw(card_face.kit(card), face, { small = true })
	if ui.over(face) then
		card_sheet.tooltip(card, nil, face)
	end
end

local function draw_terms(card: cards.Card?, prize: cards.Card, area: rect.Rect)
	local detail = if card
		then text("muster.at_stake", { card = cards.name(card), prize = cards.name(prize) })
		else text("muster.optional", { card = cards.name(prize) })
	local title: ui.Line = { text = text("wager.title"), size = 18, font = "bold" }
	ui.sheet({ title, { text = detail, size = 14, color = if card then "warning" else "dim", gap = 0 } }, area)
end

local function draw_wager(args: Args, area: rect.Rect, prize: cards.Card)
	local own = account.get()
	local card = account.card(own, args.wager or 0)
	local ours, rest = rect.left(area, area.height / card_face.SHAPE, compact.pick(6, 12))
	local theirs, button = rect.right(rest, ours.width, compact.pick(6, 12))
	draw_stake(card, ours)
	draw_stake(prize, theirs)
	if not compact.on() then
		local heading, below = rect.top(button, 62, 4)
		draw_terms(card, prize, heading)
		button = below
	end
	local options: ui.Options = { id = "wager", size = 15, disabled = wager_refusal(own.decks[own.deck].cards[1] or 0) }
	if ui.button(text(if card then "muster.withdraw" else "muster.stake"), button, options) then
		args.wager = nil
		if not card then
			screens.push("wager", { prize = cards.copy(prize) })
		end
	end
end

--- `ai` is the level of a skirmish; without one, the match is the campaign's next duel.
function muster.draw(args: Args, area: rect.Rect, ai: string?)
	if args.wager and wager_refusal(args.wager) then
		args.wager = nil
	end
	local deck, rest =
		rect.left(compact.pick(rect.inset(area, 6), ui.panel(area)), compact.pick(290, 430), compact.pick(20, 32))
	local begin, wager = rect.right(rest, compact.pick(170, 240), compact.pick(20, 32))
	muster.draw_deck(deck)
	local prize = offer_of(ai)
	if prize then
		draw_wager(args, wager, prize)
	end
	local request = { mode = if ai then "skirmish" else "campaign", ai = ai, wager = args.wager }
	local options: ui.Options = { style = "primary", size = compact.pick(20, 24), first = true, icon = "ui/sword" }
	options.disabled = profile.check("open_match", request)
	if ui.button(text("muster.begin"), rect.inset(begin, 0, compact.pick(0, 14)), options) then
		local started, reason
		if ai then
			started, reason = matches.skirmish(ai, args.wager)
		else
			started, reason = matches.campaign(args.wager)
		end
		if not started then
			notify.refuse(reason)
		end
	end
end

return table.freeze(muster)
