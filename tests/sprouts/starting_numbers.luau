-- Undoes the tuning of the numbers on which the rule tests were worked out.
local SMOGLING, SPITTER, BRUTE = "smog.smogling", "smog.spitter", "smog.brute"

return {
	["maps/map.glade/guard_level"] = 2,
	["maps/map.old_wood/guard_level"] = 6,
	["maps/map.deepwood/guard_level"] = 4,
	["maps/map.glade/ravenous/chance"] = 0,
	["maps/map.old_wood/ravenous/chance"] = 0,
	["maps/map.deepwood/ravenous/chance"] = 0,
	["smogs/smog.smogling/base_stats/attack"] = 7,
	["smogs/smog.blight_heart/base_stats/hp"] = 500,
	["smogs/smog.blight_heart/base_stats/attack"] = 12,
	["totems/totem.bloomspire/effects/1/amount/amount"] = 0.1,
	["totems/totem.stoneward/effects/1/amount/amount"] = 2,
	["totems/totem.wavecall/effects"] = { { op = "add", stat = "output.water", amount = 2 } },
	["tuning/decay/spread_towards"] = 1,
	["tuning/decay/warnings"] = 3,
	["tuning/decay/surge/from_turn"] = 1000,
	["tuning/battle/turns_per_level"] = 10,
	["tuning/battle/squads"] = {
		{ from_turn = 1, smogs = { F1 = SMOGLING, F2 = SMOGLING } },
		{ from_turn = 20, smogs = { F1 = SMOGLING, F2 = SMOGLING, B2 = SPITTER } },
		{ from_turn = 40, smogs = { F1 = SMOGLING, F2 = BRUTE, F3 = SMOGLING, B2 = SPITTER } },
	},
}
