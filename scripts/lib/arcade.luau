--!strict
-- The shell for a game with one screen and short matches. It scales that screen, and supplies the ways into and out of
-- an online match.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local online = require("@engine/online")
local replays = require("@engine/replays")
local run = require("@engine/run")

local compact = require("./compact")
local dialog = require("./dialog")
local lobby = require("./lobby")
local screens = require("./screens")
local shell = require("./shell")
local text = require("./text")
local ui = require("./ui")

export type Size = { width: number, height: number }

export type Game = {
	--- The screen's name.
	name: string,
	--- Reads input and draws. `gfx.to_local(gfx.size())` is the window's size in its units.
	draw: (dt: number) -> (),
	--- The units that always fit in the window, as in `gfx.display`.
	least_size: Size,
	--- The action that opens the lobby, for a game that can be played online.
	online: string?,
}

local arcade = {}

-- The kit's screens need more units than pixel art has, so while they may show, the game is scaled up instead.
local function choose_units(game: Game)
	if online.status() or replays.watching() or screens.top() ~= game.name then
		compact.follow_window()
	else
		gfx.display({ least_size = game.least_size })
	end
end

local function draw_scaled(game: Game, dt: number)
	local width, height = gfx.size()
	gfx.group({ scale = math.min(width / game.least_size.width, height / game.least_size.height) }, function()
		game.draw(dt)
	end)
end

--- Runs the game's one screen. Call it once, from `app.luau`, in place of `shell.start`.
function arcade.start(game: Game)
	local ask_to_concede = dialog.define_confirmation("concede", online.concede)
	screens.define(game.name, {
		transition = "none",
		draw = function(_, dt: number)
			draw_scaled(game, dt)
			if online.status() and ui.pressed("back") then
				ask_to_concede({ title = text("ui.online.concede.ask"), yes = text("ui.online.concede"), danger = true })
			elseif game.online and not (online.status() or replays.watching()) and ui.pressed(game.online) then
				run.stop()
				screens.push("lobby")
			end
		end,
	})
	-- A match is too short to be worth going on with at the next start.
	app.on_close(function()
		if not online.status() then
			run.stop()
		end
	end)
	if game.online then
		lobby.define({})
	end
	shell.start({
		first = game.name,
		playing = game.name,
		before = function()
			choose_units(game)
		end,
	})
end

return table.freeze(arcade)
