--!strict
-- Plays from first launch through every screen, for `trellis shots` and the tests. Only the last fight's crowd is staged.
local account = require("../loop/account")
local cards = require("../cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local orders = require("../rules/orders")
local player = require("@engine/player")
local run = require("@engine/run")
local spells = require("../rules/spells")
local state = require("../rules/state")
local test = require("@engine/test")
local units = require("../rules/units")
local world = require("@engine/world")

--- Called at each stop, with its name.
type Look = (name: string) -> ()

local function click(label: string)
	player.click(label)
	player.wait(0.4)
end

local function stop(look: Look, name: string)
	player.point(640, 2)
	player.wait(0.3)
	look(name)
end

--- Lets the bot play on until a tick, or to the end.
local function play_until(tick: number)
	test.play({
		stop = function(): boolean
			return world.tick() >= tick
		end,
	})
	run.events()
end

local function hover(label: string)
	local x, y = player.find(label)
	player.point(x or 0, y or 0)
	player.wait(0.8)
end

local function arrive(look: Look)
	player.wait(0.5)
	stop(look, "01-fate")
	click("Reveal my fate")
	player.wait(2)
	stop(look, "02-fated-hero")
	click("Accept")
	stop(look, "03-home")
	click("How to play")
	stop(look, "04-help")
	click("Back")
	click("Settings")
	stop(look, "05-settings")
	click("Back")
end

local function muster(look: Look)
	click("Skirmish")
	stop(look, "06-skirmish")
	click("Back")
	click("Campaign")
	click("Stake a card")
	click("Line Archer")
	stop(look, "07-wager")
	click("Stake this card")
	stop(look, "08-campaign")
	click("Begin")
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
	click("Skip lessons")
	play_until(2400)
	click("minimap")
	player.wait(1)
	hover("slot 2")
	look("12-battle")
	player.press("escape")
	stop(look, "13-pause")
	click("Resume")
	play_until(math.huge)
	player.wait(4)
	stop(look, "14-summary")
	click("Continue")
	player.wait(3)
	stop(look, "15-rewards")
	click("Done")
	click("Back")
end

local function grow(look: Look)
	click("Collection")
	click("Buy a card")
	player.wait(1.5)
	click("Done")
	stop(look, "16-collection")
	click("Dismantle")
	stop(look, "17-dismantle")
	click("Cancel")
	click("Back")
	click("Deck")
	stop(look, "18-deck")
	click("Deck options")
	stop(look, "18-deck-options")
	click("Rename")
	stop(look, "18-deck-rename")
	click("Cancel")
	click("Back")
	click("Heroes")
	stop(look, "19-heroes")
	click(content.heroes[if account.get().fated == "void" then "fire" else "void"].name)
	stop(look, "20-locked-hero")
	click("Back")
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
	click("Skirmish")
	click("Hard")
	click("Begin")
	click("minimap")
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
	click("Replays")
	stop(look, "21-replays")
	click("Import")
	stop(look, "21-replays-import")
	click("Cancel")
	click("Watch")
	player.press("period", "period", "period", "period", "period", "period", "tab")
	player.wait(1)
	stop(look, "22-replay-viewer")
	click("Leave")
	click("Back")
end

local function tour(look: Look)
	arrive(look)
	muster(look)
	fight(look)
	grow(look)
	replay(look)
	crowd(look)
end

return tour
