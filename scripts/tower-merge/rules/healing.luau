--!strict
--!native
-- Lives restored by towers. The meter counts hundredths, so that ten tenths make exactly one life.
local content = require("../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local happenings = require("./happenings")
local rules = require("@engine/rules")
local state = require("./state")
local stats = require("./stats")
local world = require("@engine/world")

local WHOLE = 100

local tuning = content.tuning
local tick_rate = game.tick_rate()

local healing = {}

local allowance = rules.define(
	"heal_allowance",
	"How many hundredths of a life a tower may still add to the meter in this wave.",
	function(tower: state.Tower): number
		local run = state.run()
		if run.phase ~= "fighting" or run.lives >= tuning.lives then
			return 0
		end
		local own = content.species[tower.species].heal_limit * WHOLE - tower.healed
		return math.max(math.min(own, tuning.heal_limit * WHOLE - run.healed), 0)
	end
)

--- Adds lives, or a fraction of one, to the meter on a tower's behalf.
function healing.restore(entity: world.Entity, lives: number)
	local run, tower = state.run(), world.need(entity, state.Tower)
	local added = math.round(math.min(lives * WHOLE, allowance(tower)))
	tower.healed += added
	run.healed += added
	local meter = run.heal_meter + added
	local gained = math.min(meter // WHOLE, tuning.lives - run.lives)
	run.heal_meter = meter % WHOLE
	if gained > 0 then
		run.lives += gained
		run.summary.healed += gained
		state.tally().healed += gained
		happenings.life_gained.emit({ lives = gained, tower = entity, x = tower.x, y = tower.y })
	end
end

--- Fires the towers' `second` effects, once a second.
function healing.tick()
	if world.tick() % tick_rate == 0 then
		effects.fire("second", stats.army.get().timed)
	end
end

healing.allowance = allowance

return table.freeze(healing)
