-- The sixteen cells of the Fireball grid. Each is cast on tick 1 at (1000, 270), 900 from the caster's base.
local arena = require("../../arena")
local cards = require("@summoner/rules/cards/cards")
local describe = require("@summoner/queries/describe")
local kits = require("@summoner/rules/cards/kits")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local world = require("@engine/world")

--- `spots` are the dummies' offsets from the aim. The first one is hit on `ticks`, and gets `status`.
local function cell(variant, rarity, spots, expected)
	test.case(`{rarity} {variant}`, function()
		arena.start()
		local dummies = {}
		for index, spot in spots do
			dummies[index] = arena.dummy(1000 + spot[1], 270 + spot[2], { flying = spot[3] == "flying" })
		end
		arena.play(cards.plain(`fireball.{variant}`, rarity), 1000)
		local heard = arena.watch(450)
		test.equal(heard("damaged", dummies[1]), expected.ticks)
		test.equal(arena.losses(dummies), expected.lost)
		test.equal((heard("afflicted", dummies[1], "status")[1] or {})[2], expected.status)
	end)
end

local FOCUS = { { 0, 10 }, { 50, 0 }, { 76, 0 }, { 77, 0 } }
cell("focused", "common", FOCUS, { ticks = { 61 }, lost = { 480, 0, 0, 0 } })
cell("focused", "rare", FOCUS, { ticks = { 46 }, lost = { 500, 0, 0, 0 } })
cell("focused", "epic", FOCUS, { ticks = { 46 }, lost = { 520, 60, 60, 0 } })
cell("focused", "legendary", FOCUS, { ticks = { 46 }, lost = { 610, 60, 60, 0 }, status = "stun" })

local SPREAD = { { 0, 116 }, { 0, 0 }, { 0, -146 }, { 0, 147 } }
cell("scatterburst", "common", SPREAD, { ticks = { 91 }, lost = { 88, 176, 0, 0 } })
cell("scatterburst", "rare", SPREAD, { ticks = { 91 }, lost = { 91, 182, 91, 0 } })
cell("scatterburst", "epic", SPREAD, { ticks = { 91, 151, 211, 271 }, lost = { 107, 202, 107, 0 }, status = "burn" })
cell("scatterburst", "legendary", SPREAD, {
	ticks = { 91, 91, 151, 151, 211, 211, 271, 271 },
	lost = { 98 + 12 + 40, 196 + 12 + 80, 98 + 12, 0 },
	status = "burn",
})

local ZONE = { { 116, 0 }, { -131, 0 }, { 0, 132 }, { 0, 0, "flying" } }
local FOUR, SIX = { 91, 151, 211, 271 }, { 91, 151, 211, 271, 331, 391 }
cell("lingering", "common", ZONE, { ticks = FOUR, lost = { 120, 0, 0, 0 } })
cell("lingering", "rare", ZONE, { ticks = FOUR, lost = { 124, 124, 0, 0 } })
cell("lingering", "epic", ZONE, { ticks = SIX, lost = { 186, 186, 0, 0 } })
cell("lingering", "legendary", ZONE, { ticks = SIX, lost = { 192, 192, 0, 0 }, status = "slow" })

local CRATER = { { 0, 0 }, { 0, 176 }, { 176, 0 }, { -176, 0 } }
cell("meteor", "common", CRATER, { ticks = { 151 }, lost = { 160, 0, 0, 0 } })
cell("meteor", "rare", CRATER, { ticks = { 106 }, lost = { 168, 0, 0, 0 } })
cell("meteor", "epic", CRATER, { ticks = { 106 }, lost = { 175, 30, 30, 30 } })
cell("meteor", "legendary", CRATER, { ticks = { 106, 136, 166 }, lost = { 330, 30, 105, 105 } })

test.case("only a Meteor is marked, and its later strikes fall forward first", function()
	arena.start()
	local ahead = arena.dummy(1176)
	arena.play("fireball.focused", 500, 100)
	arena.play(cards.plain("fireball.meteor", "legendary"), 1000)
	local spells = world.ids(state.Spell)
	test.equal(
		{ world.need(spells[1], state.Spell).marked, world.need(spells[2], state.Spell).marked },
		{ false, true }
	)
	test.equal(arena.watch(200)("damaged", ahead), { 106, 136 })
end)

test.case("a cell's text follows its effects", function()
	test.equal(describe.lines(kits.of_card(cards.plain("fireball.scatterburst", "legendary"))), {
		"Splits into 2 orbs.",
		"Deals 98 to enemies within 80 and burns those hit for 4, 3 times.",
		"Every 1 s, 4 times, deals 10 to ground enemies within 60.",
	})
end)
