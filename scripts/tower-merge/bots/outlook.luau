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

--- A `neutral` bot takes every attribute for Free, a `blind` one reads nothing in the preview but the pay, and a
--- `casual` one reads only the next three waves.
export type Sight = { neutral: boolean?, blind: boolean?, casual: boolean? }

--- Something to prepare for. `need` is its health for each second that a tower has to shoot at it.
type Concern = { foe: Foe, need: number, importance: number }

--- `weights` holds what has been worked out so far.
export type Outlook = {
	concerns: { Concern },
	supply: appraisal.Supply,
	neutral: boolean?,
	weights: { [string]: number },
}

-- A bot attends to a wave by this power of how hard it would press the army as it stands.
local WORRY = 4
-- The share of its attention that goes to the waves beyond the preview, and of that to their bosses.
local LONG_VIEW, BOSS_SHARE = 0.4, 0.25
-- The army grows by about this share with each wave, which makes a later wave less pressing.
local GROWTH = 0.05
-- A boss that gets through costs three lives, where a wave can cost them all.
local BOSS_WORRY = 0.85
local MOST_CONCERNS = 5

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
	return { foe = foe, need = total / appraisal.exposure(foe), importance = 0 }
end

local function boss_of(boss: campaign.BossPreview): Concern
	local foe = outlook.usual(0, 1, true, content.enemies[boss.species].attribute)
	foe.armor, foe.health = math.min(content.boss_ranks[boss.rank].armor, 0.9), boss.health
	local need = boss.health / (1 - foe.armor) / appraisal.exposure(foe)
	return { foe = foe, need = need * (if boss.returns or boss.fatal then 1 else BOSS_WORRY), importance = 0 }
end

-- Shares some attention out among concerns, by how hard each presses the army, and keeps the gravest.
local function attend(
	into: Outlook,
	concerns: { Concern },
	attention: number,
	army: { [string]: number },
	order: { string }
)
	for index, concern in concerns do
		local power = 0.01
		for _, id in order do
			power += army[id] * appraisal.weight(content.species[id], concern.foe, into.supply, into.neutral)
		end
		concern.importance = math.pow(concern.need / power, WORRY) * (1 - index * 1e-9)
	end
	table.sort(concerns, function(first: Concern, second: Concern): boolean
		return first.importance > second.importance
	end)
	local kept, total = table.move(concerns, 1, math.min(#concerns, MOST_CONCERNS), 1, {}), 0
	for _, concern in kept do
		total += concern.importance
	end
	for _, concern in kept do
		concern.importance *= attention / total
		table.insert(into.concerns, concern)
	end
end

local function previewed(ahead: { campaign.Preview }): { Concern }
	local concerns = {}
	for index, preview in ahead do
		local crowd = crowd_of(preview)
		local parts = if preview.boss then { crowd, boss_of(preview.boss) } else { crowd }
		-- Flyers are a concern of their own, since no strength on the ground makes up for being unable to reach them.
		if crowd.foe.flying > 0 then
			local flock = table.clone(crowd.foe)
			flock.flying, flock.armor = 1, 0
			table.insert(parts, { foe = flock, need = crowd.need * math.sqrt(crowd.foe.flying) * 0.9, importance = 0 })
		end
		for _, concern in parts do
			concern.need /= 1 + GROWTH * index
			table.insert(concerns, concern)
		end
	end
	return concerns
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

--- The outlook for building: the waves in the preview, and a run of each attribute and a boss some time after them.
--- With `only_next`, it is the outlook for the next wave alone.
function outlook.form(seen: view.View, sight: Sight, only_next: boolean?): Outlook
	local army, order, supply = muster(seen.towers)
	local formed: Outlook = { concerns = {}, supply = supply, neutral = sight.neutral, weights = {} }
	local ahead = if only_next or #seen.ahead == 0 then { seen.preview } else seen.ahead
	local last_known = only_next or #ahead < 6
	local long = if sight.blind then 1 elseif last_known then 0 else LONG_VIEW
	if long < 1 then
		attend(
			formed,
			previewed(table.move(ahead, 1, if sight.casual then 3 else #ahead, 1, {})),
			1 - long,
			army,
			order
		)
	end
	if long > 0 then
		local health, gap, runs = campaign.usual_health(seen.wave + 10), campaign.usual_gap(seen.wave + 10), {}
		for index, attribute in MAIN do
			runs[index] = { foe = outlook.usual(health, gap, false, attribute), need = 1, importance = 0 }
		end
		attend(formed, runs, long * (1 - BOSS_SHARE), army, order)
		table.insert(
			formed.concerns,
			{ foe = outlook.usual(health, gap, true), need = 1, importance = long * BOSS_SHARE }
		)
	end
	return formed
end

--- What a species' damage a second is worth.
function outlook.weight(formed: Outlook, id: string): number
	local weight = formed.weights[id]
	if not weight then
		weight = 0
		for _, concern in formed.concerns do
			-- Every tower does less to a lone boss than to a crowd, which must not make the boss count for less.
			local scale = 1 + concern.foe.density * 1.2
			weight += concern.importance / scale * appraisal.weight(
				content.species[id],
				concern.foe,
				formed.supply,
				formed.neutral
			)
		end
		formed.weights[id] = weight
	end
	return weight
end

function outlook.value(formed: Outlook, tower: view.Tower): number
	return appraisal.rate(tower) * outlook.weight(formed, tower.species)
end

--- How strong a species is in itself, against ordinary enemies of a wave and now and then a boss.
function outlook.rating(id: string, wave: number): number
	local species, health, gap = content.species[id], campaign.usual_health(wave), campaign.usual_gap(wave)
	local supply = { burn = 1, bleed = 1, poison = 1, slow = 1, armor_break = 1 }
	local function against(boss: boolean): number
		return appraisal.weight(species, outlook.usual(health, gap, boss), supply, true)
	end
	return species.damage * species.attacks_per_second * (against(false) * 0.6 + against(true) * 0.4)
end

return table.freeze(outlook)
