--!strict
-- What the bits of a body's `layers` mean.

local layers = {
	GROUND = 1,
	AIR = 2,
	STRUCTURE = 4,
	BASE = 8,
	-- In stealth, and not exposed.
	HIDDEN = 16,
	-- Free to be pushed by its allies.
	LOOSE = 32,
	-- Fighting hand to hand. It gives way only to others that are, so that the ranks behind cannot shove it into the enemy.
	ENGAGED = 64,

	MOBILE = 1 + 2,
	SUMMONS = 1 + 2 + 4,
	SOLID = 1 + 4 + 8,
	ALL = 1 + 2 + 4 + 8,
}

return table.freeze(layers)
