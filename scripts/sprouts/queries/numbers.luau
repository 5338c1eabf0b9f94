--!strict
-- Where each of a tile's or a Sprout's numbers comes from.
local amounts = require("../rules/effects/amounts")
local board = require("../rules/board")
local content = require("../content")
local effects = require("@engine/effects")
local engine_content = require("@engine/content")
local explain = require("@lib/effects/explain")
local passes = require("../rules/effects/passes")
local phrasing = require("@lib/effects/wording")
local pieces = require("../rules/pieces")
local production = require("../rules/production")
local roster = require("../rules/roster")
local state = require("../rules/state")
local text = require("@lib/text")
local units = require("../rules/units")
local wording = require("./wording/effects")
local world = require("@engine/world")

type Entity = world.Entity

--- `text` is the amount in words, such as "+2" or "×1.5".
export type Part = explain.Part & { text: string }
--- `text` is the value in words.
export type Stat = { name: string, value: number, text: string, parts: { Part } }
export type Timer = { text: string, count: number, interval: number }

local numbers = {}

local function options_for(entity: Entity): explain.Options
	return {
		owners = { "passives", "items" },
		label = function(contribution: effects.Contribution): string?
			local source, effect = contribution.source, contribution.effect
			local tile = source and world.get(source, state.Tile)
			local sprout = source and source ~= entity and world.get(source, state.Sprout)
			if tile then
				return if source == entity then wording.sentence(effect) else pieces[tile.id].name
			elseif sprout then
				return text("part.post", { sprout = units.of(sprout.kind).name })
			elseif effect.fertility then
				return effect.name
			end
			local tier = table.find(content.tuning.tiers, effect)
			return if tier then text("part.tier", { tier = tier }) else nil
		end,
		-- The rule `unit.bonuses` returns a sheet.
		read = function(sheet: effects.Sheet, id: string): number?
			return amounts.value(sheet, entity, id)
		end,
		feeds = function(rule: string, stat: explain.Stat): boolean
			for _, part in stat.parts do
				if rule == "totem.strength" and part.source == board.home().entity then
					return true
				end
			end
			return false
		end,
	}
end

local function worded(stat: explain.Stat, name: string): Stat
	local id, parts: { any } = stat.name, stat.parts
	for _, part in parts do
		local op = part.op
		part.text = if op == "wrap"
			then ""
			elseif op == "base" then wording.value(id, part.amount)
			else wording.change(id, op, part.amount)
	end
	return { name = phrasing.capital(name), value = stat.value, text = wording.value(id, stat.value), parts = parts }
end

local function has(sheet: effects.Sheet, entity: Entity, id: string): boolean
	return sheet[entity] ~= nil and sheet[entity][id] ~= nil
end

-- A sheet covers the whole board. Running again just the effects that reach one stat shows the mods that changed
-- them, without those that changed some other stat or tile.
local function reaching(sheet: effects.Sheet, entity: Entity, id: string): (effect: effects.Effect) -> boolean
	local found: { [effects.Effect]: boolean } = {}
	for _, contribution in effects.explain(sheet, entity, id) do
		found[contribution.effect] = true
	end
	return function(effect: effects.Effect): boolean
		return found[effect] == true
	end
end

local function of_hex(entity: Entity): { Stat }
	local tile = world.get(entity, state.Tile)
	local stores = tile ~= nil and next(pieces[tile.id].produces) ~= nil
	local stats, averages = {}, production.averages()
	local live: effects.Sheet = { [entity] = table.clone(passes.tile_stats()[entity] or {}) }
	passes.add_auras(live, entity, entity)
	for _, id in engine_content.ids("stats") do
		local stat, is_output = content.stats[id], has(averages, entity, id)
		if is_output or (if id == "cap.local" then stores else has(live, entity, id)) then
			local sheet = if is_output then averages else live
			local explained = explain.stats(function(report)
				if is_output then
					production.averages(reaching(sheet, entity, id))
				else
					passes.work_out(reaching(sheet, entity, id))
				end
				report(id, amounts.value(sheet, entity, id))
			end, options_for(entity))
			local title = if is_output then "part.a_turn" elseif stat.kind == "unit" then "part.aura" else nil
			table.insert(stats, worded(explained[1], if title then text(title, { stat = stat.name }) else stat.name))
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
	local stats, known = {}, roster.resting_bonuses(entity)
	for _, id in engine_content.ids("stats") do
		if id == "regen_pct" or has(known, entity, id) then
			local explained = explain.stats(function(report)
				passes.work_out(reaching(known, entity, id))
				local sheet = roster.resting_bonuses(entity)
				report(
					id,
					if id == "regen_pct"
						then roster.regeneration_rate(sheet, entity)
						else amounts.value(sheet, entity, id)
				)
			end, options_for(entity))
			table.insert(stats, worded(explained[1], content.stats[id].name))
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
