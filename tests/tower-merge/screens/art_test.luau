-- Every species has a figure of its own, and whatever has none gets a stand-in.
local player = require("@engine/player")
local test = require("@engine/test")

local screens = require("@lib/screens")
local tour = require("@lib/tour")

local content = require("@tower-merge/content")
local geometry = require("@tower-merge/screens/board/geometry")
local hands = require("@tower-merge/tour/hands")
local look = require("@tower-merge/screens/look")
local sheet = require("@tower-merge/tour/sheet")
local towers = require("@tower-merge/rules/towers")

-- A figure is sampled about as coarsely as the field draws it.
local SAMPLES = 36
-- The share of two silhouettes' joint area that only one of them covers.
local LEAST_DIFFERENCE = 0.1
-- The same, when one of the two is a starter's form, a boss or an Ultra.
local LEAST_FEATURED_DIFFERENCE = 0.2

-- Each starter and the forms along its first paths, the bosses and the Ultras.
local function featured()
	local ids = {}
	for _, starter in content.tuning.starters do
		local path = { to = starter }
		while path do
			ids[path.to] = true
			path = content.species[path.to].paths[1]
		end
	end
	for _, boss in content.bosses do
		ids[boss.enemy] = true
	end
	for _, id in sheet.ALL do
		if (content.species[id] or content.enemies[id]).stage == "ultra" then
			ids[id] = true
		end
	end
	return ids
end

local function silhouettes()
	tour.settle()
	screens.push("sheet", { silhouettes = true })
	player.frames(1)
	local masks, cells = {}, sheet.cells()
	for index in sheet.ALL do
		local cell, mask = cells[index], {}
		for sample = 0, SAMPLES * SAMPLES - 1 do
			local x, y = (sample % SAMPLES + 0.5) / SAMPLES, (math.floor(sample / SAMPLES) + 0.5) / SAMPLES
			local word = math.floor(sample / 32) + 1
			local covered = player.pixel(cell.x + x * cell.width, cell.y + y * cell.height) > 127
			mask[word] = (mask[word] or 0) * 2 + (if covered then 1 else 0)
		end
		masks[index] = mask
	end
	return masks
end

-- How many bits are set in each number below 65,536.
local BITS = { [0] = 0 }
for number = 1, 0xffff do
	BITS[number] = BITS[number // 2] + number % 2
end

local function area(first, second, combine)
	local total = 0
	for index, word in first do
		local both = combine(word, second[index])
		total += BITS[both % 0x10000] + BITS[both // 0x10000]
	end
	return total
end

test.case("no two species share a silhouette, and every digivolution grows", function()
	local masks, faults, sizes = silhouettes(), {}, {}
	local is_featured = featured()
	for index, id in sheet.ALL do
		sizes[id] = area(masks[index], masks[index], bit32.bor)
		for other = 1, index - 1 do
			local difference = area(masks[index], masks[other], bit32.bxor)
				/ area(masks[index], masks[other], bit32.bor)
			local stands_out = is_featured[id] or is_featured[sheet.ALL[other]]
			if not (difference >= if stands_out then LEAST_FEATURED_DIFFERENCE else LEAST_DIFFERENCE) then
				table.insert(faults, `{id} looks like {sheet.ALL[other]} ({difference})`)
			end
		end
	end
	for id, species in content.species do
		for _, path in species.paths do
			if sizes[path.to] <= sizes[id] then
				table.insert(faults, `{path.to} is no larger than {id}`)
			end
		end
	end
	test.equal(faults, {})
end)

test.case("the starters' lines, the bosses and the Ultras share no drawing with another species", function()
	local is_featured, wearers, faults = featured(), {}, {}
	for id, figure in content.creatures do
		for _, layer in figure.layers do
			local other = wearers[layer.art] or id
			if other ~= id and (is_featured[id] or is_featured[other]) then
				table.insert(faults, `{id} and {other} share {layer.art}`)
			end
			wearers[layer.art] = id
		end
	end
	test.equal(faults, {})
end)

-- Each colour holds the hues below its number of degrees.
local HUES = {
	{ 15, "red" },
	{ 40, "orange" },
	{ 70, "yellow" },
	{ 180, "green" },
	{ 245, "blue" },
	{ 300, "purple" },
	{ 345, "pink" },
	{ 360, "red" },
}

-- The plain name of a pixel's colour, or nil for the dark of outlines and of the backdrop.
local function color_name(red, green, blue)
	local high, low = math.max(red, green, blue), math.min(red, green, blue)
	if high < 110 then
		return nil
	elseif high - low < high * 0.25 then
		return "white"
	end
	local hue = math.deg(math.atan2(math.sqrt(3) * (green - blue), 2 * red - green - blue)) % 360
	for _, band in HUES do
		if hue < band[1] then
			return band[2]
		end
	end
	return "red"
end

local function commonest_color(cell)
	local counts, best = {}, nil
	for y = cell.y, cell.y + cell.height - 14 do
		for x = cell.x, cell.x + cell.width - 1 do
			local name = color_name(player.pixel(x, y))
			if name then
				counts[name] = (counts[name] or 0) + 1
				best = if counts[name] > (counts[best] or 0) then name else best
			end
		end
	end
	return best
end

test.case("species are drawn in the colours that players know them by", function()
	local known = {
		red = { "gigimon", "guilmon", "growlmon", "tyrannomon", "tentomon", "kuwagamon", "gallantmon_cm" },
		orange = { "agumon", "greymon", "patamon", "birdramon", "meramon" },
		yellow = { "armadillomon", "ankylomon", "viximon", "renamon", "kyubimon" },
		green = { "palmon", "togemon", "betamon", "wormmon", "ogremon", "rapidmon" },
		blue = { "demiveemon", "veemon", "exveemon", "ulforceveedramon", "metalgarurumon", "kabuterimon" },
		purple = { "dorumon", "impmon" },
		pink = { "koromon", "biyomon", "magnadramon" },
		white = { "tokomon", "angemon", "gatomon", "gomamon", "bakemon", "skullgreymon", "omegamon" },
	}
	tour.settle()
	screens.push("sheet")
	player.frames(1)
	local cells, faults = sheet.cells(), {}
	for expected, ids in known do
		for _, id in ids do
			local seen = commonest_color(cells[table.find(sheet.ALL, id)])
			if seen ~= expected then
				table.insert(faults, `{id} is {seen}, not {expected}`)
			end
		end
	end
	test.equal(faults, {})
end)

test.case("every species and enemy has a creature, and everything that is marked has a mark", function()
	for _, id in sheet.ALL do
		test.equal(look.figure(id), id)
	end
	for _, kind in { "attributes", "stages", "statuses", "modifiers", "enemy_types", "priorities", "abilities" } do
		for id in content[kind] do
			assert(content.look[kind][id], `look.ron has nothing for "{id}" under {kind}`)
		end
	end
	for id, species in content.species do
		assert(content.look.shots[species.element], `look.ron has no shot for {id}`)
	end
end)

test.case("a Mega in the first row stays clear of the top bar", function()
	hands.new_game()
	local function under_the_bar()
		player.frames(2, 0)
		local x, colors = geometry.window_point(1, 6), {}
		for across = -24, 24, 2 do
			table.insert(colors, { player.pixel(x + across, geometry.layout().bar.height + 1) })
		end
		return colors
	end
	local empty = under_the_bar()
	towers.place("wargreymon", 1, 6)
	test.equal(under_the_bar(), empty)
end)

test.case("a species without a creature borrows one of its family and stage", function()
	local stand_in = content.species[look.figure("newmon")]
	test.equal({ stand_in.family, stand_in.stage }, { "deep_savers", "mega" })
	hands.new_game()
	towers.place("newmon", 4, 4)
	hands.click_cell(4, 4)
	tour.see("Newmon")
end, {
	["species/newmon"] = {
		name = "Newmon",
		description = "From a mod.",
		stage = "mega",
		attribute = "data",
		family = "deep_savers",
		element = "water",
		damage = 60,
		attacks_per_second = 1,
		range = 4,
	},
	["species/whamon/paths/1/to"] = "newmon",
})
