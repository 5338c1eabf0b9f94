-- `@sprouts/api`, used as a mod uses it.
local api = require("@sprouts/api")
local happenings = require("@sprouts/rules/happenings")
local library = require("@sprouts/queries/library")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local preview = require("@sprouts/queries/preview")
local run = require("@engine/run")
local scene = require("./scene")
local stage = require("./screens/stage")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")
local world = require("@engine/world")

local PINE = "tile.nature.whispering_pine_forest"

test.patch(scene.patch())

local sky = world.resource("test.sky", { factor = 1, heard = 0 }, {})

api.rules.effect_amount.wrap(function(inner, cast)
	local is_yield = cast.effect.op == "add" and cast.effect.stat == "output.nature"
	return inner(cast) * (if is_yield then sky().factor else 1)
end)

api.events.turn_started.on(function(started)
	sky().heard = started.turn
end)

api.commands.end_turn.check.wrap(function(inner, args)
	return if sky().factor == 0 then "Frozen" else inner(args)
end)

test.case("every event has a handle, and each handle is under its own name", function()
	for name in happenings do
		test.equal(api.events[name].name, name)
	end
	for key, handle in api.rules do
		test.equal(string.gsub(handle.name, "%.", "_"), key)
	end
	for name, handle in api.commands do
		test.equal({ handle.name, handle.apply.name }, { name, `{name}.apply` })
	end
	for _, step in api.rules.turn_steps.call() do
		assert(api.rules[`step_{step}`], `the step "{step}" has no handle`)
	end
end)

test.case("a wrapper of effect_amount reaches the harvest, the rate, the preview and a tile's outputs", function()
	scene.open()
	api.map.place(PINE, 1, 0)
	local plain = api.stores.rate("nature")
	sky().factor = 3
	api.map.refresh()
	local previewed = preview.placement(PINE, -1, 0).yields[1].amount
	test.equal({ api.commands.end_turn.send({}) }, { true })
	test.equal(
		{ api.stores.amount("nature"), api.stores.rate("nature"), previewed, api.map.outputs(1, 0)["output.nature"] },
		table.create(4, 3 * plain)
	)
	test.equal({ plain > 0, sky().heard, api.run.turn() }, { true, 2, 2 })
	sky().factor = 0
	test.refuse("Frozen", "end_turn")
end)

test.case("the map is read and changed", function()
	scene.open()
	local pine = api.map.place(PINE, 1, 0)
	test.equal({ api.map.cell_of(pine).q, #api.map.neighbours(8, 0), #api.map.within(0, 0, 1) }, { 1, 3, 7 })
	test.equal(api.map.cell_of(api.team.add("sprout.thistle")), nil)
	api.map.transform(1, 0, "tile.water.brook")
	api.map.set_warning(1, 0, 2)
	test.equal({ scene.at(1, 0), api.map.spot(1, 0).warning }, { "brook", 2 })
	api.map.overtake(1, 0)
	api.map.damage_decay(1, 0, 1)
	test.equal(api.map.spot(1, 0).hp, api.map.spot(1, 0).max_hp - 1)
	api.map.add_decay(2, 0, true)
	api.map.cleanse_decay(1, 0)
	api.map.cleanse_decay(2, 0)
	test.equal({ scene.at(1, 0) == nil, scene.at(2, 0) }, { true, "decay_totem" })
end)

test.case("the stores, the team and the run are read and changed", function()
	scene.open()
	api.stores.change("water", 500, "rain")
	api.stores.add_item("item.salve")
	test.equal({ api.stores.amount("water"), api.stores.bag() }, { api.stores.cap("water"), { ["item.salve"] = 1 } })
	test.equal(api.stores.refuse_cost({ water = 1, earth = 2 }), "You are short of 2 Earth.")
	test.equal(api.words.amounts({ water = 1, nature = 2 }), "2 Nature, 1 Water")
	local sprout = api.team.add("sprout.thistle")
	api.team.raise(sprout)
	api.team.set_hp(sprout, 1000)
	test.equal({ api.team.member(sprout).level, api.team.member(sprout).hp }, { 2, api.team.roster()[1].max_hp })
	api.team.set_hp(sprout, 0)
	test.equal({ api.team.member(sprout).dead, api.run.counted("sprouts_lost") }, { true, 1 })
	api.run.set_hand(PINE)
	test.accept("place", { q = 1, r = 0 })
	api.run.finish("loss", "no_room")
	test.equal({ scene.at(1, 0), run.outcome() }, { "whispering_pine_forest", "loss" })
end)

test.case("a battle is read and changed, and what it needs cannot be taken from under it", function()
	scene.open()
	local sprout = scene.sprout("grumbler", { slot = "F2" })
	api.map.add_decay(1, 0)
	local sprouts, smogs = api.battle.lineups(1, 0)
	test.accept("attack", { q = 1, r = 0 })
	test.equal({ #api.battle.standing("sprouts"), #api.battle.standing("smogs") }, { #sprouts, #smogs })
	local smog = api.battle.standing("smogs")[1]
	api.battle.hit(api.battle.standing("sprouts")[1], smog, 10000)
	test.equal({ api.battle.fighter(smog).hp, api.battle.current().kind }, { 0, "attack" })
	test.raises("being fought over", function()
		api.map.cleanse_decay(1, 0)
	end)
	test.raises("is in a battle", function()
		api.team.set_hp(sprout, 0)
	end)
end)

test.case("a bad argument is an error at the mod's line, and changes nothing", function()
	scene.open()
	local hash = run.hash()
	for message, call in
		{
			["the hex (99, 0) is not on the map"] = { api.map.place, PINE, 99, 0 },
			["the hex (0.5, 0) is not on the map"] = { api.map.add_decay, 0.5, 0 },
			["the hex (0, 0) is not empty"] = { api.map.place, PINE, 0, 0 },
			["the hex (1, 0) holds no tile"] = { api.map.set_warning, 1, 0, 2 },
			["the Totem cannot be transformed"] = { api.map.transform, 0, 0, PINE },
			['"gold" is not one of the resources'] = { api.stores.change, "gold", 1, "gift" },
			["expected a number"] = { api.stores.change, "water", 0 / 0, "gift" },
			["the entity 1 is no living Sprout"] = { api.team.raise, 1 },
			['"summary.flood" is not one of the texts'] = { api.run.finish, "loss", "flood" },
		}
	do
		local _, problem = pcall(function()
			call[1](table.unpack(call, 2))
		end)
		assert(string.find(problem, message, 1, true) and string.find(problem, "api_test.luau"), problem)
	end
	test.equal(run.hash(), hash)
end)

test.case("a mod's screen draws, adds rows and a slot, and sends a command that is saved", function()
	local screen = api.screen()
	screen.draw("over", function()
		playfield.text(`Turn {screen.turn()} over {#screen.clear_hexes()} hexes`, 0, 1)
	end)
	screen.add_tile_row(function(q, r, spot)
		return { text = `Wet {spot and spot.kind} at {q},{r}` }
	end)
	screen.add_sprout_row(function(member)
		return { text = `Wet {member.name}` }
	end)
	screen.add_slot({
		width = 140,
		height = 40,
		draw = function(area)
			if ui.button("Wait", area, { action = "use_seed" }) then
				screen.send(api.commands.end_turn.name)
			end
		end,
	})
	stage.open(function()
		scene.sprout("grumbler")
	end)
	tour.see("Turn 1 over 19 hexes", "Wet totem at 0,0")
	test.equal({ screen.spot(screen.cursor()).kind, screen.spot(5, 0) == nil }, { "totem", true })
	tour.press("tab")
	tour.see("Wet Grumbler")
	tour.press("z")
	player.press("g")
	test.equal({ api.run.turn(), test.read("saves/run.json") ~= nil }, { 2, true })
end)

test.case("a mod's own deed unlocks its content, and its text says how", function()
	scene.open()
	local function hint()
		local entry = library.entries("totems")[2]
		return { entry.unlocked, entry.hint }
	end
	test.equal(hint(), { false, "Weather 1 storm." })
	api.run.record_deed("storms")
	test.accept("end_turn")
	test.equal(hint(), { true, "Weather 1 storm." })
end, {
	["totems/totem.stoneward/unlock"] = { deed = "storms" },
	["texts/unlock.storms"] = "Weather {count} {count|storm|storms}.",
})
