--!strict
-- Plays from first launch through every screen, for `trellis shots` and the tests. Only the last fight's crowd is staged.
local account = require("../queries/account")
local battle = require("../queries/battle")
local content = require("../content")
local player = require("@engine/player")
local stage = require("./stage")
local tour = require("@lib/tour")
local world = require("@engine/world")

--- Called at each stop, with its name.
type Look = (name: string) -> ()

local function stop(look: Look, name: string)
	player.point(640, 2)
	player.wait(0.3)
	look(name)
end

local function play_until(tick: number)
	tour.skip(function(): boolean
		return world.tick() >= tick
	end)
end

local function hover(label: string)
	player.point(tour.find(label))
	player.wait(0.8)
end

local function arrive(look: Look)
	player.wait(0.5)
	stop(look, "01-fate")
	tour.click("Reveal my fate")
	player.wait(2)
	stop(look, "02-fated-hero")
	tour.click("Accept")
	stop(look, "03-home")
	tour.click("How to play")
	stop(look, "04-help")
	tour.click("Back", "Settings")
	stop(look, "05-settings")
	tour.click("Back")
end

local function muster(look: Look)
	tour.click("Skirmish")
	stop(look, "06-skirmish")
	tour.click("Back", "Campaign", "Stake a card", "Line Archer")
	stop(look, "07-wager")
	tour.click("Stake this card")
	stop(look, "08-campaign")
	tour.click("Begin")
end

local function summon_slot(): number
	for slot = 1, content.tuning.hand_size do
		local kit = battle.slot_kit(battle.LEFT, slot)
		if kit and kit.form ~= "spell" then
			return slot
		end
	end
	return 1
end

local function fight(look: Look)
	stop(look, "09-first-lesson")
	hover(`slot {summon_slot()}`)
	player.button(true)
	player.point(1150, 330)
	player.wait(0.3)
	look("10-refused-place")
	player.point(700, 330)
	player.wait(0.3)
	look("11-placing")
	player.button(false)
	player.wait(0.3)
	tour.click("Skip lessons")
	play_until(2400)
	tour.click("minimap")
	player.wait(1)
	hover("slot 2")
	look("12-battle")
	player.press("escape")
	stop(look, "13-pause")
	tour.click("Resume")
	play_until(math.huge)
	player.wait(4)
	stop(look, "14-summary")
	tour.click("Continue")
	player.wait(3)
	stop(look, "15-rewards")
	tour.click("Done", "Back")
end

local function grow(look: Look)
	tour.click("Collection", "Buy a card")
	player.wait(1.5)
	tour.click("Done")
	stop(look, "16-collection")
	tour.click("Dismantle")
	stop(look, "17-dismantle")
	tour.click("Cancel", "Back", "Deck")
	stop(look, "18-deck")
	tour.click("Deck options")
	stop(look, "18-deck-options")
	tour.click("Rename")
	stop(look, "18-deck-rename")
	tour.click("Cancel", "Back", "Heroes")
	stop(look, "19-heroes")
	tour.click(content.heroes[if account.get().fated == "void" then "fire" else "void"].name)
	stop(look, "20-locked-hero")
	tour.click("Back")
end

local function crowd(look: Look)
	tour.click("Skirmish", "Hard", "Begin", "minimap")
	stage.army(battle.LEFT)
	stage.army(battle.RIGHT)
	player.wait(1.6)
	stop(look, "23-hundred-units")
	stage.spell(battle.LEFT, "fireball.lingering", "epic", 1120, 400)
	stage.spell(battle.RIGHT, "fireball.meteor", "common", 680, 200)
	player.wait(1.9)
	stage.spell(battle.LEFT, "lightning.chain", "legendary", 1060, 150)
	stage.spell(battle.RIGHT, "tide.ice", "rare", 820, 430)
	player.frames(9)
	look("24-spells")
	player.press("tab")
	player.wait(1)
	stop(look, "25-whole-field")
end

local function replay(look: Look)
	tour.click("Replays")
	stop(look, "21-replays")
	tour.click("Import")
	stop(look, "21-replays-import")
	tour.click("Cancel", "Watch")
	player.press("period", "period", "period", "period", "period", "period", "tab")
	player.wait(1)
	stop(look, "22-replay-viewer")
	tour.click("Leave", "Back")
end

local function visit_all(look: Look)
	arrive(look)
	muster(look)
	fight(look)
	grow(look)
	replay(look)
	crowd(look)
end

return visit_all
