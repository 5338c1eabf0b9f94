--!strict
--!native
-- One operation of the ECS on every entity. The first ticks make the entities, a batch each, and as many more do the
-- operation; the benchmark times only those.
local content = require("@engine/content")
local game = require("@engine/game")
local space = require("@engine/space")
local timers = require("@engine/timers")
local world = require("@engine/world")

type Setup = { operation: string, count: number }

--- `before` readies an entity, untimed. `each` gets it, and the ticks that are left. `last` runs once, at the end.
type Operation = {
	before: ((entity: number) -> ())?,
	each: ((entity: number, ticks_left: number) -> ())?,
	last: (() -> ())?,
	is_shuffled: boolean?,
}

local BATCH: number = content.kind("tuning").batch
-- A prime that is near no size that is timed, so stepping by it visits every entity once.
local STRIDE = 618_041

local Mark = world.component("Mark", { value = 1 }, {})
local job = world.resource("job", { operation = "", count = 0, total = 0 }, {})

local function spawn()
	world.spawn()
end

local function set(entity: number)
	world.set(entity, Mark)
end

local function spawn_and_set(entity: number)
	world.spawn()
	world.set(entity, Mark)
end

local function get(entity: number)
	job().total += world.need(entity, Mark).value
end

local function remove(entity: number)
	world.remove(entity, Mark)
end

local function despawn(entity: number)
	world.despawn(entity)
end

local function walk()
	local total = 0
	for _ = 1, 10 do
		for _, row in world.query(Mark) do
			total += row.value
		end
	end
	job().total = total
end

local function add_body(entity: number)
	space.add(entity, { x = entity % 1000 * 10, y = entity // 1000 * 10 })
end

local function search()
	job().total = #space.within(0, 0, 15)
end

local function set_timer(entity: number, ticks_left: number)
	timers.after(entity * STRIDE % (ticks_left + 1), "ring")
end

timers.define("ring", function()
	job().total += 1
end, {})

local OPERATIONS: { [string]: Operation } = {
	spawn = { each = spawn },
	set = { before = spawn, each = set },
	set_shuffled = { before = spawn, each = set, is_shuffled = true },
	get_shuffled = { before = spawn_and_set, each = get, is_shuffled = true },
	query = { before = spawn_and_set, last = walk },
	remove_shuffled = { before = spawn_and_set, each = remove, is_shuffled = true },
	despawn_shuffled = { before = spawn_and_set, each = despawn, is_shuffled = true },
	add_body_shuffled = { before = spawn, each = add_body, last = search, is_shuffled = true },
	timers = { each = set_timer },
}

game.system("work", function()
	local count, operation = job().count, OPERATIONS[job().operation]
	local ticks = math.ceil(count / BATCH)
	local is_timed, batch = world.tick() > ticks, (world.tick() - 1) % ticks
	local before, each = operation.before, operation.each
	for index = batch * BATCH + 1, math.min(count, (batch + 1) * BATCH) do
		if is_timed and each then
			each(if operation.is_shuffled then index * STRIDE % count + 1 else index, ticks - batch - 1)
		elseif not is_timed and before then
			before(index)
		end
	end
	if operation.last and world.tick() == 2 * ticks then
		operation.last()
	end
end)

game.define({
	start = function(setup: Setup)
		job().operation, job().count = setup.operation, setup.count
	end,
	setup = function(): Setup
		return { operation = "set_shuffled", count = BATCH }
	end,
	outcome = function(): game.Outcome?
		return if world.tick() >= 2 * math.ceil(job().count / BATCH) then "win" else nil
	end,
	view = function(): {}
		return {}
	end,
})
