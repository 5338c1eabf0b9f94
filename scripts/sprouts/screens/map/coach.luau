--!strict
-- The foot of the map: the keys that do something now, and a tip on what to do next.
local gfx = require("@engine/gfx")
local hex = require("@engine/hex")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local run = require("@engine/run")
local settings = require("@lib/settings")
local text = require("@lib/text")
local ui = require("@lib/ui")

local camera = require("./camera")
local facts = require("../../queries/facts")
local hud = require("./hud")
local map = require("../../queries/map")
local shown = require("./shown")

-- In a tip, the name of any action stands for its key on the device in use.
local KEY_NAMES = {
	__index = function(_, action: string): string
		return ui.key_name(action)
	end,
}

-- The turn on which the player is pointed to the guards.
local SCOUTING_TURN = 2
-- The player is told of the first surge at each multiple of this many turns before it, and of this little room after.
local SURGE_TIP_TURNS = 5
local LITTLE_ROOM = 12

local coach = {}

-- What to do with the Sprouts, and whether any is idle.
local function team_tip(): (string?, boolean)
	local fighting, idle, affordable = 0, false, false
	for _, member in shown.get().roster do
		fighting += if member.slot then 1 else 0
		idle = idle or shown.is_idle(member)
		affordable = affordable or (member.slot ~= nil and not run.check("level_up", { sprout = member.entity }))
	end
	return if idle and fighting < #facts.SLOTS then "tip.formation" elseif affordable then "tip.level" else nil, idle
end

-- Whether the formation is empty while a Sprout stands idle.
local function is_unmanned(now: shown.Shown): boolean
	local idle = false
	for _, member in now.roster do
		if member.slot then
			return false
		end
		idle = idle or shown.is_idle(member)
	end
	return idle
end

local tip = memo(function(now: shown.Shown, cursor: number): string
	if shown.totem_warning() then
		return "tip.alarm"
	elseif now.room and now.room <= LITTLE_ROOM then
		return "tip.room"
	elseif now.status.hand and next(now.legal) then
		return if now.legal[cursor] then "tip.plant" else "tip.find_hex"
	elseif is_unmanned(now) then
		return "tip.formation"
	elseif now.inviting[hex.key(map.home())] then
		return "tip.tier"
	elseif now.status.turn == SCOUTING_TURN then
		return "tip.scout"
	elseif now.surge_in and now.surge_in % SURGE_TIP_TURNS == 0 then
		return "tip.surge"
	end
	local urgent, idle = team_tip()
	local posting = idle and next(now.inviting) ~= nil
	local fighting = if now.withering[cursor] then "tip.wither" elseif next(now.attackable) then "tip.attack" else nil
	return urgent or fighting or (if posting then "tip.post" else "tip.end_turn")
end)

local function verb(): string?
	local now, key = shown.get(), hex.key(camera.cursor())
	local spot: map.Spot? = now.spots[key]
	if now.legal[key] then
		return "hint.plant"
	elseif now.attackable[key] then
		return "hint.attack"
	elseif spot and spot.kind == "decay_totem" then
		return "hint.scout"
	end
	return if spot and (spot.can_post or spot.has_recipes or spot.converter) then "hint.open" else nil
end

local function hints_to_act(): { ui.Hint }
	local now, action = shown.get(), verb()
	local hints: { ui.Hint } = {}
	local function add(name: string, label: string)
		table.insert(hints, { action = name, label = text(label) })
	end
	if now.status.hand and next(now.legal) then
		add("left up down right", "hint.move")
	else
		add("end_turn", "hint.end_turn")
	end
	if action then
		add("confirm", action)
	end
	add("info", "hint.info")
	add("home", "hint.home")
	add("back", "hint.menu")
	return hints
end

--- Draws a bar of hints at the foot of `lane`, and returns its top.
function coach.draw_hints(lane: rect.Rect, hints: { ui.Hint }): number
	local bar = rect.bottom(lane, 44)
	ui.hints(hud.panel(rect.center(bar, math.min(bar.width, 60 + #hints * 120), bar.height)), hints)
	return bar.y
end

--- The hints while the player picks a hex for a mod.
function coach.draw_aiming(lane: rect.Rect)
	coach.draw_hints(lane, {
		{ action = "left up down right", label = text("hint.move") },
		{ action = "confirm", label = text("hint.choose") },
		{ action = "back", label = text("hint.cancel") },
	})
end

function coach.draw(lane: rect.Rect)
	local top = coach.draw_hints(lane, hints_to_act())
	if settings.get("tips") then
		local now = shown.get()
		local values = setmetatable({ turns = now.surge_in, room = now.room }, KEY_NAMES)
		local words = text(tip(now, hex.key(camera.cursor())), values)
		local style: gfx.TextStyle = { size = 16, color = "gold", width = lane.width - 40, align = "center" }
		local width, height = ui.measure(words, style)
		local area = rect.center(rect.new(lane.x, top - height - 20, lane.width, height + 14), width + 32, height + 14)
		ui.box(area, { fill = "#101a16e0", radius = 15 })
		ui.text(words, lane.x + 20, area.y + 7, style)
	end
end

return table.freeze(coach)
