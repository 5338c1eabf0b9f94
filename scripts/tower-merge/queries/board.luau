--!strict
-- The map, and the towers and enemies that are on it now. The rows are for reading only.
local atlas = require("../rules/atlas")
local content = require("../content")
local crowd = require("../rules/crowd")
local enemies = require("../rules/enemies")
local field = require("../rules/field")
local game = require("@engine/game")
local resettling = require("../rules/resettling")
local space = require("@engine/space")
local state = require("../rules/state")
local stats = require("../rules/stats")
local world = require("@engine/world")

export type Layout = atlas.Layout
export type Tower = state.Tower
export type Enemy = state.Enemy
export type Boss = state.Boss

--- `seconds` is the time until the next use, and `share` how much of the cooldown has passed.
export type Timer = { id: string, name: string, passive: boolean, seconds: number, share: number }

local board = {
	Tower = state.Tower,
	Enemy = state.Enemy,
	Boss = state.Boss,
	stranded = resettling.stranded,
	--- Every map's id in order, and the maps by id. They can be read with no run.
	map_ids = atlas.ids,
	layouts = atlas.layouts,
	coverage = atlas.coverage,
	layout = field.layout,
	is_cell = field.is_cell,
	tower_at = field.tower_at,
	point = field.point,
	stats = stats.of,
	armor = enemies.armor,
}

--- A value that is replaced whenever a tower comes, goes or changes. Compare it to know when to work things out again.
function board.revision(): unknown
	return stats.army.get()
end

function board.is_on_map(x: number, y: number): boolean
	return x >= 1 and x <= field.layout().map.width and y >= 1 and y <= field.layout().map.height
end

function board.path_length(lane: number?): number
	return field.lane(lane).length
end

--- Whether no tower can hurt flying enemies.
function board.is_grounded(): boolean
	for _, tower in world.query(state.Tower) do
		if stats.hits_flying(tower.species) then
			return false
		end
	end
	return true
end

--- The enemies within a radius that can still be hit, oldest first.
function board.enemies_near(x: number, y: number, radius: number): { world.Entity }
	local walkers, found = crowd.get().by_entity, {}
	for _, entity in space.within(x, y, radius) do
		local walker = walkers[entity]
		if walker and walker.targetable and walker.enemy.health > 0 then
			table.insert(found, entity)
		end
	end
	return found
end

--- The cooldowns of a boss's abilities.
function board.timers(entity: world.Entity): { Timer }
	local timers = {}
	for index, held in world.need(entity, state.Boss).abilities do
		local ability, left = content.abilities[held.id], math.max(held.ready - world.tick(), 0)
		timers[index] = {
			id = held.id,
			name = ability.name,
			passive = ability.passive,
			seconds = left / game.tick_rate(),
			share = math.max(1 - left / ability.cooldown_ticks, 0),
		}
	end
	return timers
end

return table.freeze(board)
