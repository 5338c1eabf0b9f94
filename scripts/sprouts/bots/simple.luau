--!strict
-- The bots that do not plan: idle, random and naive.
local bots = require("@engine/bots")
local content = require("../content")
local data = require("@engine/data")
local facts = require("../queries/facts")
local game = require("@engine/game")
local hex = require("@engine/hex")
local random = require("@engine/random")
local sight = require("../queries/sight")

type View = sight.View

type Habits = {
	doc: string,
	card: (turn: bots.Turn, view: View) -> number,
	--- Plays the player's phase. Unless it starts a battle, the turn then ends.
	play: (turn: bots.Turn, view: View) -> (),
	defends: (turn: bots.Turn) -> boolean,
}

local function define(name: string, habits: Habits)
	bots.define(name, {
		doc = habits.doc,
		think = function(turn: bots.Turn): number
			local view: View = turn.look()
			local phase = view.status.phase
			if phase == "commune" then
				turn.send("choose", { card = habits.card(turn, view) })
			elseif phase == "player" then
				habits.play(turn, view)
				turn.send("end_turn")
			elseif phase == "defence" and not (habits.defends(turn) and turn.send("defend")) then
				turn.send("yield")
			elseif phase == "battle_over" then
				turn.send("close_battle")
			end
			return content.tuning.battle.limit_sec * game.tick_rate()
		end,
	})
end

local function send_at(turn: bots.Turn, command: string, at: sight.Hex?)
	if at then
		turn.send(command, { q = at.q, r = at.r })
	end
end

local function any_of<T>(turn: bots.Turn, list: { T }): T?
	return if #list > 0 then random.pick(turn.generator, list) else nil
end

local function any_card(turn: bots.Turn, view: View): number
	return random.between(turn.generator, 1, #view.status.cards)
end

define("idle", {
	doc = "Does the least that the rules allow: takes the first card, places it and yields every defence.",
	card = function(): number
		return 1
	end,
	play = function(turn: bots.Turn, view: View)
		send_at(turn, "place", view.legal[1])
	end,
	defends = function(): boolean
		return false
	end,
})

local WHIMS = {
	"assign",
	"assign",
	"post",
	"recall",
	"equip",
	"unequip",
	"level_up",
	"level_up",
	"use_seed",
	"convert",
	"pause",
	"pin",
}

local function whim(turn: bots.Turn, view: View)
	local generator, name = turn.generator, random.pick(turn.generator, WHIMS)
	local member, tile = any_of(turn, view.roster), random.pick(generator, view.tiles)
	local shop = random.pick(generator, view.workshops)
	local sprout = member and member.entity or 0
	local arguments: { [string]: { [string]: any } } = {
		assign = { sprout = sprout, slot = random.between(generator, 1, #facts.SLOTS) },
		post = { sprout = sprout, q = tile.q, r = tile.r },
		equip = { sprout = sprout, item = any_of(turn, data.keys(view.bag)) or "" },
		convert = {
			q = shop.tile.q,
			r = shop.tile.r,
			recipe = any_of(turn, facts.pieces[shop.tile.id].recipes) or "",
			times = random.between(generator, 1, 2),
		},
		pause = { q = shop.tile.q, r = shop.tile.r, paused = not shop.paused },
		pin = { tile = any_of(turn, view.pool) or "", pinned = random.chance(generator, 0.5) },
	}
	turn.send(name, arguments[name] or { sprout = sprout })
end

define("random", {
	doc = "Gives commands at random, legal or not.",
	card = any_card,
	play = function(turn: bots.Turn, view: View)
		send_at(turn, "place", any_of(turn, view.legal))
		if random.chance(turn.generator, 0.03) then
			turn.send("clear_formation")
		end
		for _ = 1, random.between(turn.generator, 0, 8) do
			whim(turn, view)
		end
		send_at(turn, "attack", if random.chance(turn.generator, 0.3) then any_of(turn, view.fights) else nil)
	end,
	defends = function(turn: bots.Turn): boolean
		return random.chance(turn.generator, 0.7)
	end,
})

local function nearest_to_a_totem(view: View, hexes: { sight.Hex }): sight.Hex?
	local best: sight.Hex? = nil
	local least = math.huge
	for _, decay in view.decay do
		for _, at in if decay.totem then hexes else {} do
			local gap = hex.distance(at.q, at.r, decay.q, decay.r)
			if gap < least then
				best, least = at, gap
			end
		end
	end
	return best
end

define("naive", {
	doc = "Charges: grows straight at a Decay Totem, fields its eldest Sprouts unlevelled and attacks whatever it can.",
	card = any_card,
	play = function(turn: bots.Turn, view: View)
		send_at(turn, "place", nearest_to_a_totem(view, view.legal))
		for slot = 1, math.min(#view.roster, #facts.SLOTS) do
			turn.send("assign", { sprout = view.roster[slot].entity, slot = slot })
		end
		local now: View = turn.look()
		send_at(turn, "attack", nearest_to_a_totem(now, now.fights :: { any }))
	end,
	defends = function(): boolean
		return true
	end,
})

return table.freeze({})
