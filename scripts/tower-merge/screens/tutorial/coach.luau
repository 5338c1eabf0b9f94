--!strict
-- Which hint is showing, and which the player has seen.
local app = require("@engine/app")
local audio = require("@engine/audio")
local engine_content = require("@engine/content")
local replays = require("@engine/replays")
local world = require("@engine/world")

local notify = require("@lib/notify")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local content = require("../../content")
local triggers = require("./triggers")

--- `answered` is set once the player has asked not to be offered the tutorial again.
type Progress = { seen: { [string]: boolean }, answered: boolean }

--- `age` counts only the seconds of a fight, as the player may be away while the game waits.
export type Showing = { id: string, subject: world.Entity?, species: string?, age: number }

--- `again` has the hints whose "Don't show this again" the player has unticked, and `shelved` those of them that are
--- done with for this run. `spell` names the break or the fight, and `offered` counts its unprompted hints.
type View = {
	progress: Progress?,
	showing: Showing?,
	looked: number,
	again: { [string]: boolean },
	shelved: { [string]: boolean },
	spell: string?,
	offered: number,
}

local LOOK_SECONDS = 0.25
-- A hint that has been up this long in a fight gives way to another that is due.
local PATIENCE_SECONDS = 14
-- A campaign that skips waves has several lessons fall due at once. It offers only so many unprompted hints in one break
-- and in one fight, and the others wait for the next.
local MOST_IN_BREAK, MOST_IN_FIGHT = 2, 1

local ORDER = engine_content.ids("hints")
local view = app.state("tower_merge.coach", { looked = 0, again = {}, shelved = {}, offered = 0 } :: View)

local coach = {}

local function progress(): Progress
	local known = view().progress
	if known then
		return known
	end
	local stored = app.recall("tutorial")
	local sound = type(stored) == "table" and type(stored.seen) == "table"
	local recalled: Progress =
		{ seen = if sound then stored.seen else {}, answered = sound and stored.answered == true }
	view().progress = recalled
	return recalled
end

local function enabled(): boolean
	return settings.get("show_tutorial") and replays.watching() == nil
end

local function in_season(hint: content.Hint): boolean
	local wave = campaign.run().wave
	return wave >= (hint.from_wave or hint.wave) and wave <= (hint.until_wave or math.huge)
end

local function is_done(hint: content.Hint): boolean
	return hint.done ~= nil and (triggers.holds(hint.done))
end

-- Whether a hint answers something that the player has just done.
local function is_prompted(hint: content.Hint): boolean
	return hint.when.on == "selection" or hint.when.on == "deed"
end

--- The first unseen hint that is due in a dialog, or with nil on the play screen.
function coach.due(dialog: string?, only_prompted: boolean?): Showing?
	local showing = view().showing
	for _, id in if enabled() then ORDER else {} do
		local hint = content.hints[id]
		if
			hint.dialog == dialog
			and not progress().seen[id]
			and not view().shelved[id]
			and in_season(hint)
			and (is_prompted(hint) or not only_prompted)
			and not (showing and showing.id == id)
		then
			local holds, subject = triggers.holds(hint.when)
			if holds and not is_done(hint) then
				local row: { species: string }? = subject
					and (world.get(subject, board.Tower) or world.get(subject, board.Enemy))
				return { id = id, subject = subject, species = if row then row.species else nil, age = 0 }
			end
		end
	end
	return nil
end

--- The hint on the play screen.
function coach.showing(): Showing?
	local showing = view().showing
	return if showing and content.hints[showing.id] and enabled() then showing else nil
end

--- Takes a hint down: for good, unless the player wants it again in another run.
function coach.dismiss(id: string)
	local showing = view().showing
	progress().seen[id], view().shelved[id] = not view().again[id] or nil, true
	app.remember("tutorial", progress())
	view().showing = if showing and showing.id == id then nil else showing
end

--- Whether a hint will come again in another run.
function coach.repeats(id: string): boolean
	return view().again[id] == true
end

function coach.set_repeats(id: string, again: boolean)
	view().again[id] = again
	if view().shelved[id] then
		coach.dismiss(id)
	end
end

--- Marks every hint of a wave's lesson as seen.
function coach.skip_lesson(wave: number)
	for _, id in ORDER do
		if content.hints[id].wave == wave then
			coach.dismiss(id)
		end
	end
end

--- Takes down the hint without counting it as seen, since the world that it was about has gone.
function coach.interrupt()
	view().showing, view().spell = nil, nil
end

--- Brings back the hints that were put off until another run.
function coach.unshelve()
	view().shelved = {}
end

--- Makes every hint new again, and turns the tutorial on.
function coach.reset()
	view().progress, view().showing = { seen = {}, answered = progress().answered }, nil
	coach.unshelve()
	app.remember("tutorial", progress())
	settings.set("show_tutorial", true)
end

function coach.answered(): boolean
	return progress().answered
end

function coach.stop_asking()
	progress().answered = true
	app.remember("tutorial", progress())
end

local function has_said_enough(): boolean
	local current = campaign.run()
	local waiting = current.phase == "waiting"
	local spell = `{current.wave} {waiting}`
	if view().spell ~= spell then
		view().spell, view().offered = spell, 0
	end
	local skips = #content.campaigns[current.campaign].waves > 0
	return skips and view().offered >= (if waiting then MOST_IN_BREAK else MOST_IN_FIGHT)
end

local function look_for_hints()
	local showing = coach.showing()
	if showing and (is_done(content.hints[showing.id]) or not in_season(content.hints[showing.id])) then
		coach.dismiss(showing.id)
		showing = nil
	end
	local due = if not showing or showing.age > PATIENCE_SECONDS then coach.due(nil, has_said_enough()) else nil
	if due then
		if showing then
			coach.dismiss(showing.id)
		end
		view().showing = due
		view().offered += if is_prompted(content.hints[due.id]) then 0 else 1
		tween.start("hint")
		audio.play("hint")
	end
end

--- Moves the tutorial on. Call it on each frame of play.
function coach.update(dt: number)
	local showing = view().showing
	if showing and campaign.run().phase == "fighting" then
		showing.age += dt
	end
	if tween.now() - view().looked >= LOOK_SECONDS then
		view().looked = tween.now()
		look_for_hints()
	end
end

--- Whether the hint on show points at something.
function coach.points_at(highlight: content.Highlight): boolean
	local showing = coach.showing()
	return showing ~= nil and table.find(content.hints[showing.id].highlights, highlight) ~= nil
end

--- Rings a part of the HUD while the hint on show points at it.
function coach.spotlight(highlight: content.Highlight, area: rect.Rect)
	if coach.points_at(highlight) then
		local tint, around = theme.color("spotlight"), rect.inset(area, -2)
		ui.box(around, { stroke = tint, width = 6, radius = 10, blur = 8, alpha = 0.45 + tween.wave(1.1) * 0.3 })
		ui.box(around, { stroke = tint, width = 2.5, radius = 10 })
	end
end

screens.add_entry("settings", {
	label = text("hint.reset"),
	choose = function()
		coach.reset()
		notify.toast(text("hint.was_reset"), "good")
	end,
})

return table.freeze(coach)
