--!strict
-- Keeps `count` units of every kind fighting under the shipped rules. They stand at seeded places on a field that is
-- as crowded as the skirmish benchmark's, and the fallen are replaced.
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local decks = require("@summoner/rules/cards/decks")
local events = require("@engine/events")
local field = require("@summoner/rules/field")
local game = require("@engine/game")
local lineup = require("@summoner/rules/cards/lineup")
local random = require("@engine/random")
local rules = require("@engine/rules")
local state = require("@summoner/rules/state")
local units = require("@summoner/rules/units")
local world = require("@engine/world")

local BASES = 2
local WIDTH_PER_ROOT = 190

local crowd = world.resource("crowd", { count = 0, summoned = 0, hits = 0 }, {})

local SUMMONS: { cards.Card } = {}
for _, id in catalogue.ids("variants") do
	if cards.archetype(cards.plain(id)).form ~= "spell" then
		table.insert(SUMMONS, cards.plain(id))
	end
end

local function reinforce()
	local tally, size = crowd(), state.match().field
	while world.count(state.Unit) - BASES < tally.count do
		local side = tally.summoned % 2 + 1
		local key = state.kit_key(side, #state.side(side).cards - tally.summoned // 2 % #SUMMONS)
		local x, y = random.fraction("crowd") * size.width, random.fraction("crowd") * size.height
		x, y = field.clamp(x, y, state.kit(key).radius)
		units.spawn(side, key, x, y, 0)
		tally.summoned += 1
	end
	for _, owner in state.match().sides do
		local base = world.need(owner.base, state.Unit)
		base.hp = base.max_hp
	end
end

local function contender(hero: string): lineup.Contender
	return { hero = hero, level = 1, cards = decks.starter("crowd", hero) }
end

rules.replace("setup.field", function(): (number, number)
	local width = math.max(600, math.sqrt(crowd().count) * WIDTH_PER_ROOT)
	return width, width / 3
end)

rules.wrap("setup.start", function(start: (...any) -> ...any, given: { count: number? })
	crowd().count = given.count or 1000
	start({ sides = { contender("fire"), contender("water") } })
	for _, owner in state.match().sides do
		for _, card in SUMMONS do
			table.insert(owner.cards, cards.copy(card))
		end
	end
	reinforce()
end)

rules.wrap("match.report", function(report: (...any) -> ...any): game.Report
	local made: game.Report = report()
	made.metrics.hits = crowd().hits
	return made
end)

events.on("damaged", function()
	crowd().hits += 1
end)

game.system("reinforce", reinforce, { before = "orders" })

return nil
