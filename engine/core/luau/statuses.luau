--!strict
--!native
local effect_types = require("@engine/effects")
local effects = require("./effects")
local live = require("./live")
local registry = require("./registry")
local sheets = require("./sheets")
local types = require("@engine/statuses")
local vocabulary = require("./vocabulary")
local world = require("./world")

type Status = types.Status

local NONE: { Status } = table.freeze({})

-- A holder's list is replaced and never edited, so effects may apply and remove statuses while it is walked.
local Statuses = world.component("engine.Statuses", { list = {} :: { Status } })

type Terms = { sum: number, product: number, fixed: number? }
type Worked = { sheet: effect_types.Sheet, terms: { [string]: Terms } }

local worked = world.cache(function(): { [number]: Worked }
	return {}
end)

local statuses = {}

local policy: types.Policy = {
	definition = function(id: string): any
		error(`the status "{id}" has no definition; call statuses.configure first`, 0)
	end,
}

local function keep_stronger(_holder: number, new: Status, old: Status?): Status?
	if old then
		if old.strength > new.strength then
			new.strength, new.source, new.data = old.strength, old.source, old.data
		end
		new.ends = if old.ends and new.ends then math.max(old.ends, new.ends) else nil
		new.next_pulse = old.next_pulse
	end
	return new
end

function statuses.configure(given: types.Policy)
	registry.note("policy", "statuses")
	policy.definition, policy.admit = given.definition or policy.definition, given.admit or policy.admit
end

function statuses.list(holder: number): { Status }
	local row = Statuses.rows[holder]
	return if row then row.list else NONE
end

local function find(holder: number, id: string): (Status?, number)
	local list = statuses.list(holder)
	for index, status in list do
		if status.id == id then
			return status, index
		end
	end
	return nil, #list + 1
end

function statuses.get(holder: number, id: string): Status?
	return (find(holder, id))
end

local function cast(holder: number, status: Status, when: string, data: any?, sheet: effect_types.Sheet?)
	local list = policy.definition(status.id).effects
	for _, effect in list do
		if effect.when == when then
			effects.run(
				list,
				when,
				{ source = status.source, subject = holder, status = status, data = data, sheet = sheet }
			)
			return
		end
	end
end

local function change(holder: number, index: number, status: Status?)
	local list = table.clone(statuses.list(holder))
	if status then
		list[index] = status
	else
		table.remove(list, index)
	end
	world.set(holder, Statuses, { list = list })
	worked.get()[holder] = nil
end

function statuses.apply(holder: number, id: string, application: types.Application): boolean
	if not world.alive(holder) then
		return false
	end
	local now, pulse_ticks = world.tick(), policy.definition(id).pulse_ticks
	local new: Status = {
		id = id,
		source = application.source,
		strength = application.strength or 0,
		ends = application.ticks and now + application.ticks,
		next_pulse = if pulse_ticks and pulse_ticks > 0 then now + pulse_ticks else nil,
		data = application.data,
	}
	local kept = (policy.admit or keep_stronger)(holder, new, statuses.get(holder, id))
	if kept then
		change(holder, select(2, find(holder, id)), kept)
		cast(holder, kept, "applied")
	end
	return kept ~= nil
end

function statuses.remove(holder: number, id: string)
	local status, index = find(holder, id)
	if status then
		change(holder, index, nil)
	end
end

function statuses.pulse()
	local now = world.tick()
	for holder, row in world.query(Statuses) do
		for _, status in row.list do
			local due = status.next_pulse
			if due and due <= now and due <= (status.ends or due) and find(holder, status.id) == status then
				status.next_pulse = due + (policy.definition(status.id).pulse_ticks or math.huge)
				cast(holder, status, "pulse")
			end
		end
	end
end

function statuses.expire()
	local now = world.tick()
	for holder, row in world.query(Statuses) do
		for _, status in row.list do
			if status.ends and status.ends <= now and find(holder, status.id) == status then
				statuses.remove(holder, status.id)
				cast(holder, status, "expired")
			end
		end
	end
end

function statuses.fire(holder: number, when: string, data: any?)
	for _, status in statuses.list(holder) do
		if find(holder, status.id) == status then
			cast(holder, status, when, data)
		end
	end
end

local function work_out(holder: number): Worked
	local known = worked.get()
	if not known[holder] then
		local sheet = {}
		for _, status in statuses.list(holder) do
			cast(holder, status, "active", nil, sheet)
		end
		known[holder] = { sheet = sheet, terms = {} }
	end
	return known[holder]
end

function statuses.value(holder: number, stat: string, base: number): number
	if not statuses.list(holder)[1] then
		return base
	end
	local own = work_out(holder)
	local terms = own.terms[stat]
	if not terms then
		local sum, product, fixed = sheets.terms(own.sheet, holder, stat)
		terms = { sum = sum, product = product, fixed = fixed }
		own.terms[stat] = terms
	end
	return terms.fixed or (base + terms.sum) * terms.product
end

function statuses.explain(holder: number, stat: string): { effect_types.Contribution }
	return sheets.explain(work_out(holder).sheet, holder, stat)
end

table.insert(live.on_despawn, function(entity: number)
	worked.get()[entity] = nil
end)

effects.trigger("applied", "A status has just been applied or renewed.")
effects.trigger("pulse", "A status's pulse is due.")
effects.trigger("expired", "A status has run out.")
effects.trigger("active", "A status lasts: stat ops count meanwhile.")

effects.op("status", "Applies a timed status.", function(cast_now: effect_types.Cast, targets: { number })
	local effect = cast_now.effect
	local application = { source = cast_now.source, strength = vocabulary.amount(cast_now), ticks = effect.ticks }
	for _, target in targets do
		statuses.apply(target, effect.status, application)
	end
end)

return table.freeze(statuses) :: types.Module
