--!strict
-- `api.team`: the player's Sprouts.
local demand = require("./demand")
local query = require("../queries/team")
local roster = require("../rules/roster")
local state = require("../rules/state")
local units = require("../rules/units")
local world = require("@engine/world")

local team = { roster = query.roster }

function team.member(entity: world.Entity): query.Member?
	return if world.get(entity, state.Sprout) then query.member(entity) else nil
end

function team.add(kind: string): world.Entity
	return roster.add(demand.id("sprouts", kind))
end

function team.raise(entity: world.Entity)
	if not roster.at_cap(demand.living_sprout(entity)) then
		roster.raise(entity)
	end
end

function team.set_hp(entity: world.Entity, hp: number)
	local sprout, whole = demand.living_sprout(entity), math.floor(demand.number(hp))
	for _, fighter in world.query(state.Fighter) do
		if fighter.sprout == entity then
			error(`the Sprout {entity} is in a battle; change its fighter`, 2)
		end
	end
	if whole <= 0 then
		roster.kill(entity)
	else
		sprout.hp = math.min(whole, units.max_hp(sprout.kind, sprout.level))
	end
end

return table.freeze(team)
