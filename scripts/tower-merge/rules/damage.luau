--!strict
--!native
-- How much a hit is worth, and taking health from enemies or giving it back.
local content = require("../content")
local crowd = require("./crowd")
local rules = require("@engine/rules")
local state = require("./state")
local world = require("@engine/world")

-- Health this close to nothing is nothing, so that three thirds of it kill.
local SLIVER = 1e-9

local damage = {}

damage.attribute_multiplier = rules.define(
	"attribute_multiplier",
	"What one attribute's damage is multiplied by against another.",
	function(attacker: string, defender: string): number
		return content.attributes[attacker].against[defender] or 1
	end
)

damage.after_armor = rules.define(
	"hit_damage",
	"What is left of a hit by a tower on an enemy, given the enemy's armour and the share of it that is pierced.",
	function(amount: number, armor: number, pierce: number, _tower: world.Entity, _enemy: world.Entity): number
		return amount * (1 - armor * (1 - pierce))
	end
)

--- Takes health from an enemy, to the credit of a tower if that still stands. Returns the damage that got through.
function damage.deal(walker: crowd.Walker, amount: number, source: world.Entity?): number
	local enemy, dealt = walker.enemy, amount * walker.damage_taken
	local taken = if dealt + SLIVER >= enemy.health then enemy.health else dealt
	local tower = source and state.Tower.rows[source]
	enemy.health -= taken
	if tower and taken > 0 then
		tower.damage += taken
		enemy.last_hit = source
	end
	return dealt
end

--- Gives a living enemy a share of its full health. Returns how much it gained.
function damage.mend(walker: crowd.Walker, share: number): number
	local enemy = walker.enemy
	if enemy.health <= 0 then
		return 0
	end
	local gain = math.min(share * walker.healing * enemy.max_health, enemy.max_health - enemy.health)
	enemy.health += gain
	return gain
end

return table.freeze(damage)
