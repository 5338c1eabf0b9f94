--!strict
-- Plays from first launch through every screen, for `trellis shots` and the tests. Only the last fight's crowd is staged.
local account = require("../queries/account")
local battle = require("../queries/battle")
local cards = require("../queries/cards")
local compact = require("@lib/compact")
local content = require("../content")
local player = require("@engine/player")
local run = require("@engine/run")
local stage = require("./stage")
local test = require("@engine/test")
local text = require("@lib/text")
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

--- Clicks texts in turn, by their ids, so that the tour can be made in any language.
local function click(...: string)
	for _, id in { ... } do
		tour.click(text(id))
	end
end

local function arrive(look: Look)
	player.wait(0.5)
	stop(look, "01-fate")
	click("fate.reveal")
	player.wait(2)
	stop(look, "02-fated-hero")
	click("fate.accept")
	stop(look, "03-home")
	click("help.title")
	stop(look, "04-help")
	click("ui.back", "ui.settings.title")
	stop(look, "05-settings")
	click("ui.back")
end

local function muster(look: Look)
	click("skirmish.title")
	stop(look, "06-skirmish")
	click("ui.back", "campaign.title", "muster.stake")
	tour.click(cards.name(account.get().cards[2]))
	stop(look, "07-wager")
	click("wager.pick")
	stop(look, "08-campaign")
	click("muster.begin")
end

local function summon_slot(): number
	for slot = 1, content.tuning.hand_size do
		local kit = battle.slot_kit(run.player(), slot)
		if kit and kit.form ~= "spell" then
			return slot
		end
	end
	return 1
end

local function fight(look: Look)
	stop(look, "09-first-lesson")
	tour.hover(`slot {summon_slot()}`)
	player.button(true)
	player.point(900, 330)
	player.wait(0.3)
	look("10-refused-place")
	player.point(480, 330)
	player.wait(0.3)
	look("11-placing")
	player.button(false)
	player.wait(0.3)
	click("lesson.skip")
	play_until(6000)
	player.wait(1)
	tour.hover("slot 2")
	look("12-battle")
	player.press("escape")
	stop(look, "13-pause")
	click("ui.pause.resume")
	play_until(math.huge)
	player.wait(4)
	stop(look, "14-summary")
	click("summary.continue")
	player.wait(3)
	stop(look, "15-rewards")
	click("rewards.done", "ui.back")
end

local function grow(look: Look)
	click("collection.title", "collection.buy")
	player.wait(1.5)
	click("rewards.done")
	stop(look, "16-collection")
	-- A phone shows the chosen card on a screen of its own.
	if compact.on() then
		tour.click(cards.name(account.get().cards[2]))
		stop(look, "17-card")
	end
	click("inspector.dismantle")
	stop(look, "17-dismantle")
	click("ui.cancel", "ui.back")
	if compact.on() then
		click("ui.back")
	end
	click("deck.title")
	stop(look, "18-deck")
	click("deck.menu")
	stop(look, "18-deck-options")
	click("deck.rename")
	stop(look, "18-deck-rename")
	click("ui.cancel", "ui.back", "heroes.title")
	stop(look, "19-heroes")
	tour.click(content.heroes[if account.get().fated == "void" then "fire" else "void"].name)
	stop(look, "20-locked-hero")
	click("ui.back")
end

local function crowd(look: Look)
	click("skirmish.title")
	tour.click(content.ai_levels.hard.name)
	click("muster.begin")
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
	stop(look, "25-close-view")
end

local function replay(look: Look)
	click("replays.title")
	stop(look, "21-replays")
	click("replays.import")
	stop(look, "21-replays-import")
	click("ui.cancel", "replays.watch")
	player.press("period", "period", "period", "period", "period", "period")
	player.wait(1)
	stop(look, "22-replay-viewer")
	click("ui.replay.leave", "ui.back")
end

local function resume(look: Look)
	click("skirmish.title", "muster.begin")
	test.close()
	stop(look, "22-waiting-duel")
	click("pause.concede", "pause.concede.yes", "summary.continue")
end

--- Seats go by chance, and the pictures are of the second, whose field is mirrored.
local function take_second_seat()
	click("ui.online.ready")
	player.wait(1)
	while run.player() ~= battle.RIGHT do
		click("battle.menu", "pause.concede", "pause.concede.yes", "ui.online.rematch")
		player.wait(1)
	end
end

local function duel_online(look: Look)
	click("ui.online.title")
	stop(look, "22-online")
	click("ui.online.relay")
	player.type("wss://relay.test")
	tour.press("enter")
	click("ui.online.host.typed")
	test.friend({ bot = "hasty" })
	player.wait(0.5)
	stop(look, "22-online-room")
	take_second_seat()
	for _ = 1, 4 do
		run.send("play", { slot = summon_slot(), x = 840, y = 300 })
		player.wait(1.5)
	end
	stop(look, "22-online-duel")
	test.friend(nil)
	player.wait(1.5)
	stop(look, "22-online-waiting")
	click("battle.menu", "pause.concede", "pause.concede.yes")
	stop(look, "22-online-summary")
	click("summary.continue", "ui.online.leave", "ui.back")
end

local function visit_all(look: Look)
	arrive(look)
	muster(look)
	fight(look)
	grow(look)
	replay(look)
	resume(look)
	duel_online(look)
	crowd(look)
end

return visit_all
