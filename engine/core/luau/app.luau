--!strict
--!native
local data = require("./data")
local declared = require("./declared")
local live = require("./live")
local native = require("./native")
local registry = require("./registry")
local rules = require("./rules")
local types = require("@engine/app")

local app = table.clone(native.app)

function app.define(frame: (dt: number) -> ())
	if declared.frame then
		rules.replace("app.frame", frame)
	else
		declared.frame = rules.define("app.frame", "Reads input and draws one frame. Hook it from app.luau.", frame)
	end
end

function app.on_close(close: () -> ())
	registry.note("listener", "app.close")
	registry.expect(close, "function", "what runs at the close")
	table.insert(declared.closers, close)
end

function app.state(name: string, defaults: { [any]: any }): () -> any
	registry.declare("view", name)
	registry.expect(defaults, "table", "a view's defaults")
	declared.view_defaults[name] = data.copy(defaults)
	declared.views[name] = data.copy(defaults)
	return function(): any
		if live.in_run then
			error(`rules cannot read the view "{name}"; send what they need in a command`, 2)
		end
		return declared.views[name]
	end
end

return (table.freeze(app) :: any) :: types.Module
