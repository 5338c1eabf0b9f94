--!strict
-- `@engine/test`: declaring cases, and the assertions. What drives the game is in `drivers/test/`.
local data = require("../base/data")
local declared = require("../base/declared")
local events = require("./events")
local guards = require("../base/guards")
local happenings = require("../base/happenings")
local native = require("../base/native")
local registry = require("../base/registry")
local run = require("./run")
local types = require("@engine/test")

local test: { [string]: any } = native.bindings("test")

local function fail(label: string?, message: string)
	error(if label then `{label}: {message}` else message, 3)
end

function test.case(name: string, body: () -> (), patch: types.Patch?)
	registry.declare("case", name)
	registry.expect(body, "function", "a case's body")
	table.insert(declared.cases, { name = name, body = body, patch = patch or {} })
end

function test.rejects(name: string, text: string, patch: types.Patch)
	registry.declare("case", name)
	registry.expect(text, "string", "the expected message")
	table.insert(declared.cases, { name = name, rejected = text, patch = patch })
end

function test.patch(patch: types.Patch)
	registry.note("patch", "content")
	table.insert(declared.patches, patch)
end

function test.language(tag: string)
	registry.note("language", tag)
	declared.test_language = tag
end

function test.equal(actual: unknown, expected: unknown, label: string?)
	if not data.equal(actual, expected) then
		fail(label, `expected {data.show(expected)}, got {data.show(actual)}`)
	end
end

function test.near(actual: number, expected: number, tolerance: number?, label: string?)
	local close = type(actual) == "number" and math.abs(actual - expected) <= (tolerance or 0.001)
	if not close then
		fail(label, `expected {expected} within {tolerance or 0.001}, got {actual}`)
	end
end

function test.raises(text: string, body: () -> ())
	local passed, problem = guards.pcall(body)
	if passed then
		fail(nil, `expected an error that says "{text}", and there was none`)
	elseif not string.find(tostring(problem), text, 1, true) then
		fail(nil, `expected an error that says "{text}", got: {problem}`)
	end
end

function test.accept(name: string, args: { [string]: any }?)
	local accepted, reason = run.send(name, args)
	if not accepted then
		fail(nil, `"{name}" was refused: {reason}`)
	end
end

function test.refuse(text: string, name: string, args: { [string]: any }?)
	local accepted, reason = run.send(name, args)
	if accepted then
		fail(nil, `"{name}" was accepted, and should have been refused with "{text}"`)
	elseif not string.find(reason or "", text, 1, true) then
		fail(nil, `"{name}" should have been refused with "{text}", got: {reason}`)
	end
end

function test.heard(name: string): { any }
	events.get(name)
	local payloads = {}
	local taken, has_overflowed = happenings.take()
	if has_overflowed then
		fail(nil, "over 20,000 events went untaken, so the oldest are gone; call test.heard more often, as in `stop`")
	end
	for _, happening in taken do
		if happening.name == name then
			table.insert(payloads, happening.payload)
		end
	end
	return payloads
end

return (table.freeze(test) :: any) :: types.Module
