--!strict
-- The screen "mods": one game's mods, with a switch for each and the details of the one in focus.
local app = require("@engine/app")
local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local shelf = require("./shelf")

type Args = { game: string, shown: number? }

local TONES: { [string]: string } = { faults = "bad", sound = "good", off = "dim" }

local function name_of(mod: app.Mod): string
	return text("mods.name", { title = if mod.title ~= "" then mod.title else mod.id, version = mod.version })
end

local function draw_details(mod: app.Mod, area: rect.Rect)
	ui.well(area)
	local title, rest = rect.top(rect.inset(area, compact.pick(10, 16)), 30, 4)
	local description, lower = rect.top(rest, 66, 8)
	local verdict, faults = rect.top(lower, 26, 10)
	local sound = #mod.faults == 0
	ui.label(name_of(mod), title, { size = 20, font = "bold" })
	ui.paragraph(mod.description, description, { size = 16, color = "dim" })
	-- Only a mod that is on has been loaded, so nothing is known of the others.
	local status = if not sound then "faults" elseif mod.enabled then "sound" else "off"
	ui.chip(text(`mods.{status}`, { count = #mod.faults }), verdict.x, verdict.y + 13, TONES[status])
	local words = table.concat(mod.faults, "\n\n")
	local style: gfx.TextStyle = { size = 13, font = "mono", width = faults.width - 16 }
	local _, height = ui.measure(words, style)
	ui.scroll(`faults/{mod.id}`, faults, height, function(contents: rect.Rect)
		ui.text(words, contents.x, contents.y, style)
	end)
end

local function draw_mods(args: Args, game: app.Game, area: rect.Rect)
	local list, details = rect.left(area, compact.pick(340, 420), compact.pick(10, 20))
	ui.list("mods", list, { count = #game.mods, height = 50 }, function(index: number, cell: rect.Rect)
		local mod = game.mods[index]
		local mark, row = rect.left(cell, compact.pick(compact.TARGET, 26), compact.pick(0, 6))
		local sound = #mod.faults == 0
		-- A finger cannot hover, so it reads about a mod without switching it by a tap on its icon.
		local asking: ui.Options = { focusable = false, label = text("mods.about", { mod = name_of(mod) }) }
		if ui.area(`about/{index}`, mark, asking).clicked then
			ui.focus(`mod/{index}`)
		end
		ui.icon(
			if not sound then "ui/warning" elseif ui.finger() then "ui/info" else "ui/puzzle",
			mark.x + mark.width / 2,
			mark.y + 25,
			22,
			if sound then "dim" else "bad"
		)
		if ui.toggle(name_of(mod), row, mod.enabled, { id = `mod/{index}` }) ~= mod.enabled then
			app.enable_mod(game.id, mod.id, not mod.enabled)
			shelf.refresh()
		end
		args.shown = if ui.focused() == `mod/{index}` then index else args.shown
	end)
	draw_details(game.mods[math.min(args.shown or 1, #game.mods)], details)
end

screens.define("mods", {
	overlay = true,
	lingers = true,
	draw = function(args: Args)
		local game = shelf.game(args.game)
		local title = text("mods.title", { game = if game then game.title else args.game })
		local footer, body = rect.bottom(dialog.frame(title, 1080, 590), 46, compact.pick(10, 18))
		if game and #game.mods > 0 then
			draw_mods(args, game, body)
		else
			ui.well(body)
			ui.icon("ui/puzzle", body.x + body.width / 2, body.y + body.height / 2 - 56, 56, "dim")
			ui.label(text("mods.none"), body, { size = 19, color = "dim", align = "center" })
		end
		local back, folder = rect.right(footer, 180, 20)
		local where = shelf.advice()
		ui.paragraph(where, folder, { size = 15, color = "dim", valign = "middle" })
		if ui.button(text("ui.back"), back, { action = "back", style = "primary" }) then
			screens.pop()
		end
	end,
})

return nil
