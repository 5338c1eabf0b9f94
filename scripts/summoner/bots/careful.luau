--!strict
-- The best bot. It casts a spell when it pays for itself, reinforces any fight that it can reach, and otherwise saves
-- up, so that its army arrives together. It never uses Hold, which leaves melee standing under fire.
local aiming = require("./aiming")
local bots = require("@engine/bots")
local cards = require("../queries/cards")
local content = require("../content")
local game = require("@engine/game")
local view = require("../queries/view")

type Sighting = view.Sighting
type View = view.View
type Held = { slot: number, kit: cards.Kit }

local TICK_RATE = game.tick_rate()
local THINK_TICKS = 20
-- The HP that a mana spent on a spell should be worth, and that a signature should.
local SPELL_WORTH = 38
local SIGNATURE_WORTH = 260
-- How far behind the nearest intruder a melee defender and a wall are put.
local MELEE_GAP = 70
local WALL_GAP = 60
-- The shares of its own half at which it starts to defend, and at which it does so even with no ally near.
local DEFEND_LINE = 0.6
local LAST_LINE = 0.4
-- How far past the midline a fight is still worth reinforcing, and how far apart the units of one fight can be.
local REACH = 120
local FIGHT_SPAN = 320
-- The `strength` at the front that is worth spending its savings on.
local PUSH_STRENGTH = 90
-- With this many seconds left it sends units straight to the front, and with this many it saves nothing.
local HURRY_SECONDS = 45
local LAST_SECONDS = 35
-- A longer range than this is a shooter's.
local MELEE_RANGE = 60
-- Mana that it leaves itself room to gain.
local SLACK = 0.25

local function kit_of(turn: bots.Turn, seen: View, card: cards.Card): cards.Kit
	local key = `{card.variant}/{card.rarity}/{card.rolls[1]}/{card.rolls[2]}/{card.quirk}`
	turn.memory[key] = turn.memory[key] or cards.kit(card, { hero = seen.hero, level = seen.level })
	return turn.memory[key]
end

--- Whether saving any longer would waste mana, or leave cards unplayed.
local function must_spend(seen: View): boolean
	return seen.mana >= seen.mana_cap - SLACK or seen.ticks_left < LAST_SECONDS * TICK_RATE
end

local function use_signature(turn: bots.Turn, seen: View)
	turn.memory.signature = turn.memory.signature or cards.signature_kit({ hero = seen.hero, level = seen.level })
	local kit: cards.Kit = turn.memory.signature
	local lead, aim = cards.lead_effect(kit), aiming.best(seen, kit)
	local late = seen.overtime or seen.cards_left <= 2
	local gains_mana = lead ~= nil and lead.op == "mana" and seen.mana + (lead.amount or 0) <= seen.mana_cap
	if gains_mana or aim.worth >= SIGNATURE_WORTH * (if late then 0.4 else 1) then
		turn.send("signature", { x = aim.x, y = aim.y })
	end
end

--- With nothing else to spend full mana on, even a poor cast moves the hand on.
local function cast_spell(turn: bots.Turn, seen: View, spells: { Held }, stuck: boolean): boolean
	local order: { [string]: any }?, best_rate = nil, -1
	for _, held in spells do
		if held.kit.mana <= seen.mana then
			local aim = aiming.best(seen, held.kit)
			local rate = aim.worth / math.max(1, held.kit.mana)
			if rate > best_rate then
				order, best_rate = { slot = held.slot, x = aim.x, y = aim.y }, rate
			end
		end
	end
	local needed = SPELL_WORTH * (1.15 - 0.15 * #spells) * (if seen.cards_left <= 4 then 0.5 else 1)
	if order and (best_rate >= needed or (stuck and (best_rate > 0 or seen.next_card ~= nil))) then
		return (turn.send("play", order))
	end
	return false
end

local function strength(units: { Sighting }, within: (unit: Sighting) -> boolean): number
	local life, damage = 0, 0
	for _, unit in units do
		if within(unit) then
			life, damage = life + unit.hp + unit.shield, damage + unit.dps
		end
	end
	return math.sqrt(life * damage)
end

--- The enemy that has come furthest.
local function spearhead(seen: View): Sighting?
	local found: Sighting? = nil
	for _, enemy in seen.enemies do
		if enemy.form == "unit" and (not found or enemy.x < found.x) then
			found = enemy
		end
	end
	return found
end

local function share(units: { Sighting }, holds: (unit: Sighting) -> boolean): number
	local count = 0
	for _, unit in units do
		count += if holds(unit) then 1 else 0
	end
	return count / math.max(1, #units)
end

--- How well a summon suits the field: it should reach what flies, fly over what cannot reach it, and keep the army
--- about half shooters.
local function suitability(seen: View, kit: cards.Kit, defending: boolean): number
	local flyers = share(seen.enemies, function(enemy: Sighting): boolean
		return enemy.flying
	end)
	local shooters = share(seen.allies, function(ally: Sighting): boolean
		return ally.range > MELEE_RANGE
	end)
	local is_shooter = kit.range > MELEE_RANGE
	local score = (if kit.hits_air then 1 else -1) * flyers * 2
		+ (if is_shooter then 0.5 - shooters else shooters - 0.5)
	if kit.flying and #seen.enemies > 0 then
		score += 0.6 - 1.5 * share(seen.enemies, function(enemy: Sighting): boolean
			return enemy.hits_air
		end)
	end
	if kit.form == "structure" then
		return score + (if defending then 0.4 else -1.5)
	end
	return score + (if defending then 0 else (1 - kit.step) / 2)
end

local function choose(seen: View, summons: { Held }, defending: boolean): Held?
	local best: Held?, best_score = nil, -math.huge
	for _, held in summons do
		local score = suitability(seen, held.kit, defending) - math.max(0, held.kit.mana - seen.mana) * 0.5
		if score > best_score then
			best, best_score = held, score
		end
	end
	return best
end

--- Melee lands behind a busy shooter if it can. All else stands in the intruder's way.
local function defence_spot(seen: View, kit: cards.Kit, intruder: Sighting): (number, number)
	if kit.form == "unit" and kit.range <= MELEE_RANGE then
		for _, enemy in seen.enemies do
			if
				enemy.range > MELEE_RANGE
				and not enemy.flying
				and enemy.doing == "attack"
				and enemy.x < seen.width / 2 + 20
			then
				return enemy.x + 35, enemy.y
			end
		end
	end
	local walks = if intruder.doing == "attack" then 0 else intruder.speed * kit.deploy_ticks / TICK_RATE
	local gap = if kit.range > MELEE_RANGE then kit.range + 30 elseif kit.form == "unit" then MELEE_GAP else WALL_GAP
	return intruder.x - gap - walks, intruder.y
end

--- Where a summon must start if it is to reach the front with the army's vanguard, shooters a little later.
local function muster_spot(seen: View, kit: cards.Kit): (number, number)
	local front, wait, y = seen.width / 2, math.huge, seen.height / 2
	for _, ally in seen.allies do
		local arrives = if ally.speed > 0 then (front + 100 - ally.x) / ally.speed else math.huge
		if arrives < wait then
			wait, y = arrives, ally.y
		end
	end
	if kit.form == "structure" then
		return front - (if kit.range > MELEE_RANGE then 260 else 140), seen.height / 2
	end
	local spare = math.max(0, seen.ticks_left / TICK_RATE - HURRY_SECONDS)
	local walk = math.min(wait, spare) * kit.step * TICK_RATE - kit.deploy_ticks * kit.step
	return front + 100 - walk - (if kit.range > MELEE_RANGE then 60 else 0), y
end

--- Whether there is an intruder to meet, and whether that cannot wait.
local function threat(seen: View, intruder: Sighting): (boolean, boolean)
	local function is_near(unit: Sighting): boolean
		return math.abs(unit.x - intruder.x) < FIGHT_SPAN
	end
	local midline, defence = seen.width / 2, strength(seen.allies, is_near)
	local defending = intruder.x < (if defence > 0 then midline + REACH else midline * DEFEND_LINE)
	local outmatched = defence < strength(seen.enemies, is_near) * 2
	return defending, defending and outmatched and (defence > 0 or intruder.x < midline * LAST_LINE)
end

local function is_pushing(seen: View): boolean
	return strength(seen.allies, function(ally: Sighting): boolean
		return ally.speed > 0 and math.abs(ally.x - seen.width / 2 - 100) < 200
	end) > PUSH_STRENGTH
end

local function summon(turn: bots.Turn, seen: View, summons: { Held })
	local intruder, midline = spearhead(seen), seen.width / 2
	local defending, pressed = false, false
	if intruder then
		defending, pressed = threat(seen, intruder)
	end
	local held = choose(seen, summons, defending)
	local spends = pressed or must_spend(seen) or (not defending and is_pushing(seen))
	if not held or held.kit.mana > seen.mana or not spends then
		return
	end
	local x, y = muster_spot(seen, held.kit)
	if intruder and defending then
		x, y = defence_spot(seen, held.kit, intruder)
	end
	local edge = content.tuning.radius.structure
	local column, row = math.clamp(x, edge, midline - 1), math.clamp(y, edge, seen.height - edge)
	turn.send("play", { slot = held.slot, x = math.round(column), y = math.round(row) })
end

bots.define("careful", {
	doc = "Masses its army, reinforces any fight in reach, and waits for spells to pay.",
	best = true,
	think = function(turn: bots.Turn): number
		local seen: View = turn.look()
		local spells: { Held }, summons: { Held } = {}, {}
		for _, held in seen.hand do
			local kit = kit_of(turn, seen, held.card)
			local list: { Held } = if kit.form == "spell" then spells else summons
			table.insert(list, { slot = held.slot, kit = kit })
		end
		if seen.signature_ready then
			use_signature(turn, seen)
		end
		if not cast_spell(turn, seen, spells, #summons == 0 and must_spend(seen)) then
			summon(turn, seen, summons)
		end
		return THINK_TICKS
	end,
})

return nil
