--!strict
-- Plays from first launch through every screen, for `trellis shots` and the tests. Only the last fight's crowd is staged.
local account = require("../profile/account")
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local orders = require("../rules/orders")
local player = require("@engine/player")
local spells = require("../rules/spells")
local state = require("../rules/state")
local tour = require("@lib/tour")
local units = require("../rules/units")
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
		if state.kit(orders.kit_key(state.LEFT, slot) :: string).form ~= "spell" then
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

local function add_card(side: number, variant: string, rarity: string): string
	local owned = state.side(side).cards
	table.insert(owned, cards.plain(variant, rarity))
	return state.kit_key(side, #owned)
end

--- Fills a side up to the cap, with every kind of unit at every rarity.
local function stage_army(side: number)
	local variants, turn, placed = catalogue.ids("variants"), side * 7, { -1, -1 }
	while units.room(side) > 0 do
		turn += 1
		local rarity = cards.RARITIES[if turn % 3 == 0 then turn // 3 % 4 + 1 else 1]
		local key = add_card(side, variants[turn * 5 % #variants + 1], rarity)
		local kit = state.kit(key)
		if kit.form ~= "spell" then
			local rank = if kit.shot_step > 0 or kit.form == "structure" then 2 else 1
			placed[rank] += 1
			local back = rank * 250 - 160 + placed[rank] // 7 * 72
			local y = 70 + placed[rank] % 7 * 70 + placed[rank] // 7 % 2 * 30
			units.spawn(side, key, 960 + (if side == state.LEFT then -back else back), y, 0)
		end
	end
end

local function crowd(look: Look)
	tour.click("Skirmish", "Hard", "Begin", "minimap")
	stage_army(state.LEFT)
	stage_army(state.RIGHT)
	player.wait(1.6)
	stop(look, "23-hundred-units")
	spells.cast(state.LEFT, add_card(state.LEFT, "fireball.lingering", "epic"), 1120, 400)
	spells.cast(state.RIGHT, add_card(state.RIGHT, "fireball.meteor", "common"), 680, 200)
	player.wait(1.9)
	spells.cast(state.LEFT, add_card(state.LEFT, "lightning.chain", "legendary"), 1060, 150)
	spells.cast(state.RIGHT, add_card(state.RIGHT, "tide.ice", "rare"), 820, 430)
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
