--!strict
-- Choosing a card and a place for it, by drag, clicks, keys or pad; and the preview of what it would do there.
local app = require("@engine/app")
local audio = require("@engine/audio")
local battle = require("../../queries/battle")
local camera = require("./camera")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local figures = require("./figures")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local looks = require("../parts/looks")
local notify = require("@lib/notify")
local online = require("@engine/online")
local play = require("@lib/play")
local playfield = require("@lib/playfield")
local posted = require("./posted")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local seat = require("./seat")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

--- `slot` is 0 with nothing chosen. While `keyed`, the aim is `x`, `y` on the field and not the pointer.
--- `hover` is where the pointer is in the window on this frame, if that is over the stage.
--- `refused` is why the signature could not be taken up, the last time that the player tried.
type Aim = {
	slot: number,
	hold: boolean,
	keyed: boolean,
	x: number,
	y: number,
	pointer_x: number,
	pointer_y: number,
	hover: { x: number, y: number }?,
	refused: string?,
}

local CURSOR_SPEED = 520
local REFUSAL_SECONDS = 2.5

local current = app.state(
	"summoner.aim",
	{ slot = 0, hold = false, keyed = false, x = 0, y = 0, pointer_x = 0, pointer_y = 0 } :: Aim
)

local aim = {}

--- The signature, as a slot after those of the hand.
aim.SIGNATURE = content.tuning.hand_size + 1

function aim.reset()
	local now, size = current(), battle.match().field
	now.slot, now.hold, now.keyed, now.x, now.y = 0, false, false, seat.x(size.width * 0.4), size.height / 2
end

local function in_hand(slot: number): number?
	return if slot == aim.SIGNATURE then nil else slot
end

--- A card that is on its way has left its slot. The signature stays to be looked at.
function aim.kit(slot: number): cards.Kit?
	return if slot > 0 and not posted.has(slot) then battle.slot_kit(seat.own(), in_hand(slot)) else nil
end

--- What the rules would say of a slot once the orders that are on their way have landed.
local function coming_refusal(slot: number): string?
	local kit = battle.slot_kit(seat.own(), in_hand(slot))
	if posted.has(in_hand(slot)) then
		return text(if slot == aim.SIGNATURE then "refusal.signature_used" else "refusal.empty_slot")
	elseif kit and slot ~= aim.SIGNATURE and posted.mana_left() < kit.mana then
		return text("refusal.mana", { cost = kit.mana })
	end
	return nil
end

--- Why a slot cannot be played anywhere now, or nil.
function aim.refusal(slot: number): string?
	return battle.slot_refusal(seat.own(), in_hand(slot)) or coming_refusal(slot)
end

--- The slot being dragged or else the one chosen, or 0.
function aim.slot(): number
	local drag = ui.dragging()
	local dragged: number? = if drag then drag.payload.slot else nil
	return dragged or current().slot
end

function aim.holds(): boolean
	return current().hold or ui.held("hold_once")
end

function aim.toggle_hold()
	current().hold = not current().hold
end

local function pointed(): (number?, number)
	local hover = current().hover
	if not hover then
		return nil, 0
	end
	return camera.to_field(hover.x, hover.y)
end

--- The point of the field that is aimed at, if one is.
local function target(): (number?, number)
	if current().keyed then
		return math.round(current().x), math.round(current().y)
	end
	local x, y = pointed()
	return if x then math.round(x) else nil, math.round(y)
end

playfield.define({
	shape = "points",
	step = 1,
	point = function(x: number, y: number): (number, number)
		return seat.x(x), y
	end,
	pointed = function(): (number?, number?)
		local x, y = target()
		local size = battle.match().field
		if x and x >= 0 and y >= 0 and x <= size.width and y <= size.height then
			return x, y
		end
		return nil, nil
	end,
})

-- Aiming that begins without the pointer on the field starts from the keys' cursor.
local function begin_aiming()
	current().keyed = current().keyed or (not ui.pointing() and pointed() == nil)
end

--- Call this just after the field's area. It notes the pointer, which a mod may ask for from inside the camera. It also
--- reads the aim of a mod, if there is one, and puts the chosen card down for it.
function aim.begin_frame()
	local over, x, y = ui.over(camera.stage())
	current().hover = if over then { x = x, y = y } else nil
	local drag = ui.dragging()
	if battle.match().result or replays.watching() or (drag and drag.payload.slot) then
		playfield.cancel_aim()
	elseif playfield.aiming() then
		begin_aiming()
		current().slot, current().keyed = 0, current().keyed and not input.held("click")
		playfield.read(camera.stage())
	end
end

--- Whether nothing is being aimed, by the game or by a mod.
function aim.is_idle(): boolean
	return aim.slot() == 0 and not playfield.aiming()
end

local function send(slot: number, x: number?, y: number?)
	local refusal = if online.status() then aim.refusal(slot) else nil
	if refusal then
		return notify.refuse(refusal)
	end
	local seen_x = if x then seat.x(x) else nil
	local sent = if slot == aim.SIGNATURE
		then play.send("signature", { x = seen_x, y = y })
		else play.send("play", { slot = slot, x = seen_x, y = y, hold = aim.holds() })
	if sent then
		current().slot, current().hold = 0, false
	end
end

local function pick_up(slot: number)
	current().slot = slot
	playfield.cancel_aim()
	begin_aiming()
	audio.play("pick")
end

--- Picks a slot up, or puts it down again. A signature that needs no aim is used at once.
function aim.choose(slot: number)
	local kit = aim.kit(slot)
	if slot == aim.SIGNATURE and aim.refusal(slot) then
		current().refused = aim.refusal(slot)
		tween.start("signature.refused")
		theme.sound("refuse")
	elseif slot == aim.SIGNATURE and kit and not kit.aimed then
		send(slot)
	elseif kit then
		pick_up(if current().slot == slot then 0 else slot)
	end
end

local function step_slot(step: number)
	local slot, size = current().slot, content.tuning.hand_size
	slot = if slot == 0 and step < 0 then 1 else slot
	for _ = 1, size do
		slot = (slot + step - 1) % size + 1
		if aim.kit(slot) then
			pick_up(slot)
			return
		end
	end
end

local function steer(dt: number)
	local now, x, y = current(), input.pointer()
	now.keyed = now.keyed and x == now.pointer_x and y == now.pointer_y
	now.pointer_x, now.pointer_y = x, y
	local across, down = ui.held_axis("left", "right") * battle.forward(seat.own()), ui.held_axis("up", "down")
	if (now.slot == 0 and not playfield.aiming()) or (across == 0 and down == 0) then
		return
	end
	local from_x, from_y = target()
	if from_x then
		now.x, now.y = from_x, from_y
	end
	now.x, now.y = battle.clamp(now.x + across * CURSOR_SPEED * dt, now.y + down * CURSOR_SPEED * dt, 1)
	now.keyed = true
	camera.reveal(seat.x(now.x))
end

--- Reads the player's aim. `ground` is what the pointer did to the field.
function aim.update(ground: ui.Response, dt: number)
	local now, step, dropped = current(), ui.step_tab(), ui.dropped()
	now.slot = if aim.kit(now.slot) then now.slot else 0
	if step ~= 0 then
		step_slot(step)
	end
	steer(dt)
	now.keyed = now.keyed and not ground.clicked
	local x, y = target()
	local carried: number? = if dropped then dropped.payload.slot else nil
	if carried and x then
		send(carried, x, y)
	elseif now.slot == 0 then
		return
	elseif ground.alternate or ui.pressed("back") then
		now.slot = 0
	elseif ground.clicked or ui.pressed("confirm") then
		send(now.slot, x or math.round(now.x), if x then y else math.round(now.y))
	end
end

local function draw_vanguard()
	local vanguard, height = content.tuning.vanguard, battle.match().field.height
	local from = battle.midline() - vanguard.depth
	gfx.rect(from, 4, vanguard.depth - 4, height - 8, { fill = "#ffe9a81c" })
	gfx.rect(from - 1, 4, 3, height - 8, { fill = "#ffe9a890" })
	local style: gfx.TextStyle = { size = compact.pick(32, 21), font = "bold", align = "center", color = "#ffe9a8" }
	local words = text(compact.pick("battle.vanguard.short", "battle.vanguard"), vanguard)
	ui.label(words, rect.new(from + 6, 6, vanguard.depth - 12, 44), style)
end

--- Lights the half in which a chosen summon may go. It lies under the units, on the field as the player sees it.
function aim.draw_ground()
	local kit = aim.kit(aim.slot())
	if kit and kit.form ~= "spell" then
		local size, middle, tint = battle.match().field, battle.midline(), looks.side(seat.own())
		gfx.rect(2, 2, middle - 4, size.height - 4, { fill = `{tint}18`, stroke = `{tint}b0`, width = 3, radius = 6 })
		gfx.rect(middle, 0, size.width - middle, size.height, { fill = "#ff203024" })
		if kit.form == "unit" and battle.has_vanguard() then
			draw_vanguard()
		end
	end
end

local function preview_spell(kit: cards.Kit, x: number, y: number, tint: string)
	for _, strike in kit.strikes do
		local radius = cards.reach(kit, strike.fires)
		gfx.circle(
			x + strike.forward * battle.forward(seat.own()),
			y + strike.across,
			radius,
			{ fill = `{tint}28`, stroke = tint, width = 2.5 }
		)
	end
	gfx.sprite("fx/circle", x, y, { width = 64, tint = tint, rotation = tween.wave(6) })
	gfx.sprite(looks.element(kit.element).icon, x, y, { width = 26 })
end

local function preview_summon(kit: cards.Kit, x: number, y: number, tint: string, is_place: boolean)
	local spots = if is_place then battle.squad_spots(seat.own(), kit, x, y) else { { x = x, y = y } }
	if kit.shot_step > 0 and is_place and spots[1] then
		gfx.circle(spots[1].x, spots[1].y, kit.range, { stroke = tint, width = 1.5, alpha = 0.5 })
	end
	for _, spot in spots do
		gfx.sprite("fx/circle", spot.x, spot.y + 10, { width = 66, height = 30, tint = tint })
		figures.pose(
			kit,
			seat.own(),
			spot.x,
			spot.y,
			{ alpha = 0.8, flip = seat.is_mirrored(), flash = if is_place then nil else `{tint}a0` }
		)
	end
end

local function draw_verdict(words: string, x: number, y: number, tint: string)
	local style: gfx.TextStyle = { size = 15, font = "bold", align = "center", color = tint }
	-- A finger hides what lies below the point that it touches.
	local pill =
		rect.center(rect.new(x, y + (if ui.finger() then -56 else 50), 0, 0), ui.measure(words, style) + 24, 28)
	pill = rect.keep_inside(pill, rect.inset(camera.stage(), 6))
	ui.box(pill, { fill = "#120d1fe8", stroke = tint, radius = 14 })
	ui.label(words, pill, style)
end

--- Says, at the edge of the stage nearest to a point of the window, why the signature was just refused. A toast would
--- stay up after its reason had passed.
function aim.draw_refusal(x: number, y: number)
	local refused = current().refused
	if refused and tween.since("signature.refused") < REFUSAL_SECONDS and refused == aim.refusal(aim.SIGNATURE) then
		draw_verdict(refused, x, y, theme.color("warning"))
	end
end

--- What a player should know before playing a card that would be accepted.
local function remark(kit: cards.Kit): string?
	local room = battle.room(seat.own())
	if kit.form ~= "spell" and room < battle.squad_size(seat.own(), kit) then
		return text("battle.cut", { count = room })
	end
	return if kit.form == "unit" and aim.holds() then text("battle.will_hold") else nil
end

--- Shows, in the window's coordinates, what the chosen card would do where it is aimed, or why it cannot go there.
function aim.draw_preview()
	local slot, x, y = aim.slot(), target()
	local kit = aim.kit(slot)
	if not (kit and x and ui.live()) then
		return
	end
	local misplaced = battle.place_refusal(seat.own(), kit, x, y)
	local refusal = misplaced or aim.refusal(slot)
	local tint = theme.color(if misplaced then "enemy" elseif refusal then "warning" else "ally")
	camera.draw(function()
		if kit.form == "spell" then
			preview_spell(kit, x, y, tint)
		else
			preview_summon(kit, x, y, tint, misplaced == nil)
		end
	end)
	local words = refusal or remark(kit)
	if words then
		local window_x, window_y = camera.to_window(x, y)
		draw_verdict(words, window_x, window_y, if misplaced then theme.color("bad") else tint)
	end
end

return table.freeze(aim)
