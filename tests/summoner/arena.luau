-- A quiet match for tests: nobody plays unless told to, and units can be put anywhere.
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local run = require("@engine/run")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local units = require("@summoner/rules/units")
local world = require("@engine/world")

local NEVER = 1e9

local arena = { LEFT = state.LEFT, RIGHT = state.RIGHT, Y = 270 }

--- A legal deck of plain commons.
function arena.deck(size)
	local deck = {}
	for index = 1, size or 12 do
		deck[index] = cards.plain(catalogue.ids("variants")[index])
	end
	return deck
end

--- Both heroes default to Water, which has no bonus outside its element.
function arena.setup(options)
	options = options or {}
	return {
		sides = {
			{ hero = options.hero or "water", level = options.level or 1, cards = arena.deck() },
			{ hero = options.enemy or "water", level = 1, cards = arena.deck(options.size), ai = options.ai },
		},
	}
end

function arena.start(options)
	run.start(arena.setup(options), options and options.seed or 1)
	run.events()
end

--- Adds a card, or a variant's plain common, to a side's cards and returns its index.
function arena.own(side, card)
	local owned = state.side(side).cards
	table.insert(owned, if type(card) == "string" then cards.plain(card) else cards.copy(card))
	return #owned
end

--- Puts down one unit of a card, already deployed.
function arena.place(side, card, x, y)
	return units.spawn(side, state.kit_key(side, arena.own(side, card)), x, y or arena.Y, 0)
end

--- A unit that never finishes deploying, so it does nothing and is never pushed.
function arena.dummy(x, y, options)
	options = options or {}
	local side = options.side or arena.RIGHT
	local key = state.token_key(state.kit_key(side, 1), options.flying and "wisp" or "sprout", options.hp or 1000)
	return units.spawn(side, key, x, y or arena.Y, NEVER)
end

--- A dummy on the left side that is missing 500 HP.
function arena.patient(x, y)
	local entity = arena.dummy(x, y, { side = arena.LEFT })
	arena.unit(entity).hp = 500
	return entity
end

function arena.unit(entity)
	return world.need(entity, state.Unit)
end

function arena.hp(entity)
	return arena.unit(entity).hp
end

function arena.x(entity)
	return (space.position(entity))
end

function arena.base(side)
	return state.side(side).base
end

--- The units and structures of a side, oldest first.
function arena.army(side)
	local found = {}
	for entity, unit in world.query(state.Unit) do
		if unit.side == side and entity ~= arena.base(side) then
			table.insert(found, entity)
		end
	end
	return found
end

function arena.set_mana(side, mana)
	state.side(side).mana = mana * content.tuning.points_per_mana
end

--- Puts a card in a side's first slot.
function arena.deal(side, card)
	state.side(side).hand[1] = arena.own(side, card)
end

--- Has the player play a card on the next tick, with mana to spare. Returns the newest of its units, if it has any.
function arena.play(card, x, y, hold)
	arena.deal(arena.LEFT, card)
	arena.set_mana(arena.LEFT, 9)
	test.accept("play", { slot = 1, x = x, y = y or arena.Y, hold = hold })
	local army = arena.army(arena.LEFT)
	return army[#army]
end

--- The middle of some units, to the nearest pixel.
function arena.middle(entities)
	local sum_x, sum_y = 0, 0
	for _, entity in entities do
		local x, y = space.position(entity)
		sum_x, sum_y = sum_x + x, sum_y + y
	end
	return { math.round(sum_x / #entities), math.round(sum_y / #entities) }
end

function arena.empty_hand(side)
	local owner = state.side(side)
	owner.hand, owner.pile = { 0, 0, 0, 0 }, {}
end

--- Runs to the end of a tick.
function arena.to(tick)
	run.step(tick - world.tick())
end

--- Moves the clock to the end of a tick, without running those between.
function arena.skip_to(tick)
	state.match().now = tick + 1
end

--- Queues a hit or a status for the next tick.
function arena.hit(target, amount)
	local side = state.enemy_of(arena.unit(target).side)
	table.insert(state.pending().hits, { kind = "effect", side = side, target = target, amount = amount })
end

function arena.afflict(target, status, ticks, strength)
	table.insert(
		state.pending().statuses,
		{ target = target, status = status, ticks = ticks, strength = strength or 0 }
	)
end

--- Runs to the end of a tick, and returns a function that gives the events of a name, about an entity if one is
--- given, as a list of `{ tick, field's value }`, or of ticks alone.
function arena.watch(last)
	local heard = {}
	run.events()
	while world.tick() < last and run.step(1) == 1 do
		for _, event in run.events() do
			table.insert(heard, { tick = world.tick(), name = event.name, payload = event.payload })
		end
	end
	return function(name, entity, field)
		local found = {}
		for _, event in heard do
			if event.name == name and (not entity or event.payload.entity == entity) then
				table.insert(found, if field then { event.tick, event.payload[field] } else event.tick)
			end
		end
		return found
	end
end

--- The HP that each of some dummies has lost.
function arena.losses(dummies)
	local lost = {}
	for index, entity in dummies do
		lost[index] = arena.unit(entity).max_hp - arena.hp(entity)
	end
	return lost
end

return arena
