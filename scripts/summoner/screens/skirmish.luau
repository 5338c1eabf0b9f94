--!strict
-- Setting up a single match: which AI to face, and what advantage it has.
local battle = require("../queries/battle")
local carousel = require("./parts/carousel")
local catalogue = require("@engine/content")
local compact = require("@lib/compact")
local content = require("../content")
local creature = require("@lib/creature")
local gfx = require("@engine/gfx")
local looks = require("./parts/looks")
local muster = require("./parts/muster")
local page = require("./parts/page")
local reading = require("./parts/reading")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

type Args = muster.Args & { ai: string?, skipped: number? }

-- The figures that front each level, the last for any beyond.
local HOSTS = { { "archer", "imps", "warrior" }, { "drake.thunder", "golem.quaker", "rider.brand" } }
local OFFSETS = { 112, -112, 0 }

--- The figures are laid out for an area 170 high, and scaled to this one.
local function draw_host(rank: number, area: rect.Rect, chosen: boolean)
	local scale = area.height / 170
	gfx.group({ x = area.x + area.width / 2, y = area.y, scale = scale }, function()
		gfx.sprite("fx/glow", 0, 96, { width = 400, height = 220, tint = theme.color("enemy"), alpha = 0.3 })
		for index, figure in HOSTS[math.min(rank, #HOSTS)] do
			local pose: creature.Pose = { size = 116, flip = true, swap = looks.side_rim(battle.RIGHT), shadow = true }
			pose.phase, pose.still = index, not chosen
			creature.draw(figure, OFFSETS[index] * math.min(area.width / scale / 420, 1), 146 + index * 6, pose)
		end
	end)
end

--- The places of a level's figures, its name and its facts.
local function level_areas(area: rect.Rect): (rect.Rect, rect.Rect, rect.Rect)
	if compact.on() then
		local heading, facts = rect.top(area, 64, 4)
		local name, host = rect.left(heading, 130)
		return host, name, facts
	end
	local row = rect.stack(area, 6)
	return row(170), row(44), row(136)
end

local function draw_level(args: Args, rank: number, id: string, area: rect.Rect)
	local level = content.ai_levels[id]
	if ui.card(id, area, { selected = args.ai == id, color = "panel" }).clicked then
		args.ai = id
	end
	local prize, rest = rect.bottom(rect.inset(area, compact.pick(10, 22)), compact.pick(40, 66), compact.pick(6, 8))
	local host, name, facts = level_areas(rest)
	draw_host(rank, host, args.ai == id)
	ui.label(level.name, name, { size = compact.pick(26, 32), font = "title", color = "accent", align = "center" })
	local rarity = if level.rarity then content.rarities[level.rarity].name else nil
	local habits: content.Habits? = content.habits[level.habits or ""]
	reading.draw(`level/{id}`, {
		{ text = if habits then habits.blurb else text("skirmish.sandbox"), icon = "icons/taunt", size = 16 },
		muster.bonus(id),
		{
			text = text(if rarity then "skirmish.fixed" else "skirmish.rolled", { rarity = rarity }),
			icon = "icons/cards",
			size = 16,
		},
		{
			text = text(if level.deck_size then "skirmish.sized" else "skirmish.mirror", { count = level.deck_size }),
			icon = "icons/glory",
			size = 16,
		},
		{ text = text("muster.stakes", { percent = level.stakes_percent }), icon = "icons/gold", size = 16 },
	}, facts)
	muster.prize(level.stakes_percent, args, prize)
end

screens.define("skirmish", {
	draw = function(args: Args)
		local ids = catalogue.ids("ai_levels")
		args.ai = if content.ai_levels[args.ai or ""] then args.ai else ids[1]
		local bar, levels = rect.bottom(page.open(text("skirmish.title")), muster.height(), page.gap())
		local shape: carousel.Shape = {
			count = #ids,
			most = compact.pick(2, 3),
			skipped = args.skipped or 0,
			gap = compact.pick(6, 20),
			widest = 490,
		}
		local skipped, shown = carousel(levels, shape, function(rank: number, cell: rect.Rect)
			draw_level(args, rank, ids[rank], cell)
		end)
		-- The choice keeps to the levels that show, so that no match begins against one that is out of sight.
		local chosen = table.find(ids, args.ai :: string) or 1
		args.skipped, args.ai = skipped, ids[math.clamp(chosen, skipped + 1, skipped + shown)]
		muster.draw(args, bar, args.ai)
	end,
})

return nil
