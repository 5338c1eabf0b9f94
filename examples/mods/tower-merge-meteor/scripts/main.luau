--!strict
-- The rules: a command calls the meteor, and a system brings it down.
local api = require("@tower-merge/api")
local commands = require("@engine/commands")
local game = require("@engine/game")
local meteor = require("./meteor")
local text = require("@lib/text")
local world = require("@engine/world")

type Place = { x: number, y: number }

local tuning = meteor.tuning

commands.define("meteor.call", {
	doc = "Calls a meteor down on a cell.",
	args = { x = "integer", y = "integer" },
	check = function(place: Place): string?
		if api.run().phase ~= "fighting" then
			return text("meteor.no_wave")
		elseif meteor.cooldown().ticks_left > 0 then
			return text("meteor.not_ready")
		elseif not api.is_on_map(place.x, place.y) then
			return text("meteor.off_map")
		end
		return nil
	end,
	apply = function(place: Place)
		world.set(world.spawn(), meteor.Falling, { x = place.x, y = place.y, ticks_left = tuning.fall_ticks })
		meteor.cooldown().ticks_left = tuning.cooldown_ticks
		meteor.called.emit({})
	end,
})

local function hasten(ticks: number)
	local cooldown = meteor.cooldown()
	cooldown.ticks_left = math.max(0, cooldown.ticks_left - ticks)
end

local function land(x: number, y: number)
	local damage = tuning.power * api.rules.wave_health.call(api.run().wave)
	local kills = 0
	for _, enemy in api.enemies_near(x, y, tuning.radius) do
		api.hurt(enemy, damage)
		if world.need(enemy, api.Enemy).health <= 0 then
			kills += 1
		else
			api.afflict(enemy, tuning.status)
		end
	end
	hasten(kills * tuning.refund_ticks)
	meteor.landed.emit({ x = x, y = y, kills = kills })
end

-- It runs before "fates", so that those whom it kills die and pay on the same tick.
game.system("meteor.fall", function()
	hasten(1)
	for entity, falling in world.query(meteor.Falling) do
		falling.ticks_left -= 1
		if falling.ticks_left <= 0 then
			land(falling.x, falling.y)
			world.despawn(entity)
		end
	end
end, { before = "fates" })

-- Time stops between waves, which would leave a meteor hanging in the air and the cooldown stuck.
api.events.wave_cleared.on(function()
	for entity in world.query(meteor.Falling) do
		world.despawn(entity)
	end
	meteor.cooldown().ticks_left = 0
end)
