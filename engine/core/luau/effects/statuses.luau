--!strict
--!native
-- `@engine/statuses`: timed statuses, with an agenda by tick so that only those that are due are looked at.
local effect_types = require("@engine/effects")
local effects = require("./effects")
local live = require("../base/live")
local references = require("../ecs/references")
local registry = require("../base/registry")
local shapes = require("../ecs/shapes")
local sheets = require("./sheets")
local types = require("@engine/statuses")
local vocabulary = require("./vocabulary")
local world = require("../ecs/world")

type Status = types.Status

local NONE: { Status } = {}
table.freeze(NONE)

-- A holder's list is replaced and never edited, so effects may apply and remove statuses while it is walked.
local Statuses = world.component("engine.Statuses", { list = {} :: { Status } })

--- What each holder's statuses contribute to its stats.
local worked = world.cache(function(): { [number]: effect_types.Sheet }
	return {}
end)

--- The holders that may have something due, by tick. Nothing is listed before `first`.
type Agenda = { first: number, holders: { [number]: { number }? } }
type Moment = "next_pulse" | "ends"

local function enter(agenda: Agenda, tick: number?, holder: number)
	if tick and tick < math.huge then
		local due = math.ceil(tick)
		local holders = agenda.holders[due] or {}
		table.insert(holders, holder)
		agenda.holders[due], agenda.first = holders, math.min(agenda.first, due)
	end
end

local agendas = world.cache(function(): { [string]: Agenda }
	local pulses: Agenda, ends: Agenda = { first = math.huge, holders = {} }, { first = math.huge, holders = {} }
	for holder, row in world.query(Statuses) do
		for _, status in row.list do
			enter(pulses, status.next_pulse, holder)
			enter(ends, status.ends, holder)
		end
	end
	return { next_pulse = pulses, ends = ends }
end)

local statuses = {}

local policy: types.Policy = {
	definition = function(id: string): any
		error(`the status "{id}" has no definition; call statuses.configure first`, 0)
	end,
}

-- The triggers that each status has effects for. Content is frozen, so this never goes stale.
local triggers: { [string]: { [string]: boolean } } = {}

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
	policy.changed = given.changed or policy.changed
	table.clear(triggers)
	if given.references then
		shapes.components[Statuses.name].references = references.declare({ list = { given.references } } :: any)
	end
end

function statuses.list(holder: number): { Status }
	local row = Statuses.rows[holder]
	return if row then row.list else NONE
end

local function find_in(list: { Status }, id: string): (Status?, number)
	for index, status in list do
		if status.id == id then
			return status, index
		end
	end
	return nil, #list + 1
end

local function find(holder: number, id: string): Status?
	local row = Statuses.rows[holder]
	return row and (find_in(row.list, id))
end

statuses.get = find

local function answers(id: string, when: string): boolean
	local known = triggers[id]
	if not known then
		known = {}
		for _, effect in policy.definition(id).effects do
			known[effect.when or ""] = true
		end
		triggers[id] = known
	end
	return known[when] == true
end

local function cast(holder: number, status: Status, when: string, data: any?, sheet: effect_types.Sheet?)
	if answers(status.id, when) then
		local occasion: effect_types.Occasion =
			{ source = status.source, subject = holder, status = status, data = data, sheet = sheet }
		effects.run(policy.definition(status.id).effects, when, occasion)
	end
end

--- A policy may have edited the old status and returned that, in which case nothing is known.
local function is_mere_renewal(old: Status, new: Status): boolean
	return old ~= new and old.strength == new.strength and old.data == nil and new.data == nil
end

local function change(holder: number, id: string, status: Status?)
	if not live.writable then
		live.refuse("changing a status")
	end
	local row = Statuses.rows[holder] or world.set(holder, Statuses, { list = {} })
	local list, old, index = table.clone(row.list), find_in(row.list, id)
	if status then
		local due = agendas.get()
		list[index] = status
		local is_listed = old and old ~= status and old.next_pulse == status.next_pulse
		if not is_listed or (status.next_pulse or 0) <= live.state.tick then
			enter(due.next_pulse, status.next_pulse, holder)
		end
		enter(due.ends, status.ends, holder)
	else
		table.remove(list, index)
	end
	row.list = list
	if not (old and status and is_mere_renewal(old, status)) and answers(id, "active") then
		worked.get()[holder] = nil
		if policy.changed then
			policy.changed(holder)
		end
	end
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
	local kept = (policy.admit or keep_stronger)(holder, new, find(holder, id))
	if kept then
		change(holder, id, kept)
		cast(holder, kept, "applied")
	end
	return kept ~= nil
end

function statuses.remove(holder: number, id: string)
	if find(holder, id) then
		change(holder, id, nil)
	end
end

local function is_due(holder: number, moment: Moment, now: number): boolean
	for _, status in statuses.list(holder) do
		local tick = if moment == "ends" then status.ends else status.next_pulse
		if tick and tick <= now and tick <= (status.ends or tick) then
			return true
		end
	end
	return false
end

local NOBODY: { number } = {}

--- The holders with something due, by rising id. An entry that a renewal left behind counts for nothing.
local function take(moment: Moment, now: number): { number }
	local agenda, found = agendas.get()[moment], NOBODY
	for tick = agenda.first, now do
		local holders = agenda.holders[tick]
		if not holders then
			continue
		end
		for _, holder in holders do
			if is_due(holder, moment, now) then
				found = if found == NOBODY then {} else found
				table.insert(found, holder)
			end
		end
		agenda.holders[tick] = nil
	end
	agenda.first = math.max(agenda.first, now + 1)
	if found[2] then
		table.sort(found)
	end
	return found
end

function statuses.pulse()
	local now = live.state.tick
	local holders = take("next_pulse", now)
	for index, holder in holders do
		for _, status in if holder == holders[index - 1] then NONE else statuses.list(holder) do
			local due = status.next_pulse
			if due and due <= now and due <= (status.ends or due) and find(holder, status.id) == status then
				status.next_pulse = due + (policy.definition(status.id).pulse_ticks or math.huge)
				enter(agendas.get().next_pulse, status.next_pulse, holder)
				cast(holder, status, "pulse")
			end
		end
	end
end

function statuses.expire()
	local now = live.state.tick
	local holders = take("ends", now)
	for index, holder in holders do
		for _, status in if holder == holders[index - 1] then NONE else statuses.list(holder) do
			if status.ends and status.ends <= now and find(holder, status.id) == status then
				change(holder, status.id, nil)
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

--- The effects do not get a status's source and times, as a renewal changes those and keeps the sheet.
local function work_out(holder: number): effect_types.Sheet
	local sheet: effect_types.Sheet = {}
	for _, status in statuses.list(holder) do
		if answers(status.id, "active") then
			cast(holder, { id = status.id, strength = status.strength, data = status.data }, "active", nil, sheet)
		end
	end
	worked.get()[holder] = sheet
	return sheet
end

function statuses.value(holder: number, stat: string, base: number): number
	if not statuses.list(holder)[1] then
		return base
	end
	return sheets.value(worked.get()[holder] or work_out(holder), holder, stat, base)
end

function statuses.explain(holder: number, stat: string): { effect_types.Contribution }
	local sheet = {}
	for _, status in statuses.list(holder) do
		cast(holder, status, "active", nil, sheet)
	end
	return sheets.explain(sheet, holder, stat)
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
	local application: types.Application =
		{ source = cast_now.source, strength = vocabulary.amount(cast_now), ticks = effect.ticks }
	for _, target in targets do
		statuses.apply(target, effect.status, application)
	end
end)

return table.freeze(statuses) :: types.Module
