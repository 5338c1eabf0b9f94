-- What the screens tell a player who plans: forecasts, guards, the whole map, alarms, seeds and difficulty.
local board = require("@sprouts/rules/board")
local camera = require("@sprouts/screens/map/camera")
local content = require("@sprouts/content")
local hex = require("@engine/hex")
local pilot = require("@sprouts/tour/pilot")
local player = require("@engine/player")
local profile = require("@engine/profile")
local run = require("@engine/run")
local scene = require("../scene")
local screens = require("@lib/screens")
local shown = require("@sprouts/screens/map/shown")
local sight = require("@sprouts/queries/sight")
local stage = require("./stage")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local tour = require("@lib/tour")
local warnings = require("@sprouts/rules/warnings")

test.patch(scene.patch())

local function look(name, ...)
	player.wait(0.5)
	player.shot(name)
	tour.see(...)
	test.equal(tour.text_faults(name), {})
end

-- The last text drawn that holds some words.
local function drawn(words)
	local found
	for _, line in player.texts() do
		found = if string.find(line.text, words, 1, true) then line else found
	end
	return found
end

local function chain(arrange)
	stage.open(function()
		for q = 1, 3 do
			scene.decay(q, 0)
		end
		scene.decay_totem(4, 0)
		arrange()
	end)
	pilot.move_cursor("keys", 1, 0)
end

test.case("the forecast names who will die, follows the team as it is edited, and comes true", function()
	chain(function()
		scene.sprout("thistle", { slot = "F1", hp = 5 })
		scene.sprout("grumbler", { slot = "F2", level = 12 })
	end)
	local hash = run.hash()
	tour.press("space")
	look("forecast", "Victory in", "Thistle will die.")
	test.equal(run.hash(), hash)
	tour.press("space")
	look("forecast_registry", "Thistle will die.", "Smogs")
	tour.press("space")
	tour.see("Every Sprout survives.")
	tour.press("z", "up")
	local seconds
	for _, line in player.texts() do
		seconds = seconds or tonumber(string.match(line.text, "^Victory in (%d+) s"))
	end
	player.press("space")
	run.step(2000)
	test.equal({ team.battle().result, math.floor(team.battle().seconds) }, { "win", seconds })
end)

test.case("one key skips a battle, before it or during it, to the world that watching it leaves", function()
	local hashes = {}
	for index, keys in { { "space" }, { "n" }, { "space", "n" } } do
		chain(function()
			scene.sprout("grumbler", { slot = "F2", level = 12 })
		end)
		tour.press("space")
		player.press(table.unpack(keys))
		if index == 1 then
			run.step(2000)
			player.press("space")
		end
		test.equal({ stage.top(), scene.at(1, 0) or "empty" }, { "in_run", "empty" })
		hashes[index] = run.hash()
	end
	test.equal(hashes, table.create(3, hashes[1]))
end)

test.case("a skip that would cost Sprouts asks first, and one notice then names them all", function()
	chain(function()
		scene.sprout("thistle", { slot = "F1", hp = 1 })
		scene.sprout("thistle", { slot = "F2", hp = 1 })
		scene.sprout("barkling")
	end)
	tour.press("space", "n")
	look("costly_skip", "Skip to this result?", "The whole formation will die.")
	tour.press("right", "space")
	look("deaths", "2 Sprouts have fallen: Thistle (Lv 1), Thistle (Lv 1).")
	tour.press("tab")
	test.equal(screens.focused(), `sprout/{team.roster()[3].entity}`)
end)

test.case("a second press of Space starts a safe battle, and never a costly one", function()
	for hp, top in { [1] = "registry", [100] = "battle" } do
		chain(function()
			scene.sprout("grumbler", { slot = "F2", level = 12, hp = hp })
		end)
		tour.press("space", "space")
		test.equal({ stage.top(), team.battle() ~= nil }, { top, top == "battle" })
	end
end)

test.case("the forecast of a lost attack names the tile that it costs, unless it is made from the Totem", function()
	chain(function()
		scene.tile("brook", 2, -1)
		scene.decay(-1, 0)
		scene.sprout("thistle", { slot = "F2", hp = 1 })
	end)
	tour.press("space")
	look("costly_attack", "Defeat in", "Your Brook will turn to Decay.")
	tour.press("n")
	look("costly_attack_skip", "Skip to this result?", "Your Brook will turn to Decay.")
	tour.press("z", "z")
	pilot.move_cursor("keys", -1, 0)
	tour.press("space")
	tour.see("Defeat in")
	tour.miss("will turn to Decay")
end)

test.case("while a losing team is edited, the Registry says how much HP the Smogs would keep", function()
	local sprout
	chain(function()
		sprout = scene.sprout("thistle", { slot = "F2" })
		scene.stock({ soul_seed = 1 })
	end)
	local function kept()
		for _, line in player.texts() do
			local percent = string.match(line.text, "The Smogs keep (%d+)%% HP")
			if percent then
				return tonumber(percent)
			end
		end
		error("the Registry gives no measure of the defeat")
	end
	tour.press("space", "space")
	look("measured_defeat", "Defeat in")
	local before = kept()
	tour.press("g")
	assert(team.member(sprout).level > 1 and kept() < before, "the measure does not follow the team")
end)

test.case("the HUD counts down to the first surge, and then counts the room that is left", function()
	local function on_turn(turn)
		stage.open(function()
			scene.decay_totem(8, 0)
			state.run().turn = turn
		end)
	end
	on_turn(44)
	tour.miss("Surge in")
	on_turn(45)
	look("surge_near", "Surge in 15", "The Decay surges in 15 turns")
	on_turn(59)
	player.press("n")
	tour.wait_for(function()
		return player.sees("springs up wherever you could plant")
	end)
	player.wait(0.5)
	player.shot("first_surge")
	on_turn(61)
	look("surging", "Room: 6", "Only 6 hexes are left to plant on.")
end)

test.case("End Turn asks first when the Decay is about to take the last room", function()
	stage.open(function()
		scene.decay_totem(8, 0)
		state.run().turn = 70
	end)
	local hash = run.hash()
	tour.press("n")
	look("no_room", "No room will be left to plant")
	test.equal(run.hash(), hash)
	tour.press("right", "space")
	test.equal(status.summary().cause, "no_room")
end)

test.case("Left and Right set how many times the Totem trades", function()
	stage.open(function()
		scene.stock({ nature = 20 })
	end)
	tour.press("space", "down", "right", "right", "right", "right", "left")
	look("trade_times", "Nature into Earth ×4")
	tour.press("space")
	test.equal(scene.pools(), { 8, 4, 0 })
end)

test.case("a notice leaves the Registry's stocks and rows clear", function()
	stage.open(function()
		scene.sprout("barkling")
	end)
	tour.press("tab", "b")
	look("registry_notice", "You are short of")
	local notice = drawn("You are short of")
	assert(notice.y + notice.height < drawn("0/30").y, "the notice covers the stocks or the first row")
end)

test.case("a Sprout with three skills has them on two lines, as large as another's", function()
	for id in content.artefacts do
		profile.send("record_deed", { deed = id })
	end
	player.frames(2)
	tour.act("keys", "confirm", "confirm")
	look("all_sprouts", "Moss Golem", "Tender Hands")
	assert(drawn("Mend, Small Regen").height > 1.8 * drawn("Slam, Thick Bark").height, "the skills have shrunk")
end)

test.case("withering is foretold, marked and explained", function()
	stage.open(function()
		scene.tile("brook", 1, -1)
		for _, at in { { 0, 1 }, { 1, 0 }, { 2, -1 } } do
			scene.decay(at[1], at[2])
		end
		scene.decay_totem(3, -1)
		scene.sprout("grumbler", { slot = "F2", level = 12 })
	end)
	pilot.move_cursor("keys", 2, -1)
	tour.press("space")
	tour.see("Cuts off 2 Decay tiles")
	tour.press("n")
	player.wait(2)
	pilot.move_cursor("keys", 1, 0)
	look("withering", "it withers each turn", "will wither by itself")
	player.press("n")
	look("withered", "Break a chain")
end)

test.case("the whole map shows the seed and the guard, which can be studied on the first turn", function()
	test.start(5, { map = "map.deepwood", difficulty = "8" })
	player.wait(1)
	tour.press("space", "v")
	local guard = sight().guards[1]
	local name = team.guard(guard.q, guard.r).name
	look("overview", "Deepwood", "Step 8, Heartrot", "Warnings are a turn shorter.", name)
	tour.press("e", "space")
	test.equal({ camera.cursor() }, { guard.q, guard.r })
	look("guard_inspected", name, "Study the guard")
	tour.press("space")
	look("guard_studied", name, "Defeat in")
	tour.miss("Skip")
	tour.press("n")
	test.equal({ status.get().phase, stage.top() }, { "player", "battle" })
	tour.press("m")
	look("foes", "Front rank", team.lineups(guard.q, guard.r).smogs[1].name)
end)

test.case("the whole map describes the guard of the Decay Totem under its cursor", function()
	test.start(3, { map = "map.deepwood" })
	player.wait(1)
	tour.press("space")
	for _, guard in sight().guards do
		camera.set_cursor(guard.q, guard.r)
		tour.press("v")
		look("overview_guard", team.guard(guard.q, guard.r).name)
		tour.press("z")
	end
end)

test.case("the alarm points to a Totem that a panel hides, and stands clear of a guard's panel", function()
	stage.open(function()
		scene.decay(0, -1)
		scene.decay_totem(-8, 5)
	end)
	pilot.move_cursor("keys", -5, 0)
	warnings.set(board.home(), 1)
	player.wait(2)
	look("alarm_behind_panel", "!1")
	pilot.move_cursor("keys", -8, 5)
	look("alarm_beside_panel", "!1", "Blight Heart")
	local lefts = {}
	for _, line in player.texts() do
		lefts[line.text] = line.x
	end
	assert(lefts["!1"] < lefts["Decay Totem"] - 40, "the alarm lies under the guard's panel")
end)

test.case("a Decay Totem that the formation's panel hides is pointed to, with its distance", function()
	stage.open(function()
		scene.decay_totem(-6, 0)
	end)
	test.equal(drawn("6").text, "6")
end)

test.case("a threat to the Totem sounds an alarm, is pointed to from afar, and End Turn asks first", function()
	chain(function()
		scene.sprout("grumbler", { level = 12 })
	end)
	pilot.move_cursor("keys", -8, 4)
	warnings.set(board.home(), 1)
	player.wait(1)
	assert(tour.heard("alarm"), "no alarm")
	look("alarm", "!1", "will strike your Totem in 1 turn.", "Your Totem is threatened.")
	tour.press("n")
	look("totem_at_risk", "Your Totem will be attacked")
	tour.press("space")
	test.equal({ stage.top(), status.get().phase }, { "in_run", "player" })
	pilot.perform("keys", "end_turn")
	look("empty_defence", "Nobody is in the formation.")
	test.equal({ screens.focused(), run.outcome() }, { "edit" })
end)

test.case("a tile glows only for a spare Sprout that it would pay for, or a trade that saves waste", function()
	local function glowing(spare, nature)
		stage.open(function()
			scene.tile("thorn_watch", 1, 0)
			scene.tile("lone_bloom", 0, 1)
			scene.tile("whispering_pine_forest", -1, 0)
			scene.tile("mycelium_bed", 0, -1)
			for _ = 1, 6 + spare do
				scene.sprout("barkling")
			end
			scene.stock({ nature = nature })
		end)
		return shown.get().inviting
	end
	test.equal(glowing(0, 10), {})
	test.equal(glowing(1, 10), { [hex.key(-1, 0)] = true })
	test.equal(glowing(4, 10), { [hex.key(-1, 0)] = true, [hex.key(0, 1)] = true })
	test.equal(glowing(0, 36), { [hex.key(0, -1)] = true })
end)

test.case("the region's music plays on through a battle, and each region has its own", function()
	chain(function()
		scene.sprout("grumbler", { slot = "F2", level = 12 })
	end)
	tour.press("space", "space")
	test.equal({ status.get().phase, screens.music() }, { "battle", "map", true })
	for id, music in { ["map.old_wood"] = "old_wood", ["map.deepwood"] = "deepwood", ["map.demo_01"] = "barrens" } do
		scene.start(id)
		player.wait(0.5)
		test.equal({ screens.music() }, { music, true })
	end
end)

test.case("a guard's battle has its own music, and the region's then resumes", function()
	stage.open(function()
		scene.decay_totem(1, 0)
		scene.decay_totem(-8, 0)
		scene.sprout("grumbler", { slot = "F2", level = 60 })
	end)
	pilot.move_cursor("keys", 1, 0)
	tour.press("space", "space")
	test.equal({ screens.music() }, { "guard", false })
	tour.press("n")
	test.equal({ screens.music() }, { "map", true })
end)

test.case("the HUD keeps up on the winning turn, and the victory replays the run", function()
	stage.open(function()
		scene.decay_totem(1, 0)
		scene.sprout("grumbler", { slot = "F2", level = 60 })
		state.run().turn = 12
	end)
	pilot.move_cursor("keys", 1, 0)
	tour.press("space", "space")
	test.equal({ screens.music() }, { "guard", false })
	player.press("n")
	tour.wait_for(function()
		return player.sees("Decay Totems left: 0")
	end)
	test.equal({ stage.top(), player.sees("Battle") }, { "in_run", false })
	tour.wait_for(function()
		return stage.top() == "victory"
	end)
	player.wait(0.3)
	tour.see("Turn 1")
	tour.miss("Turn 12")
	player.wait(5)
	tour.see("Turn 12", "Seed 1.")
end)

for _, device in { "keys", "pad" } do
	test.case(`a run starts at the step and on the seed that were chosen by {device}`, function()
		profile.send("record_deed", { deed = "difficulty.0" })
		player.frames(2)
		tour.act(device, "confirm", "confirm", "confirm", "right", "confirm", "right", "confirm", "right", "confirm")
		tour.act(device, "left", "confirm")
		look("difficulty", "Guards gain a level every 4 turns.", "Win a run at Restless.")
		tour.act(device, "down", "down", "confirm")
		test.equal(stage.top(), "difficulty")
		tour.act(device, "up", "confirm", "right", "right", "confirm")
		player.wait(0.3)
		if device == "keys" then
			player.type("9x07")
			player.press("backspace")
		else
			tour.act(device, "up", "confirm", "down", "left", "confirm", "right")
		end
		look("seed", "90")
		tour.act(device, "confirm", "left", "confirm")
		test.equal({ status.get().difficulty, status.get().seed }, { 1, 90 })
	end)
end
