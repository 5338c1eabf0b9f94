--!strict
-- Replays the run from its chronicle, turn by turn: the forest grows, and the Decay comes and goes.
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local hex = require("@engine/hex")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local atlas = require("../map/atlas")
local content = require("../../content")
local facts = require("../../queries/facts")
local land = require("../map/land")
local map = require("../../queries/map")

--- A change to a hex. `time` is its turn, with a fraction for its place within that turn.
type Moment = { time: number, art: string?, is_decay: boolean }
type Film = { sheet: atlas.Sheet, moments: { [number]: { Moment } }, first: number, last: number }

local TURN_SECONDS = 0.3
local LONGEST_SECONDS = 12
local HOLD_SECONDS = 5
local CLEARING_SECONDS = 1.5

local regrowth = {}

local function art_of(change: map.Change): string?
	local decay = content.tuning.decay
	if change.decay then
		return if change.decay == "totem" then decay.totem_art else decay.art[change.key % #decay.art + 1]
	end
	return if change.tile then facts.pieces[change.tile].art else nil
end

local film = memo(function(): Film
	local changes = map.chronicle()
	local moments: { [number]: { Moment } }, hexes, seen = {}, {}, {}
	local counts: { [number]: number } = {}
	for _, change in changes do
		counts[change.turn] = (counts[change.turn] or 0) + 1
	end
	local place = 0
	for index, change in changes do
		place = if index > 1 and changes[index - 1].turn == change.turn then place + 1 else 0
		moments[change.key] = moments[change.key] or {}
		table.insert(
			moments[change.key],
			{ time = change.turn + place / counts[change.turn], art = art_of(change), is_decay = change.decay ~= nil }
		)
		local q, r = hex.from_key(change.key)
		for _, near in if #moments[change.key] == 1 then hex.within(q, r, content.tuning.board.sight) else {} do
			if map.contains(near.q, near.r) and not seen[hex.key(near.q, near.r)] then
				seen[hex.key(near.q, near.r)] = true
				table.insert(hexes, near)
			end
		end
	end
	return { sheet = atlas.sheet(hexes), moments = moments, first = changes[1].turn, last = changes[#changes].turn }
end)

local function paint(known: Film, time: number, decay_alpha: number)
	land.draw(known.sheet.cells, nil)
	for _, cell in known.sheet.cells do
		local latest: Moment? = nil
		for _, moment in known.moments[cell.key] or {} do
			latest = if moment.time <= time then moment else latest
		end
		if latest and latest.art then
			local alpha = ease.out(time - latest.time) * (if latest.is_decay then decay_alpha else 1)
			gfx.sprite(latest.art, cell.x, cell.y, { width = land.ART_WIDTH, alpha = alpha })
		end
	end
end

--- Draws the replay as it stands some seconds after it began. It rests on its last picture, then starts again.
--- If the run was won, the Decay that is left fades from that picture.
function regrowth.draw(area: rect.Rect, seconds: number, won: boolean)
	local known = film(nil)
	local turns = known.last - known.first + 2
	local length = math.min(turns * TURN_SECONDS, LONGEST_SECONDS)
	local elapsed = seconds % (length + HOLD_SECONDS)
	local share = math.min(1, elapsed / length)
	local cleared = if won then math.clamp((elapsed - length) / CLEARING_SECONDS, 0, 1) else 0
	local time = known.first + share * turns
	local caption, field = rect.bottom(rect.inset(area, 12), 24, 8)
	local turn, bar = rect.left(caption, 96, 8)
	ui.well(area)
	atlas.draw(known.sheet, field, function()
		paint(known, time, 1 - cleared)
	end)
	ui.label(
		text("hud.turn", { turn = math.clamp(math.floor(time), 1, math.max(1, known.last)) }),
		turn,
		{ font = "bold" }
	)
	ui.bar(rect.inset(bar, 0, 8), share, { color = "accent" })
end

return table.freeze(regrowth)
