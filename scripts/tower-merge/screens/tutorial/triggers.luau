--!strict
-- Whether a hint's trigger holds now. Nearly all are read off the world, so they survive a load or a seek.
local app = require("@engine/app")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local play = require("@lib/play")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local content = require("../../content")
local forms = require("../../queries/forms")
local quotes = require("../../queries/quotes")
local roster = require("../roster")
local session = require("../session")

type Entity = world.Entity
type Test = (row: board.Tower) -> boolean

-- The wave in which each moment last happened.
local moments = app.state("tower_merge.moments", {} :: { [string]: number })

play.hear("attacked", function(attack: { hits: { { multiplier: number } } })
	if attack.hits[1] and attack.hits[1].multiplier > 1 then
		moments().advantage = campaign.run().wave
	end
end)

play.hear("enemy_leaked", function(leak: { species: string })
	if content.enemies[leak.species].type == "speedster" then
		moments().fast_leak = campaign.run().wave
	end
end)

local triggers = {}

local function towers_that(test: Test): { Entity }
	local found = {}
	for _, tower in roster.get().by_rank do
		if test(world.need(tower, board.Tower)) then
			table.insert(found, tower)
		end
	end
	return found
end

local function is_grown(row: board.Tower): boolean
	return content.stages[content.species[row.species].stage].can_merge
end

--- Whether a tower has another that it could merge with.
function triggers.has_partner(row: board.Tower): boolean
	for _, other in world.query(board.Tower) do
		if other ~= row and not quotes.merge_refusal(row, other) then
			return true
		end
	end
	return false
end

local TOWER_TESTS: { [string]: Test } = {
	unlevelled = function(row: board.Tower): boolean
		return row.level == 1
	end,
	halfway = function(row: board.Tower): boolean
		return not is_grown(row) and row.level * 2 >= forms.ready_level(row) and not roster.is_ripe(row)
	end,
	ready = roster.is_ripe,
	pair = triggers.has_partner,
}

local function army_has(shape: string): (boolean, Entity?)
	local test = TOWER_TESTS[shape]
	if test then
		local found = towers_that(test)[1]
		return found ~= nil, found
	end
	local all, grown = roster.get().by_rank, #towers_that(is_grown)
	local shapes: { [string]: boolean } = {
		any = #all > 0,
		none_grown = #all > 0 and grown == 0,
		one_grown = grown == 1,
		mixed = grown > 0 and grown < #all,
		several_grown = grown > 1,
		grounded = #all > 0 and board.is_grounded(),
		no_pair = shape == "no_pair" and grown > 1 and #towers_that(triggers.has_partner) == 0,
	}
	return shapes[shape], all[1]
end

local function enemies_seen(test: content.HintTriggerEnemies): (boolean, Entity?)
	local found = {}
	for enemy, row in world.query(board.Enemy) do
		if
			row.distance >= test.past
			and (test.type == nil or row.type == test.type)
			and (test.modifier == nil or table.find(row.modifiers, test.modifier) ~= nil)
			and (test.suffering == nil or statuses.get(enemy, test.suffering) ~= nil)
		then
			table.insert(found, enemy)
		end
	end
	return #found >= test.count, found[1]
end

--- Whether a trigger holds, and the tower or enemy that it picks out.
function triggers.holds(trigger: content.HintTrigger): (boolean, Entity?)
	local current = campaign.run()
	if trigger.on == "selection" then
		local tower = session.selection()
		return tower ~= nil, tower
	elseif trigger.on == "fighting" then
		return current.phase == "fighting", nil
	elseif trigger.on == "boss_due" then
		return current.phase == "waiting" and campaign.preview(current.wave).boss ~= nil, nil
	elseif trigger.on == "boss" then
		return world.count(board.Boss) > 0, world.ids(board.Boss)[1]
	elseif trigger.on == "digibytes" then
		local within = current.digibytes >= trigger.least and current.digibytes <= (trigger.most or math.huge)
		return within, if trigger.most then roster.get().by_rank[1] else nil
	elseif trigger.on == "deed" then
		return (campaign.tally() :: any)[trigger.deed] > 0, nil
	elseif trigger.on == "army" then
		return army_has(trigger.has)
	elseif trigger.on == "moment" then
		return moments()[trigger.moment] == current.wave, nil
	elseif trigger.on == "enemies" then
		return enemies_seen(trigger)
	end
	return true, nil
end

return table.freeze(triggers)
