--!strict
-- A handle for each of the game's rules, events and commands. `api.luau` gives their types.
local commands = require("@engine/commands")
local events = require("@engine/events")
local happenings = require("../rules/happenings")
local rules = require("@engine/rules")

-- These declare the rules and commands, or require the modules that do.
require("../profile/record")
require("../queries/wording/effects")
require("../rules/commands/team")
require("../rules/commands/trade")
require("../rules/commands/turn")
require("../rules/effects/vocabulary")
require("../rules/setup")

local RULES = {
	"artefact.claim",
	"attack.reach",
	"battle.act",
	"battle.aftermath",
	"battle.damage",
	"battle.defeat",
	"battle.fighter",
	"battle.healing",
	"battle.patient",
	"battle.result",
	"battle.targets",
	"battle.victory",
	"commune.draw",
	"commune.unique",
	"commune.weight",
	"decay.age",
	"decay.attacker",
	"decay.is_ravenous",
	"decay.reward",
	"decay.spread_count",
	"decay.spread_target",
	"decay.surges",
	"decay.wither",
	"defence.is_possible",
	"difficulty.twists",
	"economy.cap",
	"effect.amount",
	"effect.pass",
	"guard.draw",
	"guard.level",
	"item.roll",
	"op.aura_sprout",
	"op.cleanse_decay",
	"op.corrode",
	"op.damage",
	"op.damage_decay",
	"op.enrage",
	"op.extra_hit",
	"op.heal",
	"output.pay",
	"placement.is_legal",
	"placement.range",
	"post.multiplier",
	"profile.record_deed.apply",
	"profile.record_deed.check",
	"recipe.cost",
	"setup.map",
	"setup.team",
	"setup.terrain",
	"sprout.level_cost",
	"sprout.next_kind",
	"sprout.regeneration",
	"squad.guard",
	"squad.ordinary",
	"step.attacks",
	"step.cleansing",
	"step.closing",
	"step.conversion",
	"step.decay",
	"step.growth",
	"step.healing",
	"step.production",
	"step.totem",
	"totem.strength",
	"turn.begin",
	"turn.steps",
	"unit.attack",
	"unit.bonuses",
	"unit.max_hp",
	"unlock.is_open",
	"warning.limit",
	"warning.turns",
	"warning.weight",
	"wording.action",
}

local COMMANDS = {
	"abandon",
	"assign",
	"attack",
	"choose",
	"clear_formation",
	"close_battle",
	"convert",
	"defend",
	"end_turn",
	"equip",
	"level_up",
	"pause",
	"pin",
	"place",
	"post",
	"recall",
	"unequip",
	"use_seed",
	"yield",
}

-- The engine finds rules and commands by name, so nothing here knows their types.
local rule_handles: any, command_handles: any = {}, {}
for _, name in RULES do
	rule_handles[string.gsub(name, "%.", "_")] = rules.handle(rules.get(name))
end
for _, name in COMMANDS do
	command_handles[name] = commands.get(name)
end

return table.freeze({
	rules = rule_handles,
	commands = command_handles,
	events = {
		turn_started = events.handle(happenings.turn_started),
		step_started = events.handle(happenings.step_started),
		run_ended = events.handle(happenings.run_ended),
		unlocked = events.handle(happenings.unlocked),
		commune_offered = events.handle(happenings.commune_offered),
		card_chosen = events.handle(happenings.card_chosen),
		tile_discarded = events.handle(happenings.tile_discarded),
		core_changed = events.handle(happenings.core_changed),
		tile_placed = events.handle(happenings.tile_placed),
		tile_spawned = events.handle(happenings.tile_spawned),
		tile_transformed = events.handle(happenings.tile_transformed),
		tile_fell = events.handle(happenings.tile_fell),
		artefact_claimed = events.handle(happenings.artefact_claimed),
		decay_spread = events.handle(happenings.decay_spread),
		decay_damaged = events.handle(happenings.decay_damaged),
		decay_removed = events.handle(happenings.decay_removed),
		decay_surged = events.handle(happenings.decay_surged),
		warning_changed = events.handle(happenings.warning_changed),
		decay_attacked = events.handle(happenings.decay_attacked),
		resource_changed = events.handle(happenings.resource_changed),
		item_found = events.handle(happenings.item_found),
		recipe_used = events.handle(happenings.recipe_used),
		converter_paused = events.handle(happenings.converter_paused),
		tier_raised = events.handle(happenings.tier_raised),
		sprout_bloomed = events.handle(happenings.sprout_bloomed),
		sprout_levelled = events.handle(happenings.sprout_levelled),
		sprout_healed = events.handle(happenings.sprout_healed),
		sprout_died = events.handle(happenings.sprout_died),
		sprout_moved = events.handle(happenings.sprout_moved),
		sprout_equipped = events.handle(happenings.sprout_equipped),
		battle_started = events.handle(happenings.battle_started),
		battle_resolved = events.handle(happenings.battle_resolved),
		battle_closed = events.handle(happenings.battle_closed),
		fighter_acted = events.handle(happenings.fighter_acted),
		fighter_hit = events.handle(happenings.fighter_hit),
		fighter_healed = events.handle(happenings.fighter_healed),
		fighter_died = events.handle(happenings.fighter_died),
	},
})
