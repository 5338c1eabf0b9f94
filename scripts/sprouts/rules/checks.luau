--!strict
-- The faults in content that a schema cannot see.
local amounts = require("./effects/amounts")
local content = require("../content")
local effects = require("@engine/effects")
local engine_content = require("@engine/content")
local passes = require("./effects/passes")

type Reporter = engine_content.Reporter
type Effect = effects.Effect

local COUNTED_DEEDS = { "wins", "decay_totems", "blooms" }
local UNIT_TRIGGERS = { "always", "on_use", "on_attack" }
local OWN_TRIGGER: { [string]: string } = {
	add = "always",
	mul = "always",
	damage = "on_use",
	extra_hit = "on_attack",
	enrage = "on_attack",
	corrode = "on_attack",
}

local function each(kind: string, visit: (entry: any) -> ())
	for _, id in engine_content.ids(kind) do
		visit(engine_content.kind(kind)[id])
	end
end

local function check_tags(effect: Effect, known: { [string]: boolean }, report: Reporter)
	local function expect(entry: any, field: string, tag: string?)
		if tag and not known[tag] then
			report.warning(entry, field, `no tile or terrain has the tag "{tag}": give it to a tile, or name another`)
		end
	end
	local count = effect.condition and effect.condition.adjacent_count
	expect(count, "tag", count and count.tag)
	expect(effect, "per_adjacent", effect.per_adjacent)
	for _, filter in { "has_tags_any", "has_tags_all" } do
		for _, tag in effect.target and effect.target[filter] or {} do
			expect(effect.target, filter, tag)
		end
	end
end

local function check_timing(effect: Effect, report: Reporter)
	local period = effect.op == "convert" and effect.amount.period
	if effect.interval and effect.interval_turns then
		report.error(effect, "interval", "interval and interval_turns are one timer: drop one")
	elseif period and period ~= amounts.interval(effect) then
		report.error(effect.amount, "period", "interval_turns and period are one timer: make them equal, or drop one")
	end
	if table.find(UNIT_TRIGGERS, effect.when) then
		report.error(effect, "when", `"{effect.when}" is a trigger of units: a tile needs one such as "start_of_turn"`)
	elseif passes.of(effect) == "live" and (amounts.interval(effect) or effect.when ~= "start_of_turn") then
		report.error(effect, "op", `storage, purity, reach and auras always hold: use "start_of_turn" and no interval`)
	end
	local turn_mod = effect.condition and effect.condition.turn_mod
	if turn_mod and turn_mod.eq >= turn_mod.mod then
		report.error(turn_mod, "eq", "this never holds: make eq less than mod")
	end
end

local function check_tile_effect(effect: Effect, report: Reporter)
	check_timing(effect, report)
	local op: string, change = effect.op, amounts.change(effect)
	if passes.STAT_OPS[op] and content.stats[change.stat].kind == "unit" then
		report.error(effect, "stat", `"{effect.stat}" is a unit's stat: change it with the op "aura_sprout"`)
	elseif op == "aura_sprout" and content.stats[change.stat].kind ~= "unit" then
		report.error(effect.amount, "stat", `"{change.stat}" is a tile's stat: change it with "add" or "mul"`)
	end
	local target = effect.target
	if target and target.scope == "radius" and not target.radius then
		report.error(target, "scope", `the scope "radius" needs a radius, such as radius: 2`)
	elseif target and target.scope ~= "self" and effect.op == "transform" then
		report.error(target, "scope", "a tile can transform only itself: remove the target")
	end
end

local function check_tiles(report: Reporter)
	local tags: { [string]: boolean } = {}
	each("tiles", function(tile)
		for _, tag in tile.tags do
			tags[tag] = true
			if tag ~= string.lower(tag) then
				report.error(tile, "tags", `tags are lower case: write "{string.lower(tag)}"`)
			end
		end
		local prefix = `tile.{if tile.offered then string.lower(tile.category) else "special"}.`
		if string.sub(tile.id, 1, #prefix) ~= prefix then
			report.warning(tile, nil, `the id "{tile.id}" should begin with "{prefix}"`)
		end
	end)
	each("terrains", function(terrain: content.Terrain)
		for _, tag in terrain.tags do
			tags[tag] = true
		end
	end)
	for _, kind in { "tiles", "totems" } do
		each(kind, function(entry)
			effects.check(entry.effects, report)
			for _, effect in entry.effects do
				check_tile_effect(effect, report)
				check_tags(effect, tags, report)
			end
		end)
	end
end

local function check_totems(report: Reporter)
	each("totems", function(totem: content.Totem)
		for _, id in totem.unique_tiles do
			if not content.tiles[id].unique then
				report.error(totem, "unique_tiles", `"{id}" is not unique: give it unique: (uses: 1), or drop it here`)
			end
		end
		for _, id in totem.core_tiles do
			if content.tiles[id].unique or not content.tiles[id].offered then
				report.error(totem, "core_tiles", `"{id}" is not a common tile, so it cannot be a Core Tile`)
			end
		end
	end)
end

local function check_unit_effect(kind: string, effect: Effect, report: Reporter)
	local op: string = effect.op
	local needed = if kind == "attacks" then "on_use" else OWN_TRIGGER[op]
	if needed and effect.when ~= needed then
		report.error(effect, "when", `this effect needs when: "{needed}"`)
	elseif OWN_TRIGGER[op] and (OWN_TRIGGER[op] == "on_use") ~= (kind == "attacks") then
		report.error(effect, "op", `the op "{effect.op}" does not work in {kind}`)
	elseif effect.op == "heal" and effect.when == "always" then
		report.error(effect, "when", `this effect needs when: "on_attack"`)
	elseif passes.STAT_OPS[op] and content.stats[amounts.change(effect).stat].kind ~= "unit" then
		report.error(effect, "stat", `"{effect.stat}" is a tile's stat: name a unit's, such as "defense"`)
	end
end

local function check_units(report: Reporter)
	for _, kind in { "attacks", "passives", "items" } do
		each(kind, function(entry)
			effects.check(entry.effects, report)
			for _, effect in entry.effects do
				check_unit_effect(kind, effect, report)
			end
		end)
	end
	each("sprouts", function(sprout: content.Sprout)
		local total, price = 0, content.tuning.sprouts.level_price
		for _, amount in sprout.level_costs do
			total += amount
		end
		if total ~= price then
			report.warning(sprout, "level_costs", `these total {total}, but Soul Seeds value a level at {price}`)
		end
	end)
end

local function check_map(map: content.Landscape, report: Reporter)
	local taken: { [string]: boolean } = {}
	local function check(at: { x: number, y: number })
		local name = `({at.x}, {at.y})`
		if at.x < 0 or at.x >= map.width or at.y < 0 or at.y >= map.height then
			report.error(at, nil, `{name} is off the map, which ends at ({map.width - 1}, {map.height - 1})`)
		elseif taken[name] then
			report.error(at, nil, `two things stand on {name}: move one`)
		end
		taken[name] = true
	end
	check(map.totem_pos)
	for _, at in map.decay_totems do
		check(at)
	end
	for _, cache in map.artefacts do
		check(cache.at)
	end
end

local function check_unlocks(report: Reporter)
	for _, kind in { "maps", "totems", "tiles", "sprouts" } do
		each(kind, function(entry)
			local deed = entry.unlock and entry.unlock.deed
			local is_worded = deed and content.texts[`unlock.{deed}`]
			if
				deed and not (is_worded or content.maps[deed] or content.artefacts[deed] or content.difficulties[deed])
			then
				local known = table.concat(COUNTED_DEEDS, ", ")
				report.warning(
					entry.unlock,
					"deed",
					`the game never counts "{deed}": name {known}, a map, a difficulty or an artefact, or add the text "unlock.{deed}"`
				)
			end
		end)
	end
end

return function(report: Reporter)
	check_tiles(report)
	check_totems(report)
	check_units(report)
	check_unlocks(report)
	each("maps", function(map: content.Landscape)
		check_map(map, report)
	end)
end
