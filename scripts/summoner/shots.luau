--!strict
-- Plays from first launch through every screen, for `trellis shots`. Only the crowd of the last fight is staged.
local account = require("./loop/account")
local cards = require("./cards/cards")
local catalogue = require("@engine/content")
local content = require("./content")
local ease = require("@lib/ease")
local orders = require("./rules/orders")
local player = require("@engine/player")
local run = require("@engine/run")
local spells = require("./rules/spells")
local state = require("./rules/state")
local test = require("@engine/test")
local units = require("./rules/units")
local world = require("@engine/world")

local function click(label: string)
	player.click(label)
	player.wait(0.4)
end

local function shot(name: string)
	player.point(640, 2)
	player.wait(0.3)
	player.shot(name)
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

local function arrive()
	player.wait(0.5)
	shot("01-fate")
	click("Reveal my fate")
	player.wait(2)
	shot("02-fated-hero")
	click("Accept")
	shot("03-home")
	click("How to play")
	shot("04-help")
	click("Back")
	click("Settings")
	shot("05-settings")
	click("Back")
end

local function muster()
	click("Skirmish")
	shot("06-skirmish")
	click("Back")
	click("Campaign")
	click("Stake a card")
	click("Line Archer")
	shot("07-wager")
	click("Stake this card")
	shot("08-campaign")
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

local function fight()
	shot("09-first-lesson")
	hover(`slot {summon_slot()}`)
	player.button(true)
	player.point(1150, 330)
	player.wait(0.3)
	player.shot("10-refused-place")
	player.point(700, 330)
	player.wait(0.3)
	player.shot("11-placing")
	player.button(false)
	player.wait(0.3)
	click("Skip lessons")
	play_until(2400)
	click("minimap")
	player.wait(1)
	hover("slot 2")
	player.shot("12-battle")
	player.press("escape")
	shot("13-pause")
	click("Resume")
	play_until(math.huge)
	player.wait(4)
	shot("14-summary")
	click("Continue")
	player.wait(3)
	shot("15-rewards")
	click("Done")
	click("Back")
end

local function grow()
	click("Collection")
	click("Buy a card")
	player.wait(1.5)
	click("Done")
	shot("16-collection")
	click("Dismantle")
	shot("17-dismantle")
	click("Cancel")
	click("Back")
	click("Deck")
	shot("18-deck")
	click("Back")
	click("Heroes")
	shot("19-heroes")
	click(content.heroes[if account.get().fated == "void" then "fire" else "void"].name)
	shot("20-locked-hero")
	click("Back")
end

local function add_card(side: number, variant: string, rarity: string): string
	local owned = state.side(side).cards
	table.insert(owned, cards.plain(variant, rarity))
	return state.kit_key(side, #owned)
end

--- Fills a side up to the cap, with every kind of unit at every rarity.
local function stage_army(side: number)
	local variants, turn = catalogue.ids("variants"), side * 7
	while units.room(side) > 0 do
		turn += 1
		local rarity = cards.RARITIES[if turn % 3 == 0 then turn // 3 % 4 + 1 else 1]
		local key = add_card(side, variants[turn * 5 % #variants + 1], rarity)
		local kit, room = state.kit(key), units.room(side)
		if kit.form ~= "spell" then
			local back = (if kit.shot_step > 0 or kit.form == "structure" then 270 else 70)
				+ ease.noise(side, turn) * 200
			units.spawn(side, key, 960 + (if side == state.LEFT then -back else back), 40 + room * 0.618 % 1 * 470, 0)
		end
	end
end

local function crowd()
	click("Skirmish")
	click("Hard")
	click("Begin")
	click("minimap")
	stage_army(state.LEFT)
	stage_army(state.RIGHT)
	player.wait(1.6)
	shot("23-hundred-units")
	spells.cast(state.LEFT, add_card(state.LEFT, "fireball.lingering", "epic"), 1120, 400)
	spells.cast(state.RIGHT, add_card(state.RIGHT, "fireball.meteor", "common"), 680, 200)
	player.wait(1.9)
	spells.cast(state.LEFT, add_card(state.LEFT, "lightning.chain", "legendary"), 1060, 150)
	spells.cast(state.RIGHT, add_card(state.RIGHT, "tide.ice", "rare"), 820, 430)
	player.frames(9)
	player.shot("24-spells")
	player.press("tab")
	player.wait(1)
	shot("25-whole-field")
end

local function replay()
	click("Replays")
	shot("21-replays")
	click("Watch")
	player.press("period", "period", "period", "period", "period")
	player.wait(1)
	shot("22-replay-viewer")
	click("Leave")
	click("Back")
end

arrive()
muster()
fight()
grow()
replay()
crowd()

return nil
