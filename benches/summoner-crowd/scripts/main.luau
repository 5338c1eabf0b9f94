--!strict
-- Keeps `count` units of every kind fighting under the shipped rules. They stand at seeded places on a field that is
-- as crowded as the skirmish benchmark's, and the fallen are replaced.
local api = require("@summoner/api")
local catalogue = require("@engine/content")
local game = require("@engine/game")
local random = require("@engine/random")
local world = require("@engine/world")

local BASES = 2
local WIDTH_PER_ROOT = 190

local crowd = world.resource("crowd", { count = 0, summoned = 0, hits = 0, keys = {} :: { { string } } }, {})

local SUMMONS: { api.Card } = {}
for _, id in catalogue.ids("variants") do
	if api.cards.archetype(api.cards.plain(id)).form ~= "spell" then
		table.insert(SUMMONS, api.cards.plain(id))
	end
end

local function reinforce()
	local tally, size = crowd(), api.match.get().field
	while world.count(api.units.Unit) - BASES < tally.count do
		local side = tally.summoned % 2 + 1
		local key = tally.keys[side][#SUMMONS - tally.summoned // 2 % #SUMMONS]
		local x, y = random.fraction("crowd") * size.width, random.fraction("crowd") * size.height
		api.units.spawn(key, x, y)
		tally.summoned += 1
	end
	for _, owner in api.match.get().sides do
		local base = world.need(owner.base, api.units.Unit)
		base.hp = base.max_hp
	end
end

local function contender(hero: string): api.Contender
	return { hero = hero, level = 1, cards = api.rules.decks_starter.call("crowd", hero) }
end

api.rules.setup_field.replace(function(): (number, number)
	local width = math.max(600, math.sqrt(crowd().count) * WIDTH_PER_ROOT)
	return width, width / 3
end)

api.rules.setup_start.wrap(function(start: (api.Setup) -> (), given: unknown)
	crowd().count = (given :: { count: number? }).count or 1000
	start({ sides = { contender("fire"), contender("water") } })
	for side = api.LEFT, api.RIGHT do
		crowd().keys[side] = {}
		for index, card in SUMMONS do
			crowd().keys[side][index] = api.match.add_card(side, card)
		end
	end
	reinforce()
end)

api.rules.match_report.wrap(function(report: () -> game.Report): game.Report
	local made = report()
	made.metrics.hits = crowd().hits
	return made
end)

api.events.damaged.on(function()
	crowd().hits += 1
end)

game.system("reinforce", reinforce, { before = "orders" })

return nil
