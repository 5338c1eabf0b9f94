--!strict
-- The handles behind `api`, which states their types. A new rule, op, event or profile command gets a line in both.
local afflictions = require("../rules/afflictions")
local ai = require("../rules/ai")
local attacks = require("../rules/attacks")
local cards = require("../rules/cards/cards")
local collection = require("../profile/collection")
local damage = require("../rules/damage")
local decision = require("../rules/decision")
local decks = require("../rules/cards/decks")
local describe = require("../queries/describe")
local drops = require("../rules/cards/drops")
local ending = require("../rules/ending")
local events = require("@engine/events")
local ghost = require("../rules/ghost")
local growth = require("../profile/growth")
local happenings = require("../rules/happenings")
local heroes = require("../rules/cards/heroes")
local kits = require("../rules/cards/kits")
local mana = require("../rules/mana")
local offers = require("../profile/offers")
local orders = require("../rules/orders")
local pairing = require("../profile/pairing")
local placement = require("../rules/placement")
local profile = require("@engine/profile")
local rally = require("../rules/rally")
local results = require("../profile/results")
local rules = require("@engine/rules")
local setup = require("../rules/setup")
local spells = require("../rules/spells")
local units = require("../rules/units")
local view = require("../queries/view")
local vision = require("../rules/vision")

-- These declare the commands, ops and rules that are found by name.
require("../profile/deck_building")
require("../profile/welcome")
require("../rules/commands")
require("../rules/ops")

local handles = {}

--- The handle of a rule that no module exports. Its type is the one that `api` states for it.
local function named(name: string): any
	return rules.handle(rules.get(name))
end

local function profile_command(name: string): any
	return {
		name = name,
		check = named(`profile.{name}.check`),
		apply = named(`profile.{name}.apply`),
		send = function(args: any): (any, string?)
			local accepted, result = profile.send(name, args)
			return if accepted then result else nil, if accepted then nil else result
		end,
	}
end

handles.rules = {
	ai_aim = rules.handle(ai.aim),
	ai_choose = rules.handle(ai.choose),
	ai_place = rules.handle(ai.place),
	ai_plan = rules.handle(ai.plan),
	ai_weight = rules.handle(ai.weight),
	attacks_bonus = rules.handle(attacks.bonus),
	attacks_release = rules.handle(attacks.release),
	cards_fits = rules.handle(cards.fits),
	cards_power = rules.handle(cards.power),
	damage_amount = rules.handle(damage.amount),
	damage_heal = rules.handle(damage.heal),
	decks_fault = rules.handle(decks.fault),
	decks_for_ai = rules.handle(decks.for_ai),
	decks_starter = rules.handle(decks.starter),
	describe_effect = rules.handle(describe.effect),
	describe_lines = rules.handle(describe.lines),
	drops_archetype_weight = rules.handle(drops.archetype_weight),
	drops_rarity_weight = rules.handle(drops.rarity_weight),
	drops_roll = rules.handle(drops.roll),
	drops_variant = rules.handle(drops.variant),
	ending_is_spent = rules.handle(ending.is_spent),
	ending_judge = rules.handle(ending.judge),
	ending_tiebreak = rules.handle(ending.tiebreak),
	ghost_adjust = rules.handle(ghost.adjust),
	heroes_affinity = rules.handle(heroes.affinity),
	heroes_stats = rules.handle(heroes.stats),
	kits_of_base = rules.handle(kits.of_base),
	kits_of_card = rules.handle(kits.of_card),
	kits_of_signature = rules.handle(kits.of_signature),
	kits_of_token = rules.handle(kits.of_token),
	loop_dismantle_value = rules.handle(collection.dismantle_value),
	loop_fated_hero = named("loop.fated_hero"),
	loop_level_price = rules.handle(growth.level_price),
	loop_milestone_reached = rules.handle(growth.is_reached),
	loop_offer = rules.handle(offers.roll),
	loop_opponent = rules.handle(pairing.opponent),
	loop_promote_price = rules.handle(growth.promote_price),
	loop_refine_price = rules.handle(collection.refine_price),
	loop_reshapes = rules.handle(collection.reshapes),
	loop_reward = rules.handle(results.reward),
	loop_wager_refusal = rules.handle(pairing.wager_refusal),
	mana_regen = rules.handle(mana.regen),
	match_report = rules.handle(view.report),
	orders_give = rules.handle(orders.give),
	orders_place_refusal = rules.handle(orders.place_refusal),
	orders_slot_refusal = rules.handle(orders.slot_refusal),
	placement_spots = rules.handle(placement.spots),
	rally_call = rules.handle(rally.call),
	setup_fault = rules.handle(setup.fault),
	setup_field = rules.handle(setup.field),
	setup_shuffle = rules.handle(setup.shuffle),
	setup_start = rules.handle(setup.start),
	spells_travel_ticks = rules.handle(spells.travel_ticks),
	statuses_admit = named("statuses.admit"),
	statuses_inflict = rules.handle(afflictions.inflict),
	unit_decide = rules.handle(decision.decide),
	unit_flees = rules.handle(decision.flees),
	unit_leaves_post = rules.handle(decision.leaves_post),
	units_room = rules.handle(units.room),
	units_spawn = rules.handle(units.spawn),
	units_squad_size = rules.handle(units.squad_size),
	vision_sees_point = rules.handle(vision.sees_point),
	vision_zone = rules.handle(vision.zone),
}

handles.ops = {
	damage = named("op.damage"),
	dash = named("op.dash"),
	heal = named("op.heal"),
	lifesteal = named("op.lifesteal"),
	mana = named("op.mana"),
	opener = named("op.opener"),
	siege = named("op.siege"),
	splash = named("op.splash"),
	status = named("op.status"),
	stealth = named("op.stealth"),
	summon = named("op.summon"),
	taunt = named("op.taunt"),
}

handles.events = {
	played = events.handle(happenings.played),
	summoned = events.handle(happenings.summoned),
	swung = events.handle(happenings.swung),
	attacked = events.handle(happenings.attacked),
	dashed = events.handle(happenings.dashed),
	retreated = events.handle(happenings.retreated),
	burst = events.handle(happenings.burst),
	damaged = events.handle(happenings.damaged),
	healed = events.handle(happenings.healed),
	afflicted = events.handle(happenings.afflicted),
	died = events.handle(happenings.died),
	charged = events.handle(happenings.charged),
	swelled = events.handle(happenings.swelled),
	rallied = events.handle(happenings.rallied),
	marched = events.handle(happenings.marched),
	omen = events.handle(happenings.omen),
	overtime = events.handle(happenings.overtime),
	exhausted = events.handle(happenings.exhausted),
	ended = events.handle(happenings.ended),
}

handles.profile_commands = {
	add_card = profile_command("add_card"),
	arrive = profile_command("arrive"),
	buy_drop = profile_command("buy_drop"),
	clear_deck = profile_command("clear_deck"),
	delete_deck = profile_command("delete_deck"),
	dismantle = profile_command("dismantle"),
	dismiss_summary = profile_command("dismiss_summary"),
	fill_deck = profile_command("fill_deck"),
	keep = profile_command("keep"),
	level_up = profile_command("level_up"),
	new_deck = profile_command("new_deck"),
	open_match = profile_command("open_match"),
	open_wager = profile_command("open_wager"),
	promote = profile_command("promote"),
	quit_match = profile_command("quit_match"),
	refine = profile_command("refine"),
	remove_card = profile_command("remove_card"),
	rename_deck = profile_command("rename_deck"),
	reshape = profile_command("reshape"),
	select_deck = profile_command("select_deck"),
	set_flag = profile_command("set_flag"),
	set_hero = profile_command("set_hero"),
	settle_match = profile_command("settle_match"),
	settle_online = profile_command("settle_online"),
	show_offer = profile_command("show_offer"),
	unlock_hero = profile_command("unlock_hero"),
}

return table.freeze(handles)
