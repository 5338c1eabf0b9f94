--!strict
-- The one screen: the sea, the floe, the score and a banner. A unit here is a pixel of the art.
local app = require("@engine/app")
local audio = require("@engine/audio")
local gfx = require("@engine/gfx")
local online = require("@engine/online")
local run = require("@engine/run")
local text = require("@lib/text")

local controls = require("./controls")
local draw_field = require("./field")
local state = require("../rules/state")

local FISH = { x = 0, y = 72, width = 14, height = 8 }
-- It keeps the latest happening of each kind.
local shown = app.state("shown", { time = 0, latest = {} :: { [string]: { x: number, y: number, at: number } } })

local function write(words: string, x: number, y: number, color: string, size: number?)
	gfx.text(words, x, y, { font = "floe", size = size or 8, color = color, align = "center" })
end

local function draw_happenings(left: number, top: number, width: number, height: number)
	for _, event in run.events() do
		shown().latest[event.payload.kind] = { x = event.payload.x, y = event.payload.y, at = shown().time }
		audio.play(event.payload.kind)
	end
	for kind, latest in shown().latest do
		local age, x, y = shown().time - latest.at, left + latest.x // 1, top + latest.y // 1
		if kind ~= "throw" and age < gfx.duration("ice", kind) then
			gfx.sprite("ice", x, y, { animation = kind, time = age })
		end
		if kind == "fall" and age < 1 then
			gfx.shade_screen("ripple", { center = { x, y }, window = { width, height }, age = age })
		end
	end
end

return function(dt: number)
	shown().time += dt
	local taken, seen, width, height = controls(dt), state.get(), gfx.to_local(gfx.size())
	local left, top = (width - state.WIDTH) // 2, height // 2 - 58
	gfx.veil(0, 0, width, height, 1, { 1 }, "#fff", "sea", { time = shown().time, zoom = gfx.size() / width })
	gfx.group({ x = left, y = top }, function()
		draw_field(seen, shown().time)
	end)
	draw_happenings(left, top, width, height)
	for player, ink in { "#ff8a7b", "#7bd8ff" } do
		local x, goal = width // 2 + (player - 1.5) * 164, state.tuning.fish_to_win
		local who = if online.status() and player == run.player() then "you" elseif taken[player] then "name" else "cpu"
		write(text(`{who}.{player}`), x, top - 31, ink)
		for fish = 1, goal do
			local flash = if fish > seen.penguins[player].fish then "#0c1836" else nil
			gfx.sprite("ice", x + (fish * 2 - 1 - goal) * 8, top - 14, { region = FISH, flash = flash })
		end
	end
	if not (taken[1] and taken[2]) then
		write(text("online"), width // 2, height - 14, "#ffffff")
	elseif seen.winner and online.status() then
		return
	end
	local banner = if not (taken[1] or taken[2]) then "title" elseif seen.winner then `won.{seen.winner}` else "ready"
	-- Flattened, the banner fades as one picture, so its band does not show through its words.
	gfx.group({ flatten = true, alpha = if banner == "ready" then math.min(-seen.clock / 20, 0.9) else 0.9 }, function()
		gfx.rect(0, top + 2, width, 40, { fill = "#1b142e" })
		write(text(banner), width // 2, top + 3, "#ffe9a8", 16)
		write(text(if seen.winner and banner ~= "title" then "again" else "rules"), width // 2, top + 20, "#ffffff")
	end)
end
