-- The thinking opponent.
local ai = require("@summoner/rules/ai")
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local content = require("@summoner/content")
local data = require("@engine/data")
local run = require("@engine/run")
local state = require("@summoner/rules/state")
local survey = require("@summoner/rules/tactics/survey")
local test = require("@engine/test")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

--- Starts a match in which the right side holds these cards, and thinks only when it is asked to.
local function face(hand, amount, enemy)
	arena.start({ enemy = enemy })
	for slot = 1, 4 do
		state.side(RIGHT).hand[slot] = arena.own(RIGHT, hand[slot] or hand[1])
	end
	arena.set_mana(RIGHT, amount)
end

local function plan(habits)
	run.step(1)
	return ai.plan(RIGHT, content.habits[habits or "balanced"])
end

local function crowd(card, count, x)
	for index = 0, count - 1 do
		arena.place(LEFT, card, x + index // 4 * 48, 198 + index % 4 * 48)
	end
end

test.case("it sees what its side sees, mirrored, and nothing in the fog or in stealth", function()
	face({ "warrior.line" }, 5)
	arena.dummy(1000, 100, { side = LEFT })
	arena.dummy(800, 100, { side = LEFT })
	arena.place(LEFT, "stalker.lurker", 1200, 400)
	arena.to(1)
	local seen = survey(RIGHT)
	test.equal({ #seen.enemies, seen.enemies[1].x, seen.base.x }, { 1, 920, 100 })
end)

test.case("an army in the fog changes none of its plans", function()
	face({ "warrior.line", "lightning.clap" }, 10)
	local before = data.copy(plan())
	crowd("archer.line", 12, 600)
	test.equal(plan(), before)
end)

test.case("with nothing in sight it banks mana, gathers with Hold, and then marches", function()
	face({ "warrior.line" }, 8)
	test.equal(plan(), nil)
	arena.start({ ai = "hard", size = 30 })
	for index = 1, 30 do
		state.side(RIGHT).cards[index] = cards.plain("rider.charger")
	end
	local holds = arena.watch(2200)("played", nil, "hold")
	local marched = 1
	while holds[marched][2] do
		marched += 1
	end
	assert(marched > 2, "it gathered nothing")
	assert(holds[marched + 1][1] - holds[marched][1] < 200, "it sent nothing with the push")
end)

test.case("it answers flyers with shooters, at their range", function()
	face({ "warrior.line", "warrior.line", "archer.line" }, 10)
	crowd("wisps.spark", 4, 1300)
	local order = plan()
	test.equal({ order.slot, order.hold }, { 3, false })
	assert(order.x > 1500, `the archers land at {order.x}`)
end)

test.case("it does not feed one squad to an army, unless it is hasty", function()
	face({ "warrior.line" }, 3)
	crowd("warrior.line", 20, 1200)
	test.equal({ plan() == nil, plan("hasty") ~= nil }, { true, true })
end)

test.case("it keeps a spell from one unit, and casts it at a crowd", function()
	face({ "lightning.clap", "golem.warden", "golem.warden", "golem.warden" }, 3)
	crowd("archer.line", 1, 1000)
	test.equal(plan(), nil)
	crowd("archer.line", 12, 1200)
	local order = plan()
	test.equal(order.slot, 1)
	test.near(order.x, 1248, 50)
end)

test.case("it keeps its signature for an army", function()
	face({ "golem.warden" }, 0, "fire")
	arena.skip_to(state.hero_stats(RIGHT).charge_ticks + 1)
	crowd("warrior.line", 4, 1000)
	test.equal({ plan() == nil, plan("eager") ~= nil }, { true, true })
	crowd("warrior.line", 24, 1100)
	local order = plan()
	test.equal({ order ~= nil and order.slot == nil, plan("proud") }, { true })
end)

test.case("it gathers even its fastest squads in the vanguard, once that is open", function()
	face({ "wolves.timber" }, 10)
	local edge = 960 + content.tuning.vanguard.depth
	assert(plan("patient").x > edge, "it reached for a vanguard that is closed")
	arena.skip_to(content.tuning.swell[2].after_ticks)
	test.equal(plan("patient").x, edge)
end)

test.case("a careful mind lets an enemy cross the midline before it answers", function()
	face({ "warrior.line" }, 8)
	crowd("warrior.line", 2, 940)
	state.Unit.rows[arena.base(RIGHT)].hp //= 2
	test.equal({ plan("patient") ~= nil, plan("careful") == nil }, { true, true })
	crowd("warrior.line", 1, 1100)
	assert(plan("careful"), "it never answered")
end)

test.case("a frugal mind opens with its cheap cards, and spends a rally on its dearest", function()
	face({ "warrior.line", "golem.warden" }, 10)
	crowd("warrior.line", 2, 1200)
	test.equal(plan("careful").slot, 1)
	state.side(RIGHT).rallied = 2
	test.equal({ plan("careful").slot, plan("patient").slot }, { 2, 1 })
end)

test.case("a careful mind keeps its cards for the War, unless it could not pay for them all in time", function()
	face({ "warrior.line" }, 10)
	test.equal({ plan("patient") ~= nil, plan("careful") == nil }, { true, true })
	for _ = 1, 25 do
		table.insert(state.side(RIGHT).pile, arena.own(RIGHT, "golem.warden"))
	end
	assert(plan("careful"), "it kept a deck that it cannot pay for")
	face({ "warrior.line" }, 10)
	arena.skip_to(content.tuning.swell[3].after_ticks)
	assert(plan("careful").slot, "it kept its cards in the War")
end)

test.case("its melee lands on shooters that are still marching", function()
	face({ "warrior.line" }, 10)
	arena.place(LEFT, "archer.line", 1200, 100)
	local order = plan()
	test.near(order.x, 1220, 2)
	test.near(order.y, 100, 2)
end)

test.case("habits choose where it gathers", function()
	face({ "warrior.line" }, 10)
	arena.skip_to(content.tuning.swell[3].after_ticks)
	state.side(RIGHT).signature_used = true
	test.equal({ plan("hunter").y > 400, plan("homebody").x > 1800, plan("warlord").x < 1100 }, { true, true, true })
end)
