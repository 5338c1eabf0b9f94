--!strict
-- The menu that stops a battle.
local account = require("../../queries/account")
local cards = require("../../queries/cards")
local dialog = require("@lib/dialog")
local menu = require("@lib/menu")
local play = require("@lib/play")
local screens = require("@lib/screens")
local text = require("@lib/text")

local function question(): dialog.Confirmation
	local own = account.get()
	local stake = account.card(own, own.match and own.match.wager or 0)
	return {
		title = text("pause.concede.ask"),
		text = if stake then text("pause.concede.wager", { card = cards.name(stake) }) else text("pause.concede.terms"),
		yes = text("pause.concede.yes"),
		danger = true,
	}
end

local concede = menu.define_exit("concede", {
	question = question,
	leave = function()
		screens.pop_to("battle")
		play.send("concede")
	end,
})

local function entries(): ({ menu.Entry }, { menu.Entry })
	local exit = concede(text("pause.concede"), "ui/flag")
	exit.danger = true
	return { menu.opener(text("help.title"), "help", "ui/book") }, { exit }
end

menu.define_pause({ entries = entries, action = "pause" })

return nil
