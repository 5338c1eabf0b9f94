-- Saves and the profile follow renamed content, and the profile outlasts content that is missing.
local engine_content = require("@engine/content")
local game = require("@engine/game")
local library = require("@sprouts/queries/library")
local player = require("@engine/player")
local profile = require("@engine/profile")
local run = require("@engine/run")
local saves = require("@engine/saves")
local scene = require("../scene")
local state = require("@sprouts/rules/state")
local stores = require("@sprouts/rules/stores")
local test = require("@engine/test")
local world = require("@engine/world")

local KINDS = { "maps", "totems", "tiles", "sprouts", "smogs", "items", "recipes", "resources", "artefacts" }

test.patch(scene.patch())

-- Every id of the game once had "old." before it.
local old_ids = {}
for _, kind in KINDS do
	for _, id in engine_content.ids(kind) do
		old_ids[id] = `old.{id}`
		game.rename(old_ids[id], id, kind)
	end
end

local function make_old(record)
	for key, value in table.clone(record) do
		if type(value) == "table" and key ~= "deeds" then
			make_old(value)
		end
		record[key] = nil
		record[old_ids[key] or key] = old_ids[value] or value
	end
end

local function make_world_old()
	for _, holder in state do
		if type(holder) == "function" then
			make_old(holder())
		else
			for _, row in world.query(holder) do
				make_old(row)
			end
		end
	end
end

local function follows_renames()
	local hash = run.hash()
	make_world_old()
	assert(run.hash() ~= hash, "nothing was made old")
	assert(saves.write("old"))
	assert(saves.load("old"))
	test.equal(run.hash(), hash)
end

test.case("a save of a played run follows the renames of all the ids in it", function()
	test.play({
		seed = 1,
		stop = function()
			return state.run().turn >= 12 and state.run().phase == "player"
		end,
	})
	follows_renames()
end)

test.case("so does a save in mid-battle, with items, a kept squad and a tile in hand", function()
	scene.open()
	scene.sprout("grumbler", { slot = "F2", item = "salve" })
	scene.squad(scene.decay(1, 0), { F2 = "smogling" })
	stores.bag("item.salve", 1)
	state.commune().hand = "tile.water.brook"
	test.accept("attack", { q = 1, r = 0 })
	follows_renames()
end)

test.case("so does the save of a run that has unlocked things", function()
	test.equal(test.play({ seed = 1, options = { map = "map.glade" } }), "win")
	assert(#state.tally().unlocks > 0, "nothing was unlocked")
	follows_renames()
end)

test.case("a win on a renamed map still opens the next", function()
	profile.send("record_deed", { deed = "old.map.glade" })
	test.equal(library.unlocked("maps", "map.old_wood"), false)
	test.restart()
	test.equal(library.unlocked("maps", "map.old_wood"), true)
end)

test.case("a win on a missing map is kept, and troubles neither the Library nor a save", function()
	profile.send("record_deed", { deed = "map.of_a_mod" })
	profile.send("record_deed", { deed = "wins" })
	test.restart()
	player.frames(2)
	player.press("down", "space", "e", "e", "e")
	test.equal({ player.sees("Glade"), library.record().wins }, { true, 1 })
	local kinds = { "sprout.barkling", "sprout.thistle", "sprout.dewcap", "sprout.trog_slinger" }
	run.start(library.setup("map.glade", "totem.heartseed", kinds), 1)
	assert(saves.write("run"))
	test.equal(saves.inspect("run").state, "ready")
	test.equal({ profile.send("record_deed", { deed = "map.of_a_mod" }) }, { true, 2 })
end)
