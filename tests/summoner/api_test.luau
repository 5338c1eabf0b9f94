-- `@summoner/api`, used as a mod uses it. The case at the end builds an archetype with a mechanic of its own.
local api = require("@summoner/api")
local effects = require("@engine/effects")
local happenings = require("@summoner/rules/happenings")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local rules = require("@engine/rules")
local run = require("@engine/run")
local saves = require("@engine/saves")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")
local visit = require("./screens/visit")
local world = require("@engine/world")

local LEFT, RIGHT = api.LEFT, api.RIGHT

local DECLARERS = {}
for path in
	string.gmatch(
		[[
		profile/collection profile/growth profile/pairing profile/results queries/describe queries/view rules/afflictions
		rules/ai rules/attacks rules/cards/cards rules/cards/decks rules/cards/drops rules/cards/heroes rules/cards/kits
		rules/damage rules/decision rules/ending rules/ghost rules/mana rules/orders rules/placement rules/setup
		rules/spells rules/units rules/vision
		]],
		"%S+"
	)
do
	table.insert(DECLARERS, require(`@summoner/{path}`))
end

local function start()
	run.start(api.match.quiet_setup("water"), 1)
end

local function place(side, variant, x, delay)
	return api.units.spawn(api.match.add_card(side, api.cards.plain(variant)), x, 270, delay)
end

local function lost(entity)
	local unit = api.units.get(entity)
	return unit.max_hp - unit.hp
end

test.case("every event, and every rule that a module exports, has a handle under its own name", function()
	for name in happenings do
		test.equal(api.events[name] and api.events[name].name, name)
	end
	local found = 0
	for _, module in DECLARERS do
		for _, value in module do
			local is_rule, handle = pcall(rules.handle, value)
			if is_rule then
				found += 1
				local own = api.rules[string.gsub(handle.name, "%.", "_")]
				test.equal(own and own.name, handle.name)
			end
		end
	end
	assert(found > 50, "the rules were not found")
	for name, handle in api.profile.commands do
		test.equal({ handle.check.name, handle.apply.name }, { `profile.{name}.check`, `profile.{name}.apply` })
	end
end)

test.case("a dealt card is played through its handle, for its mana", function()
	start()
	api.match.deal(LEFT, 2, api.cards.plain("warrior.line"))
	api.match.set_mana(LEFT, 0)
	test.equal(api.commands.play.send({ slot = 2, x = 500, y = 270 }), false)
	api.match.set_mana(LEFT, 99)
	assert(api.commands.play.send({ slot = 2, x = 500, y = 270 }))
	local kit = api.units.kit(api.units.army(LEFT)[1])
	test.equal(
		{ kit.variant, api.match.mana(LEFT) },
		{ "warrior.line", api.match.hero_stats(LEFT).mana_cap - kit.mana }
	)
end)

test.case("damage, heals and statuses land on the next tick, in the game's order", function()
	start()
	local golem = place(RIGHT, "golem.warden", 1200, 9999)
	api.units.hurt(golem, { amount = 50 })
	api.units.heal(golem, 20)
	api.units.afflict(golem, "shield", { strength = 15, ticks = 60 })
	test.equal(lost(golem), 0)
	run.step(1)
	test.equal({ lost(golem), api.units.shield(golem) }, { 30, 15 })
end)

test.case("units are moved and summoned inside the field, and found by their edges", function()
	start()
	local warrior = place(LEFT, "warrior.line", 500, 9999)
	local radius, width = api.units.kit(warrior).radius, api.field.size()
	test.equal(
		{ api.units.within(LEFT, 600, 270, 100 - radius), api.units.within(RIGHT, 600, 270, 100) },
		{ { warrior }, {} }
	)
	api.units.move(warrior, 1e6, -5)
	test.equal({ api.units.position(warrior) }, { width - radius, radius })
	api.units.summon(api.match.token_key(api.units.get(warrior).kit, "sprout", 20), 999, 500, 270)
	test.equal(api.rules.units_room.call(LEFT), 0)
end)

test.case("a spell is cast into the fog for nothing", function()
	start()
	local golem = place(RIGHT, "golem.warden", 1500, 9999)
	api.match.cast(api.match.add_card(LEFT, api.cards.plain("lightning.clap")), 1500, 270)
	run.step(1)
	assert(lost(golem) > 0, "the spell did nothing")
end)

test.case("a change that makes no sense says why", function()
	start()
	local card, base = api.cards.plain("tide.rain"), api.match.side(LEFT).base
	local spell = api.match.add_card(LEFT, card)
	for words, call in
		{
			['no card "warior"'] = { api.cards.plain, "warior" },
			['no hero "nobody"'] = { api.match.quiet_setup, "nobody" },
			["no side 3"] = { api.match.set_mana, 3, 1 },
			["no slot 9"] = { api.match.deal, LEFT, 9, card },
			['no token "elf"'] = { api.match.token_key, spell, "elf", 1 },
			["not a kit's key"] = { api.units.spawn, "warrior.line", 0, 0 },
			["neither a unit nor"] = { api.units.spawn, spell, 0, 0 },
			["not a spell"] = { api.match.cast, api.units.get(base).kit, 0, 0 },
			["999 is not a unit"] = { api.units.heal, 999, 1 },
			["not a whole number"] = { api.units.hurt, base, { amount = 0.5 } },
			['no status "wet"'] = { api.units.afflict, base, "wet", {} },
		}
	do
		test.raises(words, function()
			call[1](table.unpack(call, 2))
		end)
	end
end)

test.case("a profile command returns its result, or the reason for its refusal", function()
	local commands = api.profile.commands
	commands.arrive.send({ seed = 1 })
	local id = commands.buy_drop.send({})
	test.equal(api.profile.card(api.profile.get(), id).fresh, true)
	test.equal({ commands.buy_drop.send({}) }, { nil, "It needs 100 Gold, and you have 0." })
end)

-- A Mourner heals when an ally falls near it, and each such death adds 1 to its blows.
local Grief = world.component("Grief", { deaths = 0 }, {})

effects.trigger("ally_fell", "An ally has died near the owner.")

api.events.died.on(function(died)
	for _, entity in api.units.within(died.side, died.x, died.y, 150) do
		if api.units.kit(entity).triggers.ally_fell then
			local grief = world.get(entity, Grief) or world.set(entity, Grief)
			grief.deaths += 1
			api.units.fire(entity, "ally_fell")
		end
	end
end)

api.rules.damage_amount.wrap(function(inner, hit, victim)
	local grief = hit.source and world.get(hit.source, Grief)
	return inner(hit, victim) + (if grief then grief.deaths else 0)
end)

local screen = api.screen()

screen.draw("over", function()
	for entity, grief in world.query(Grief) do
		if screen.shows_unit(entity) then
			playfield.text(`Grief {grief.deaths}`, api.units.position(entity))
		end
	end
end)

screen.add_card_row(function(card)
	return if api.cards.effect(api.cards.kit(card), "heal") then { text = "A healer" } else nil
end)

screen.add_unit_row(function(entity)
	return if world.get(entity, Grief) then { text = "In mourning" } else nil
end)

screen.add_slot({
	width = 160,
	height = 30,
	draw = function(area)
		ui.label(`Mourners: {world.count(Grief)}`, area)
	end,
})

local MOURNER = {
	["archetypes/mourner"] = {
		name = "Mourner",
		form = "unit",
		element = "void",
		role = "assault",
		family = "shade",
		mana = 3,
		stats = { hp = 100, damage = 10, attack_rate = 1, windup_ticks = 10, speed = 0, range = 30 },
	},
	["variants/mourner.grey"] = {
		archetype = "mourner",
		name = "Grey",
		effects = { { when = "ally_fell", op = "heal", amount = 25, target = { scope = "self" } } },
	},
	["texts/effect.when.ally_fell"] = "When an ally falls, {what}.",
}

test.case("an archetype with a trigger, state and a picture of its own plays, and survives a save", function()
	test.equal(
		api.cards.lines(api.cards.kit(api.cards.plain("mourner.grey"))),
		{ "When an ally falls, restores 25 HP to itself." }
	)
	visit.battle("mourner.grey")
	local mourner, unseen = place(LEFT, "mourner.grey", 600), place(RIGHT, "mourner.grey", 1700)
	api.units.hurt(mourner, { amount = 40 })
	for _, victim in
		{
			place(LEFT, "archer.line", 520, 9999),
			place(RIGHT, "archer.line", 1650, 9999),
			place(RIGHT, "archer.line", 1620, 9999),
		}
	do
		api.units.hurt(victim, { amount = 9999 })
	end
	run.step(2)
	assert(saves.write("kept"))
	assert(saves.load("kept"))
	test.equal({ lost(mourner), world.get(unseen, Grief) }, { 15, { deaths = 2 } })

	visit.point_at(600, 260)
	player.wait(1)
	tour.see("Grief 1", "Mourners: 2", "In mourning")
	tour.miss("Grief 2")
	tour.hover("slot 1")
	tour.see("A healer")

	local dummy = place(RIGHT, "golem.quaker", 640, 9999)
	run.step(20)
	test.equal(lost(dummy), 11)
end, MOURNER)
