--!strict
-- What screens may read of the profile, and what its commands would cost or pay.
local account = require("../profile/account")
local campaign = require("../profile/campaign")
local collection = require("../profile/collection")
local growth = require("../profile/growth")
local lineup = require("../rules/cards/lineup")
local offers = require("../profile/offers")
local pairing = require("../profile/pairing")
local results = require("../profile/results")

export type Account = account.Account
export type Owned = account.Owned
export type Hero = account.Hero
export type Summary = account.Summary
export type Contender = lineup.Contender
export type Request = pairing.Request

return table.freeze({
	get = account.get,
	card = account.card,
	cards_of = account.cards_of,
	active_hero = account.active_hero,

	dismantle_value = collection.dismantle_value,
	refine_price = collection.refine_price,
	level_price = growth.level_price,
	promote_price = growth.promote_price,
	has_reached = growth.is_reached,

	contender = pairing.contender,
	act = campaign.act,
	duel = campaign.duel,
	offer = offers.of,
	wager_refusal = pairing.wager_refusal,
	reward = results.reward,
})
