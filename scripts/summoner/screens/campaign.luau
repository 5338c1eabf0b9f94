--!strict
-- The campaign's duels in a row, and how far the player has come.
local account = require("../queries/account")
local cards = require("../queries/cards")
local carousel = require("./parts/carousel")
local catalogue = require("@engine/content")
local compact = require("@lib/compact")
local content = require("../content")
local gfx = require("@engine/gfx")
local ledger = require("./parts/ledger")
local looks = require("./parts/looks")
local medallion = require("./parts/medallion")
local muster = require("./parts/muster")
local page = require("./parts/page")
local reading = require("./parts/reading")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

type Args = muster.Args & { skipped: number? }

local GAP = 12

--- The rival's mana beside that of the player's own hero.
local function mana_line(duel: content.Duel): ui.Line
	local summoner = ledger.summoner()
	local ours = cards.hero_stats(summoner.hero, summoner.level).regen
	local theirs = cards.twisted_stats(cards.hero_stats(duel.hero, duel.level), duel.twist).regen
		* content.ai_levels[duel.ai].regen_percent
		/ 100
	local lead = math.round(theirs / ours * 100) - 100
	local pace = if lead > 0 then "faster" elseif lead < 0 then "slower" else "same"
	local words = text(`muster.rate.{pace}`, { percent = math.abs(lead) })
	return { text = words, icon = "icons/mana", color = if lead > 0 then "warning" else "text" }
end

local function facts(duel: content.Duel): { ui.Line }
	local lines: { ui.Line } = { { text = duel.blurb, font = "italic", color = "dim" } }
	local habits: content.Habits? = content.habits[duel.habits or content.ai_levels[duel.ai].habits or ""]
	if habits then
		table.insert(lines, { text = habits.blurb, icon = "icons/taunt", gap = 8 })
	end
	if duel.twist then
		table.insert(lines, { text = text("campaign.twist", duel.twist), icon = "icons/void", color = "accent" })
	end
	local won = account.get().campaign.won[duel.id]
	local prize =
		text(if won then "campaign.prize_won" else "campaign.prize", { rarity = content.rarities[duel.prize].name })
	table.insert(lines, mana_line(duel))
	table.insert(
		lines,
		{ text = prize, icon = "icons/cards", color = if won then "dim" else looks.rarity(duel.prize).color }
	)
	return lines
end

local function draw_rival(number: number, duel: content.Duel, area: rect.Rect)
	local ahead, hero = number - account.get().campaign.duel, content.heroes[duel.hero]
	local portrait, words = rect.left(area, area.height, 12)
	local x, y = rect.middle(portrait)
	local tint = looks.element(hero.affinity).color
	if ahead == 0 then
		gfx.sprite("fx/glow", x, y, { width = 190, tint = tint, alpha = 0.6 })
	end
	medallion(duel.hero, x, y, area.height / 2 - 4, { ring = tint, dark = ahead ~= 0, duel = duel.id })
	if ahead ~= 0 then
		ui.icon(if ahead > 0 then "icons/lock" else "ui/check", x, y, 40, if ahead < 0 then "good" else nil)
	end
	local stage = if ahead == 0 then "next" elseif ahead > 0 then "later" else "won"
	local rival = {
		name = duel.rival or hero.name,
		level = duel.level,
		cards = #cards.duel_deck(duel),
		signature = hero.signature.name,
	}
	reading.draw(`rival/{number}`, {
		{
			text = text(`campaign.{stage}`, { number = number }),
			font = "bold",
			color = if ahead == 0 then "accent" else "dim",
		},
		{ text = duel.name, size = 21, font = "title", color = "accent", gap = 0 },
		{ text = text("campaign.rival", rival) },
	}, words)
end

--- The places of a duel's rival, its facts and its prize.
local function duel_areas(area: rect.Rect): (rect.Rect, rect.Rect, rect.Rect)
	if compact.on() then
		local left, body = rect.left(area, 300, 14)
		local prize, above = rect.bottom(left, 44, 6)
		return rect.center(above, above.width, 108), body, prize
	end
	local prize, rest = rect.bottom(area, 66, 6)
	local heading, body = rect.top(rest, 108, 10)
	return heading, body, prize
end

local function draw_duel(args: muster.Args, number: number, area: rect.Rect)
	local duel, is_next = account.duel(number), number == account.get().campaign.duel
	local heading, body, prize = duel_areas(page.panel(area, if is_next then "accent" else nil))
	draw_rival(number, duel, heading)
	reading.draw(`facts/{number}`, facts(duel), body)
	muster.prize(duel.stakes_percent, args, prize)
end

--- A bead for each duel, with a gap between acts. Those that show below are ringed.
local function draw_road(area: rect.Rect, first: number, last: number)
	local count, at = #catalogue.ids("duels"), account.get().campaign.duel
	local pitch = math.min(26, area.width / (count + account.act(count).number))
	for place = 1, count do
		local behind = count - place + account.act(count).number - account.act(place).number
		local x, y = area.x + area.width - (behind + 0.5) * pitch, area.y + area.height / 2
		local fill = theme.color(if place < at then "good" elseif place == at then "accent" else "button")
		gfx.circle(
			x,
			y,
			pitch * 0.3,
			{ fill = fill, stroke = if place >= first and place <= last then "#ffffff" else nil, width = 2 }
		)
	end
end

local function terms(): string
	local progress = account.get().campaign
	local first = account.act(progress.duel).first
	-- The duel is named because the row above may be showing another act.
	local names = { duel = account.duel(progress.duel).name, name = account.duel(first).name }
	local words = text(if first < progress.duel then "campaign.terms" else "campaign.safe", names)
	return if progress.clears > 0
		then text("sheet.sentences", { first = words, second = text("campaign.clears", progress) })
		else words
end

screens.define("campaign", {
	draw = function(args: Args)
		local count, at = #catalogue.ids("duels"), account.get().campaign.duel
		local bar, rest = rect.bottom(page.open(text("campaign.title")), muster.height(), compact.pick(2, 6))
		local note, body = rect.bottom(rest, compact.pick(20, 26), compact.pick(2, 4))
		local heading, row = rect.top(body, compact.pick(22, 32), compact.pick(3, 6))
		-- The screen opens on the next duel's act, or on as much of it as ends with that duel.
		local most = compact.pick(1, 3)
		local opening = math.max(account.act(at).first - 1, at - most)
		local shape: carousel.Shape =
			{ count = count, most = most, skipped = args.skipped or opening, gap = GAP, widest = row.width }
		local skipped, shown = carousel(row, shape, function(number: number, cell: rect.Rect)
			draw_duel(args, number, cell)
		end)
		args.skipped = skipped
		local title, road = rect.left(rect.inset(heading, 48, 0), compact.pick(340, 560))
		ui.label(text("campaign.act", account.act(skipped + 1)), title, { size = compact.pick(17, 22), font = "title" })
		draw_road(road, skipped + 1, skipped + shown)
		ui.label(terms(), note, { size = compact.pick(12, 15), color = "dim", align = "center" })
		muster.draw(args, bar, nil)
	end,
})

return nil
