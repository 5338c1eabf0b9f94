--!strict
-- What the player has in hand during a run: the save slot, the selection and the spawn menu's choices.
local app = require("@engine/app")
local game = require("@engine/game")
local play = require("@lib/play")
local run = require("@engine/run")
local world = require("@engine/world")

local fx = require("@lib/fx")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local slots = require("@lib/slots")

local board = require("../queries/board")
local campaign = require("../queries/campaign")
local content = require("../content")
local quotes = require("../queries/quotes")
local records = require("../queries/records")
local roster = require("./roster")

--- What is on its way to a cell: a tower, or without one the egg of the spawn menu.
export type Cargo = { tower: world.Entity? }

--- What lies over the field on a phone. The last three are pages about the selected tower.
export type Drawer = "spawn" | "army" | "waves" | "orders" | "details" | "targets"

export type View = {
	--- Where the run autosaves. One that the screens did not start has no slot until the player saves it.
	slot: string?,
	selected: world.Entity?,
	--- Picked up by a button or a key, to be put down with the next click.
	carried: Cargo?,
	cursor: { x: number, y: number }?,
	stage: string?,
	--- Nil for a random spawn.
	attribute: string?,
	--- How many waves ahead the preview looks.
	peek: number,
	drawer: Drawer?,
}

--- What a slot shows of its run without loading it.
export type Summary = {
	wave: number,
	digibytes: number,
	lives: number,
	seconds: number,
	army: { string },
	trial: records.Trial,
	unranked: boolean,
	won: boolean,
}

local SHOWN_IN_SLOT = 5

local session = { view = app.state("tower_merge.session", { peek = 0 } :: View) }

session.SLOTS = table.freeze({ "slot1", "slot2", "slot3" })

--- The selected tower and its row, if it is still there.
function session.selection(): (world.Entity?, board.Tower?)
	local tower = session.view().selected
	local row = if tower then world.get(tower, board.Tower) else nil
	return if row then tower else nil, row
end

--- Selects a tower, or none, which also closes any drawer that a phone had open.
function session.select(tower: world.Entity?)
	session.view().selected, session.view().drawer = tower, nil
end

--- The drawer that a phone has open. While a tower is selected, it is that of its orders unless another was asked for.
function session.drawer(): Drawer?
	local drawer = session.view().drawer
	if drawer == "spawn" or drawer == "army" or drawer == "waves" then
		return drawer
	end
	if not session.selection() then
		return nil
	end
	return drawer or "orders" :: Drawer
end

--- Opens a drawer that is not about a tower, or closes it if it is open.
function session.toggle_drawer(drawer: Drawer)
	local view = session.view()
	view.selected, view.drawer = nil, if view.drawer == drawer then nil else drawer
end

--- The stage and attribute chosen in the spawn menu, kept to what is on sale.
function session.order(): (string, string?)
	local view = session.view()
	local stage, attribute = view.stage or "", view.attribute or ""
	return if table.find(quotes.stages_on_sale, stage) then stage else quotes.stages_on_sale[1],
		if content.attributes[attribute] then attribute else nil
end

--- The run's map, difficulty and campaign.
function session.trial(): records.Trial
	local current = campaign.run()
	return { map = current.map, difficulty = current.difficulty, campaign = current.campaign }
end

-- Tells the save in a slot from one that is imported over it.
local function fingerprint(slot: string): string
	local found = slots.inspect(slot)
	return `{found.saved_at} {type(found.summary) == "table" and found.summary.seconds}`
end

--- Whether the run in a slot has been lost since it was saved. A defeat leaves the save itself as it was.
function session.was_lost(slot: string): boolean
	local marked = app.recall(`lost_{slot}`)
	return type(marked) == "string" and marked == fingerprint(slot)
end

function session.note_lost(slot: string, lost: boolean)
	if lost or app.recall(`lost_{slot}`) then
		app.remember(`lost_{slot}`, lost and fingerprint(slot))
	end
end

local function summary(): Summary
	local current, army = campaign.run(), {}
	for index, tower in roster.get().by_rank do
		if index <= SHOWN_IN_SLOT then
			army[index] = world.need(tower, board.Tower).species
		end
	end
	local seconds = campaign.tally().ticks / game.tick_rate()
	return {
		wave = campaign.place(current.wave),
		digibytes = current.digibytes,
		lives = current.lives,
		seconds = seconds,
		army = army,
		trial = session.trial(),
		unranked = current.unranked,
		won = current.phase == "won",
	}
end

-- Save Game during a wave stores the wave's start, so that is what the slot must describe.
local function summary_at_save_point(): Summary
	if not campaign.save_point() then
		return summary()
	end
	return run.imagine(function(): Summary
		run.send("restart_wave")
		return summary()
	end)
end

--- Saves to a slot, which the run then keeps, or to the one that it has. Returns whether a save was written.
function session.save(slot: string?): boolean
	local target = slot or session.view().slot
	if not target or not slots.save(target, summary_at_save_point(), campaign.save_point()) then
		return false
	end
	session.view().slot = target
	session.note_lost(target, false)
	return true
end

--- Saves the run to its slot as it stands, even in mid-wave, so that leaving loses nothing. Returns whether a save was
--- written.
function session.suspend(): boolean
	local slot = session.view().slot
	return slot ~= nil and slots.save(slot, summary())
end

--- The engine would save the run as the window closes, but under the summary of its last save. This writes a true one.
function session.close()
	if run.active() and run.outcome() ~= "loss" then
		session.suspend()
	end
end

--- Forgets all that belonged to the last run, and ties the next to a slot.
function session.reset(slot: string?)
	local view = session.view()
	view.slot, view.selected, view.carried, view.cursor = slot, nil, nil, nil
	view.stage, view.attribute, view.peek, view.drawer = nil, nil, 0, nil
	fx.clear()
end

function session.start(starter: string, slot: string?, trial: records.Trial?)
	local setup: { [string]: any } = if trial then table.clone(trial) :: any else {}
	setup.starter, setup.auto_start = starter, not settings.get("auto_pause")
	session.reset(slot)
	run.start(setup)
	session.save()
	screens.reset("play")
end

--- Takes a lost run back to the break before the wave that ended it, unranked.
function session.retry()
	if play.send("retry_wave") and play.send("forfeit_rank") then
		fx.clear()
		session.save()
	end
end

--- Loads a slot. The play screen ties the run to it, since the player may still back out of a damaged one.
function session.load(slot: string)
	slots.load(slot, "play", { loaded = slot })
end

--- Ends the run and goes to the title.
function session.leave()
	screens.reset("title")
	session.reset(nil)
	run.stop()
end

--- Opens the set-up of a new run in the first empty slot, or else the slots, since no run is dropped unasked.
function session.new_game()
	for _, slot in session.SLOTS do
		if slots.inspect(slot).state == "empty" then
			return screens.push("setup", { slot = slot })
		end
	end
	screens.push("slots", { full = true })
end

return table.freeze(session)
