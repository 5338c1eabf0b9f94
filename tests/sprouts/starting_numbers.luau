-- The numbers on which the worked examples were computed, where the game has been tuned since.
return {
	["maps/map.glade/guard_level"] = 2,
	["attacks/atk.mend/effects/1/amount"] = 10,
	["passives/pas.tender/effects/1/amount"] = 0,
	["sprouts/sprout.moss_golem/base_stats"] = { hp = 70, attack = 8, speed = 1 },
	["tuning/battle/carry"] = 0,
	["tuning/commune/core_bonus"] = 3,
	["tuning/economy/local_cap"] = 5,
	["tuning/rewards/purify"] = {},
	["tiles/tile.water.brook/effects/2/amount"] = 0,
	["smogs/smog.smogling/base_stats/attack"] = 7,
	["smogs/smog.blight_heart/base_stats/hp"] = 500,
	["smogs/smog.blight_heart/base_stats/attack"] = 12,
	["tuning/decay/spread_towards"] = 1,
}
