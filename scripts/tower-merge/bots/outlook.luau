--!strict
--!native
-- What a bot expects to face, and so what each species is worth to it now.
local appraisal = require("./appraisal")
local campaign = require("../queries/campaign")
local content = require("../content")
local game = require("@engine/game")
local quotes = require("../queries/quotes")
local view = require("../queries/view")

type Foe = appraisal.Foe

--- A `neutral` bot takes every attribute for Free, a `blind` one reads nothing in the preview but the pay, a
--- `casual` one reads only the next three waves, and an `unready` one skips those with a boss.
export type Sight = { neutral: boolean?, blind: boolean?, casual: boolean?, unready: boolean? }

--- Something to prepare for, `delay` waves from now. `need` is its health for each second that a tower has to shoot at
--- it, and `pressure` that over the army's power against it. `weights` holds each species' weight, once asked for.
type Concern = { foe: Foe, need: number, delay: number, pressure: number, weights: { [string]: number } }

--- The concerns that are still to come after some delay, each with its share of the attention.
type Horizon = { concerns: { Concern }, shares: { number }, weights: { [string]: number } }

--- `horizons` are by rising delay. `respite` is the number of waves before one that would overrun the army as it stands.
export type Outlook = { horizons: { Horizon }, respite: number, supply: appraisal.Supply, neutral: boolean? }

-- A bot attends to a wave by this power of how hard it would press the army as it stands.
local WORRY = 4
-- What is bought for a later day is judged without the waves that will have gone by, in steps of this many.
local HORIZON_STEP, HORIZONS = 3, 4
-- A wave at the first pressure gets one unit of attention, and one at the second would overrun the army.
local ALARM, OVERRUN = 0.9, 1.3
-- The attention for all that lies beyond the preview, and the share of it that a lone boss gets.
local BEYOND, BOSS_SHARE = 6, 0.2
-- For this share, what lies beyond the preview is expected to have the attributes of the waves from that delay on.
local TREND, TREND_DELAY = 0.85, 4
-- The army grows by about this share with each wave, which makes a later wave less pressing.
local GROWTH = 0.045
-- A boss is less pressing than its health says, since the army can fall back before it. One that costs only three
-- lives and then is gone is not worth building for at the expense of the waves, which can cost them all.
local LAST_BOSS_WORRY, BOSS_WORRY = 0.5, 0.25
local MOST_CONCERNS = 5
-- How many waves a casual bot reads.
local CASUAL_SIGHT = 3

local outlook = {}

local MAIN: { string }, EVEN: { [string]: number } = {}, {}
for _, id in quotes.attributes do
	if not content.attributes[id].wild then
		table.insert(MAIN, id)
	end
end
for _, id in MAIN do
	EVEN[id] = 1 / #MAIN
end

--- An unremarkable wave whose enemies have some health and come some seconds apart, or a boss.
function outlook.usual(health: number, gap: number, boss: boolean, attribute: string?): Foe
	local speed = content.tuning.tiles_per_second * (if boss then 0.4 else 1.1)
	return {
		attributes = if attribute then { [attribute] = 1 } else EVEN,
		boss = boss,
		flying = if boss then 0 else 0.15,
		regenerating = 0.08,
		armor = if boss then 0.35 else 0.25,
		health = if boss then health * 50 else health,
		speed = speed,
		density = if boss then 0 else 1 / (gap * speed),
		seconds = if boss then 0 else 36,
	}
end

local function concern_of(foe: Foe, need: number): Concern
	return { foe = foe, need = need, delay = 0, pressure = 0, weights = {} }
end

local function crowd_of(preview: campaign.Preview): Concern
	local gap, total, plain = preview.gap / game.tick_rate(), 0, 0
	local foe = outlook.usual(0, gap, false)
	foe.attributes, foe.flying, foe.regenerating, foe.speed = {}, 0, 0, 0
	local function bulk(group: campaign.Group): number
		local kind = content.enemy_types[group.type]
		return group.count
			* group.health
			/ (1 - math.min(kind.armor, 0.9))
			* (1 + kind.regeneration * 30 + #kind.effects * 0.6)
	end
	for _, group in preview.groups do
		total += bulk(group)
	end
	for _, group in preview.groups do
		local kind, attribute = content.enemy_types[group.type], content.enemies[group.species].attribute
		local share = bulk(group) / total
		foe.attributes[attribute] = (foe.attributes[attribute] or 0) + share
		foe.flying += if kind.flying then share else 0
		foe.regenerating += if kind.regeneration > 0 then share else 0
		foe.speed += share * kind.speed * content.tuning.tiles_per_second
		foe.health += group.health * group.count / preview.total
		plain += share * (1 - math.min(kind.armor, 0.9))
	end
	foe.armor, foe.density, foe.seconds = 1 - plain, math.min(1 / (gap * foe.speed), 2), gap * preview.total
	return concern_of(foe, total / appraisal.exposure(foe))
end

local function boss_of(boss: campaign.BossPreview): Concern
	local foe = outlook.usual(0, 1, true, content.enemies[boss.species].attribute)
	foe.armor, foe.health = math.min(content.boss_ranks[boss.rank].armor, 0.9), boss.health
	local need = boss.health / (1 - foe.armor) / appraisal.exposure(foe)
	return concern_of(foe, need * (if boss.returns or boss.fatal then LAST_BOSS_WORRY else BOSS_WORRY))
end

local function previewed(ahead: { campaign.Preview }, sight: Sight): { Concern }
	local concerns = {}
	for index, preview in ahead do
		if sight.blind or (sight.casual and index > CASUAL_SIGHT) or (sight.unready and preview.boss) then
			continue
		end
		local crowd = crowd_of(preview)
		local parts = if preview.boss then { crowd, boss_of(preview.boss) } else { crowd }
		-- Flyers are a concern of their own, since no strength on the ground makes up for being unable to reach them.
		if crowd.foe.flying > 0 and crowd.foe.flying < 1 then
			local flock = table.clone(crowd.foe)
			flock.flying, flock.armor = 1, 0
			table.insert(parts, concern_of(flock, crowd.need * math.sqrt(crowd.foe.flying) * 0.8))
		end
		for _, concern in parts do
			concern.need, concern.delay = concern.need / (1 + GROWTH * (index - 1)), index - 1
			table.insert(concerns, concern)
		end
	end
	return concerns
end

local function weigh(formed: Outlook, concern: Concern, id: string): number
	local weight = concern.weights[id]
		or appraisal.weight(content.species[id], concern.foe, formed.supply, formed.neutral)
	concern.weights[id] = weight
	return weight
end

-- How much attention a concern asks for.
local function urgency(concern: Concern): number
	return math.pow(concern.pressure / ALARM, WORRY)
end

-- Each main attribute's share of the later waves in the preview, or nil if a bot sees none of them.
local function trend_of(concerns: { Concern }): { number }?
	local shares, total = table.create(#MAIN, 0), 0
	for _, concern in concerns do
		if concern.delay >= TREND_DELAY and not concern.foe.boss and concern.foe.flying < 1 then
			for index, attribute in MAIN do
				local share = concern.foe.attributes[attribute] or 0
				shares[index] += share
				total += share
			end
		end
	end
	for index in shares do
		shares[index] /= total
	end
	return if total > 0 then shares else nil
end

-- The attention for what lies beyond the preview: a boss, and a run of each attribute. A run counts for more if the
-- army would meet it badly, or if the preview leans its way.
local function baseline_of(runs: { Concern }, boss: Concern, trend: { number }?): Horizon
	local horizon: Horizon, total = { concerns = table.clone(runs), shares = {}, weights = {} }, 0
	for _, run in runs do
		total += urgency(run)
	end
	for index, run in runs do
		local feared = urgency(run) / total
		local share = if trend then feared * (1 - TREND) + trend[index] * TREND else feared
		horizon.shares[index] = share * (1 - BOSS_SHARE) * BEYOND
	end
	table.insert(horizon.concerns, boss)
	table.insert(horizon.shares, BOSS_SHARE * BEYOND)
	return horizon
end

-- Adds the gravest concerns from some delay on to the baseline, if there is one. `concerns` are by falling pressure.
local function horizon_of(concerns: { Concern }, delay: number, baseline: Horizon?): Horizon
	local kept: { Concern } = if baseline then table.clone(baseline.concerns) else {}
	local shares: { number } = if baseline then table.clone(baseline.shares) else {}
	local most, total = #kept + MOST_CONCERNS, if baseline then BEYOND else 0
	for _, concern in concerns do
		if concern.delay >= delay and #kept < most then
			table.insert(kept, concern)
			table.insert(shares, urgency(concern))
			total += urgency(concern)
		end
	end
	for index in shares do
		shares[index] /= total
	end
	return { concerns = kept, shares = shares, weights = {} }
end

-- The army's damage a second by species, those species in order, and what they supply.
local function muster(towers: { view.Tower }): ({ [string]: number }, { string }, appraisal.Supply)
	local army: { [string]: number }, order, supply: appraisal.Supply, best = {}, {}, {}, 0
	for _, tower in towers do
		if not army[tower.species] then
			table.insert(order, tower.species)
		end
		army[tower.species] = (army[tower.species] or 0) + appraisal.rate(tower)
		best = math.max(best, appraisal.rate(tower))
	end
	for _, id in order do
		for _, effect in content.species[id].effects do
			local boon = appraisal.boon(effect)
			if boon then
				supply[boon] = (supply[boon] or 0) + army[id] / best
			end
		end
	end
	return army, order, supply
end

--- The outlook for building: the waves in the preview, and unless the end is in sight, those beyond it. With
--- `only_next`, it is the outlook for the next wave alone.
function outlook.form(seen: view.View, sight: Sight, only_next: boolean?): Outlook
	local army, order, supply = muster(seen.towers)
	local formed: Outlook = { horizons = {}, respite = math.huge, supply = supply, neutral = sight.neutral }
	local ahead = if only_next then { seen.preview } else seen.ahead
	local concerns = previewed(ahead, sight)
	local function press(list: { Concern })
		for index, concern in list do
			local power = 0.01
			for _, id in order do
				power += army[id] * weigh(formed, concern, id)
			end
			concern.pressure = concern.need / power * (1 - index * 1e-9)
		end
	end
	local baseline: Horizon? = nil
	if #concerns == 0 or #ahead > HORIZON_STEP * 2 then
		local health, gap, runs = campaign.usual_health(seen.wave + 10), campaign.usual_gap(seen.wave + 10), {}
		for index, attribute in MAIN do
			runs[index] = concern_of(outlook.usual(health, gap, false, attribute), 1)
		end
		press(runs)
		baseline = baseline_of(runs, concern_of(outlook.usual(health, gap, true), 0), trend_of(concerns))
	end
	press(concerns)
	for _, concern in concerns do
		if concern.pressure * (1 + GROWTH * concern.delay) > OVERRUN then
			formed.respite = math.min(formed.respite, concern.delay)
		end
	end
	table.sort(concerns, function(first: Concern, second: Concern): boolean
		return first.pressure > second.pressure
	end)
	for index = 1, HORIZONS do
		local horizon = horizon_of(concerns, (index - 1) * HORIZON_STEP, baseline)
		formed.horizons[index] = if #horizon.concerns > 0 then horizon else formed.horizons[index - 1]
	end
	return formed
end

--- What a species' damage a second is worth, if it is had from now or only after some waves.
function outlook.weight(formed: Outlook, id: string, delay: number?): number
	local horizon = formed.horizons[math.clamp(math.round((delay or 0) / HORIZON_STEP) + 1, 1, HORIZONS)]
	local weight = horizon.weights[id]
	if not weight then
		weight = 0
		for index, concern in horizon.concerns do
			-- Every tower does less to a lone boss than to a crowd, which must not make the boss count for less.
			weight += horizon.shares[index] / (1 + concern.foe.density * 1.2) * weigh(formed, concern, id)
		end
		horizon.weights[id] = weight
	end
	return weight
end

function outlook.value(formed: Outlook, tower: view.Tower): number
	return appraisal.rate(tower) * outlook.weight(formed, tower.species)
end

--- How strong a species is in itself, against ordinary enemies of a wave and now and then a boss.
function outlook.rating(id: string, wave: number): number
	local species, health, gap = content.species[id], campaign.usual_health(wave), campaign.usual_gap(wave)
	local supply = { burn = 1, bleed = 1, poison = 1, slow = 1, armor_break = 1, control = 1 }
	local function against(boss: boolean): number
		return appraisal.weight(species, outlook.usual(health, gap, boss), supply, true)
	end
	return species.damage * species.attacks_per_second * (against(false) * 0.6 + against(true) * 0.4)
end

return table.freeze(outlook)
