--!strict
-- The default bot, which always spends where a DigiByte gains most, and the same play with one habit changed.
local bots = require("@engine/bots")
local campaign = require("../queries/campaign")
local catalog = require("@engine/content")
local content = require("../content")
local forms = require("../queries/forms")
local hands = require("./hands")
local outlook = require("./outlook")
local planning = require("./planning")
local quotes = require("../queries/quotes")
local raising = require("./raising")
local random = require("@engine/random")
local routes = require("./routes")
local view = require("../queries/view")

type Notes = planning.Notes
type Plan = planning.Plan

--- How a bot differs from `careful`. A `casual` one merges whatever fits, and makes some choices at random. An
--- `unready` one does nothing for the sake of a boss's wave.
type Habits = {
	levels: boolean?,
	merges: boolean?,
	digivolves: boolean?,
	neutral: boolean?,
	blind: boolean?,
	casual: boolean?,
	unready: boolean?,
	tastes: { [string]: planning.Taste }?,
}

-- How many waves of income a plan may take to pay for.
local PATIENCE, CASUAL_PATIENCE = 24, 9
-- After a wave that cost lives, patience is cut to this share for each wave played: early on, nothing can wait.
local HURRY = 0.007
-- Early waves grow too quickly for long plans: patience is at most this share of the waves since the first few.
local LESSONS, PATIENCE_GROWTH = 3, 0.5
-- With a wave in sight that would overrun the army, patience reaches no more than this many waves past it.
local OVERRUN_PATIENCE = 3
-- No DNA pair can be raised for less than this, so a smaller budget spares the search.
local DNA_BUDGET = 8000
-- What a bot that aims for a line makes of its Ultra and of the Megas that it likes, and from which wave of the list.
local ULTRA_TASTE: planning.Taste = { factor = 3.2, from_wave = 82 }
local MEGA_TASTE: planning.Taste = { factor = 6, from_wave = 90, lasting = true }
local CASUAL_WHIM = 0.25
local MOST_STEPS = 200

local function pay_of(preview: campaign.Preview): number
	return preview.clear_reward + preview.total * preview.kill_reward
end

local function budget_of(turn: bots.Turn, seen: view.View, respite: number, casual: boolean?): number
	local preview, memory = seen.preview, turn.memory
	if seen.lives < (memory.lives or 0) - (memory.boss_toll or 0) then
		memory.hurt_in = preview.place
	end
	memory.lives, memory.boss_toll = seen.lives, if preview.boss then content.tuning.boss_leak_lives else 0
	local hurt = preview.place <= (memory.hurt_in or -1) + 1
	local left = campaign.length(content.campaigns[seen.campaign]) - preview.place
	local waves =
		math.min(if casual then CASUAL_PATIENCE else PATIENCE, math.max(seen.wave - LESSONS, 0) * PATIENCE_GROWTH)
	waves *= if hurt then math.min(seen.wave * HURRY, 1) else 1
	waves = math.min(waves, respite + OVERRUN_PATIENCE)
	return seen.digibytes + pay_of(preview) * (if left >= 0 then math.min(waves, left + 0.4) else waves)
end

local function take_notes(turn: bots.Turn, seen: view.View, style: planning.Style): Notes
	turn.memory.chart = turn.memory.chart or routes.new_chart(style.merges)
	local wanted: { [string]: number }, standing: { [string]: boolean } = {}, {}
	for _, tower in seen.towers do
		turn.memory[`had {tower.species}`], standing[tower.species] = true, true
	end
	for id, taste in style.tastes do
		local met = if taste.lasting then standing[id] else turn.memory[`had {id}`]
		if seen.wave >= taste.from_wave and not met then
			wanted[id] = taste.factor
		end
	end
	local coming = outlook.form(seen, style.sight)
	return {
		style = style,
		chart = turn.memory.chart,
		outlook = coming,
		cash = seen.digibytes,
		pay = math.max(pay_of(seen.preview), 1),
		budget = budget_of(turn, seen, coming.respite, style.sight.casual),
		room = hands.room(seen) / (hands.room(seen) + #seen.towers),
		going = 0,
		wanted = wanted,
		plans = {},
	}
end

local function best_plan(seen: view.View, notes: Notes): Plan
	local best = planning.for_spawn(notes)
	if hands.room(seen) <= 1 and notes.style.levels and not notes.style.digivolves then
		best = { ratio = 0, level = 1 } :: Plan
	end
	for _, tower in seen.towers do
		local plan = planning.for_tower(notes, tower)
		best = if plan.ratio > best.ratio then plan else best
	end
	for _, recipe in
		if notes.style.digivolves and notes.budget > DNA_BUDGET then forms.recipes else {} :: { content.Dna }
	do
		local plan = planning.for_recipe(notes, seen, recipe)
		best = if plan and plan.ratio > best.ratio then plan else best
	end
	return best
end

-- Any one thing that the screen would let a player do with a tower, or a spawn.
local function whim(turn: bots.Turn, seen: view.View): Plan
	local tower = seen.towers[random.between(turn.generator, 0, #seen.towers)]
	if not tower then
		return { ratio = 0, level = 1, stage = random.pick(turn.generator, quotes.stages_on_sale) }
	elseif quotes.digivolve_refusal(tower) then
		return { ratio = 0, tower = tower, level = tower.level + 5 }
	end
	local to = random.pick(turn.generator, forms.offers(tower.species, tower.dp))
	return { ratio = 0, tower = tower, level = 1, route = { species = to, via = to, feeds = 0, cost = 0, cap = 1 } }
end

-- Feeds one spare to the most raised tower that can take one, as the hints suggest.
local function merge_what_fits(turn: bots.Turn, seen: view.View, notes: Notes)
	local function invested(tower: view.Tower): number
		return tower.invested
	end
	for _, tower in hands.ranked(seen, invested) do
		local fodder = tower.level * 2 >= forms.ready_level(tower) and raising.fodder(seen, notes, tower)
		if fodder and fodder.level == 1 and turn.send("merge", { tower = tower.id, sacrifice = fodder.id }) then
			return
		end
	end
end

local function spend(turn: bots.Turn, notes: Notes, casual: boolean?)
	for _ = 1, MOST_STEPS do
		local seen: view.View = turn.look()
		local idly = casual and random.chance(turn.generator, CASUAL_WHIM)
		if not (idly and raising.step(turn, seen, notes, whim(turn, seen))) then
			if not raising.step(turn, seen, notes, best_plan(seen, notes)) then
				return
			end
		end
	end
end

-- Every tower shoots at whoever is nearest the base, which also deals with the minions that outrun a boss.
local function aim(turn: bots.Turn, seen: view.View)
	for _, tower in seen.towers do
		if (tower.priority or content.species[tower.species].priority) ~= "first" then
			turn.send("set_priority", { tower = tower.id, priority = "first" })
		end
	end
end

local function seat(turn: bots.Turn, style: planning.Style, stance: hands.Stance)
	local seen: view.View = turn.look()
	local coming = outlook.form(seen, style.sight, true)
	local function value(tower: view.Tower): number
		return outlook.value(coming, tower)
	end
	hands.reseat(turn, seen, value, stance)
end

local function define(name: string, doc: string, habits: Habits)
	local style: planning.Style = {
		levels = habits.levels ~= false,
		merges = habits.merges ~= false,
		digivolves = habits.digivolves ~= false,
		sight = { neutral = habits.neutral, blind = habits.blind, casual = habits.casual, unready = habits.unready },
		tastes = habits.tastes or {},
	}
	local function think(turn: bots.Turn): number
		local seen: view.View = turn.look()
		local unmoved = habits.unready and seen.preview.boss
		if seen.phase == "waiting" then
			local notes = take_notes(turn, seen, style)
			if habits.casual then
				merge_what_fits(turn, seen, notes)
			end
			spend(turn, notes, habits.casual)
			if not (habits.casual and random.chance(turn.generator, CASUAL_WHIM)) then
				local boss = not (habits.blind or habits.unready) and seen.preview.boss
				seat(turn, style, { lane = if boss then boss.lane else nil })
			end
			if not habits.casual then
				aim(turn, turn.look())
			end
		elseif not (unmoved or (habits.casual and random.chance(turn.generator, CASUAL_WHIM))) then
			local stance = hands.pursuit(turn, seen)
			if stance then
				seat(turn, style, stance)
			end
		end
		return hands.carry_on(turn)
	end
	bots.define(name, { doc = doc, best = name == "careful", think = think })
end

define(
	"careful",
	"Reads the waves ahead, and spawns, levels, merges, digivolves and fuses where a DigiByte gains most.",
	{}
)
define("unmerged", "Plays like careful, but never merges.", { merges = false })
define("neutral", "Plays like careful, but ignores attributes.", { neutral = true })
define("blind", "Plays like careful, but ignores the wave preview.", { blind = true })
define("unready", "Plays like careful, but neither reads a boss's wave nor moves a tower in it.", { unready = true })
define("stunted", "Plays like careful, but never digivolves.", { digivolves = false })
define("wide", "Fills the map, and never buys a level.", { levels = false, merges = false, digivolves = false })
define(
	"casual",
	"Merges what fits, looks three waves ahead, sets no target and makes a quarter of its choices at random.",
	{ casual = true }
)

-- There is a bot for each DNA pair. The last forms that evolution reaches are dealt out among them.
local megas: { string } = {}
for _, id in catalog.ids("species") do
	if #content.species[id].paths == 0 and forms.stage_of(id).can_merge then
		table.insert(megas, id)
	end
end
for index, recipe in forms.recipes do
	local tastes = { [recipe.result] = ULTRA_TASTE }
	for _, parent in recipe.parents do
		if forms.stage_of(parent) == forms.stage_of(recipe.result) then
			tastes[parent] = ULTRA_TASTE
		end
	end
	if index == 1 then
		define("dna", "Plays like careful, but aims for the first DNA pair.", { tastes = table.clone(tastes) })
	end
	for at = index, #megas, #forms.recipes do
		tastes[megas[at]] = MEGA_TASTE
	end
	define(
		`line_{recipe.id}`,
		"Plays like careful, but aims for this DNA pair and for a few Megas.",
		{ tastes = tastes }
	)
end

return table.freeze({})
