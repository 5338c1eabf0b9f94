--!strict
-- The title screen.
local app = require("@engine/app")
local gfx = require("@engine/gfx")

local compact = require("@lib/compact")
local creature = require("@lib/creature")
local menu = require("@lib/menu")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local slots = require("@lib/slots")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../../content")
local look = require("../look")
local session = require("../session")

local function latest_slot(): string?
	local latest: string? = nil
	local latest_at = ""
	for _, slot in session.SLOTS do
		local found = slots.inspect(slot)
		local is_whole = found.state == "ready" or found.state == "blocked"
		if is_whole and (found.saved_at or "") >= latest_at then
			latest, latest_at = slot, found.saved_at or ""
		end
	end
	return latest
end

local function entries(): { menu.Entry }
	local list: { menu.Entry } = {
		{ label = text("menu.new_game"), icon = "ui/plus", choose = session.new_game },
		menu.opener(text("menu.slots"), "slots", "ui/save"),
		menu.opener(text("menu.encyclopedia"), "encyclopedia", "ui/book"),
		menu.opener(text("menu.leaderboard"), "leaderboard", "ui/trophy"),
		menu.opener(text("menu.settings"), "settings", "ui/gear"),
	}
	local latest = latest_slot()
	if latest then
		local function choose()
			session.load(latest)
		end
		table.insert(list, 1, { label = text("menu.continue"), icon = "ui/play", choose = choose })
	end
	local quit: menu.Entry = { label = text("menu.quit"), icon = "ui/exit", choose = app.quit }
	return menu.join(list, menu.added("main"), { quit })
end

local function draw_cast(page: rect.Rect)
	for index, member in content.look.title_cast do
		local pose: creature.Pose =
			{ size = member.size, flip = member.x > page.width / 2, phase = index, shadow = true }
		creature.draw(look.figure(member.species), page.x + member.x, page.y + member.y, pose)
	end
end

local function draw_name(page: rect.Rect)
	local x = page.x + page.width / 2
	gfx.text(text("title.series"), x, page.y + 44, { size = 34, font = "bold", color = "#ffd86a", align = "center" })
	gfx.sprite("board/glow", x, page.y + 138, { width = 900, height = 190, tint = "#4a90ff", alpha = 0.4 })
	gfx.sprite("logo", x, page.y + 146, { width = 720 })
	ui.label(
		text("title.tagline"),
		rect.new(x - 320, page.y + 206, 640, 28),
		{ size = 19, color = "#d8dcff", align = "center" }
	)
	ui.label(
		text("title.notice"),
		rect.new(x - 400, page.y + 690, 800, 22),
		{ size = 13, color = "dim", align = "center" }
	)
end

-- A phone has the name over the cast at the left, and the menu at the right.
local function draw_on_phone(page: rect.Rect, list: { menu.Entry })
	local notice, body = rect.bottom(rect.inset(page, 12, 4), 18, 6)
	local buttons, left = rect.right(body, 340, 16)
	local x, scale = left.x + left.width / 2, left.width / 760
	gfx.text(text("title.series"), x, left.y + 16, { size = 20, font = "bold", color = "#ffd86a", align = "center" })
	gfx.sprite("logo", x, left.y + 76, { width = 360 })
	local tagline = rect.new(left.x, left.y + 110, left.width, 22)
	ui.label(text("title.tagline"), tagline, { size = 15, color = "#d8dcff", align = "center" })
	for index, member in content.look.title_cast do
		-- The cast stands to either side of the desktop's menu, and here closes that gap.
		local side = math.sign(member.x - 640)
		local pose: creature.Pose = { size = member.size * scale, flip = side > 0, phase = index, shadow = true }
		local across, up = (member.x - 640 - side * 190) * scale * 0.9, (690 - member.y) * scale
		creature.draw(look.figure(member.species), x + across, left.y + left.height - up, pose)
	end
	ui.label(text("title.notice"), notice, { size = 12, color = "dim", align = "center" })
	menu.draw(list, rect.center(buttons, buttons.width, math.min(menu.height(list), buttons.height)))
end

local function draw()
	local page, list = rect.page(), entries()
	ui.scenery("backdrop", 0)
	if compact.on() then
		return draw_on_phone(page, list)
	end
	draw_cast(page)
	draw_name(page)
	menu.draw(list, rect.new(page.x + page.width / 2 - 140, page.y + 268, 280, math.min(menu.height(list), 400)))
end

screens.define("title", { draw = draw })

return nil
