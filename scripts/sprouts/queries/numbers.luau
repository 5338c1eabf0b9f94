--!strict
-- Where each of a tile's or a Sprout's numbers comes from.
local amounts = require("../rules/effects/amounts")
local board = require("../rules/board")
local content = require("../content")
local effects = require("@engine/effects")
local engine_content = require("@engine/content")
local passes = require("../rules/effects/passes")
local pieces = require("../rules/pieces")
local production = require("../rules/production")
local roster = require("../rules/roster")
local state = require("../rules/state")
local text = require("@lib/text")
local units = require("../rules/units")
local wording = require("./wording/effects")
local world = require("@engine/world")

type Entity = world.Entity

--- `text` is the amount in words, such as "+2" or "×1.5". `entry` and `field` say where in content it was written.
export type Part = { label: string, op: string, amount: number, text: string, entry: any?, field: string? }
--- `text` is the value in words.
export type Stat = { name: string, value: number, text: string, parts: { Part } }
export type Timer = { text: string, count: number, interval: number }

local numbers = {}

local function owner_of(effect: effects.Effect): string?
	for _, kind in { "passives", "items" } do
		for _, id in engine_content.ids(kind) do
			local entry = engine_content.kind(kind)[id]
			if table.find(entry.effects, effect) then
				return entry.name
			end
		end
	end
	return nil
end

local function label_of(contribution: effects.Contribution, target: Entity): string
	local source, effect = contribution.source, contribution.effect
	local tile = source and world.get(source, state.Tile)
	local sprout = source and world.get(source, state.Sprout)
	if tile then
		return if source == target then wording.sentence(effect) else pieces[tile.id].name
	elseif sprout then
		return owner_of(effect) or text("part.post", { sprout = units.of(sprout.kind).name })
	end
	return text("part.tier", { tier = state.run().tier })
end

local function base_part(id: string, amount: number, entry: any, field: string): Part
	local words = wording.value(id, amount)
	return { label = text("part.base"), op = "add", amount = amount, text = words, entry = entry, field = field }
end

local function explain(sheet: effects.Sheet, entity: Entity, id: string, name: string, base: Part?): Stat
	local parts: { Part } = if base then { base } else {}
	for _, each in effects.explain(sheet, entity, id) do
		local label = label_of(each, entity)
		table.insert(parts, {
			label = if each.applied == false then text("part.overridden", { label = label }) else label,
			op = each.op,
			amount = each.amount,
			text = wording.change(id, each.op, each.amount),
			entry = each.effect,
		})
	end
	local value = effects.value(sheet, entity, id, if base then base.amount else 0)
	local title = string.upper(string.sub(name, 1, 1)) .. string.sub(name, 2)
	return { name = title, value = value, text = wording.value(id, value), parts = parts }
end

local function base_of(id: string): Part?
	local tuning = content.tuning
	if id == "cap.local" then
		return base_part(id, passes.base(id), tuning.economy, "local_cap")
	elseif id == "attack_reach" then
		return base_part(id, passes.base(id), tuning.board, "attack_reach")
	end
	return if id == "item_power_mult" then base_part(id, 1, content.stats[id], "name") else nil
end

local function has(sheet: effects.Sheet, entity: Entity, id: string): boolean
	return sheet[entity] ~= nil and sheet[entity][id] ~= nil
end

local function of_hex(entity: Entity): { Stat }
	local tile = world.get(entity, state.Tile)
	local stores = tile ~= nil and next(pieces[tile.id].produces) ~= nil
	local stats, averages, live = {}, production.averages(), passes.live()
	for _, id in engine_content.ids("stats") do
		local stat = content.stats[id]
		if has(averages, entity, id) then
			table.insert(stats, explain(averages, entity, id, text("part.a_turn", { stat = stat.name })))
		elseif if id == "cap.local" then stores else has(live, entity, id) then
			local name = if stat.kind == "unit" then text("part.aura", { stat = stat.name }) else stat.name
			table.insert(stats, explain(live, entity, id, name, base_of(id)))
		end
	end
	return stats
end

--- The outputs of the tile on a hex in an average turn, its live stats, and the auras that lie there.
function numbers.tile(q: number, r: number): { Stat }
	local cell = board.cell(q, r)
	return if cell and cell.entity then of_hex(cell.entity) else {}
end

--- A Sprout's bonuses where it rests.
function numbers.sprout(entity: Entity): { Stat }
	local stats, sheet = {}, roster.resting_bonuses(entity)
	local tuning = content.tuning.sprouts
	for _, id in engine_content.ids("stats") do
		local base = if id == "regen_pct" then base_part(id, tuning.regen, tuning, "regen") else base_of(id)
		if id == "regen_pct" or has(sheet, entity, id) then
			table.insert(stats, explain(sheet, entity, id, content.stats[id].name, base))
		end
	end
	return stats
end

--- The stats of any entity, for the editor.
function numbers.entity(entity: Entity): { Stat }
	if world.get(entity, state.Sprout) then
		return numbers.sprout(entity)
	end
	return if world.get(entity, state.Hex) then of_hex(entity) else {}
end

--- How far each timed effect of the tile on a hex has counted.
function numbers.timers(q: number, r: number): { Timer }
	local cell = board.cell(q, r)
	local tile = cell and board.tile(cell)
	local timers: { Timer } = {}
	for index, effect in if tile then pieces[tile.id].effects else {} do
		local interval = amounts.interval(effect) or 1
		local count, fired = effects.progress((cell :: board.Cell).entity :: Entity, index)
		if interval > 1 and fired < (effect.duration_turns or math.huge) then
			table.insert(timers, { text = wording.sentence(effect), count = count, interval = interval })
		end
	end
	return timers
end

return table.freeze(numbers)
