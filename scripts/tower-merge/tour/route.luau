--!strict
-- Pictures of every screen, a late battle that a bot reaches, and a sheet of all species.
local player = require("@engine/player")
local world = require("@engine/world")

local screens = require("@lib/screens")
local tour = require("@lib/tour")

local board = require("../queries/board")
local hands = require("./hands")
local phone_scenes = require("./phone_scenes")
local roster = require("../screens/roster")
local scenes = require("./scenes")

require("./sheet")

local BATTLE_WAVE = 66

for index, scene in scenes do
	tour.start_afresh()
	scene.reach()
	player.shot(string.format("%02d_%s", index, scene.name))
	player.button(false)
end

tour.start_afresh()
hands.new_game()
hands.let_bot_play_into(BATTLE_WAVE)
local best = world.need(roster.get().by_rank[1], board.Tower)
hands.click_cell(best.x, best.y)
player.frames(60)
player.shot("battle")

for _, scene in phone_scenes do
	tour.start_afresh()
	tour.phone()
	scene.reach()
	player.shot(`phone_{scene.name}`)
end

tour.start_afresh()
screens.push("sheet")
player.resize(2560, 1440)
player.frames(1)
player.shot("all_species")

return nil
