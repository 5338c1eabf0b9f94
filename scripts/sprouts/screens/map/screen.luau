--!strict
-- The screen "in_run": the map and its HUD.
local audio = require("@engine/audio")
local dialog = require("@lib/dialog")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local notify = require("@lib/notify")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local run = require("@engine/run")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("./board")
local camera = require("./camera")
local coach = require("./coach")
local controls = require("./controls")
local foresight = require("../../queries/foresight")
local hud = require("./hud")
local inspector = require("./inspector")
local map = require("../../queries/map")
local markers = require("./markers")
local orders = require("../orders")
local playback = require("./playback")
local shown = require("./shown")

type Args = { begun: boolean? }

playfield.define({ shape = "hexes", step = camera.SIZE * math.sqrt(3), point = camera.point, pointed = camera.cursor })

local open_tile_menu = dialog.define_menu("tile_menu", function(choice: string, at: any)
	if choice ~= "cancel" then
		screens.push(choice, at)
	end
end)

local function end_turn()
	if orders.send("end_turn") then
		audio.play("turn")
	end
end

local ask_to_end_turn = dialog.define_confirmation("totem_at_risk", end_turn)

-- The ids of the title and the text that say how ending the turn could lose the run, if it could.
local function risk(): (string?, string?)
	local now = shown.get()
	if (shown.totem_warning() or math.huge) <= 1 and now.besieged then
		local has_defenders = false
		for _, member in now.roster do
			has_defenders = has_defenders or not member.dead
		end
		return "risk.title", if has_defenders then "risk.text" else "risk.no_sprouts"
	elseif foresight.takes_last_room() then
		return "risk.room_title", "risk.room"
	end
	return nil, nil
end

local function offer_to_end_turn()
	local title, words = risk()
	if title and words and not run.check("end_turn") then
		ask_to_end_turn({ title = text(title), text = text(words), yes = text("hint.end_turn"), danger = true })
	else
		end_turn()
	end
end

local function attack(q: number, r: number, is_guard: boolean)
	local reason = run.check("attack", { q = q, r = r })
	-- An empty formation can be filled from the battle window, and a guard can be studied from anywhere.
	if reason and not is_guard and reason ~= text("refuse.no_formation") then
		notify.refuse(reason)
	else
		dialog.open("battle", { target = { q = q, r = r } })
	end
end

local function open_tile(q: number, r: number, trades: boolean, posts: boolean)
	if trades and posts then
		local x, y = camera.point(q, r)
		local left, top = camera.origin()
		local options: { dialog.Option } = {
			{ id = "conversion", label = text("trade.menu") },
			{ id = "assignment", label = text("post.menu") },
		}
		open_tile_menu({ options = options, x = left + x + camera.SIZE, y = top + y - 40, args = { q = q, r = r } })
	elseif trades or posts then
		dialog.open(if trades then "conversion" else "assignment", { q = q, r = r })
	else
		notify.refuse(text("look.nothing_to_do"))
	end
end

local function interact()
	local q, r = camera.cursor()
	local spot = shown.seen(q, r)
	if spot and spot.id then
		open_tile(q, r, spot.has_recipes or spot.converter, spot.can_post)
	elseif spot then
		attack(q, r, spot.kind == "decay_totem")
	else
		orders.send("place", { q = q, r = r })
	end
end

local function read_keys()
	local aiming = playfield.read()
	controls.read()
	if aiming then
		return
	elseif ui.pressed("confirm") then
		interact()
	elseif ui.pressed("end_turn") then
		offer_to_end_turn()
	elseif ui.pressed("registry") then
		dialog.open("registry")
	elseif ui.pressed("back") then
		dialog.open("pause")
	end
end

local function draw_land(acting: boolean)
	local x, y = camera.origin()
	local cells = camera.cells()
	local planting = acting and not playfield.aiming()
	gfx.group({ x = x, y = y }, function()
		board.draw(cells, function()
			markers.draw_legal(if planting then cells else {})
		end)
		playfield.draw("under")
		board.draw_posted()
		playfield.draw("over")
		markers.draw(cells, planting)
		if acting then
			markers.draw_cursor()
		end
		fx.draw()
	end)
end

local function draw_hud(acting: boolean)
	local window = rect.window()
	local slots = hud.slot_panel()
	hud.draw_turn()
	hud.draw_formation()
	if shown.get().status.phase ~= "commune" then
		hud.draw_toggles()
	end
	hud.draw_slots(slots)
	local hand = hud.draw_hand(slots.y + slots.height)
	local resources = hud.draw_resources(controls.detailed())
	local left = hud.HAND_WIDTH + 2 * hud.MARGIN
	local lane = rect.new(
		left,
		0,
		math.min(resources.x - hud.MARGIN - left, window.width - 2 * left),
		window.height - hud.MARGIN
	)
	local panels = { resources, hud.formation_panel() }
	if hand then
		table.insert(panels, hand)
	end
	if acting then
		table.insert(panels, inspector.draw(controls.informed(), hud.MARGIN + 62, resources.y - 10))
	end
	markers.draw_pointers({ taken = if slots.height > 0 then slots.x + slots.width else 0, panels = panels })
	if replays.watching() or screens.top() ~= "in_run" then
		return
	elseif acting and playfield.aiming() then
		coach.draw_aiming(lane)
	elseif acting then
		coach.draw(lane)
	else
		coach.draw_hints(lane, { { action = "confirm", label = text("hint.skip") } })
	end
end

screens.define("in_run", {
	music = function(): string?
		return if run.active() then map.look().music else nil
	end,
	resumes_music = true,
	navigable = false,
	draw = function(args: Args)
		if not args.begun then
			args.begun = true
			camera.reset()
		end
		if not playback.busy() then
			read_keys()
		elseif ui.pressed("confirm") then
			playback.skip()
		end
		ui.backdrop()
		draw_land(not playback.busy())
		draw_hud(not playback.busy())
	end,
})

return nil
