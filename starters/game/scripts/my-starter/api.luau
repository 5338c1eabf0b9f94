--!strict
--- All that a mod may rely on: it requires `@my-starter/api`, and the other scripts stay yours to change.
--- `trellis reference my-starter` makes a page of this comment and the exported types.
local commands = require("@engine/commands")
local events = require("@engine/events")
local rules = require("@engine/rules")
local world = require("@engine/world")

local net = require("./rules/net")
local night = require("./rules/night")

export type Module = {
	--- How far from a swing the net reaches.
	rules: { net_reach: rules.Handle<(), (number)> },
	events: { caught: events.Handle<{ species: string }> },
	--- Swings the net at a point of the meadow.
	commands: { catch: commands.Handle<{ x: number, y: number }> },
	--- Each firefly also has a body in `@engine/space`.
	Firefly: world.Component<{ species: string, heading: number }>,
	seconds_left: () -> number,
}

local api: Module = {
	rules = { net_reach = rules.handle(net.reach) },
	events = { caught = events.handle(net.caught) },
	commands = { catch = commands.get("catch") },
	Firefly = night.Firefly,
	seconds_left = night.seconds_left,
}

return table.freeze(api)
