--!strict
-- How the battle on offer will end, in words. It follows the team as that is edited.
local memo = require("@lib/memo")
local text = require("@lib/text")
local ui = require("@lib/ui")

local foresight = require("../../queries/foresight")
local map = require("../../queries/map")
local shown = require("../map/shown")
local wording = require("../../queries/wording/cards")

local prophecy = {}

local foreseen = memo(function(q: number, r: number): foresight.Foresight?
	return foresight.battle(q, r)
end)

--- Nil while the formation is empty.
function prophecy.of(at: map.Hex): foresight.Foresight?
	return foreseen(at.q, at.r, shown.revision())
end

--- The result, and then who would die.
function prophecy.lines(known: foresight.Foresight?): { ui.Line }
	if not known then
		return { { text = text("foresight.nobody"), icon = "ui/warning", color = "warning", size = 16 } }
	end
	local dead, won = {}, known.result == "win"
	for _, fate in known.fates do
		if fate.dies then
			table.insert(dead, fate.name)
		end
	end
	local verdict = text(`foresight.{known.result}`, { seconds = math.floor(known.seconds) })
	local toll = if #dead == 0
		then "foresight.no_deaths"
		elseif #dead == #known.fates and #dead > 1 then "foresight.all_die"
		else "foresight.deaths"
	return {
		{
			text = verdict,
			icon = if won then "ui/check" else "ui/close",
			color = if won then "good" else "bad",
			size = 18,
			font = "bold",
		},
		{
			text = text(toll, { count = #dead, names = wording.list(dead) }),
			icon = if #dead > 0 then "ui/skull" else "icons/heart",
			color = if #dead > 0 then "bad" else "text",
		},
	}
end

--- Those lines, where the Smogs' HP is not on show. A defeat says how near it came, so that an edit can be judged.
function prophecy.measured_lines(known: foresight.Foresight?): { ui.Line }
	local lines = prophecy.lines(known)
	if known and known.result == "loss" then
		local left, whole = 0, 0
		for _, smog in known.smogs do
			left += math.max(0, smog.hp)
			whole += smog.max_hp
		end
		local values = { seconds = math.floor(known.seconds), percent = math.ceil(100 * left / whole) }
		lines[1].text = text("foresight.loss_by", values)
	end
	return lines
end

--- The same lines, and what the battle would do to the map.
function prophecy.all_lines(known: foresight.Foresight?): { ui.Line }
	local lines = prophecy.lines(known)
	if known and known.outcome then
		local won = known.outcome == "win"
		table.insert(
			lines,
			{ text = text(`foresight.run_{known.outcome}`), icon = "ui/flag", color = if won then "gold" else "bad" }
		)
	elseif known and known.costs then
		table.insert(
			lines,
			{ text = text("foresight.costs", { name = known.costs }), icon = "ui/warning", color = "bad" }
		)
	elseif known and known.cuts_off > 0 then
		table.insert(
			lines,
			{ text = text("foresight.cuts_off", { count = known.cuts_off }), icon = "icons/wither", color = "good" }
		)
	end
	return lines
end

return table.freeze(prophecy)
