--!strict
-- The meteor's numbers, state and events, which the rules, the screen and the tests share.
local content = require("@engine/content")
local events = require("@engine/events")
local world = require("@engine/world")

export type Tuning = {
	radius: number,
	power: number,
	status: string,
	fall_ticks: number,
	cooldown_ticks: number,
	refund_ticks: number,
}
export type Impact = { x: number, y: number, kills: number }

return {
	tuning = content.kind("meteor") :: Tuning,
	--- A meteor in the air, with the place where it will land.
	Falling = world.component("meteor.Falling", { x = 0, y = 0, ticks_left = 0 }, {}),
	cooldown = world.resource("meteor.cooldown", { ticks_left = 0 }, {}),
	called = events.define("meteor.called", "The player has called a meteor.") :: events.Event<{}>,
	landed = events.define("meteor.landed", "A meteor has hit the ground.") :: events.Event<Impact>,
}
