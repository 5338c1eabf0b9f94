--!strict
--!native
-- The thinking opponent, which the careful bot also plays by. It casts a spell when that pays, joins a fight that it
-- can win, and otherwise gathers an army with Hold and marches it out together. It reads only a view, never the world.
local aiming = require("./aiming")
local content = require("../../content")
local game = require("@engine/game")
local kits = require("../cards/kits")
local lineup = require("../cards/lineup")
local sightings = require("./sightings")

type Held = sightings.Held
type Sighting = sightings.Sighting
type View = sightings.View

--- The fight nearest its base: the enemy that has come furthest, and the strength of both sides around it. It is
--- `joined` while a squad of its own is still arriving there.
type Front = { spearhead: Sighting, ours: number, theirs: number, y: number, joined: boolean }

local TICK_RATE = game.tick_rate()
-- The strength that a mana buys as a duel opens.
local MANA_STRENGTH = 55
-- How far short of the midline an escort sets out, and how far apart the units of one fight can be.
local ESCORT_GAP, FIGHT_SPAN = 150, 380
-- How far in front of an intruder melee is put, and how far an army that is still gathering keeps from it.
local MELEE_GAP, SAFE_GAP = 110, 480
-- How far ahead of a marching shooter melee is put.
local POUNCE_LEAD = 20
-- With this many seconds left it saves nothing.
local LAST_SECONDS = 40
-- About what a card costs, and the percentage of its squad that it summons, over a whole duel.
local USUAL_MANA, USUAL_SWELL = 3.8, 180
-- Mana that it leaves itself room to gain.
local SLACK = 0.5
-- Below this share of its HP, a base is defended whatever the odds.
local DESPERATE = 0.45
-- A squad that has held for this share of its time marches with the next card.
local RESTLESS = 0.6

local planner = {}

--- How much some habits favour a card, in percent.
function planner.liking(habits: content.Habits?, kit: kits.Kit): number
	local archetype: content.Archetype? = content.archetypes[kit.archetype or ""]
	return habits and archetype and (habits.favours :: any)[archetype.role] or 100
end

--- Whether saving any longer would waste mana, or leave cards unplayed.
local function must_spend(seen: View, habits: content.Habits): boolean
	return habits.hasty or seen.mana >= seen.mana_cap - SLACK or seen.ticks_left < LAST_SECONDS * TICK_RATE
end

--- Cards run out before mana does, so one that is kept summons more later. This is whether squads have yet to reach their
--- full size, and the mana to come would still pay for every card in time.
local function can_keep_cards(seen: View, habits: content.Habits): boolean
	local swell, overtime, deadline = content.tuning.swell, content.tuning.overtime, habits.spent_by_ticks
	if not deadline or habits.hasty or seen.swell >= swell[#swell].percent then
		return false
	end
	local rushed = math.max(0, deadline - overtime.after_ticks) * (overtime.regen_percent - 100) / 100
	return seen.cost_left < seen.mana + (deadline - seen.now + rushed) / TICK_RATE * seen.regen
end

--- It asks less of its signature as the chances to use it run out.
local function use_signature(seen: View, habits: content.Habits): lineup.Order?
	local aim = aiming.best(seen, seen.signature)
	local chances = math.min(seen.base.hp / seen.base.max_hp, seen.cards_left / 10, seen.ticks_left / TICK_RATE / 90)
	local needed = habits.signature_worth * math.clamp(chances, 0.2, 1)
	return if aim.worth > needed then { x = aim.x, y = aim.y } else nil
end

--- With nothing else to spend full mana on, even a poor cast moves the hand on.
local function cast_spell(seen: View, habits: content.Habits, spells: { Held }, stuck: boolean): lineup.Order?
	local order: lineup.Order?, best_rate = nil, -1
	for _, held in spells do
		if held.kit.mana <= seen.mana then
			local aim = aiming.best(seen, held.kit)
			local rate = aim.worth / math.max(1, held.kit.mana) * planner.liking(habits, held.kit) / 100
			if rate > best_rate then
				order, best_rate = { slot = held.slot, x = aim.x, y = aim.y } :: lineup.Order, rate
			end
		end
	end
	local needed = habits.spell_worth * (1.2 - 0.2 * #spells) * (if seen.cards_left <= 4 then 0.5 else 1)
	local pays = best_rate > (if habits.hasty then 0 else needed)
	return if pays or (stuck and (best_rate > 0 or seen.next_card ~= nil)) then order else nil
end

local function find_front(seen: View, habits: content.Habits): Front?
	local spearhead = seen.enemy_base
	for _, enemy in seen.enemies do
		if enemy.form == "unit" and enemy.x < spearhead.x then
			spearhead = enemy
		end
	end
	if spearhead.x > seen.width / 2 * habits.alert_percent / 100 then
		return nil
	end
	local front: Front, count = { spearhead = spearhead, ours = 0, theirs = 0, y = 0, joined = false }, 0
	for _, ally in seen.allies do
		if math.abs(ally.x - spearhead.x) < FIGHT_SPAN then
			front.ours += sightings.strength(ally)
			front.joined = front.joined or (ally.doing == "idle" and not ally.waiting)
		end
	end
	for _, enemy in seen.enemies do
		if enemy.x - spearhead.x < FIGHT_SPAN then
			front.theirs, front.y, count = front.theirs + sightings.strength(enemy), front.y + enemy.y, count + 1
		end
	end
	front.y /= count
	return front
end

--- The shares of an army's strength that fly, that can hit flyers, and that shoot.
local function make_up(army: { Sighting }): (number, number, number)
	local whole, flyers, reachers, shooters = 1, 0, 0, 0
	for _, unit in army do
		local strength = sightings.strength(unit)
		whole += strength
		flyers += if unit.flying then strength else 0
		reachers += if unit.hits_air then strength else 0
		shooters += if sightings.shoots(unit.range) then strength else 0
	end
	return flyers / whole, reachers / whole, shooters / whole
end

--- What a frugal mind adds to a card's score: cheap cards go while squads are small, and dear ones while they are large.
local function timeliness(seen: View, kit: kits.Kit): number
	local swell = if kit.form == "unit" then seen.swell else math.min(seen.swell, USUAL_SWELL)
	return (kit.mana - USUAL_MANA) * (swell - USUAL_SWELL) / 100
end

--- The summon that suits the field best: one that reaches what flies, flies over what cannot reach it, and keeps the
--- army's share of shooters. It may be one that is worth saving up for.
local function choose(seen: View, habits: content.Habits, summons: { Held }, defending: boolean): Held?
	local flyers, reachers = make_up(seen.enemies)
	local _, _, shooters = make_up(seen.allies)
	local shooters_lacking = habits.shooter_percent / 100 - shooters
	local wants_whole_squads = habits.frugal and seen.ticks_left > LAST_SECONDS * TICK_RATE
	local best: Held?, best_score = nil, -math.huge
	for _, held in summons do
		local kit = held.kit
		local score = (if kit.hits_air then 2 else -2) * flyers
			+ (if sightings.shoots(kit.range) then shooters_lacking else -shooters_lacking)
			+ (if kit.flying and #seen.enemies > 0 then 0.6 - 1.5 * reachers else 0)
			+ (if kit.form ~= "structure" then 0 elseif defending then 0.4 else -1.5)
			+ (planner.liking(habits, kit) - 100) / 100
			+ (if habits.frugal then timeliness(seen, kit) else 0)
			- math.max(0, kit.mana - seen.mana) * (if habits.hasty then 100 else 0.5)
		local room_needed = if wants_whole_squads then held.count else kit.count
		if score > best_score and room_needed <= seen.room then
			best, best_score = held, score
		end
	end
	return best
end

--- Melee lands on any shooters that it can reach. All else stands in the enemy's way.
local function defence_spot(seen: View, kit: kits.Kit, front: Front): (number, number)
	local shoots, spearhead = sightings.shoots(kit.range), front.spearhead
	if kit.form == "unit" and not shoots then
		for _, enemy in seen.enemies do
			if sightings.shoots(enemy.range) and not enemy.flying and enemy.x < seen.width / 2 then
				return enemy.x + (if enemy.doing == "attack" then MELEE_GAP / 2 else -POUNCE_LEAD), enemy.y
			end
		end
	end
	local walks = if spearhead.doing == "attack" then 0 else spearhead.speed * kit.deploy_ticks / TICK_RATE
	local x = spearhead.x - walks - (if shoots then kit.range + 40 else MELEE_GAP)
	-- With its back to the wall, it keeps its distance up or down the field instead.
	local aside = math.max(0, seen.base.x - x) * (if front.y > seen.height / 2 then -1 else 1)
	return math.max(x, seen.base.x), front.y + aside
end

--- The strength that waits with Hold, how long the first of it has waited, and the strength on the march near `x`.
local function take_stock(seen: View, x: number): (number, number, number)
	local waiting, longest, marching = 0, 0, 0
	for _, ally in seen.allies do
		local waited = ally.waiting
		if waited then
			waiting += sightings.strength(ally)
			longest = math.max(longest, waited)
		elseif ally.form == "unit" and ally.x > x - FIGHT_SPAN / 2 and ally.x < seen.width / 2 + FIGHT_SPAN / 2 then
			marching += sightings.strength(ally)
		end
	end
	return waiting, longest, marching
end

--- Where a summon joins the army that is gathering at `x`: the slow in front, and shooters behind.
local function muster_spot(seen: View, habits: content.Habits, kit: kits.Kit, x: number): (number, number)
	local y = seen.height * (habits.lane_percent or 50) / 100
	if kit.form == "structure" then
		return x + (if sightings.shoots(kit.range) then 0 else MELEE_GAP), y
	end
	return x + (1 - kit.step) * 200 - (if sightings.shoots(kit.range) then 150 else 0), y
end

local function place(seen: View, habits: content.Habits, held: Held, x: number, y: number, hold: boolean): lineup.Order
	local edge = content.tuning.radius.structure
	local furthest = math.max(edge, (seen.width / 2 - 1) * habits.reach_percent / 100)
	local vanguard = seen.width / 2 - content.tuning.vanguard.depth
	if seen.vanguard and held.kit.form == "unit" and x < vanguard and x > vanguard - habits.stretch then
		x = vanguard
	end
	local column, row = math.clamp(x, edge, furthest), math.clamp(y, edge, seen.height - edge)
	return { slot = held.slot, x = math.floor(column), y = math.round(row), hold = hold }
end

--- With no fight to join, mana is banked until it is full, and then buys a squad that waits. Once enough have gathered
--- it sends them off, and spends the rest of its bank on squads that march with them.
local function muster(seen: View, habits: content.Habits, held: Held, x: number, may_march: boolean): lineup.Order?
	local per_mana = MANA_STRENGTH * seen.swell / 100
	local waiting, longest, marching = take_stock(seen, x)
	local is_ready = waiting / per_mana + held.kit.mana >= habits.push_mana
		or longest > content.tuning.hold.ticks * RESTLESS
	local escorts = may_march and marching / per_mana >= habits.push_mana / 2
	if not (must_spend(seen, habits) or (escorts and seen.mana - held.kit.mana >= habits.reserve_mana)) then
		return nil
	end
	local goes_now = escorts or seen.cards_left <= 1 or seen.overtime
	local spot_x, spot_y =
		muster_spot(seen, habits, held.kit, if goes_now then math.max(x, seen.width / 2 - ESCORT_GAP) else x)
	return place(seen, habits, held, spot_x, spot_y, not (goes_now or (may_march and is_ready)))
end

local function summon(seen: View, habits: content.Habits, summons: { Held }): lineup.Order?
	local front = find_front(seen, habits)
	local held = choose(seen, habits, summons, front ~= nil)
	if not held or held.kit.mana > seen.mana then
		return nil
	end
	local camp = seen.width / 2 * habits.muster_percent / 100
	if not front then
		return if can_keep_cards(seen, habits) then nil else muster(seen, habits, held, camp, true)
	end
	local bank = seen.mana * MANA_STRENGTH * seen.swell / 100
	local is_needed = front.ours < front.theirs * 2
	local can_win = (front.ours + bank) * 100 >= front.theirs * habits.odds_percent
	-- A whole base is worth spending down to its first rally, so it lets intruders come on while it banks.
	local baits = front.ours == 0 and seen.base.hp * 100 > seen.base.max_hp * habits.bait_percent
	local room = front.spearhead.x - SAFE_GAP
	local is_cornered = room < seen.base.x
	local is_desperate = is_cornered and seen.base.hp < seen.base.max_hp * DESPERATE
	if
		(is_needed and ((can_win and not baits) or is_desperate or front.joined))
		or (must_spend(seen, habits) and (can_win or is_cornered))
	then
		local x, y = defence_spot(seen, held.kit, front)
		return place(seen, habits, held, x, y, false)
	end
	return muster(seen, habits, held, math.min(camp, room), false)
end

--- The next order, if it is time for one. An order with no slot is the signature.
function planner.plan(seen: View, habits: content.Habits): lineup.Order?
	local spells: { Held }, summons: { Held } = {}, {}
	for _, held in seen.hand do
		table.insert(if held.kit.form == "spell" then spells else summons, held)
	end
	return (if seen.signature_ready then use_signature(seen, habits) else nil)
		or cast_spell(seen, habits, spells, #summons == 0 and must_spend(seen, habits))
		or summon(seen, habits, summons)
end

return table.freeze(planner)
