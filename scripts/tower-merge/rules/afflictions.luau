--!strict
--!native
-- Whether a status lands, for how long, and what a repeat of it does.
local content = require("../content")
local crowd = require("./crowd")
local happenings = require("./happenings")
local rules = require("@engine/rules")
local state = require("./state")
local stats = require("./stats")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local resists = rules.define(
	"status_resisted",
	"Whether an enemy shrugs off a status now.",
	function(walker: crowd.Walker, status: content.Status): boolean
		local enemy = walker.enemy
		return enemy.health <= 0
			or (status.control and world.tick() <= enemy.immune_until)
			or enemy.suffered[status.id] == true
			or (not status.affects_bosses and walker.traits.boss)
			or (status.harmful and walker.damage_taken == 0)
	end
)

local duration = rules.define(
	"status_ticks",
	"How long a status lasts on an enemy, given its usual length.",
	function(walker: crowd.Walker, status: content.Status, ticks: number): number
		return if status.control then math.ceil(ticks * walker.traits.control_time) else ticks
	end
)

local renew = rules.define(
	"status_renewal",
	"The status that is kept when one lands again: the stronger values, the later end and the old pulse clock.",
	function(new: statuses.Status, old: statuses.Status): statuses.Status
		new.strength = math.max(new.strength, old.strength)
		new.ends = math.max(new.ends or 0, old.ends or 0)
		new.next_pulse = old.next_pulse
		if (old.data or 0) > (new.data or 0) then
			new.data, new.source = old.data, old.source
		end
		return new
	end
)

local function mark(enemy: state.Enemy, status: content.Status, ends: number)
	if status.control then
		enemy.immune_until = ends + content.tuning.control_immunity_ticks
	end
	if status.once_per_enemy then
		enemy.suffered[status.id] = true
	end
end

local function announce(holder: world.Entity, walker: crowd.Walker?, id: string)
	local place: { x: number, y: number }? = walker or world.get(holder, state.Tower) :: any
	if place then
		happenings.status_applied.emit({ holder = holder, status = id, x = place.x, y = place.y })
	end
end

-- A pulsing status keeps its source's levelled damage as its `data`: the most that one pulse may take, even after
-- that tower is sold.
local function admit(holder: world.Entity, new: statuses.Status, old: statuses.Status?): statuses.Status?
	local status, walker, now = content.statuses[new.id], crowd.find(holder), world.tick()
	local ticks = if new.ends then new.ends - now else status.ticks
	if walker then
		if resists(walker, status) then
			return nil
		end
		ticks = duration(walker, status, ticks)
		mark(walker.enemy, status, now + ticks)
	end
	new.ends = now + ticks
	new.strength = math.min(new.strength, status.max_strength or math.huge)
	local post = status.pulse_ticks and new.source and stats.army.get().by_entity[new.source]
	if post then
		new.data = post.levelled_damage
	end
	if old then
		return renew(new, old)
	end
	announce(holder, walker, new.id)
	return new
end

local function changed(holder: world.Entity)
	local walker = crowd.find(holder)
	local post = not walker and stats.army.get().by_entity[holder]
	if walker then
		crowd.refresh(walker)
	elseif post then
		stats.refresh(post)
	end
end

statuses.configure({
	definition = function(id: string): any
		return content.statuses[id]
	end,
	admit = admit,
	references = { id = "statuses" },
	changed = changed,
})

return table.freeze({ resists = resists, duration = duration, renew = renew })
