--!strict
--!native
-- What effects do. Damage, heals and statuses are queued for step 5, so that no side gains by going first.
local afflictions = require("./afflictions")
local content = require("../content")
local effects = require("@engine/effects")
local happenings = require("./happenings")
local layers = require("./layers")
local mana = require("./mana")
local percent = require("./cards/percent")
local space = require("@engine/space")
local state = require("./state")
local targets = require("./targets")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity

local function announce(cast: effects.Cast, found: { Entity })
	local effect: content.Effect = cast.effect
	local target = effect.target
	if not target or cast.status or target.scope == "struck" or target.scope == "self" then
		return
	end
	local points = {}
	for index, entity in found do
		local x, y = space.position(entity)
		points[index] = { x = x, y = y }
	end
	local x, y = targets.origin(cast)
	happenings.burst.emit({
		side = cast.data.side,
		kit = cast.data.kit,
		when = effect.when,
		op = effect.op,
		status = if effect.op == "status" then effect.status else nil,
		scope = target.scope,
		x = x,
		y = y,
		radius = target.radius or 0,
		points = points,
	})
end

local function amount_of(cast: effects.Cast): number
	return cast.effect.amount or cast.status.strength
end

effects.op("damage", "Deals `amount` to each target.", function(cast: effects.Cast, found: { Entity })
	local details: units.Details? = cast.data
	local is_spell = details ~= nil and state.kit(details.kit).form == "spell"
	announce(cast, found)
	for _, target in found do
		local hit: state.Hit = {
			kind = if cast.status then "status" elseif is_spell then "spell" else "effect",
			side = if details then details.side else state.enemy_of(world.need(target, state.Unit).side),
			source = cast.source,
			target = target,
			kit = if details then details.kit else nil,
			amount = amount_of(cast),
			ignores_armour = cast.effect.ignores_armour,
		}
		table.insert(state.pending().hits, hit)
		table.insert(targets.struck(cast), target)
	end
end)

effects.op("heal", "Heals each target by `amount`.", function(cast: effects.Cast, found: { Entity })
	announce(cast, found)
	for _, target in found do
		table.insert(state.pending().heals, { target = target, amount = amount_of(cast) })
	end
end)

effects.op("status", "Gives each target a status.", function(cast: effects.Cast, found: { Entity })
	local effect = cast.effect
	local status, pulses: number? = content.statuses[effect.status], effect.pulses
	local affinity = if status.harms and cast.data then state.kit(cast.data.kit).affinity else 100
	announce(cast, found)
	for _, target in found do
		local affliction: state.Affliction = {
			target = target,
			status = effect.status,
			source = cast.source,
			strength = percent(effect.amount, affinity),
			ticks = if pulses then pulses * (status.pulse_ticks or 1) else effect.ticks,
		}
		if effect.when == "summoned" and target == cast.source then
			afflictions.inflict(affliction)
		else
			table.insert(state.pending().statuses, affliction)
		end
	end
end)

effects.op(
	"splash",
	"Deals `percent` of an attack to the other targets.",
	function(cast: effects.Cast, found: { Entity })
		local hit: state.Hit = cast.data.hit
		local reaches = units.prey(state.kit(cast.data.kit)) + layers.BASE
		announce(cast, found)
		for _, target in found do
			if bit32.btest(world.need(target, state.Unit).layers, reaches) then
				local splash = table.clone(hit)
				splash.kind, splash.target, splash.share, splash.triggers = "splash", target, cast.effect.percent, nil
				table.insert(state.pending().hits, splash)
			end
		end
	end
)

effects.op(
	"lifesteal",
	"Heals the attacker by `percent` of the HP that it took from a unit.",
	function(cast: effects.Cast)
		local victim = world.need(cast.subject :: Entity, state.Unit)
		if cast.source and bit32.btest(victim.layers, layers.MOBILE) then
			table.insert(
				state.pending().heals,
				{ target = cast.source, amount = percent(cast.data.removed, cast.effect.percent) }
			)
		end
	end
)

effects.op("summon", "Summons `count` tokens with `hp` where it happens.", function(cast: effects.Cast)
	local effect, side = cast.effect, targets.side(cast)
	local parent = if cast.data then cast.data.kit else world.need(cast.subject :: Entity, state.Unit).kit
	local x, y = targets.origin(cast)
	units.call_tokens(side, state.token_key(parent, effect.token, effect.hp), effect.count, x, y)
end)

effects.op("mana", "Gives the owner's side `amount` mana, up to its cap.", function(cast: effects.Cast)
	mana.gain(targets.side(cast), cast.effect.amount * content.tuning.points_per_mana)
end)

return nil
