--!strict
-- The campaign's duels in a row, and how far the player has come.
local account = require("../queries/account")
local cards = require("../queries/cards")
local carousel = require("./parts/carousel")
local catalogue = require("@engine/content")
local content = require("../content")
local gfx = require("@engine/gfx")
local looks = require("./parts/looks")
local medallion = require("./parts/medallion")
local muster = require("./parts/muster")
local page = require("./parts/page")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

type Args = muster.Args & { skipped: number? }

local GAP = 32

local function facts(duel: content.Duel): { ui.Line }
	local hero, ai = content.heroes[duel.hero], content.ai_levels[duel.ai]
	local rival =
		text("campaign.rival", { name = hero.name, level = duel.level, ai = ai.name, cards = #cards.duel_deck(duel) })
	local won = account.get().campaign.won[duel.id]
	local prize =
		text(if won then "campaign.prize_won" else "campaign.prize", { rarity = content.rarities[duel.prize].name })
	return {
		{ text = duel.blurb, font = "italic", color = "dim" },
		{ text = rival, icon = looks.element(hero.affinity).icon, size = 16, gap = 8 },
		muster.bonus(duel.ai),
		{
			text = prize,
			icon = "icons/cards",
			size = 16,
			color = if won then "dim" else looks.rarity(duel.prize).color,
		},
	}
end

local function draw_duel(args: muster.Args, number: number, duel: content.Duel, area: rect.Rect)
	local ahead = number - account.get().campaign.duel
	local prize, rest = rect.bottom(ui.panel(area, { edge = if ahead == 0 then "accent" else nil }), 66, 6)
	local row = rect.stack(rest, 4)
	local x, y = rect.middle(row(152))
	local tint = looks.element(content.heroes[duel.hero].affinity).color
	if ahead == 0 then
		gfx.sprite("fx/glow", x, y, { width = 330, height = 200, tint = tint, alpha = 0.6 })
	end
	medallion(duel.hero, x, y, 72, { ring = tint, dark = ahead ~= 0 })
	if ahead ~= 0 then
		ui.icon(if ahead > 0 then "icons/lock" else "ui/check", x, y, 48, if ahead < 0 then "good" else nil)
	end
	local stage = if ahead == 0 then "next" elseif ahead > 0 then "later" else "won"
	ui.chip(text(`campaign.{stage}`, { number = number }), rest.x, rest.y + 10, if ahead == 0 then "accent" else "dim")
	ui.label(duel.name, row(38), { size = 25, font = "title", color = "accent", align = "center" })
	ui.sheet(facts(duel), row(rest.height - 198))
	muster.prize(duel.stakes_percent, args, prize)
end

screens.define("campaign", {
	draw = function(args: Args)
		local ids, campaign = catalogue.ids("duels"), account.get().campaign
		local bar, rest = rect.bottom(page.open(text("campaign.title")), muster.HEIGHT, 6)
		local note, row = rect.bottom(rest, 26, 6)
		-- The screen opens with the next duel in the middle.
		local shape: carousel.Shape =
			{ count = #ids, skipped = args.skipped or campaign.duel - 2, gap = GAP, widest = row.width }
		local is_first = true
		args.skipped = carousel(row, shape, function(number: number, cell: rect.Rect)
			draw_duel(args, number, content.duels[ids[number]], cell)
			if not is_first then
				ui.icon("ui/right", cell.x - GAP / 2, cell.y + 94, 28, theme.color("accent"))
			end
			is_first = false
		end)
		ui.label(
			text("campaign.terms", { clears = campaign.clears }),
			note,
			{ size = 15, color = "dim", align = "center" }
		)
		muster.draw(args, bar, nil)
	end,
})

return nil
