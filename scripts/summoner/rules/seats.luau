--!strict
-- An online duel, in which a person has each side: what each enters with, and the set-up that is made of the two.
local cards = require("./cards/cards")
local game = require("@engine/game")
local lineup = require("./cards/lineup")
local options = require("./options")
local random = require("@engine/random")

--- A contender with nothing but what a person brings.
local function entry_of(contender: lineup.Contender): lineup.Contender
	local deck = {}
	for index = 1, #contender.cards do
		deck[index] = cards.copy(contender.cards[index])
	end
	return { hero = contender.hero, level = contender.level, cards = deck }
end

local seats: game.Online = {
	entry = function(chosen: { [string]: string }, generator: random.Generator): lineup.Contender
		return entry_of(options.setup(chosen, generator).sides[1])
	end,
	check = lineup.entry_fault,
	setup = function(entries: { lineup.Contender }): lineup.Setup
		return { sides = { entry_of(entries[1]), entry_of(entries[2]) }, mode = "online" }
	end,
	concede = "concede",
}

return seats
