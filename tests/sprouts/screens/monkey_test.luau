local board = require("@sprouts/rules/board")
local monkey = require("@lib/monkey")
local pilot = require("@sprouts/tour/pilot")
local player = require("@engine/player")
local run = require("@engine/run")
local scene = require("../scene")
local screens = require("@lib/screens")
local shown = require("@sprouts/screens/map/shown")
local stage = require("./stage")
local state = require("@sprouts/rules/state")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local warnings = require("@sprouts/rules/warnings")

test.patch(scene.patch({ ["tuning/decay/warning_turns"] = 1 }))

local HANDS = {
	keys = string.split("up down left right space space space z m n tab b g c r h v q e page_down", " "),
	pad = string.split("up down left right a a a b x y lb rb start select", " "),
}

local function busy_board()
	scene.tile("whispering_pine_forest", 1, 0)
	scene.tile("mycelium_bed", 0, 1)
	scene.decay(2, 0)
	scene.decay_totem(3, 0)
	scene.sprout("grumbler", { slot = "F1", level = 20, item = "salve" })
	scene.sprout("dewcap")
	scene.stock({ nature = 30, earth = 30, water = 30, life = 20, soul_seed = 2 })
	state.stores().bag[scene.id("items", "bark_vest")] = 1
end

-- For each screen, the keys that open it from the main menu or from a busy board.
local MENUS = {
	main_menu = "",
	library = "down space",
	guide = "down down space",
	settings = "up up space",
	totem_select = "space",
	sprout_select = "space space",
	difficulty = "space space down down down down space",
	seed = "space space down down down down right right space",
}
local WINDOWS = {
	in_run = "",
	pause = "z",
	abandon = "z up space",
	registry = "tab",
	bag = "tab right space",
	conversion = "space",
	tile_menu = "down space",
	assignment = "down space down space",
	battle = "right right down space",
	foes = "right right down space m",
	overview = "v",
	commune = "n space",
	survey = "n space tab",
	defeat = "z up space right space space",
}

local function is_home()
	return stage.top() == "main_menu" or stage.top() == "in_run"
end

-- Backs out; where that is not allowed, it answers as a player who wants to get on would.
local function leave()
	for _ = 1, 20 do
		local top = stage.top()
		if is_home() then
			return
		elseif top == "battle" and state.run().phase == "battle" then
			run.step(2000)
		elseif top == "battle" and state.run().phase == "defence" then
			pilot.begin("keys", "yield")
		else
			player.press(
				if top == "commune" or (top == "battle" and state.run().phase ~= "player") then "space" else "z"
			)
		end
		player.wait(0.5)
	end
end

local function rattle(name, keys, seed, moves)
	for key in string.gmatch(keys, "%S+") do
		player.press(key)
	end
	test.equal(stage.top(), name)
	local away = 0
	monkey.play(seed, moves or 70, HANDS, function()
		away += if screens.has(name) then 0 else 1
		return away > 12
	end)
	leave()
	test.equal(is_home(), true, `stuck on {stage.top()}`)
end

for name, keys in MENUS do
	test.case(`random presses from {name} raise no error and leave a way back`, function()
		player.frames(2)
		rattle(name, keys, #name)
	end)
end

for name, keys in WINDOWS do
	test.case(`random presses from {name} raise no error and leave a way back`, function()
		stage.open(busy_board)
		rattle(name, keys, #name)
	end)
end

local function attack(q, r)
	pilot.begin("keys", "attack", { q = q, r = r })
end

local function await_defence()
	pilot.neglect("keys", function()
		return state.run().phase == "defence"
	end)
end

-- Screens, and states of them, that take more than keys to reach from a busy board.
local STAGED = {
	["battle in progress"] = function()
		attack(2, 0)
	end,
	["battle to defend"] = await_defence,
	yield = function()
		await_defence()
		player.press("z")
	end,
	skip_battle = function()
		state.Sprout.rows[team.roster()[1].entity].hp = 1
		pilot.move_cursor("keys", 2, 0)
		player.press("space", "n")
	end,
	totem_at_risk = function()
		scene.decay(-1, 0)
		warnings.set(board.home(), 1)
		player.wait(2)
		player.press("n")
	end,
	leave_unsaved = function()
		test.fail_writes(true)
		player.press("z", "up", "up", "space")
	end,
	replace_run = function()
		player.press("z", "up", "up", "space", "down")
		pilot.start_run("keys")
	end,
	victory = function()
		state.run().phase, state.run().outcome, state.run().cause = "over", "win", "cleansed"
		shown.outdate()
		player.wait(0.5)
	end,
}

for name, reach in STAGED do
	test.case(`random presses from {name} raise no error and leave a way back`, function()
		stage.open(busy_board)
		reach()
		rattle(string.match(name, "%S+"), "", #name, 20)
	end)
end

test.case("no screen is left out", function()
	local tried = {}
	for _, starts in { MENUS, WINDOWS, STAGED } do
		for name in starts do
			table.insert(tried, name)
		end
	end
	test.equal(monkey.untried(tried), {})
end)
