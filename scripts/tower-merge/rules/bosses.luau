--!strict
--!native
-- Bosses use their abilities as the cooldowns run out, whatever holds them in place.
local content = require("../content")
local effects = require("@engine/effects")
local happenings = require("./happenings")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

local bosses = {}

local use = rules.define(
	"use_ability",
	"A boss uses an ability. Returns the ticks until it may again.",
	function(entity: world.Entity, ability: content.Ability): number
		if not ability.passive then
			local species = world.need(entity, state.Enemy).species
			local x, y = space.position(entity)
			happenings.ability_used.emit({ boss = entity, species = species, ability = ability.id, x = x, y = y })
		end
		effects.run(ability.effects, "use", { source = entity })
		return ability.cooldown_ticks
	end
)

function bosses.tick()
	if world.count(state.Boss) == 0 then
		return
	end
	local now = world.tick()
	for entity, boss in world.query(state.Boss) do
		for _, ability in boss.abilities do
			if now >= ability.ready then
				ability.ready = now + use(entity, content.abilities[ability.id])
			end
		end
	end
end

bosses.use = use

return table.freeze(bosses)
