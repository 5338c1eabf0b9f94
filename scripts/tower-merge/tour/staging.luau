--!strict
-- Situations that would take minutes to reach by playing, set up directly. No other part of the tour reaches into the rules.
local engine_content = require("@engine/content")
local player = require("@engine/player")
local run = require("@engine/run")
local world = require("@engine/world")

local content = require("../content")
local crowd = require("../rules/crowd")
local enemies = require("../rules/enemies")
local field = require("../rules/field")
local hands = require("./hands")
local schedule = require("../rules/schedule")
local state = require("../rules/state")
local tour = require("@lib/tour")
local towers = require("../rules/towers")

local BOSS_ESCORT = 9

local staging = {}

--- A new game in which the player is rich, with a ready Agumon on (4, 4) and another on (6, 4).
function staging.rookies(hints: boolean?)
	hands.new_game(nil, hints)
	state.run().digibytes = 5000
	towers.place("agumon", 4, 4, { level = 20, dp = 2, origin = "in_training" })
	towers.place("agumon", 6, 4, { level = 3 })
	towers.place("gabumon", 6, 6, { level = 12 })
	player.frames(2)
end

--- A new game with a ready DNA pair on (4, 4) and (6, 4).
function staging.dna_pair()
	hands.new_game()
	state.run().digibytes = 5000
	towers.place("wargreymon", 4, 4, { level = 70, dp = 2, origin = "champion" })
	towers.place("metalgarurumon", 6, 4, { level = 70, dp = 5, origin = "champion" })
	player.frames(2)
end

--- Fills every `step`th empty cell with species from a tier up, in turn.
function staging.army(tier: number, level: number, step: number)
	local roster = {}
	for _, id in engine_content.ids("species") do
		if content.stages[content.species[id].stage].tier >= tier then
			table.insert(roster, id)
		end
	end
	for index = 1, #field.layout().cells, step do
		local cell = field.layout().cells[index]
		if not field.tower_at(cell.x, cell.y) then
			local upbringing: towers.Upbringing = { level = level, dp = index % 4, origin = "champion" }
			towers.place(roster[index * 11 % #roster + 1], cell.x, cell.y, upbringing)
		end
	end
end

function staging.digibytes(amount: number)
	state.run().digibytes = amount
end

function staging.lives(lives: number)
	state.run().lives = lives
end

--- Makes a wave the next one.
function staging.jump(wave: number)
	local current = state.run()
	current.wave, current.cleared = wave, wave - 1
end

--- Starts a wave, and spreads a crowd of every kind along the path.
function staging.crowd(wave: number, count: number)
	staging.jump(wave)
	run.send("start_wave")
	tour.step_until(function(): boolean
		return state.run().phase == "fighting"
	end)
	local kinds, types = engine_content.ids("enemies"), engine_content.ids("enemy_types")
	local modifiers = engine_content.ids("modifiers")
	for index = 1, count do
		local carried: { string } = if index % 3 == 0 then { modifiers[index % #modifiers + 1] } else {}
		local recruit: enemies.Recruit = {
			species = kinds[#kinds - index % 40],
			type = types[index % #types + 1],
			modifiers = carried,
			lane = index % #field.layout().lanes + 1,
		}
		enemies.spawn(recruit, index / count * (field.lane().length - 12))
	end
end

--- Starts a wave just ahead of its boss, and skips to some way after its boss has entered.
function staging.boss(wave: number, distance: number)
	staging.crowd(wave, 0)
	for index, recruit in schedule.line_up(wave) do
		if recruit.boss then
			state.run().spawned = math.max(index - BOSS_ESCORT, 0)
		end
	end
	tour.step_until(function(): boolean
		local boss = world.ids(state.Boss)[1]
		return boss ~= nil and world.need(boss, state.Enemy).distance >= distance
	end)
	-- Nobody watched the time that was skipped.
	run.events()
end

--- Loses the run on a wave: one life is left, and one enemy is at the gate.
function staging.defeat(wave: number)
	staging.crowd(wave, 0)
	state.run().lives = 1
	enemies.spawn({ species = "impmon" }, field.lane().length - 0.01, 1e12)
	player.wait(1.5)
end

--- Ends the running wave by taking its enemies away.
function staging.end_wave()
	state.run().spawned = state.run().summary.total + 1
	for enemy in world.query(state.Enemy) do
		crowd.dismiss(crowd.walker(enemy))
	end
	player.wait(1.5)
end

function staging.victory(last_wave: number)
	staging.crowd(last_wave, 0)
	staging.end_wave()
end

return table.freeze(staging)
