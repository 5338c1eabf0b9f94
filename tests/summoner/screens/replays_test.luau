-- Keeping, exchanging and challenging replays.
local career = require("../career")
local data = require("@engine/data")
local player = require("@engine/player")
local replays = require("@engine/replays")
local run = require("@engine/run")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")

local click = tour.click

--- Plays a short match and exports it. Returns the file's path and what it holds.
local function export_match()
	visit.home()
	click("Skirmish", "Begin")
	for slot = 1, 4 do
		visit.drag(`slot {slot}`, 700, 300)
	end
	run.step(700)
	visit.concede()
	click("Replays", "Export")
	tour.see("file is at")
	click("OK")
	for _, path in test.files() do
		if string.find(path, "^exchange/") then
			return path, test.read(path)
		end
	end
	error("nothing was exported")
end

local function import(contents)
	test.write("exchange/friend.replay.json", contents)
	click("Import", "friend")
	while player.sees("Checking") do
		player.frames(1)
	end
	player.wait(0.5)
end

test.case("an exported match is imported and fought as a ghost", function()
	local _, contents = export_match()
	click("Delete", "Delete it")
	tour.see("Every match that you finish")
	import(contents)
	tour.see("Imported")
	click("Challenge")
	tour.see("(Ghost)")
	run.step(600)
	assert(#state.side(state.RIGHT).played > 0, "the ghost played nothing")
	visit.concede()
	test.equal(#replays.list(), 2)
end)

test.case("a match is watched to its end, and the profile and the list are as they were", function()
	export_match()
	local before = data.copy(career.own())
	click("Watch")
	tour.at("battle")
	player.press("1", "enter", "p")
	tour.at("battle")
	replays.seek(replays.watching().length)
	player.wait(3)
	tour.see("Defeat")
	click("Leave")
	tour.at("replays")
	test.equal({ career.own(), #replays.list() }, { before, 1 })
end)

test.case("the menu's music comes back after a replay", function()
	export_match()
	click("Watch")
	assert(tour.heard("duel"), "the replay had no battle music")
	click("Leave")
	assert(tour.heard("sanctum"), "the menu's music did not come back")
end)

local FORGERIES = {
	{ "a moved card", "700", "701", "checksum does not match" },
	{ "another game's name", '"game":"summoner"', '"game":"sprouts"', "another game" },
	{ "a later format", '"version":%d+', '"version":999', "newer Trellis" },
	{ "its end cut off", "........$", "", "cut short" },
}

for _, forgery in FORGERIES do
	test.case(`a replay with {forgery[1]} is refused with the reason`, function()
		local _, contents = export_match()
		import((string.gsub(contents, forgery[2], forgery[3], 1)))
		tour.see(forgery[4])
		test.equal(player.text_faults(), {})
		test.equal(#replays.list(), 1)
	end)
end

test.case("a replay whose summary is nonsense is still listed", function()
	visit.home()
	click("Skirmish", "Begin")
	for _, summary in { "words", { outcome = {}, mode = 7, hero = {}, ticks = "many" }, { ticks = -1e300 } } do
		run.step(1)
		assert(replays.keep(summary))
	end
	visit.concede()
	click("Replays")
	tour.see("A stranger against A stranger")
end)
