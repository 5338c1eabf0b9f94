--!strict
-- The start of a turn, and the steps that resolve its end. A resolution can stop for a defence and go on later.
local board = require("./board")
local commune = require("./commune")
local decay = require("./decay")
local deeds = require("./deeds")
local effects = require("@engine/effects")
local happenings = require("./happenings")
local life = require("./life")
local lineup = require("./battle/lineup")
local passes = require("./effects/passes")
local pieces = require("./pieces")
local pressure = require("./pressure")
local production = require("./production")
local roster = require("./roster")
local rules = require("@engine/rules")
local state = require("./state")
local stores = require("./stores")
local text = require("@lib/text")
local warnings = require("./warnings")

local turn = {}

local function is_totem(tile: state.Tile): boolean
	return pieces[tile.id].totem
end

local function is_working(tile: state.Tile): boolean
	return life.is_active(tile) and not is_totem(tile)
end

local function is_converting(tile: state.Tile): boolean
	return is_working(tile) and not tile.paused
end

local function fire(pass: string, wanted: (tile: state.Tile) -> boolean)
	effects.fire("start_of_turn", passes.sources(pass, wanted), { sheet = {}, only = passes.only(pass) })
end

rules.define("step.growth", "Tiles transform, then spawn.", function()
	fire("transform", is_working)
	fire("spawn", is_working)
end)

rules.define("step.production", "Tiles yield, and stocks are cut to their caps.", function()
	production.harvest(passes.sources("produce", is_working))
	stores.clamp()
end)

rules.define("step.conversion", "Converters that are not paused trade.", function()
	fire("convert", is_converting)
end)

rules.define("step.cleansing", "Tiles hurt the Decay, then cleanse it; then ops that have no pass run.", function()
	fire("damage", is_working)
	fire("cleanse", is_working)
	fire("other", is_working)
end)

rules.define("step.decay", "The Decay withers, spreads and warns.", function()
	decay.wither()
	decay.spread()
	warnings.advance()
end)

rules.define("step.attacks", "The Decay attacks. This runs again after each defence.", function()
	local contest = warnings.spend()
	if contest then
		state.battle().contest = contest
		state.run().phase = "defence"
	end
end)

rules.define("step.healing", "Sprouts and Smogs regain HP.", function()
	roster.heal()
	lineup.heal_squads()
end)

rules.define("step.totem", "The Totem's passive acts.", function()
	production.harvest(passes.sources("produce", is_totem))
	for _, pass in { "spawn", "convert", "damage", "cleanse", "other" } do
		fire(pass, is_totem)
	end
end)

rules.define("step.closing", "The end_of_turn effects fire.", function()
	production.fire("end_of_turn", passes.sources("end_of_turn", life.is_active))
end)

local steps = rules.define(
	"turn.steps",
	"The steps of a resolution, in order. Each needs a rule and a text, both named step.NAME.",
	function(): { string }
		return { "growth", "production", "conversion", "cleansing", "decay", "attacks", "healing", "totem", "closing" }
	end
)

turn.begin = rules.define(
	"turn.begin",
	"Starts the next turn with its Commune, if a tile has anywhere to go.",
	function()
		local run = state.run()
		run.turn, run.step, run.attacked, run.assaults = run.turn + 1, nil, false, 0
		state.land().freed = {}
		board.refresh()
		happenings.turn_started.emit({ turn = run.turn })
		if pressure.surges(run.turn) > pressure.surges(run.turn - 1) then
			happenings.decay_surged.emit({ surges = pressure.surges(run.turn) })
		end
		if #life.legal() == 0 then
			deeds.finish("loss", "no_room")
		else
			commune.offer()
		end
	end
)

--- Runs the resolution, from its start or from the step where it stopped, until it ends or stops again.
function turn.resolve()
	local run, order = state.run(), steps()
	if run.outcome then
		return
	end
	run.phase = "resolving"
	for index = run.step and table.find(order, run.step) or 1, #order do
		local step = order[index]
		if run.step ~= step then
			run.step = step
			happenings.step_started.emit({ step = step, name = text(`step.{step}`) })
		end
		rules.get(`step.{step}`)()
		if run.phase ~= "resolving" then
			return
		end
		life.settle()
	end
	turn.begin()
end

return table.freeze(turn)
