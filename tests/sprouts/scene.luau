-- Sets up boards for tests. A scene is every hex within 8 of (0, 0), where the Totem stands alone, with no stock, no
-- Sprouts and no Commune.
local board = require("@sprouts/rules/board")
local content = require("@sprouts/content")
local decay = require("@sprouts/rules/decay")
local engine_content = require("@engine/content")
local life = require("@sprouts/rules/life")
local roster = require("@sprouts/rules/roster")
local run = require("@engine/run")
local state = require("@sprouts/rules/state")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local units = require("@sprouts/rules/units")
local world = require("@engine/world")

local RADIUS = 8
local KINDS = { "sprout.grumbler", "sprout.amber_knight", "sprout.moss_golem", "sprout.barkling" }

local scene = {}

--- A patch that adds the Totem with no passive on which scenes open, then applies `extra`.
function scene.patch(extra)
	local patch = table.clone(extra or {})
	patch["totems/totem.plain"] = { name = "Plain", art = "totems/heartseed", weights = { Nature = 1 } }
	return patch
end

--- A patch for the examples whose set-up leaves the Decay's step out, so that Decay with no Decay Totem stays put.
scene.IDLE_DECAY = { ["tuning/decay/wither"] = 0, ["tuning/decay/warnings"] = 0 }

--- A patch that adds "tile.nature.test".
function scene.test_tile(effects)
	return { ["tiles/tile.nature.test"] = { name = "Test", category = "Nature", effects = effects } }
end

--- Lifetime counts that unlock everything.
function scene.all_deeds()
	local deeds = { wins = 9, decay_totems = 9, blooms = 99 }
	for _, kind in { "maps", "artefacts", "difficulties" } do
		for _, id in engine_content.ids(kind) do
			deeds[id] = 1
		end
	end
	return deeds
end

--- A patch that leaves the Glade bare, with everything where its recipe puts it.
scene.BARE_GLADE =
	{ ["maps/map.glade/mirrors"] = false, ["maps/map.glade/drift"] = 0, ["maps/map.glade/features"] = {} }

--- Starts a run, at step 0 of difficulty by default.
function scene.start(map, totem, seed, step)
	run.start({
		map = map,
		totem = totem or "totem.heartseed",
		sprouts = table.clone(KINDS),
		deeds = scene.all_deeds(),
		difficulty = step,
	}, seed or 1)
end

local function columns_of(corridor)
	local columns = {}
	for q = if corridor then corridor[1] else -RADIUS, if corridor then corridor[2] else RADIUS do
		local low, high = math.max(-RADIUS, -q - RADIUS), math.min(RADIUS, RADIUS - q)
		table.insert(columns, { q = q, low = if corridor then 0 else low, high = if corridor then 0 else high })
	end
	return columns
end

--- Opens a scene. `options` may give a `totem`, a `seed`, a `step`, and a `corridor`: the first and last q of a
--- one-row map.
function scene.open(options)
	local chosen = options or {}
	scene.start("map.glade", chosen.totem or "totem.plain", chosen.seed, chosen.step)
	for _, component in { state.Hex, state.Sprout, state.Artefact } do
		for _, entity in world.ids(component) do
			world.despawn(entity)
		end
	end
	state.land().trodden = {}
	board.lay_out(columns_of(chosen.corridor), { q = 0, r = 0 })
	life.put(state.run().totem, board.home())
	life.settle()
	state.run().phase, state.commune().cards = "player", {}
	run.events()
end

--- The id of a kind that ends in `name`.
function scene.id(kind, name)
	for _, id in engine_content.ids(kind) do
		if string.sub(id, -#name - 1) == `.{name}` then
			return id
		end
	end
	error(`no id of {kind} ends in "{name}"`, 2)
end

--- Sets a tile down anywhere; `on_place` fires.
function scene.tile(name, q, r)
	local entity = life.place(scene.id("tiles", name), board.cell(q, r))
	life.settle()
	return entity
end

function scene.terrain(name, q, r)
	board.set_terrain(board.cell(q, r), scene.id("terrains", name))
	board.settle_terrain()
end

function scene.decay(q, r)
	return decay.put(board.cell(q, r), false)
end

function scene.decay_totem(q, r)
	return decay.put(board.cell(q, r), true)
end

--- Gives a Decay tile a squad of level-1 Smogs, such as `{ F2 = "smogling" }`.
function scene.squad(entity, names)
	local smogs = {}
	for slot, label in units.SLOTS do
		if names[label] then
			local kind = scene.id("smogs", names[label])
			table.insert(smogs, { kind = kind, level = 1, slot = slot, hp = units.max_hp(kind, 1) })
		end
	end
	world.set(entity, state.Squad, { smogs = smogs })
end

--- Adds a Sprout. `options` may give its `level`, `hp`, `item` and `slot`, such as "F2".
function scene.sprout(name, options)
	local chosen = options or {}
	local entity = roster.add(scene.id("sprouts", name))
	for _ = 2, chosen.level or 1 do
		roster.raise(entity)
	end
	local sprout = world.need(entity, state.Sprout)
	sprout.hp = chosen.hp or sprout.hp
	sprout.slot = chosen.slot and table.find(units.SLOTS, chosen.slot)
	sprout.item = chosen.item and scene.id("items", chosen.item)
	return entity
end

--- Sets stocks, whatever their caps.
function scene.stock(amounts)
	for resource, amount in amounts do
		state.stores().stock[resource] = amount * 100
	end
end

--- Skips the Commune, if one is open.
function scene.resume()
	if state.run().phase == "commune" then
		state.run().phase, state.commune().cards = "player", {}
	end
end

--- Ends turns until this one has been ended, or the resolution stops.
function scene.through(turn)
	while state.run().turn <= turn and state.run().phase == "player" do
		test.accept("end_turn")
		scene.resume()
	end
end

--- Fights the battle that has started, closes it, and returns its last state.
function scene.fight()
	run.step(100000)
	local battle = team.battle()
	test.accept("close_battle")
	scene.resume()
	return battle
end

--- The last part of the id of the tile on a hex, "decay", "decay_totem", or nil.
function scene.at(q, r)
	local cell = board.cell(q, r)
	local tile, rot = board.tile(cell), board.decay(cell)
	if rot then
		return if rot.totem then "decay_totem" else "decay"
	end
	return tile and string.match(tile.id, "[^.]+$")
end

--- Nature, Earth and Water.
function scene.pools()
	return { stores.exact("nature"), stores.exact("earth"), stores.exact("water") }
end

function scene.caps()
	return { stores.cap("nature"), stores.cap("earth"), stores.cap("water") }
end

--- One field of each item of a list.
function scene.each(list, field)
	local values = {}
	for index, item in list do
		values[index] = item[field]
	end
	return values
end

function scene.items_in_bag()
	local count = 0
	for id in content.items do
		count += state.stores().bag[id] or 0
	end
	return count
end

return scene
