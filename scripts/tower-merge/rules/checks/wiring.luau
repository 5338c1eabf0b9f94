--!strict
-- Refuses effects that nothing would carry out, or that sit where they cannot work.
local catalog = require("@engine/content")
local check_list = require("@lib/effects/check")
local content = require("../../content")
local effects = require("@engine/effects")

type Reporter = catalog.Reporter

-- The kind of entry on which each of the game's own triggers is fired. A mod's triggers are its own affair.
local HOMES: { [string]: { string }? } = {
	passive = { "species" },
	attack = { "species" },
	strike = { "species" },
	hit = { "species" },
	kill = { "species" },
	second = { "species" },
	use = { "abilities" },
	died = { "enemy_types", "modifiers" },
	mourn = { "enemy_types", "modifiers" },
	active = { "statuses" },
	applied = { "statuses" },
	pulse = { "statuses" },
	expired = { "statuses" },
}

local UNCOUNTED = { "passive", "strike", "hit", "use", "died", "mourn" }

-- The triggers that give an op what it needs.
local NEEDS: { [string]: { string }? } = {
	add = { "passive", "active" },
	mul = { "passive", "active" },
	set = { "passive", "active" },
	aura = { "passive" },
	boost = { "strike" },
	restore = { "attack", "hit", "kill", "second" },
}

local function check_effect(kind: string, entry: any, effect: effects.Effect, report: Reporter)
	local homes, needs, lasting =
		HOMES[effect.when], NEEDS[effect.op], effect.when == "passive" or effect.when == "active"
	local stat = effect.stat or (effect.op == "aura" and effect.amount.stat)
	if homes and not table.find(homes, kind) then
		report.error(effect, "when", `"{effect.when}" never fires on {kind}, only on {table.concat(homes, " and ")}`)
	elseif homes and needs and not table.find(needs, effect.when) then
		report.error(effect, "when", `"{effect.op}" works only when: {table.concat(needs, ", ")}`)
	elseif lasting and not stat then
		report.error(effect, "op", `"{effect.when}" effects can only change stats: use add, mul, set or aura`)
	elseif stat and not content.texts[`stat.{stat}`] then
		report.error(effect, nil, `there is no stat "{stat}": correct it, or name a new one in the text "stat.{stat}"`)
	elseif kind == "species" and effect.stat and not effect.amount then
		report.error(effect, nil, "give an amount: only a status has a strength to stand in for one")
	elseif effect.when == "pulse" and not entry.pulse_ticks then
		report.error(effect, "when", "this status never pulses: give it pulse_ticks")
	elseif effect.op == "restore" and entry.heal_limit == 0 then
		report.error(effect, "op", "this would restore nothing: give the species a heal_limit")
	end
end

return function(report: Reporter)
	for _, kind in { "species", "statuses", "abilities", "enemy_types", "modifiers" } do
		for _, id in catalog.ids(kind) do
			local entry = catalog.kind(kind)[id]
			check_list(entry.effects, report, UNCOUNTED)
			for _, effect in entry.effects do
				check_effect(kind, entry, effect, report)
			end
		end
	end
end
