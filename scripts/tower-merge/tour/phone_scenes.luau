--!strict
-- What only a phone shows, and the way to it from the title. Call `tour.phone` first.
local tour = require("@lib/tour")

local hands = require("./hands")
local scenes = require("./scenes")
local staging = require("./staging")

local phone_scenes: { scenes.Scene } = {}

local function scene(name: string, screen: string, moves: () -> ())
	local function reach()
		moves()
		tour.at(screen)
	end
	table.insert(phone_scenes, { name = name, screen = screen, reach = reach })
end

scene("orders", "play", function()
	staging.rookies(true)
	hands.tap_cell(4, 4)
end)

scene("details", "play", function()
	staging.dna_pair()
	hands.tap_cell(4, 4)
	tour.tap("Details")
end)

scene("targets", "play", function()
	staging.rookies()
	hands.tap_cell(4, 4)
	tour.tap("Target")
end)

scene("picking", "play", function()
	staging.rookies()
	hands.tap_cell(6, 4)
	tour.tap("Merge or move")
	hands.tap_cell(4, 4)
end)

scene("spawn_drawer", "play", function()
	hands.new_game()
	tour.tap("Spawn")
end)

scene("army", "play", function()
	hands.new_game()
	staging.army(1, 20, 4)
	tour.tap("Army")
end)

scene("waves", "play", function()
	hands.new_game()
	staging.jump(58)
	tour.tap("Waves")
end)

scene("hint_options", "hint_options", function()
	hands.new_game(nil, true)
	tour.tap("Hint options")
end)

scene("species_page", "encyclopedia", function()
	staging.rookies()
	hands.tap_cell(4, 4)
	tour.tap("Details", "Encyclopedia")
end)

return table.freeze(phone_scenes)
