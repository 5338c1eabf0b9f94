--!strict
--!native
-- Stats as the sum of their contributions.
local native = require("../base/native")
local types = require("@engine/effects")

type Contribution = types.Contribution

local NONE: { Contribution } = {}

local sheets = {}

function sheets.contribute(sheet: types.Sheet, target: number, stat: string, contribution: Contribution)
	local stats = sheet[target] or {}
	sheet[target] = stats
	if stats[stat] then
		table.insert(stats[stat], contribution)
	else
		stats[stat] = { contribution }
	end
end

--- Whether stacking lets a contribution through: of rivals that are equal, the first counts.
local function stacks(list: { Contribution }, index: number): boolean
	local own = list[index]
	if own.stacking ~= "max" and own.stacking ~= "min" then
		return true
	end
	local sign = if own.stacking == "max" then 1 else -1
	for rival_index, rival in list do
		if rival.op == own.op and rival.stacking == own.stacking then
			local lead = (rival.amount - own.amount) * sign
			if lead > 0 or (lead == 0 and rival_index < index) then
				return false
			end
		end
	end
	return true
end

local function contributions(sheet: types.Sheet, target: number, stat: string): { Contribution }
	local stats = sheet[target]
	return stats and stats[stat] or NONE
end

function sheets.value(sheet: types.Sheet, target: number, stat: string, base: number): number
	local list = contributions(sheet, target, stat)
	if not list[1] then
		return base
	end
	local sum, product = 0, 1
	local fixed: number? = nil
	for index, contribution in list do
		if not stacks(list, index) then
			continue
		elseif contribution.op == "add" then
			sum += contribution.amount
		elseif contribution.op == "mul" then
			product *= contribution.amount
		else
			fixed = contribution.amount
		end
	end
	return fixed or (base + sum) * product
end

function sheets.explain(sheet: types.Sheet, target: number, stat: string): { Contribution }
	local list = contributions(sheet, target, stat)
	local explained: { Contribution } = {}
	local fixed: Contribution? = nil
	for index, contribution in list do
		local copy = table.clone(contribution)
		copy.applied = stacks(list, index)
		copy.origin = copy.origin or native.content.origin(contribution.effect)
		fixed = if copy.applied and copy.op == "set" then copy else fixed
		explained[index] = copy
	end
	for _, contribution in explained do
		contribution.applied = contribution.applied and (not fixed or contribution == fixed)
	end
	return explained
end

return sheets
