--!strict
-- What each event of the run looks and sounds like on the map, and what it changes in the shown copy.
local app = require("@engine/app")
local audio = require("@engine/audio")
local catalogue = require("@engine/content")
local color = require("@lib/color")
local format = require("@lib/format")
local fx = require("@lib/fx")
local hex = require("@engine/hex")
local notify = require("@lib/notify")
local run = require("@engine/run")
local settings = require("@lib/settings")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")

local camera = require("./camera")
local content = require("../../content")
local map = require("../../queries/map")
local shown = require("./shown")
local wording = require("../../queries/wording/cards")

--- A hex in the middle of changing. `old` is the art that it had.
export type Change = { kind: "grow" | "cleanse" | "overtake" | "pulse", at: number, old: string? }

export type Beat = {
	--- Changes the shown copy. It runs even when the playback is skipped.
	apply: ((event: any) -> ())?,
	--- Animates and sounds, at the event's hex if it has one. It is left out under the Shroud.
	show: ((event: any, x: number, y: number) -> ())?,
	--- Whether it takes a pause of its own, and whether the camera goes to see it.
	paced: boolean?,
	watched: boolean?,
}

local sounds: { [string]: unknown } = catalogue.kind("sounds")
local state = app.state(
	"sprouts.beats",
	{ changes = {} :: { [number]: Change }, stacked = "", height = 0, taught_on = -1, fallen = {} :: { string } }
)

local beats: { [string]: Beat } = {}

local function mark(event: any, kind: any)
	local old = shown.spot(event.q, event.r)
	state().changes[hex.key(event.q, event.r)] = { kind = kind, at = tween.now(), old = old and old.art }
end

local function set_spot(event: any)
	shown.get().spots[hex.key(event.q, event.r)] = event.spot
end

-- Numbers that leave one hex together are set one above another.
local function float(words: string, x: number, y: number, tint: string, icon: string?)
	local current, moment = state(), `{x},{y},{tween.now()}`
	current.height = if current.stacked == moment then current.height + 1 else 0
	current.stacked = moment
	fx.float(
		words,
		x,
		y - 18 - current.height * 36,
		{ color = color.lighten(theme.color(tint), 0.3), icon = icon, size = 25, seconds = 1.3, backed = true }
	)
end

local function growth(sound: string): Beat
	return {
		paced = sound ~= "place",
		apply = set_spot,
		show = function(event: any, x: number, y: number)
			mark(event, "grow")
			fx.burst("leaves", x, y)
			audio.play(sound)
		end,
	}
end

beats.tile_placed = growth("place")
beats.tile_spawned = growth("grow")
beats.tile_transformed = growth("grow")

local function blight(sound: string, shake: number): Beat
	return {
		paced = true,
		watched = true,
		apply = set_spot,
		show = function(event: any, x: number, y: number)
			mark(event, "overtake")
			fx.burst("blight", x, y)
			fx.shake(shake)
			audio.play(sound)
		end,
	}
end

beats.tile_fell = blight("overtake", 7)
beats.decay_spread = blight("spread", 0)

-- Withering is explained the first time that the player sees it in a sitting.
local function teach_withering()
	if state().taught_on ~= run.generation() and settings.get("tips") then
		state().taught_on = run.generation()
		notify.toast(text("news.withering"), "good")
	end
end

beats.decay_damaged = {
	paced = true,
	apply = set_spot,
	show = function(event: any, x: number, y: number)
		mark(event, "pulse")
		float(format.signed(-event.amount), x, y, "decay", if event.cause == "withered" then "icons/wither" else nil)
		if event.cause == "withered" then
			teach_withering()
		end
	end,
}

beats.decay_removed = {
	paced = true,
	watched = true,
	apply = function(event: any)
		set_spot(event)
		shown.get().status.decay_totems_left -= if event.totem then 1 else 0
	end,
	show = function(event: any, x: number, y: number)
		mark(event, "cleanse")
		fx.burst("cleanse", x, y, { scale = if event.totem then 2 else 1 })
		fx.burst("ui.ring", x, y, { color = "gold" })
		audio.play("cleanse")
		if event.totem then
			fx.shake(10)
			notify.banner(text("news.decay_totem"), { color = "gold" })
		end
	end,
}

beats.warning_changed = {
	paced = true,
	watched = true,
	apply = function(event: any)
		set_spot(event)
		if event.spot and event.spot.kind == "totem" and (event.turns or 0) > 0 then
			notify.toast(text("news.alarm", { turns = event.turns }), "bad")
			audio.play("alarm")
		end
	end,
	show = function(event: any)
		if event.turns then
			mark(event, "pulse")
			audio.play("warning", { pitch = 1.3 - math.min(event.turns, 3) * 0.1 })
		end
	end,
}

beats.decay_attacked = {
	paced = true,
	watched = true,
	show = function(event: any, x: number, y: number)
		mark({ q = event.from_q, r = event.from_r }, "pulse")
		fx.burst("ui.sparks", x, y, { color = "decay", scale = 1.4 })
		fx.shake(4)
		audio.play("bite")
	end,
}

beats.resource_changed = {
	paced = true,
	apply = function(event: any)
		for _, stock in shown.get().stocks do
			if stock.id == event.resource then
				stock.exact, stock.amount = event.stock, math.floor(event.stock + 1e-6)
			end
		end
	end,
	show = function(event: any, x: number, y: number)
		local resource = content.resources[event.resource]
		if event.amount > 0 then
			tween.start(`gain/{event.resource}`)
			audio.play(if sounds[event.resource] then event.resource else "item")
		end
		if event.q then
			mark(event, "pulse")
			local full = event.amount == 0
			float(
				if full then text("float.full") else format.signed(event.amount),
				x,
				y,
				if full then "dim" else resource.color,
				resource.art
			)
		end
	end,
}

beats.item_found = {
	paced = true,
	show = function(event: any, x: number, y: number)
		local item = content.items[event.item]
		audio.play("item")
		notify.toast(text("news.item", { name = item.name }), "good")
		if event.q then
			float(item.name, x, y, "gold", item.art)
		end
	end,
}

beats.sprout_bloomed = {
	paced = true,
	watched = true,
	show = function(event: any, x: number, y: number)
		audio.play("bloom")
		if event.q then
			fx.burst("ui.glitter", x, y, { color = "gold" })
			float(text("float.bloom", { name = content.sprouts[event.kind].name }), x, y, "accent", "icons/sprout")
		end
	end,
}

beats.sprout_healed = {
	apply = function(event: any)
		local member = shown.member(event.sprout)
		if member then
			member.hp = math.min(member.hp + event.amount, member.max_hp)
		end
	end,
}

beats.sprout_died = {
	apply = function(event: any)
		table.insert(
			state().fallen,
			text("news.fallen", { name = content.sprouts[event.kind].name, level = event.level })
		)
	end,
}

-- One notice names all who fell in a battle, since the notices of two alike would be shown as one.
beats.battle_closed = {
	apply = function()
		local fallen = state().fallen
		if #fallen > 0 then
			notify.toast(text("news.died", { count = #fallen, names = wording.list(fallen) }), "bad")
			table.clear(fallen)
		end
	end,
}

beats.run_ended = {
	apply = function()
		shown.get().status.phase, shown.get().step = "over", nil
	end,
}

beats.artefact_claimed = {
	apply = function(event: any)
		local artefact = content.artefacts[event.artefact]
		notify.banner(artefact.name, { detail = artefact.description, color = "gold", seconds = 3.2 })
		audio.play("artefact")
	end,
	show = function(event: any, x: number, y: number)
		fx.burst("cleanse", x, y, { scale = 1.5 })
		fx.float("", x, y, { icon = content.artefacts[event.artefact].art, size = 64, seconds = 2.5, rise = 70 })
	end,
}

beats.unlocked = {
	apply = function(event: any)
		notify.toast(text("news.unlocked", { name = event.name }), "good")
		audio.play("unlock")
	end,
}

beats.tier_raised = {
	show = function(event: any)
		notify.toast(text("news.tier", { tier = event.tier }), "good")
		audio.play("level_up")
	end,
}

beats.decay_surged = {
	apply = function()
		notify.toast(text("news.surge"), "bad")
	end,
	show = function()
		fx.shake(8)
		audio.play("overtake")
	end,
}

beats.tile_discarded = {
	apply = function(event: any)
		notify.toast(text("news.discarded", { name = content.tiles[event.tile].name }), "warning")
	end,
}

beats.step_started = {
	apply = function(event: any)
		shown.get().step = if event.eventful then event.name else shown.get().step
	end,
	show = function(event: any)
		if event.step == "production" and event.eventful then
			local q, r = map.home()
			if not camera.frames(q, r) then
				camera.look(q, r)
			end
			fx.burst("heartbeat", camera.point(q, r))
		end
	end,
}

-- These only tell the map that the world has changed.
for _, name in
	{
		"turn_started",
		"card_chosen",
		"sprout_moved",
		"sprout_levelled",
		"sprout_equipped",
		"converter_paused",
	}
do
	beats[name] = {}
end

--- How a hex is changing and how far that has come, from 0 to 1; or nil.
local function change(key: number): (Change?, number)
	local found = state().changes[key]
	local progress = if found then (tween.now() - found.at) / content.feel.change_seconds else 1
	if progress >= 1 then
		state().changes[key] = nil
		return nil, 1
	end
	return found, progress
end

return table.freeze({ by_event = beats, change = change })
