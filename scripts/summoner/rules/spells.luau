--!strict
-- Spells and signatures in step 4: a spell travels, lands, and leaves strikes that fire its effects.
local content = require("../content")
local effects = require("@engine/effects")
local field = require("./field")
local game = require("@engine/game")
local kits = require("./cards/kits")
local rules = require("@engine/rules")
local state = require("./state")
local units = require("./units")
local world = require("@engine/world")

local FORGIVEN = 0.000001

local spells = {}

effects.trigger("land", "A spell has arrived.")
effects.trigger("linger", "A spell's zone pulses.")
effects.trigger("aftershock", "A later strike of a spell has arrived.")

spells.travel_ticks = rules.define(
	"spells.travel_ticks",
	"How long a spell takes to land `length` away from its caster's base.",
	function(kit: kits.Kit, length: number): number
		local flight = if kit.bolt_speed then math.ceil(game.tick_rate() * length / kit.bolt_speed - FORGIVEN) else 0
		return kit.delay_ticks + math.max(0, flight)
	end
)

--- Sends a spell or signature on its way.
function spells.cast(side: number, key: string, x: number, y: number)
	local kit, now = state.kit(key), state.match().now
	local from_x, from_y = field.base(side)
	local length = math.sqrt((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y))
	world.set(world.spawn(), state.Spell, {
		side = side,
		kit = key,
		x = x,
		y = y,
		from_x = if kit.bolt_speed then from_x else nil,
		from_y = if kit.bolt_speed then from_y else nil,
		cast = now,
		lands = now + spells.travel_ticks(kit, length),
		marked = kit.delay_ticks > 0,
	})
end

local function land(spell: state.Spell, now: number)
	for _, strike in state.kit(spell.kit).strikes do
		world.set(world.spawn(), state.Strike, {
			side = spell.side,
			kit = spell.kit,
			fires = strike.fires,
			x = spell.x + strike.forward * field.forward(spell.side),
			y = spell.y + strike.across,
			due = now + strike.after_ticks,
			pulses = strike.pulses,
			zone = strike.pulses > 1,
		})
	end
end

local function fire(entity: world.Entity, strike: state.Strike)
	local details: units.Details = { side = strike.side, kit = strike.kit, struck = {} }
	effects.run(
		state.kit(strike.kit).effects,
		strike.fires,
		{ source = entity, x = strike.x, y = strike.y, data = details }
	)
	strike.pulses -= 1
	strike.due += content.tuning.pulse_ticks
	if strike.pulses == 0 then
		world.despawn(entity)
	end
end

function spells.tick()
	if world.count(state.Spell) + world.count(state.Strike) == 0 then
		return
	end
	local now = state.match().now
	for entity, spell in world.query(state.Spell) do
		if now >= spell.lands then
			land(spell, now)
			world.despawn(entity)
		end
	end
	for entity, strike in world.query(state.Strike) do
		if now >= strike.due then
			fire(entity, strike)
		end
	end
end

return table.freeze(spells)
