--!strict
-- The graves on the field. They are entities, so saves and replays keep them with no more work.
local api = require("@summoner/api")
local content = require("@engine/content")
local events = require("@engine/events")
local world = require("@engine/world")

export type Grave = { x: number, y: number, variant: string, rarity: string, hp: number, ends: number }
export type Opened = { x: number, y: number }
type Numbers = { grave_ticks: number, fade_ticks: number, grave_width: number }

local graves = {}

graves.numbers = content.kind("gravedigger") :: Numbers
graves.opened = events.define("gravedigger.opened", "Something rose from a grave.") :: events.Event<Opened>
graves.Grave = world.component(
	"gravedigger.Grave",
	{ x = 0, y = 0, variant = "", rarity = "", hp = 0, ends = 0 },
	{ variant = "variants", rarity = "rarities" }
) :: world.Component<Grave>

--- Only a card's unit leaves a grave. A token leaves none, or a Skeleton could be raised for ever.
function graves.dig(died: api.Died)
	local kit = api.match.kit(died.kit)
	if kit.form == "unit" and not kit.token then
		world.set(world.spawn(), graves.Grave, {
			x = died.x,
			y = died.y,
			variant = kit.variant,
			rarity = kit.rarity,
			hp = kit.hp,
			ends = world.tick() + graves.numbers.grave_ticks,
		})
	end
end

function graves.crumble()
	for entity, grave in world.query(graves.Grave) do
		if world.tick() >= grave.ends then
			world.despawn(entity)
		end
	end
end

--- The nearest grave within a radius of a point. Of two as near, it is the newer.
function graves.nearest(x: number, y: number, radius: number): (world.Entity?, Grave?)
	local nearest: world.Entity?, found: Grave? = nil, nil
	local least = radius * radius
	for entity, grave in world.query(graves.Grave) do
		local dx, dy = grave.x - x, grave.y - y
		local squared = dx * dx + dy * dy
		if squared <= least then
			nearest, found, least = entity, grave, squared
		end
	end
	return nearest, found
end

--- Takes that grave off the field, and returns it.
function graves.open(x: number, y: number, radius: number): Grave?
	local entity, grave = graves.nearest(x, y, radius)
	if entity and grave then
		world.despawn(entity)
		graves.opened.emit({ x = grave.x, y = grave.y })
	end
	return grave
end

return table.freeze(graves)
