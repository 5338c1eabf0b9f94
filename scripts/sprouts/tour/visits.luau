--!strict
-- A visit to every screen by keys, through one run that is won and one that is lost.
local player = require("@engine/player")
local run = require("@engine/run")
local tour = require("@lib/tour")

local map = require("../queries/map")
local pilot = require("./pilot")
local status = require("../queries/status")
local team = require("../queries/team")

--- Is called with a name once a screen has come to rest.
export type Visit = (name: string) -> ()

local function press(...: string)
	tour.act("keys", ...)
end

local function show(visit: Visit, name: string, ...: string)
	press(...)
	player.wait(0.8)
	visit(name)
end

local function menus(visit: Visit)
	show(visit, "main_menu")
	show(visit, "library_sprouts", "down", "confirm")
	show(visit, "library_totems", "next_tab", "right")
	show(visit, "library_tiles", "next_tab", "down", "right")
	show(visit, "library_maps", "next_tab")
	show(visit, "guide_turn", "back", "down", "confirm")
	show(visit, "guide_sprouts", "right")
	show(visit, "guide_decay", "right")
	show(visit, "guide_plans", "right")
	show(visit, "settings", "back", "down", "confirm")
	show(visit, "settings_play", "previous_tab")
	show(visit, "totem_select", "back", "up", "up", "up", "confirm")
	show(visit, "totem_details", "info")
	show(visit, "sprout_select", "confirm", "confirm", "right", "confirm", "right")
	show(visit, "sprout_details", "info")
	press("info", "confirm", "right", "confirm")
	show(visit, "difficulty", "left", "confirm")
	show(visit, "seed", "back", "right", "right", "confirm")
	press("back", "left", "confirm")
end

local function first_turn(visit: Visit)
	show(visit, "commune")
	show(visit, "survey", "registry")
	show(visit, "first_tile", "registry", "confirm", "right")
	show(visit, "pause", "back")
	show(visit, "abandon", "up", "confirm")
	show(visit, "overview", "back", "back", "overview")
	show(visit, "guard", "next_tab", "confirm", "confirm")
	show(visit, "foes", "info")
	show(visit, "registry_forecast", "back", "confirm")
	press("back", "back")
end

local function until_next(command: string, turn: number)
	pilot.play("keys", function(name: string, args: any): boolean
		if name == command and status.get().turn >= turn then
			if args then
				pilot.move_cursor("keys", args.q, args.r)
			end
			return true
		end
		return false
	end)
end

local function windows(visit: Visit)
	show(visit, "conversion", "home", "confirm")
	show(visit, "core_tiles", "next_tab")
	show(visit, "registry", "back", "registry")
	show(visit, "bag", "right", "confirm")
	show(visit, "registry_details", "back", "info")
	press("back")
	for _, spot in map.spots() do
		if spot.can_post and not (spot.has_recipes or spot.converter) then
			pilot.move_cursor("keys", spot.q, spot.r)
			show(visit, "tile_numbers", "info", "resource_list")
			show(visit, "assignment", "info", "resource_list", "confirm", "confirm")
			press("back")
			return
		end
	end
end

local function middle_game(visit: Visit)
	until_next("place", 11)
	show(visit, "map")
	until_next("end_turn", 11)
	windows(visit)
	press("end_turn")
	player.wait(1.7)
	visit("resolution")
	pilot.settle("keys")
end

local function battle(visit: Visit)
	until_next("attack", 1)
	show(visit, "front_line")
	show(visit, "battle_before", "confirm")
	press("confirm", "left", "left")
	player.wait(4.3)
	visit("battle")
	press("right", "right")
	local fight = team.battle()
	while fight and not fight.result do
		player.wait(1)
		fight = team.battle()
	end
	show(visit, "battle_result")
	show(visit, "battle_outcome", "confirm")
	pilot.settle("keys")
end

local function lost_run(visit: Visit)
	press("confirm")
	pilot.start_run("keys")
	pilot.neglect("keys", function(): boolean
		return status.get().phase == "defence"
	end)
	show(visit, "defence")
	show(visit, "yield", "back")
	show(visit, "overtake", "right", "confirm")
	pilot.settle("keys")
	pilot.neglect("keys", function(): boolean
		return status.get().phase == "player"
	end)
	press("back", "up", "confirm", "right", "confirm")
	player.wait(1.5)
	show(visit, "defeat")
end

local function visit_all(visit: Visit)
	menus(visit)
	first_turn(visit)
	middle_game(visit)
	battle(visit)
	pilot.play("keys")
	show(visit, if run.outcome() == "win" then "victory" else "first_defeat")
	if run.outcome() == "win" then
		lost_run(visit)
	end
end

return visit_all
