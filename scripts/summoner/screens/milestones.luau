--!strict
-- The feats that unlock heroes, as a panel of the heroes' screen.
local account = require("../queries/account")
local audio = require("@engine/audio")
local catalogue = require("@engine/content")
local compact = require("@lib/compact")
local content = require("../content")
local dialog = require("@lib/dialog")
local ledger = require("./parts/ledger")
local notify = require("@lib/notify")
local page = require("./parts/page")
local picker = require("./parts/picker")
local profile = require("@engine/profile")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

type Claim = { milestone: string, hero: string }

local milestones = {}

local function request(claim: Claim, card: number?): { [string]: any }
	return { milestone = claim.milestone, hero = claim.hero, card = card }
end

local function unlock(claim: Claim, card: number?)
	if ledger.send("unlock_hero", request(claim, card)) then
		notify.banner(text("milestones.joined", content.heroes[claim.hero]))
		audio.play("flourish")
	end
end

local function offerings(claim: Claim): { account.Owned }
	local found = {}
	for _, card in account.get().cards do
		if card.rarity == content.milestones[claim.milestone].offering then
			table.insert(found, card)
		end
	end
	return found
end

picker("offering", {
	cards = offerings,
	terms = function(claim: Claim): { ui.Line }
		return { { text = text("offering.terms", content.heroes[claim.hero]), icon = "ui/warning", size = 18 } }
	end,
	refusal = function(card: number, claim: Claim): string?
		return profile.check("unlock_hero", request(claim, card))
	end,
	pick = function(card: number, claim: Claim)
		unlock(claim, card)
	end,
})

local confirm = dialog.define_confirmation("confirm_unlock", function(claim: Claim)
	unlock(claim, nil)
end)

local function begin_claim(claim: Claim)
	if content.milestones[claim.milestone].offering then
		screens.push("offering", claim)
		return
	end
	confirm({
		title = text("milestones.ask", content.heroes[claim.hero]),
		text = text("milestones.once"),
		yes = text("milestones.yes"),
		args = claim,
	})
end

-- A row with no button still takes the focus, so that keys and pads can scroll to every milestone.
local function take_focus(id: string, area: rect.Rect)
	if ui.area(`milestone/{id}`, area, { silent = true }).focused and not ui.pointing() then
		ui.ring(area)
	end
end

local function draw_row(claim: Claim, area: rect.Rect)
	local own, milestone = account.get(), content.milestones[claim.milestone]
	local name, rest =
		rect.top(rect.inset(area, compact.pick(8, 12), compact.pick(4, 9)), compact.pick(20, 24), compact.pick(2, 6))
	ui.well(area)
	ui.label(milestone.name, name, { size = compact.pick(14, 16), font = "bold" })
	if own.claimed[claim.milestone] then
		take_focus(claim.milestone, area)
		ui.sheet({ { text = text("milestones.claimed"), icon = "ui/check", color = "good" } }, rect.move(rest, 0, 6))
	elseif account.has_reached(own, milestone) and (not milestone.offering or #offerings(claim) > 0) then
		local owned = if own.heroes[claim.hero] then text("milestones.choose") else nil
		local verb = if owned then "earned" elseif milestone.offering then "offer" else "unlock"
		if
			ui.button(
				text(`milestones.{verb}`, content.heroes[claim.hero]),
				rest,
				{ style = "primary", size = 15, disabled = owned }
			)
		then
			begin_claim(claim)
		end
	else
		take_focus(claim.milestone, area)
		local done = if milestone.glory > 0 then own.glory elseif milestone.offering then 0 else own.campaign.clears
		local goal = math.max(milestone.glory, milestone.campaign_clears, 1)
		local label = text("milestones.progress", { done = math.min(done, goal), goal = goal })
		ui.bar(rect.inset(rest, 0, 8), done / goal, { label = label, color = "#c8742c" })
	end
end

--- `hero` is the one that a claim would unlock. On a phone the tab that opens the panel is its title.
function milestones.draw(hero: string, area: rect.Rect)
	local ids = catalogue.ids("milestones")
	local heading, list = rect.top(area, compact.pick(18, 84), compact.pick(8, 14))
	local title, help = rect.top(heading, compact.pick(0, 28), compact.pick(0, 4))
	if not compact.on() then
		page.caption(text("milestones.title"), title)
	end
	ui.paragraph(text("milestones.help"), help, { size = compact.pick(12, 15), color = "dim" })
	ui.list(
		"milestones",
		list,
		{ count = #ids, height = compact.pick(74, 90) },
		function(index: number, cell: rect.Rect)
			draw_row({ milestone = ids[index], hero = hero }, cell)
		end
	)
end

return table.freeze(milestones)
