--!strict
--!native
-- The seven steps of a tick. A mod adds its own with `game.system`, before or after one of these.
local ai = require("./ai")
local attacks = require("./attacks")
local conduct = require("./conduct")
local content = require("../content")
local damage = require("./damage")
local ending = require("./ending")
local game = require("@engine/game")
local ghost = require("./ghost")
local mana = require("./mana")
local notes = require("./notes")
local senses = require("./senses")
local spells = require("./spells")
local state = require("./state")
local statuses = require("@engine/statuses")
local timers = require("@engine/timers")
local twists = require("./twists")

-- The player's commands have already run.
game.system("orders", function()
	local match = state.match()
	for side, owner in match.sides do
		if owner.ghost then
			ghost.think(side)
		elseif owner.ai and match.now >= owner.next_think then
			ai.think(side, content.ai_levels[owner.ai])
		end
		if owner.duel then
			twists.tick(side, owner)
		end
	end
end)

game.system("mana", mana.tick)

game.system("units", function()
	local own, match = notes.get(), state.match()
	senses.tick(own, match.now)
	conduct.tick(own, match)
	attacks.act(own)
end)

game.system("missiles", function()
	attacks.fly()
	spells.tick()
	statuses.pulse()
end)

game.system("damage", damage.resolve)

game.system("timers", timers.run)

game.system("ending", ending.tick)

return nil
