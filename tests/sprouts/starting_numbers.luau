-- The numbers on which the worked examples were computed, where the game has been tuned since.
return {
	["maps/map.glade/guard_level"] = 2,
	["smogs/smog.smogling/base_stats/attack"] = 7,
	["smogs/smog.blight_heart/base_stats/hp"] = 500,
	["smogs/smog.blight_heart/base_stats/attack"] = 12,
	["tuning/decay/spread_towards"] = 1,
}
