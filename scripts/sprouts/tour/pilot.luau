--!strict
-- Plays by keys or by pad alone, for the pictures and the tests. It reads the screens' state to find its way.
local hex = require("@engine/hex")
local player = require("@engine/player")
local run = require("@engine/run")
local screens = require("@lib/screens")
local tour = require("@lib/tour")

local camera = require("../screens/map/camera")
local content = require("../content")
local map = require("../queries/map")
local plan = require("../bots/plan")
local playback = require("../screens/map/playback")
local sight = require("../queries/sight")
local status = require("../queries/status")
local team = require("../queries/team")

type Device = tour.Device

local MOST_PRESSES = 80
local REGISTRY_KEYS: { [string]: string } = { level_up = "level_up", use_seed = "use_seed", recall = "confirm" }

local pilot = {}

function pilot.move_cursor(device: Device, q: number, r: number)
	local x, y = hex.to_offset(camera.cursor())
	local to_x, to_y = hex.to_offset(q, r)
	for _ = 1, math.abs(to_x - x) do
		tour.act(device, if to_x > x then "right" else "left")
	end
	for _ = 1, math.abs(to_y - y) do
		tour.act(device, if to_y > y then "down" else "up")
	end
end

--- Skips what the map is playing back.
function pilot.settle(device: Device)
	if playback.busy() and screens.top() == "in_run" then
		tour.act(device, "confirm")
	end
	player.frames(2, 0.2)
end

--- From the main menu with no saved run, starts one with the first Totem, the first Sprouts and the first map.
function pilot.start_run(device: Device)
	player.frames(2)
	tour.act(device, "confirm", "confirm", "confirm")
	for _ = 2, content.tuning.sprouts.kinds do
		tour.act(device, "right", "confirm")
	end
	tour.act(device, "confirm")
	player.frames(2)
end

-- Opens the Registry with the focus on a Sprout's row.
local function open_row(device: Device, sprout: number)
	tour.act(device, "registry")
	tour.reach(device, `sprout/{sprout}`, "down")
end

local function open_battle_team(device: Device, sprout: number)
	tour.reach(device, "edit", "down")
	tour.act(device, "confirm")
	tour.reach(device, `sprout/{sprout}`, "down")
end

local function in_registry(device: Device, sprout: number, work: () -> ())
	local defending = screens.top() == "battle"
	local open = if defending then open_battle_team else open_row
	open(device, sprout)
	work()
	if screens.top() == "registry" then
		tour.act(device, "back")
	end
end

local function reach_slot(device: Device, slot: number)
	for _ = 1, MOST_PRESSES do
		local at = tonumber(string.match(screens.focused() or "", "^slot/(%d)$"))
		if at == slot then
			return
		end
		if at and (at > 3) == (slot > 3) then
			tour.act(device, if at < slot then "down" else "up")
		else
			tour.act(device, if at and slot > 3 then "left" else "right")
		end
	end
	error(`the formation's slot {slot} cannot be reached`)
end

local function open_tile(device: Device, at: any, window: string)
	pilot.move_cursor(device, at.q, at.r)
	tour.act(device, "confirm")
	if screens.top() == "tile_menu" then
		tour.reach(device, window, "down")
		tour.act(device, "confirm")
	end
end

local ways: { [string]: (device: Device, args: any) -> () } = {}

function ways.choose(device: Device, args: any)
	tour.reach(device, `card/{args.card}`, "right")
	tour.act(device, "confirm")
end

function ways.place(device: Device, args: any)
	pilot.move_cursor(device, args.q, args.r)
	tour.act(device, "confirm")
end

function ways.attack(device: Device, args: any)
	pilot.move_cursor(device, args.q, args.r)
	tour.act(device, "confirm")
	tour.reach(device, "start", "up")
	tour.act(device, "confirm")
end

function ways.yield(device: Device)
	tour.act(device, "back", "right", "confirm")
end

function ways.end_turn(device: Device)
	tour.act(device, "end_turn")
	if screens.top() == "totem_at_risk" then
		tour.act(device, "right", "confirm")
	end
end

function ways.defend(device: Device)
	tour.reach(device, "start", "up")
	tour.act(device, "confirm")
end

function ways.close_battle(device: Device)
	tour.act(device, "confirm")
end

for command, action in REGISTRY_KEYS do
	ways[command] = function(device: Device, args: any)
		in_registry(device, args.sprout, function()
			-- Confirm would move a posted Sprout into the formation, and a second press takes it out.
			if command == "recall" and team.member(args.sprout).post then
				tour.act(device, action)
			end
			tour.act(device, action)
		end)
	end
end

function ways.assign(device: Device, args: { sprout: number, slot: number })
	for _, member in team.roster() do
		if member.slot == args.slot and not team.member(args.sprout).slot then
			ways.recall(device, { sprout = member.entity })
		end
	end
	in_registry(device, args.sprout, function()
		if not team.member(args.sprout).slot then
			tour.act(device, "confirm")
		end
		for _, slot in { team.member(args.sprout).slot or args.slot, args.slot } do
			reach_slot(device, slot)
			tour.act(device, "confirm")
		end
	end)
end

for _, command in { "equip", "unequip" } do
	ways[command] = function(device: Device, args: any)
		in_registry(device, args.sprout, function()
			tour.act(device, "right", "confirm")
			tour.reach(device, `{command}/{args.item or team.member(args.sprout).item}`, "down")
			tour.act(device, "confirm")
		end)
	end
end

function ways.post(device: Device, args: any)
	open_tile(device, args, "assignment")
	tour.reach(device, `sprout/{args.sprout}`, "down")
	tour.act(device, "confirm", "confirm")
end

function ways.convert(device: Device, args: any)
	open_tile(device, args, "conversion")
	tour.reach(device, args.recipe, "down")
	for _ = 2, args.times or 1 do
		tour.act(device, "right")
	end
	tour.act(device, "confirm", "back")
end

function ways.pause(device: Device, args: any)
	open_tile(device, args, "conversion")
	tour.reach(device, "converter", "down")
	tour.act(device, "confirm", "back")
end

function ways.pin(device: Device, args: any)
	tour.act(device, "home", "confirm", "next_tab")
	for index, entry in status.core() do
		if entry.tile == args.tile then
			for _ = 1, math.floor((index - 1) / 4) do
				tour.act(device, "down")
			end
		end
	end
	tour.reach(device, args.tile, "right")
	tour.act(device, "confirm", "back")
end

--- Makes the presses that send a command, and leaves the map's playback running.
function pilot.begin(device: Device, command: string, args: any)
	local way = ways[command] or error(`the pilot does not know the keys for "{command}"`)
	way(device, args)
end

--- As `begin`, then skips the playback and any battle.
function pilot.perform(device: Device, command: string, args: any)
	pilot.begin(device, command, args)
	pilot.settle(device)
	while status.get().phase == "battle" do
		tour.act(device, "skip_battle")
		pilot.settle(device)
	end
end

-- The bot posts its fighters at the end of every turn and calls them back for each battle, which takes many presses.
local function is_chore(command: string, args: any): boolean
	return command == "post" and team.member(args.sprout).slot ~= nil
end

--- Makes the careful bot's moves until the run ends, or `stop` returns true for the move that would be next.
function pilot.play(device: Device, stop: ((command: string, args: any) -> boolean?)?)
	local notes: plan.Notes = {}
	while not run.outcome() do
		for _, order in plan.steps(sight(), notes) do
			if stop and stop(order.name, order.args) then
				return
			end
			if is_chore(order.name, order.args) then
				continue
			end
			local before = run.hash()
			pilot.perform(device, order.name, order.args)
			if run.hash() == before then
				error(`the presses for "{order.name}" changed nothing, and ended on the screen "{screens.top()}"`)
			end
		end
	end
	player.wait(1)
end

--- Plants what comes first and yields every tile, until the run is lost or `stop` returns true.
function pilot.neglect(device: Device, stop: (() -> boolean)?)
	while not run.outcome() and not (stop and stop()) do
		local now, legal = status.get(), map.legal()
		if now.phase == "commune" then
			pilot.perform(device, "choose", { card = 1 })
		elseif now.phase == "defence" then
			pilot.perform(device, "yield", nil)
		else
			pilot.perform(device, if now.hand and legal[1] then "place" else "end_turn", legal[1])
		end
	end
	player.wait(1)
end

return table.freeze(pilot)
