--!strict
--!native
-- Works out what tiles yield, and pays it.
local amounts = require("./effects/amounts")
local board = require("./board")
local content = require("../content")
local effects = require("@engine/effects")
local engine_content = require("@engine/content")
local passes = require("./effects/passes")
local pieces = require("./pieces")
local roster = require("./roster")
local rounding = require("./rounding")
local rules = require("@engine/rules")
local state = require("./state")
local stores = require("./stores")
local world = require("@engine/world")

type Entity = world.Entity

local OUTPUTS: { string } = {}
local POST_OUTPUTS: { string } = {}
for _, id in engine_content.ids("stats") do
	local stat = content.stats[id]
	if stat.kind == "output" then
		table.insert(OUTPUTS, id)
		if stat.resource and content.resources[stat.resource].capped then
			table.insert(POST_OUTPUTS, id)
		end
	end
end

local production = { OUTPUTS = table.freeze(OUTPUTS) }

local pay = rules.define(
	"output.pay",
	"Hands the player an amount of one of a tile's outputs.",
	function(stat: string, amount: number, cell: board.Cell)
		local resource = content.stats[stat].resource
		if resource then
			stores.change(resource, amount, "output", cell)
		elseif stat == "output.item_rolls" then
			for _ = 1, rounding.floor(amount) do
				stores.find_item(cell)
			end
		elseif stat == "output.spawn_sprout" then
			for _ = 1, rounding.floor(amount) do
				roster.bloom(cell)
			end
		end
	end
)

local function pay_sheet(sheet: effects.Sheet)
	if next(sheet) == nil then
		return
	end
	for _, cell in board.life() do
		local entity = cell.entity
		if entity and sheet[entity] then
			for _, stat in OUTPUTS do
				if sheet[entity][stat] then
					pay(stat, amounts.value(sheet, entity, stat), cell)
				end
			end
		end
	end
end

local post_multiplier = rules.define(
	"post.multiplier",
	"What a posted Sprout multiplies its tile's capped outputs by.",
	function(_sprout: Entity): number
		return content.tuning.economy.post_multiplier
	end
)

local function add_posts(sheet: effects.Sheet)
	for entity, sprout in world.query(state.Sprout) do
		local post = sprout.post
		for _, stat in POST_OUTPUTS do
			if post and sheet[post] and sheet[post][stat] then
				effects.contribute(sheet, post, stat, {
					op = "mul",
					amount = post_multiplier(entity),
					stacking = "sum",
					source = entity,
					effect = content.tuning.economy,
				})
			end
		end
	end
end

local function add_soil(sheet: effects.Sheet)
	for _, cell in board.life() do
		local tile, terrain = cell.entity :: Entity, cell.terrain
		if terrain and terrain.fertility ~= 1 and sheet[tile] then
			for _, stat in POST_OUTPUTS do
				if sheet[tile][stat] then
					effects.contribute(
						sheet,
						tile,
						stat,
						{ op = "mul", amount = terrain.fertility, stacking = "sum", effect = terrain }
					)
				end
			end
		end
	end
end

-- A live effect is fired here only to count down its duration.
local function counts_in_production(effect: effects.Effect): boolean
	local pass = passes.of(effect)
	return pass == "produce" or (pass == "live" and effect.duration_turns ~= nil)
end

--- Fires the sources' output effects and pays the result, from the Totem outwards.
function production.harvest(sources: { Entity })
	local sheet: effects.Sheet = {}
	effects.fire("start_of_turn", sources, { sheet = sheet, only = counts_in_production })
	add_soil(sheet)
	add_posts(sheet)
	pay_sheet(sheet)
end

local function unmultiplied(effect: effects.Effect): boolean
	return effect.op ~= "mul"
end

--- Fires any trigger but `start_of_turn`, tile by tile. Its output is paid at once, and never multiplied.
function production.fire(when: string, sources: { Entity })
	for _, source in sources do
		local sheet: effects.Sheet = {}
		effects.fire(when, { source }, { sheet = sheet, only = unmultiplied })
		pay_sheet(sheet)
	end
end

local function recurs(effect: effects.Effect): boolean
	local each_turn = effect.when == "start_of_turn" or (effect.when == "end_of_turn" and unmultiplied(effect))
	return each_turn and passes.of(effect) == "produce"
end

-- The recurring effects of each kind of tile met so far, unless one of them can retire.
local lasting = world.cache(function(): { [string]: { effects.Effect } }
	return {}
end)

local function recurring(entity: Entity): { effects.Effect }
	local id, known = state.Tile.rows[entity].id, lasting.get()
	if known[id] then
		return known[id]
	end
	local list, can_retire = {}, false
	for index, effect in pieces[id].effects do
		local retired = effect.duration_turns and select(2, effects.progress(entity, index)) >= effect.duration_turns
		can_retire = can_retire or effect.duration_turns ~= nil
		if recurs(effect) and not retired then
			table.insert(list, effect)
		end
	end
	if not can_retire then
		known[id] = list
	end
	return list
end

local function unposted_averages(only: ((effect: effects.Effect) -> boolean)?): effects.Sheet
	local sheet: effects.Sheet = {}
	local details: amounts.Details = { average = true }
	local occasion: effects.Occasion = { sheet = sheet, data = details, only = only }
	for _, cell in board.life() do
		local entity = cell.entity :: Entity
		local list = recurring(entity)
		if #list > 0 then
			occasion.source = entity
			effects.run(list, nil, occasion)
		end
	end
	add_soil(sheet)
	return sheet
end

--- Every tile's output in an average turn, as the board stands. It changes nothing. `only` picks the effects.
function production.averages(only: ((effect: effects.Effect) -> boolean)?): effects.Sheet
	local sheet = unposted_averages(only)
	add_posts(sheet)
	return sheet
end

export type Yield = { tile: Entity, resource: string, amount: number }

local yields = board.derived(function(): { Yield }
	local list: { Yield } = {}
	local sheet = unposted_averages()
	for _, cell in board.life() do
		local tile = cell.entity :: Entity
		local own = sheet[tile]
		for index = 1, if own then #OUTPUTS else 0 do
			local stat = OUTPUTS[index]
			local resource = own[stat] and content.stats[stat].resource
			if resource then
				table.insert(list, { tile = tile, resource = resource, amount = amounts.value(sheet, tile, stat) })
			end
		end
	end
	return list
end)

--- What each tile yields of each resource in an average turn, with no Sprout posted, in board order. Read only.
function production.yields(): { Yield }
	return yields()
end

--- What the whole board yields of each resource in an average turn.
function production.rates(): stores.Amounts
	local posts: { [Entity]: number } = {}
	for entity, sprout in world.query(state.Sprout) do
		if sprout.post then
			posts[sprout.post] = post_multiplier(entity)
		end
	end
	local rates: stores.Amounts = {}
	for _, yield in yields() do
		local factor = content.resources[yield.resource].capped and posts[yield.tile] or 1
		rates[yield.resource] = (rates[yield.resource] or 0) + yield.amount * factor
	end
	return rates
end

return table.freeze(production)
