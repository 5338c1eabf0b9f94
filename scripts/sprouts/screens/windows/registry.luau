--!strict
-- The overlay "registry": every Sprout of the run, the formation, levelling and equipment.
local audio = require("@engine/audio")
local creature = require("@lib/creature")
local dialog = require("@lib/dialog")
local fx = require("@lib/fx")
local memo = require("@lib/memo")
local notify = require("@lib/notify")
local panels = require("@lib/panels")
local rect = require("@lib/rect")
local run = require("@engine/run")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local foresight = require("../../queries/foresight")
local hud = require("../map/hud")
local inspector = require("../map/inspector")
local lists = require("../lists")
local map = require("../../queries/map")
local member_row = require("./member_row")
local numbers = require("../../queries/numbers")
local orders = require("../orders")
local page = require("../menus/page")
local prophecy = require("./prophecy")
local shown = require("../map/shown")
local team = require("../../queries/team")

--- `sprout` is the one in focus, `carried` one picked up from its slot, and `verb` the text id of what "confirm" does.
--- `fight` is the hex of the battle that the team is being edited for.
type Args = { fight: map.Hex?, sprout: number?, carried: number?, verb: string?, details: boolean? }

-- The slots as they are drawn, row by row: the front rank is on the right, facing the Smogs.
local SLOTS = { 4, 1, 5, 2, 6, 3 }
local SEED: cards.Amount = { resource = "soul_seed", amount = 1 }

panels.define("sprout")

local function by_slot(): { [number]: team.Member }
	local holders = {}
	for _, member in shown.get().roster do
		if member.slot then
			holders[member.slot] = member
		end
	end
	return holders
end

local function toggle(member: team.Member)
	if member.slot then
		orders.send("recall", { sprout = member.entity })
		return
	end
	local holders = by_slot()
	for slot = 1, #SLOTS do
		if not holders[slot] then
			orders.send("assign", { sprout = member.entity, slot = slot })
			return
		end
	end
	notify.refuse(text("registry.full"))
end

local function can_afford_level(member: team.Member): boolean
	return not member.dead and run.check("level_up", { sprout = member.entity }) == nil
end

local function draw_row(args: Args, member: team.Member, cell: rect.Rect)
	local slot, area = rect.right(cell, 64, 8)
	local row = ui.card(`sprout/{member.entity}`, area, { color = if member.dead then "panel" else "card" })
	member_row.draw(member, area)
	if can_afford_level(member) then
		ui.box(rect.new(area.x + 6, area.y + 6, 26, 26), { fill = theme.color("gold"), radius = 13 })
		ui.icon("ui/up", area.x + 19, area.y + 19, 20, "panel")
	end
	local item = ui.card(`item/{member.entity}`, slot, { color = "panel", disabled = member.dead })
	local x, y = rect.middle(slot)
	if member.item then
		ui.icon(content.items[member.item].art, x, y, 46)
	else
		ui.icon("icons/item", x, y, 30, "#ffffff38")
	end
	if row.focused or item.focused then
		args.sprout = member.entity
		args.verb = if item.focused then "registry.item" elseif member.slot then "registry.remove" else "registry.add"
	end
	if row.clicked then
		toggle(member)
	elseif item.clicked then
		screens.push("bag", { sprout = member.entity })
	end
end

local function press_slot(args: Args, slot: number, holder: team.Member?)
	if args.carried then
		if not holder or holder.entity ~= args.carried then
			orders.send("assign", { sprout = args.carried, slot = slot })
		end
		args.carried = nil
	elseif holder then
		args.carried = holder.entity
	else
		notify.refuse(text("registry.empty_slot"))
	end
end

local function would_die(known: foresight.Foresight?, member: team.Member): boolean
	for _, fate in if known then known.fates else {} do
		if fate.sprout == member.entity then
			return fate.dies
		end
	end
	return false
end

local function draw_slot(args: Args, slot: number, holder: team.Member?, area: rect.Rect)
	local carried = holder ~= nil and holder.entity == args.carried
	local lit = holder ~= nil and holder.entity == args.sprout
	local options: ui.Options =
		{ color = if holder then "card" else "popup", selected = carried, edge = if lit then "accent" else nil }
	local response = ui.card(`slot/{slot}`, area, options)
	if holder then
		local picture, words = rect.left(rect.inset(area, 6, 4), area.height - 8, 6)
		local name, bar = rect.top(rect.inset(words, 4, 8), 26, 4)
		creature.portrait(holder.creature, rect.move(picture, 0, if carried then -8 else 0), { phase = holder.entity })
		ui.label(holder.name, name, { size = 16, font = "bold" })
		member_row.health(holder, (rect.top(bar, 18)))
		if args.fight and would_die(prophecy.of(args.fight), holder) then
			ui.box(area, { fill = "#a8504a40", radius = 12 })
			ui.icon("ui/skull", area.x + 16, area.y + 16, 22, "bad")
		end
	else
		local x, y = rect.middle(area)
		ui.icon("icons/sprout", x, y, 30, "#ffffff28")
	end
	if response.focused then
		args.sprout = if holder then holder.entity else nil
		args.verb = if args.carried then "registry.put_down" else "registry.pick_up"
	end
	if response.clicked then
		press_slot(args, slot, holder)
	end
end

local function draw_formation(args: Args, area: rect.Rect)
	local heading, grid = rect.top(area, 22, 6)
	for index, cell in rect.columns(heading, 2, 10) do
		local rank = text(if index == 1 then "registry.back" else "registry.front")
		ui.label(rank, cell, { size = 15, font = "bold", color = "dim", align = "center" })
	end
	local holders = by_slot()
	for index, cell in rect.grid(grid, 2, 3, 10) do
		draw_slot(args, SLOTS[index], holders[SLOTS[index]], cell)
	end
end

-- The Smogs face the formation, lane for lane.
local function draw_foes(known: foresight.Foresight?, area: rect.Rect)
	local heading, grid = rect.top(area, 22, 6)
	ui.label(text("battle.foes"), heading, { size = 15, font = "bold", color = "decay", align = "center" })
	ui.well(grid)
	local cells = rect.grid(grid, 2, 3, 4)
	for _, smog in if known then known.smogs else {} do
		local cell = cells[(smog.slot - 1) % 3 * 2 + (smog.slot - 1) // 3 + 1]
		creature.portrait(smog.creature, cell, { phase = smog.slot, flip = true })
	end
end

-- Draws the formation and, before a battle, its foes and the forecast. Returns the room that is left below.
local function draw_team(args: Args, area: rect.Rect): rect.Rect
	local formation, rest = rect.top(area, if args.fight then 250 else 290, if args.fight then 10 else 14)
	if not args.fight then
		draw_formation(args, formation)
		return rest
	end
	local foes, own = rect.right(formation, 112, 10)
	local verdict, details = rect.top(rest, 52, 8)
	draw_formation(args, own)
	draw_foes(prophecy.of(args.fight), foes)
	ui.sheet(prophecy.measured_lines(prophecy.of(args.fight)), rect.inset(verdict, 6, 2))
	return details
end

-- The living come first.
local listed = memo(function(roster: { team.Member }): { team.Member }
	local list = {}
	for _, dead in { false, true } do
		for _, member in roster do
			if member.dead == dead then
				table.insert(list, member)
			end
		end
	end
	return list
end)

local function draw_offer(action: string, label: string, cost: { cards.Amount }, area: rect.Rect)
	local middle = area.y + area.height / 2
	local key = ui.key(action, area.x, middle)
	ui.label(label, rect.new(area.x + key + 8, area.y, 190, area.height), { size = 16, font = "bold" })
	cards.amounts(cost, (rect.right(area, area.width - 250)), "left", shown.stock())
end

local about = memo(function(member: team.Member, details: boolean): { ui.Line }
	local lines = if details then {} else cards.skill_lines(member.kind)
	if details then
		inspector.add_stats(lines, numbers.sprout(member.entity))
	elseif member.item then
		cards.add_item(lines, member.item)
	end
	return lines
end)

local function draw_details(member: team.Member, details: boolean, area: rect.Rect)
	local offers, words = rect.bottom(area, if details or member.dead then 0 else 64, 4)
	local post = member.post
	local subject: panels.Subject = { entity = member.entity, x = post and post.q, y = post and post.r }
	ui.sheet(panels.lines("sprout", subject, about(member, details)), words)
	local rows, cost = rect.rows(offers, 2), member.level_cost
	if offers.height > 0 and cost then
		draw_offer("level_up", text("registry.next_level", { level = member.level + 1 }), cost, rows[1])
		draw_offer("use_seed", text("registry.seed"), { SEED }, rows[2])
	elseif offers.height > 0 then
		ui.label(text("registry.top_level"), offers, { color = "gold" })
	end
end

local function costs_of(member: team.Member?): { cards.Amount }
	return { SEED, table.unpack(member and member.level_cost or {}) }
end

local function read_keys(member: team.Member?, area: rect.Rect)
	for _, command in { "level_up", "use_seed" } do
		if ui.pressed(command) and member and orders.send(command, { sprout = member.entity }) then
			local x, y = rect.middle(area)
			local level = text("float.level", { level = team.member(member.entity).level })
			fx.burst("ui.glitter", x, y, { space = "registry", color = "gold", scale = 1.5 })
			fx.float(level, x, y, { space = "registry", color = "gold", size = 28 })
			audio.play("level_up")
		end
	end
	if ui.pressed("clear_formation") and orders.send("clear_formation") then
		theme.sound("toggle")
	end
end

local function draw_hints(args: Args, area: rect.Rect)
	ui.hints(area, {
		{ action = "confirm", label = text(args.verb or "hint.choose") },
		{ action = "level_up", label = text("registry.level_up") },
		{ action = "use_seed", label = text("registry.use_seed") },
		{ action = "clear_formation", label = text("registry.clear") },
		{ action = "info", label = text("hint.details") },
		{ action = "back", label = text("hint.close") },
	})
end

screens.define("registry", {
	overlay = true,
	transition = "left",
	lingers = true,
	draw = function(args: Args)
		local frame = dialog.frame(text("registry.title"), 1180, 680)
		local footer, body = rect.bottom(frame, 28, 14)
		local list, right = rect.left(body, 590, 26)
		local roster = listed(shown.get().roster)
		lists.draw("sprouts", list, { count = #roster, height = member_row.HEIGHT }, function(index, cell)
			draw_row(args, roster[index], cell)
		end)
		local details = draw_team(args, right)
		args.details = page.info(args.details)
		local member = shown.member(args.sprout)
		hud.draw_purse(rect.new(right.x, body.y - 54, right.width, 40), costs_of(member))
		ui.well(details)
		if member then
			draw_details(member, args.details == true, rect.inset(details, 14, 10))
		end
		draw_hints(args, footer)
		read_keys(member, details)
		fx.draw("registry")
		if args.carried and ui.pressed("back") then
			args.carried = nil
		elseif not dialog.back() and ui.pressed("registry") then
			screens.pop()
		end
	end,
})

return nil
