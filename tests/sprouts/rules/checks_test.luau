-- Content that must be refused, each with a message that says what to do.
local test = require("@engine/test")

local PINE = "tiles/tile.nature.whispering_pine_forest"

local function rejects_effect(name, text, effect)
	test.rejects(name, text, { [`{PINE}/effects`] = { effect } })
end

local function nature(fields)
	local effect = { op = "add", stat = "output.nature", amount = 1 }
	for field, value in fields do
		effect[field] = value
	end
	return effect
end

rejects_effect("an unknown op", "cleanse_decay", nature({ op = "clense_decay" }))
rejects_effect("an unknown stat", "output.nature", nature({ stat = "output.natur" }))
rejects_effect("an unknown field", "interval_turns", nature({ interval_turn = 2 }))
rejects_effect("an unknown trigger", "start_of_turn", nature({ when = "start_of_tern" }))
rejects_effect("an unknown scope", "adjacent", nature({ target = { scope = "adjacnt" } }))
rejects_effect("a radius scope with no radius", "needs a radius", nature({ target = { scope = "radius" } }))
rejects_effect("a unit's stat on a tile", "aura_sprout", nature({ stat = "defense" }))
rejects_effect("a unit's trigger on a tile", "trigger of units", nature({ when = "always" }))
rejects_effect("an interval on a live stat", "no interval", nature({ stat = "purity", interval_turns = 2 }))
rejects_effect("a turn that never comes", "never holds", nature({ condition = { turn_mod = { mod = 2, eq = 2 } } }))

rejects_effect("both names of the interval", "drop one", nature({ interval = 2, interval_turns = 3 }))
rejects_effect("two timers that differ", "one timer", {
	op = "convert",
	interval_turns = 3,
	amount = { from = { nature = 1 }, to = { earth = 1 }, period = 2 },
})

test.rejects("a tag in capitals", "lower case", { [`{PINE}/tags`] = { "Forest" } })
test.rejects("a Totem off its map", "off the map", { ["maps/map.glade/totem_pos/x"] = 16 })
test.rejects("two things on a hex", "move one", { ["maps/map.glade/totem_pos"] = { x = 13, y = 3 } })
test.rejects("a tile's stat on an item", "tile's stat", { ["items/item.salve/effects/1/stat"] = "purity" })
test.rejects("an attack that never fires", "on_use", { ["attacks/atk.jab/effects/1/when"] = "always" })
test.rejects("a unique Core Tile", "not a common tile", {
	["totems/totem.heartseed/core_tiles"] = { "tile.earth.earthen_core" },
})
