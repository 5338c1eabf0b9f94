--!strict
-- The screen: the button, the aiming, the fall and the blast.
local api = require("@tower-merge/api")
local audio = require("@engine/audio")
local events = require("@engine/events")
local format = require("@lib/format")
local fx = require("@lib/fx")
local game = require("@engine/game")
local gfx = require("@engine/gfx")
local hud = require("@lib/hud")
local meteor = require("./meteor")
local play = require("@lib/play")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local run = require("@engine/run")
local text = require("@lib/text")
local ui = require("@lib/ui")
local world = require("@engine/world")

local FIRE = "#ffb454"
local tuning = meteor.tuning

local function refusal(x: number, y: number): string?
	return run.check("meteor.call", { x = x, y = y })
end

local function draw_reach(x: number, y: number)
	playfield.circle(x, y, tuning.radius, { fill = "#ff5a2b30", stroke = FIRE, width = 3 })
end

local aim = playfield.define_aim("meteor.aim", {
	refusal = refusal,
	preview = draw_reach,
	choose = function(x: number, y: number)
		play.send("meteor.call", { x = x, y = y })
	end,
})

local function draw_button(area: rect.Rect)
	local left, rate = meteor.cooldown().ticks_left, game.tick_rate()
	local label = if left > 0 then text("meteor.waiting", { seconds = math.ceil(left / rate) }) else text("meteor.name")
	local aiming = playfield.aiming() == "meteor.aim"
	local bar, button = rect.bottom(area, 6, 2)
	ui.bar(bar, 1 - left / tuning.cooldown_ticks, { color = FIRE })
	local pressed = ui.button(label, button, {
		id = "meteor.button",
		icon = "meteor/rock",
		action = "meteor.aim",
		selected = aiming,
		-- Every map has the cell (1, 1), so a refusal there is about the time and not the place.
		disabled = refusal(1, 1),
		tooltip = text("meteor.help", {
			fall = format.number(tuning.fall_ticks / rate, 2),
			refund = format.number(tuning.refund_ticks / rate, 2),
		}),
	})
	if aiming and (pressed or refusal(1, 1)) then
		playfield.cancel_aim()
	elseif pressed then
		aim()
	end
end

hud.add_slot({ width = 170, height = 52, draw = draw_button })

playfield.add("over", function()
	for _, falling in world.query(meteor.Falling) do
		local height = falling.ticks_left / tuning.fall_ticks
		draw_reach(falling.x, falling.y)
		playfield.circle(falling.x, falling.y, tuning.radius * (1 - height), { fill = "#ff5a2b50" })

		-- The rock comes from the top of the window, however the map is turned, so it is placed in gfx's units.
		local x, y = playfield.point(falling.x, falling.y)
		local cell = playfield.length(1)
		x, y = x + 3 * cell * height, y - 6 * cell * height
		gfx.line({ x, y, x + 0.7 * cell, y - 1.4 * cell }, { stroke = FIRE, width = 0.7 * cell, blur = 12 })
		gfx.sprite("meteor/rock", x, y, { width = cell, rotation = 6 * height })
	end
end)

play.on(events.handle(meteor.called), function()
	audio.play("meteor.whistle")
end)

play.on(events.handle(meteor.landed), function(impact: meteor.Impact)
	local x, y = playfield.point(impact.x, impact.y)
	local space = api.screens.field_space
	fx.burst("meteor.fire", x, y, { space = space })
	fx.burst("meteor.rubble", x, y, { space = space })
	if impact.kills > 0 then
		fx.float(text("meteor.kills", { count = impact.kills }), x, y, { space = space, size = 28, backed = true })
	end
	fx.shake(10)
	audio.play("meteor.boom")
end)
