--!strict
-- The lobby of an online duel, which a player enters with the deck in use.
local account = require("../queries/account")
local lobby = require("@lib/lobby")
local muster = require("./parts/muster")
local page = require("./parts/page")

lobby.define({
	entry = function(): account.Contender
		return account.contender(account.get())
	end,
	picker = muster.draw_deck,
	backdrop = function()
		page.backdrop(0.6)
	end,
	shows_result = true,
})

return nil
