-- The content patch that undoes balance tuning, so that tests can state exact figures.
return {
	["tuning/overtime/base_damage_percent"] = 133,
	["archetypes/warrior/stats/hp"] = 100,
	["archetypes/stalker/stats/hp"] = 70,
	["archetypes/wisps/stats/hp"] = 35,
	["archetypes/wisps/stats/damage"] = 9,
	["variants/wisps.veiled/stats/damage"] = 8,
	["tokens/wisp/stats/damage"] = 9,
	["archetypes/drake/stats/hp"] = 180,
	["archetypes/drake/stats/damage"] = 26,
	["archetypes/tower/stats/hp"] = 220,
	["archetypes/nest/mana"] = 4,
	["variants/drake.brood/stats/hp"] = 140,
	["heroes/storm/start_mana"] = 7,
	["heroes/storm/signature/effects/1/amount"] = 70,
	["heroes/storm/regen"] = 400,
	["heroes/earth/regen"] = 380,
}
