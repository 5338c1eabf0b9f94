--!strict
-- The overlay "conversion": a tile's trades and its converter's switch. The Totem's has the Core Tiles too.
local audio = require("@engine/audio")
local dialog = require("@lib/dialog")
local ease = require("@lib/ease")
local format = require("@lib/format")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local run = require("@engine/run")
local screens = require("@lib/screens")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local facts = require("../../queries/facts")
local hud = require("../map/hud")
local lists = require("../lists")
local map = require("../../queries/map")
local orders = require("../orders")
local page = require("../menus/page")
local shown = require("../map/shown")
local status = require("../../queries/status")
local wording = require("../../queries/wording/cards")

--- `times` is how often each of the Totem's trades is made by one press.
type Args = { q: number, r: number, tab: number?, tile: string?, times: number? }
type Offers = { recipes: { status.Recipe }, refusals: { [string]: string? } }

local ROW = 47
local FADE_SECONDS = 0.6

-- A tile's recipes, and for those that cannot be made now, why.
local offers = memo(function(q: number, r: number, times: number?): Offers
	local recipes, refusals = status.recipes(q, r, times), {}
	for _, recipe in recipes do
		refusals[recipe.id] = run.check("convert", { q = q, r = r, recipe = recipe.id, times = recipe.times })
	end
	return { recipes = recipes, refusals = refusals }
end)

local function offers_at(args: Args): Offers
	return offers(args.q, args.r, args.times, shown.get())
end

local function draw_result(recipe: status.Recipe, area: rect.Rect)
	local middle = area.y + area.height / 2
	local label = if recipe.tier
		then text("look.tier", { tier = recipe.tier })
		elseif recipe.items > 0 then text("trade.items", { count = recipe.items })
		else nil
	local x = area.x + cards.amounts(recipe.gives, (rect.left(area, area.width * (if label then 0.4 else 1))), "left")
	if label then
		ui.icon(if recipe.tier then "icons/tier" else "icons/item", x + 13, middle, 26)
		ui.label(label, rect.new(x + 31, area.y, area.x + area.width - x - 31, area.height), { font = "bold" })
	end
end

local function draw_recipe(args: Args, recipe: status.Recipe, area: rect.Rect)
	local command = { q = args.q, r = args.r, recipe = recipe.id, times = recipe.times }
	local button = rect.center(area, 280, area.height - 10)
	local middle, right = area.y + area.height / 2, button.x + button.width
	local faded = ease.smooth(tween.progress(`trade/{recipe.id}`, FADE_SECONDS))
	ui.well(area)
	gfx.group({ alpha = 0.15 + 0.85 * faded }, function()
		cards.amounts(
			recipe.cost,
			rect.new(area.x + 10, area.y, button.x - area.x - 54, area.height),
			"right",
			shown.stock()
		)
	end)
	ui.icon("ui/arrow_right", button.x - 24, middle, 20, "dim")
	ui.icon("ui/arrow_right", right + 24, middle, 20, "dim")
	draw_result(recipe, rect.new(right + 52, area.y, area.x + area.width - right - 60, area.height))
	local reason = offers_at(args).refusals[recipe.id]
	local options: ui.Options = { id = recipe.id, size = 16, disabled = reason, silent = true }
	options.style = if recipe.tier then "primary" else nil
	local label = if recipe.times > 1
		then text("trade.times", { name = recipe.name, times = recipe.times })
		else recipe.name
	if ui.button(label, button, options) and orders.send("convert", command) then
		tween.start(`trade/{recipe.id}`)
		fx.burst("ui.glitter", right + 70, middle, { space = "trade", color = "gold" })
		audio.play("convert")
	end
end

local function draw_trades(args: Args, spot: map.Spot, area: rect.Rect)
	local recipes = offers_at(args).recipes
	lists.draw(
		"trades",
		area,
		{ count = #recipes + (if spot.converter then 1 else 0), height = ROW, gap = 6 },
		function(index, cell)
			if recipes[index] then
				draw_recipe(args, recipes[index], cell)
			elseif ui.toggle(text("trade.running"), cell, not spot.paused, { id = "converter" }) == spot.paused then
				orders.send("pause", { q = args.q, r = args.r, paused = not spot.paused })
			end
		end
	)
end

local function draw_core_tile(args: Args, entry: status.CoreTile, area: rect.Rect)
	local tile = content.tiles[entry.tile]
	local response = ui.card(entry.tile, area, { selected = entry.pinned })
	local picture, rest = rect.left(rect.inset(area, 6), 48, 6)
	local side, name = rect.right(rest, 40, 4)
	local pin, share = rect.top(side, side.height / 2)
	cards.picture("tiles", entry.tile, picture)
	ui.paragraph(tile.name, name, { size = 15, font = "bold", valign = "middle" })
	ui.label(
		text("ui.percent", { value = math.round(entry.share * 100) }),
		share,
		{ size = 14, color = "dim", align = "center" }
	)
	if entry.pinned then
		ui.icon("icons/pin", pin.x + pin.width / 2, pin.y + pin.height / 2, 22)
	end
	args.tile = if response.focused then entry.tile else args.tile
	if response.clicked then
		orders.send("pin", { tile = entry.tile, pinned = not entry.pinned })
	end
end

local function draw_core(args: Args, core: { status.CoreTile }, area: rect.Rect)
	local notes, grid = rect.bottom(area, 54, 14)
	lists.draw("core", grid, { count = #core, columns = 4, height = 60 }, function(index, cell)
		draw_core_tile(args, core[index], cell)
	end)
	local lines: { ui.Line } = { { text = text("core.help"), size = 14, color = "dim" } }
	if args.tile and content.tiles[args.tile] then
		table.insert(lines, 1, { text = wording.join(wording.tile(args.tile)) })
	end
	ui.sheet(lines, notes)
end

local function draw_totem(args: Args, spot: map.Spot, area: rect.Rect)
	local core, pinned = status.core(), 0
	for _, entry in core do
		pinned += if entry.pinned then 1 else 0
	end
	local tabs, body = rect.top(area, 40, 14)
	local labels =
		{ text("trade.tab"), text("core.tab", { pinned = pinned, limit = content.tuning.commune.core_limit }) }
	local tab = ui.tabs("pages", tabs, labels, args.tab or 1)
	if tab ~= (args.tab or 1) then
		ui.focus(nil)
	end
	args.tab = tab
	if tab == 1 then
		args.times = math.clamp((args.times or 1) + ui.step_x(), 1, facts.MOST_TIMES)
		draw_trades(args, spot, body)
	else
		draw_core(args, core, body)
	end
end

local function focused_cost(args: Args): { status.Amount }
	for _, recipe in offers_at(args).recipes do
		if recipe.id == ui.focused() then
			return recipe.cost
		end
	end
	return {}
end

local function draw_header(args: Args, spot: map.Spot, id: string, area: rect.Rect)
	local purse, rest = rect.right(rect.move(area, 0, -54), 480)
	local picture, words = rect.left(area, 60, 12)
	local tier = shown.get().status.tier
	local sentences = if spot.kind == "totem" then wording.totem(id, tier) else wording.tile(id)
	hud.draw_purse(rect.new(purse.x, rest.y, purse.width, 40), focused_cost(args))
	ui.icon(spot.art, picture.x + 30, picture.y + picture.height / 2, 64)
	local lines: { ui.Line } = { { text = wording.join(sentences), size = 16 } }
	local coming: content.Tier? = content.tuning.tiers[tier + 1]
	if spot.kind == "totem" and coming then
		local values = {
			tier = tier + 1,
			passive = wording.join(wording.totem(id, tier + 1)),
			unique = format.number(coming.unique_chance * 100),
			regen = format.number(coming.regen_bonus * 100),
		}
		table.insert(lines, { text = text("trade.next_tier", values), size = 14, color = "dim" })
	end
	ui.sheet(lines, rect.inset(words, 0, 3))
end

screens.define("conversion", {
	overlay = true,
	draw = function(args: Args)
		local spot = shown.spot(args.q, args.r)
		if not spot or not spot.id then
			screens.pop_to("in_run")
			return
		end
		local totem = spot.kind == "totem"
		local title = if totem
			then text("trade.totem", { name = spot.name, tier = shown.get().status.tier })
			else spot.name
		local rows = #offers_at(args).recipes + (if spot.converter then 1 else 0)
		local height = if totem then 690 else math.min(206 + rows * (ROW + 6), 690)
		local header, rest = rect.top(dialog.frame(title, 960, height), 52, 12)
		local footer, body = rect.bottom(rest, 28, 14)
		draw_header(args, spot, spot.id, header)
		local draw = if totem then draw_totem else draw_trades
		draw(args, spot, body)
		fx.draw("trade")
		if args.tab == 1 then
			page.hints(footer, "left right", "trade.how_many", "confirm", "hint.choose", "back", "hint.close")
		else
			page.hints(footer, "confirm", if totem then "core.pin" else "hint.choose", "back", "hint.close")
		end
		dialog.back()
	end,
})

return nil
