--!strict
-- What a balance run records.
local data = require("@engine/data")
local deeds = require("../rules/deeds")
local game = require("@engine/game")
local roster = require("../rules/roster")
local state = require("../rules/state")
local stores = require("../rules/stores")
local units = require("../rules/units")
local unlocks = require("../rules/unlocks")
local world = require("@engine/world")

local COUNTS = { "decay_totems", "battles_won", "battles_lost", "tiles_lost", "sprouts_lost", "blooms", "guard_fights" }

-- The mean level of the six highest Sprouts, in the formation or not.
local function team_level(): number
	local levels, total = {}, 0
	for index, entity in roster.living() do
		levels[index] = -world.need(entity, state.Sprout).level
	end
	table.sort(levels)
	for index = 1, #units.SLOTS do
		total -= levels[index] or 0
	end
	return total / #units.SLOTS
end

local function items_held(): { string }
	local held = table.clone(state.stores().bag)
	for _, sprout in world.query(state.Sprout) do
		if sprout.item then
			held[sprout.item] = 1
		end
	end
	return data.keys(held)
end

-- A metric's mean is over the runs that have it, so "wins without X" is the win rate of those that lacked X.
local function add_findings(metrics: { [string]: number }, run: state.Run)
	local commune, won = state.commune(), if run.outcome == "win" then 1 else 0
	for tile, offers in commune.offered or {} do
		metrics[`offered {tile}`], metrics[`taken {tile}`] = offers, commune.picked[tile] or 0
	end
	for _, tile in commune.banned or {} do
		metrics[`wins without {tile}`] = won
	end
	for _, kind in unlocks.open("sprouts", commune.deeds) do
		if not table.find(run.kinds, kind) then
			metrics[`wins without {kind}`] = won
		end
	end
end

return function(): game.Report
	local run = state.run()
	local metrics: { [string]: number } = {
		turns = run.turn,
		tier = run.tier,
		tiles = world.count(state.Tile),
		decay = world.count(state.Decay),
		sprouts = #roster.living(),
		team_level = team_level(),
	}
	for _, name in COUNTS do
		metrics[name] = deeds.counted(name)
	end
	for _, resource in stores.RESOURCES do
		metrics[resource] = stores.exact(resource)
	end
	if metrics.guard_fights > 0 then
		metrics.guard_seconds = deeds.counted("guard_ticks") / game.tick_rate() / metrics.guard_fights
	end
	if run.outcome then
		add_findings(metrics, run)
	end
	return {
		metrics = metrics,
		labels = { map = run.map, totem = run.totem, guard = state.tally().first_guard or "none" },
		picks = { tiles = data.keys(state.commune().picked), sprouts = table.clone(run.kinds), items = items_held() },
	}
end
