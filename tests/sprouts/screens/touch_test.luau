-- Playing on a phone, by the on-screen pad.
local camera = require("@sprouts/screens/map/camera")
local content = require("@engine/content")
local pilot = require("@sprouts/tour/pilot")
local player = require("@engine/player")
local rect = require("@lib/rect")
local run = require("@engine/run")
local stage = require("./stage")
local test = require("@engine/test")
local tour = require("@lib/tour")

local EASY = stage.short_map(1)
for _, smog in { "smogling", "spitter", "blight_heart" } do
	EASY[`smogs/smog.{smog}/base_stats/hp`] = 30
end

local function pick_up_phone()
	tour.phone()
	player.tap_at(700, 300)
	tour.settle()
end

test.case("from the main menu to victory by touch", function()
	pick_up_phone()
	pilot.start_run("touch")
	pilot.play("touch")
	test.equal({ run.outcome(), stage.top() }, { "win", "victory" })
	tour.act("touch", "confirm")
	tour.at("main_menu")
end, EASY)

test.case("the pad has every action's button", function()
	pick_up_phone()
	for _, action in content.kind("actions") do
		if action.pad[1] then
			tour.see(`pad.{action.pad[1]}`)
		end
	end
end)

test.case("the map is centred between the pad's two halves, with its HUD whole", function()
	pick_up_phone()
	pilot.start_run("touch")
	pilot.perform("touch", "choose", { card = 1 })
	player.wait(2)
	tour.at("in_run")
	test.near(camera.origin() + camera.point(camera.cursor()), rect.size() / 2, 1)
	test.equal(player.text_faults(), {})
end)
