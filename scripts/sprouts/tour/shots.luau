--!strict
-- A picture of every screen, and of a late turn and a battle on the largest map.
local player = require("@engine/player")
local run = require("@engine/run")
local test = require("@engine/test")

local tour = require("@lib/tour")

local facts = require("../queries/facts")
local map = require("../queries/map")
local pilot = require("./pilot")
local status = require("../queries/status")
local team = require("../queries/team")
local visit_all = require("./visits")

local LATE_TURN = 30
local SEEDS = 10

local function is_late(): boolean
	local now = status.get()
	return now.turn >= LATE_TURN
		and now.phase == "player"
		and now.hand ~= nil
		and #map.legal() > 0
		and not now.attacked
		and #map.attackable() > 0
end

local function reach_late_deepwood()
	for seed = 1, SEEDS do
		if not test.play({ seed = seed, options = { map = "map.deepwood" }, stop = is_late }) then
			run.events()
			player.wait(1)
			return
		end
	end
	error(`no run of Deepwood lasts {LATE_TURN} turns`)
end

local function fill_formation()
	local slot = 1
	for _, member in team.roster() do
		if not member.dead and slot <= #facts.SLOTS then
			pilot.perform("keys", "assign", { sprout = member.entity, slot = slot })
			slot += 1
		end
	end
end

local function take_pictures()
	visit_all(player.shot)

	tour.start_afresh()
	reach_late_deepwood()
	local spot = map.legal()[1]
	pilot.move_cursor("keys", spot.q, spot.r)
	player.wait(1)
	player.shot("deepwood")
	tour.act("keys", "registry")
	player.wait(0.5)
	player.shot("deepwood_registry")
	tour.act("keys", "back")

	pilot.perform("keys", "place", spot)
	fill_formation()
	pilot.begin("keys", "attack", map.attackable()[1])
	player.wait(3.2)
	tour.at("battle")
	player.shot("deepwood_battle")
end

return take_pictures
