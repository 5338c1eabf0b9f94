--!strict
-- The bots that the careful one is measured against.
local bots = require("@engine/bots")
local cards = require("../queries/cards")
local random = require("@engine/random")
local view = require("../queries/view")

bots.define("idle", {
	doc = "Plays nothing. With the option left_ai, it watches two AIs duel.",
	think = function(): number
		return 300
	end,
})

bots.define("random", {
	doc = "Tries any slot, or its signature, at any point, legal or not.",
	think = function(turn: bots.Turn): number
		local seen: view.View, generator = turn.look(), turn.generator
		local x, y = random.between(generator, -20, seen.width + 20), random.between(generator, -20, seen.height + 20)
		local slot = random.between(generator, 0, 5)
		if slot == 0 then
			turn.send("signature", { x = x, y = y })
		else
			turn.send("play", { slot = slot, x = x, y = y, hold = random.chance(generator, 0.2) })
		end
		return random.between(generator, 1, 90)
	end,
})

bots.define("naive", {
	doc = "Plays its first affordable card at once: summons at the midline, and spells at the first thing it sees.",
	think = function(turn: bots.Turn): number
		local seen: view.View = turn.look()
		local mark = seen.enemies[1] or seen.allies[1] or seen.base
		local x, y = math.round(mark.x), math.round(mark.y)
		local front, middle = seen.width // 2 - 40, seen.height // 2
		for _, held in seen.hand do
			local order = if cards.archetype(held.card).form == "spell"
				then { slot = held.slot, x = x, y = y }
				else { slot = held.slot, x = front, y = middle }
			if turn.send("play", order) then
				break
			end
		end
		if seen.signature_ready then
			turn.send("signature", { x = x, y = y })
		end
		return 30
	end,
})

return nil
