--!strict
-- The menu that stops a battle, or online lies over it.
local account = require("../../queries/account")
local cards = require("../../queries/cards")
local dialog = require("@lib/dialog")
local menu = require("@lib/menu")
local online = require("@engine/online")
local play = require("@lib/play")
local screens = require("@lib/screens")
local text = require("@lib/text")

local pause = {}

--- What the player is asked before a match is given up.
function pause.concession(): dialog.Confirmation
	local own = account.get()
	local wager = if own.match and not online.status() then own.match.wager else nil
	local stake = account.card(own, wager or 0)
	local unnamed = if wager then "pause.concede.wager.unknown" else "pause.concede.terms"
	return {
		title = text("pause.concede.ask"),
		text = if stake then text("pause.concede.wager", { card = cards.name(stake) }) else text(unnamed),
		yes = text("pause.concede.yes"),
		danger = true,
	}
end

local concede = menu.define_exit("concede", {
	question = pause.concession,
	leave = function()
		screens.pop_to("battle")
		-- A posted command would never land while the other player is away.
		if online.status() then
			online.concede()
		else
			play.send("concede")
		end
	end,
})

local function entries(): ({ menu.Entry }, { menu.Entry })
	local exit = concede(text("pause.concede"), "ui/flag")
	exit.danger = true
	return { menu.opener(text("help.title"), "help", "ui/book") }, { exit }
end

menu.define_pause({ entries = entries, action = "pause" })

return table.freeze(pause)
