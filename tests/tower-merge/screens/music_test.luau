-- How much music there is, not counting what is heard twice.
local test = require("@engine/test")

local content = require("@tower-merge/content")

local SEMITONES = { c = 0, d = 2, e = 4, f = 5, g = 7, a = 9, b = 11 }
local ACCIDENTALS = { [""] = 0, ["#"] = 1, b = -1 }
local BACKING = { bass = true, kick = true, snare = true, hat = true, shaker = true, tom = true, cymbal = true }
-- Tunes are compared in phrases of this many beats.
local PHRASE = 8

local function spelled_out(notes)
	local text, repeats = notes:gsub("|", " "), 1
	while repeats > 0 do
		text, repeats = text:gsub("%(([^()]*)%)%*(%d+)", function(phrase, times)
			return string.rep(` {phrase} `, tonumber(times))
		end)
	end
	return text
end

-- A track's notes, each with its beat and its pitch in semitones, and the track's length in beats.
local function read(track)
	local notes, beat = {}, 0
	for word in spelled_out(track.notes):gmatch("%S+") do
		local letter, accidental, octave = word:match("^([a-g])([#b]?)(%d)")
		if letter then
			table.insert(notes, { beat = beat, pitch = SEMITONES[letter] + ACCIDENTALS[accidental] + 12 * octave })
		end
		local top, bottom = word:match(":([%d.]+)/?(%d*)$")
		beat += if top then top / (tonumber(bottom) or 1) else track.step or 1
	end
	return notes, beat
end

-- The phrases of a piece's tune, which is what its centred tracks play, bass and drums apart. A phrase is written as
-- its rhythm and its steps up and down, so that it is the same in another key or on another instrument.
local function phrases(piece)
	local tune, length = {}, 0
	for _, track in piece.tracks do
		local notes, beats = read(track)
		length = math.max(length, beats)
		if (track.pan or 0) == 0 and not BACKING[track.instrument] then
			table.move(notes, 1, #notes, #tune + 1, tune)
		end
	end
	table.sort(tune, function(first, second)
		return first.beat < second.beat
	end)
	local written, openings = table.create(length // PHRASE, ""), {}
	for _, note in tune do
		local index = note.beat // PHRASE + 1
		if written[index] then
			openings[index] = openings[index] or note.pitch
			written[index] ..= `{note.beat % PHRASE}:{note.pitch - openings[index]} `
		end
	end
	return written
end

-- The seconds of a piece in which its tune plays a phrase that is not yet in `heard`. Its phrases are added there.
local function fresh_seconds(piece, heard)
	local seconds = 0
	for _, phrase in phrases(piece) do
		if phrase ~= "" and not heard[phrase] then
			heard[phrase] = true
			seconds += PHRASE * 60 / piece.tempo
		end
	end
	return seconds
end

test.case("a phrase counts once, however it is repeated, moved or accompanied", function()
	local piece = {
		tempo = 60,
		tracks = {
			{ instrument = "flute", step = 2, notes = "(c4 e4 g4 e4)*2 | .:8 | c4 d4 eb4 . | .:8" },
			{ instrument = "horn", step = 2, notes = ".:16 | d3 f#3 a3 f#3 | .:16" },
			{ instrument = "harp", step = 8, pan = 0.4, notes = "c3 d3 e3 f3 g3" },
			{ instrument = "bass", step = 8, notes = "c2 d2 e2 f2 g2" },
		},
	}
	test.equal(fresh_seconds(piece, {}), 16)
end)

test.case("there are ten minutes of tunes, with no phrase counted twice", function()
	local heard, seconds = {}, 0
	for _, piece in content.music do
		seconds += fresh_seconds(piece, heard)
	end
	assert(seconds >= 600, `there are only {seconds} seconds`)
end)

test.case("each phase and each rank of boss has a piece of its own, which hands its tune around", function()
	local phases = { "battle", "battle_champion", "battle_ultimate", "battle_mega", "battle_ultra", "battle_endless" }
	local heard = {}
	for _, id in { "mini_boss", "boss", "final_boss", table.unpack(phases) } do
		local piece, voices = content.music[id], 0
		local seconds = fresh_seconds(piece, heard)
		assert(seconds >= 45, `{id} has only {seconds} seconds of its own`)
		for _, track in piece.tracks do
			voices += if track.pan == 0 and not BACKING[track.instrument] then 1 else 0
		end
		assert(voices >= 3, `only {voices} instruments play the tune of {id}`)
	end
end)
