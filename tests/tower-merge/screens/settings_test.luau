-- Each setting changes what the player sees, hears or is asked.
local api = require("@tower-merge/api")
local catalog = require("@engine/content")
local player = require("@engine/player")
local test = require("@engine/test")

local fx = require("@lib/fx")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local enemies = require("@tower-merge/rules/enemies")
local field = require("@tower-merge/rules/field")
local geometry = require("@tower-merge/screens/board/geometry")
local hands = require("@tower-merge/tour/hands")
local staging = require("@tower-merge/tour/staging")
local state = require("@tower-merge/rules/state")
local towers = require("@tower-merge/rules/towers")

-- The colours of a square around a position on the field.
local function picture(x, y)
	local middle_x, middle_y = geometry.window_point(x, y)
	local colors = {}
	for row = -30, 30, 2 do
		for column = -30, 30, 2 do
			table.insert(colors, table.concat({ player.pixel(middle_x + column, middle_y + row) }, ","))
		end
	end
	return table.concat(colors, " ")
end

-- Frames of no length, so that nothing but the setting can differ between two pictures.
local function picture_with(id, value, x, y)
	settings.set(id, value)
	player.frames(2, 0)
	return picture(x, y)
end

test.case("a setting changed on its screen outlasts a restart", function()
	tour.settle()
	tour.click("Settings", "Play", "Auto-pause", "View", "Health bars", "Back")
	tour.restart()
	test.equal({ settings.get("auto_pause"), settings.get("health_bars") }, { false, "bosses" })
end)

test.case("without auto-pause the next wave comes by itself", function()
	staging.rookies()
	settings.set("auto_pause", false)
	hands.finish_wave()
	tour.at("play")
	tour.see("Wave 1 complete", "Wave 2 starts in")
	player.wait(13)
	test.equal(state.run().phase, "fighting")
end)

test.case("without confirmations a merge and a lone digivolution happen at once", function()
	staging.rookies()
	settings.set("confirm_merge", false)
	settings.set("confirm_digivolve", false)
	hands.drag(6, 4, 4, 4)
	player.press("e")
	test.equal({ hands.tower(4, 4).species, hands.tower(4, 4).dp }, { "geogreymon", 3 })
end)

test.case("damage numbers can be turned off", function()
	staging.rookies()
	staging.crowd(60, 20)
	local function numbers_seen()
		player.wait(1)
		local before = #player.texts()
		fx.clear()
		player.frames(1, 0)
		return before - #player.texts()
	end
	test.equal(numbers_seen() > 0, true)
	settings.set("damage_numbers", false)
	test.equal(numbers_seen(), 0)
end)

test.case("health bars show on all enemies, on bosses or on none", function()
	hands.new_game()
	staging.crowd(1, 0)
	enemies.spawn({ species = "agumon" }, 22)
	enemies.spawn({ species = "greymon", boss = { rank = "mini", abilities = {} } }, 42)
	local function bars(setting, distance)
		local x, y = field.point(distance)
		local up_x, up_y = geometry.turn(0, -0.6)
		x, y = x + up_x, y + up_y
		return picture_with("health_bars", setting, x, y) ~= picture_with("health_bars", "off", x, y)
	end
	test.equal(
		{ bars("all", 22), bars("all", 42), bars("bosses", 22), bars("bosses", 42) },
		{ true, true, false, true }
	)
end)

test.case("the range circle can be turned off", function()
	staging.rookies()
	hands.click_cell(6, 6)
	test.equal(picture_with("range_indicators", true, 6, 8) ~= picture_with("range_indicators", false, 6, 8), true)
	test.equal(picture_with("range_indicators", true, 6, 14), picture_with("range_indicators", false, 6, 14))
end)

test.case("a leak shakes the field only with screen shake on", function()
	hands.new_game()
	staging.crowd(1, 0)
	for _, wanted in { true, false } do
		settings.set("screen_shake", wanted)
		player.wait(1)
		enemies.spawn({ species = "impmon" }, field.lane().length - 0.01)
		player.frames(4)
		test.equal(fx.shake_offset() ~= 0, wanted)
	end
end)

test.case("the frame counter shows on request", function()
	player.frames(40)
	tour.miss("FPS")
	settings.set("show_fps", true)
	player.frames(40)
	tour.see("60 FPS")
end)

test.case("tooltips can be turned off", function()
	staging.rookies()
	player.point(geometry.window_point(6, 6))
	player.wait(1)
	tour.see("Rookie · Lv 12")
	settings.set("tooltips", false)
	player.frames(2)
	tour.miss("Rookie · Lv 12")
end)

test.case("without menu sounds the buttons are silent and the game is not", function()
	hands.new_game()
	settings.set("ui_sounds", false)
	player.heard()
	hands.click_cell(4, 6)
	tour.click("In-Training Random")
	test.equal(player.heard(), { "spawn" })
end)

test.case("text size and colour-blind mode change the play screen", function()
	hands.new_game()
	local function width_of(words)
		player.frames(2)
		for _, found in player.texts() do
			if found.text == words then
				return found.width
			end
		end
		return 0
	end
	local normal = width_of("Army")
	settings.set("text_size", "small")
	test.equal(width_of("Army") < normal, true)
	test.equal(picture_with("color_blind", "none", 4, 5) ~= picture_with("color_blind", "deuteranopia", 4, 5), true)
end)

test.case(
	"the largest text size enlarges even the longest effects, on the sheet and in the digivolve dialog",
	function()
		hands.new_game()
		towers.place("omegamon_zwart", 4, 4)
		towers.place("metalgreymon", 6, 4, { level = 50 })
		local function height_of(words)
			player.frames(2)
			for _, found in player.texts() do
				if string.find(found.text, words, 1, true) then
					return found.height
				end
			end
			error(`"{words}" is not on screen`)
		end
		local function growth(words)
			settings.set("text_size", "normal")
			local normal = height_of(words)
			settings.set("text_size", "largest")
			return height_of(words) / normal
		end
		hands.click_cell(4, 4)
		test.equal(growth("50% chance: Burn") > 1.15, true)
		player.shot("largest_sheet")
		hands.click_cell(6, 4)
		tour.press("e")
		test.equal(growth(", Knockback") > 1.15, true)
		player.shot("largest_offers")
	end
)

test.case("no species' effects scroll on its sheet at the largest text size, even above a hint", function()
	hands.new_game("Koromon", true)
	settings.set("text_size", "largest")
	hands.click_cell(4, 5)
	local tower, scrolling = api.tower_at(4, 5), {}
	local x, y = tour.find("Attacks/s")
	local function tops()
		player.frames(1, 0.1)
		local found = {}
		for _, words in player.texts() do
			found[words.text] = if words.x < x and words.y > y - 200 and words.y < y + 80 then words.y else nil
		end
		return found
	end
	player.point(x, y + 40)
	for _, id in catalog.ids("species") do
		api.transform_tower(tower, id)
		local before = tops()
		player.scroll(5)
		for words, top in tops() do
			if before[words] and before[words] ~= top then
				table.insert(scrolling, id)
			end
		end
	end
	tour.see("Got it")
	test.equal(scrolling, {})
end)

test.case("reduced motion leaves out the digivolution animation and stills the field", function()
	staging.rookies()
	settings.set("reduced_motion", true)
	hands.click_cell(4, 4)
	tour.press("e", "enter")
	test.equal({ hands.tower(4, 4).species, (screens.top()) }, { "greymon", "play" })
	local portal = picture(1, 2)
	tour.settle()
	test.equal(picture(1, 2), portal)
end)
