-- Twenty against twenty for four minutes, the fallen replaced as they go.
local arena = require("../arena")
local bots = require("@engine/bots")
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local field = require("@summoner/rules/field")
local game = require("@engine/game")
local random = require("@engine/random")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local units = require("@summoner/rules/units")
local world = require("@engine/world")

local SECOND = 60
-- Memory settles in the first two minutes. After that it wanders by up to 170 KiB, as tables resize.
local SWING = 256 * 1024

local function reinforce(side)
	local owned = state.side(side).cards
	for _ = #arena.army(side) + 1, 20 do
		local x = 960 - field.forward(side) * random.between("soak", 20, 300)
		local key = state.kit_key(side, random.between("soak", 13, #owned))
		units.spawn(side, key, x, random.between("soak", 24, 516), 0)
	end
	arena.unit(arena.base(side)).hp = 4000
end

game.system("soak", function()
	reinforce(arena.LEFT)
	reinforce(arena.RIGHT)
	for entity in world.query(state.Unit) do
		local x, y = space.position(entity)
		assert(field.contains(x, y, space.get(entity, "radius")), `a unit is out of bounds at ({x}, {y})`)
	end
end)

bots.define("bystander", {
	doc = "Lets a second pass.",
	think = function()
		return SECOND
	end,
})

local function memory_at(seconds)
	test.play({
		bot = "bystander",
		stop = function()
			-- A test keeps every event until it is taken, as the screens do on each frame.
			test.heard("died")
			return world.tick() >= seconds * SECOND
		end,
	})
	return test.memory()
end

test.case("every unit stays in bounds, and memory stays flat", function()
	arena.start()
	for _, id in catalogue.ids("variants") do
		if cards.archetype(cards.plain(id)).form ~= "spell" then
			arena.own(arena.LEFT, id)
			arena.own(arena.RIGHT, id)
		end
	end
	local settled, last = memory_at(120), memory_at(240)
	test.equal(world.tick(), 240 * SECOND)
	assert(state.side(arena.LEFT).kills > 50 and state.side(arena.RIGHT).kills > 50, "there was little fighting")
	assert(last - settled < SWING, `memory grew by {last - settled} bytes in two minutes`)
end)
