--!strict
--!native
-- `@engine/app`: the frame, the views and the close. What reaches storage is in `bindings/app.rs`.
local data = require("../base/data")
local declared = require("../base/declared")
local live = require("../base/live")
local native = require("../base/native")
local registry = require("../base/registry")
local rules = require("./rules")
local types = require("@engine/app")

local app: { [string]: any } = native.bindings("app")

function app.define(frame: (dt: number) -> ())
	if declared.frame then
		rules.replace("app.frame", frame)
	else
		declared.frame = rules.define("app.frame", "Reads input and draws one frame. Hook it from app.luau.", frame)
	end
end

function app.on_close(close: () -> ())
	registry.note("close hook", "app")
	registry.expect(close, "function", "what runs at the close")
	table.insert(declared.close_hooks, close)
end

function app.state(name: string, defaults: { [any]: any }): () -> any
	registry.declare("view", name)
	registry.expect(defaults, "table", "a view's defaults")
	declared.view_defaults[name] = data.copy(defaults)
	declared.views[name] = data.copy(defaults)
	return function(): any
		if not live.phase.reads_view then
			error(`rules cannot read the view "{name}"; send what they need in a command`, 2)
		end
		return declared.views[name]
	end
end

return (table.freeze(app) :: any) :: types.Module
