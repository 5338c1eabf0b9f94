--!strict
-- What the player can see of a match, for bots; and what `trellis sim` records of it.
local ending = require("../rules/ending")
local game = require("@engine/game")
local layers = require("../rules/layers")
local mana = require("../rules/mana")
local planner = require("../rules/tactics/planner")
local rules = require("@engine/rules")
local sightings = require("../rules/tactics/sightings")
local state = require("../rules/state")
local survey = require("../rules/tactics/survey")
local units = require("../rules/units")
local world = require("@engine/world")

export type Sighting = sightings.Sighting
export type View = sightings.View

local LEFT, RIGHT = state.LEFT, state.RIGHT
local SIDE_NAMES = { "left", "right" }

local view = {}

--- A player's side has their number.
function view.view(player: number): View
	return survey(player)
end

--- The order that the thinking opponent would give with that view and those habits.
view.plan = planner.plan

--- The whole seconds played.
function view.seconds(): number
	return world.tick() // game.tick_rate()
end

--- The variants in the left side's deck, each once.
local function variants(): { string }
	local found: { string } = {}
	for _, card in state.side(LEFT).cards do
		if not table.find(found, card.variant) then
			table.insert(found, card.variant)
		end
	end
	return found
end

local function base_percent(side: number): number
	return 100 * ending.base_hp(side) / state.hero_stats(side).base_hp
end

view.report = rules.define("match.report", "What `trellis sim` records of a match.", function(): game.Report
	local own, enemy, result = state.side(LEFT), state.side(RIGHT), state.match().result
	return {
		metrics = {
			seconds = view.seconds(),
			base_hp = ending.base_hp(LEFT),
			enemy_base_hp = ending.base_hp(RIGHT),
			base_percent = base_percent(LEFT),
			enemy_base_percent = base_percent(RIGHT),
			peak_bodies = state.match().peak,
			mana = mana.of(LEFT),
			cards_played = #own.played,
			units = units.count(LEFT, layers.SUMMONS),
			enemy_units = units.count(RIGHT, layers.SUMMONS),
			kills = own.kills,
			comeback = if result and result.winner == state.match().first_rallied then 1 else 0,
			timed_out = if result and result.reason == "time" then 1 else 0,
		},
		labels = {
			hero = own.hero,
			enemy = enemy.hero,
			ending = if result then result.reason else "none",
			first_rallied = SIDE_NAMES[state.match().first_rallied or 0] or "neither",
		},
		picks = { variants = variants(), heroes = { own.hero } },
	}
end)

return table.freeze(view)
