-- Counts meet their nouns, and every word comes from the texts.
local cards = require("@sprouts/queries/wording/cards")
local content = require("@sprouts/content")
local engine_content = require("@engine/content")
local preview = require("@sprouts/queries/preview")
local scene = require("../scene")
local test = require("@engine/test")

test.patch(scene.patch())

test.case("a count of 1 takes the singular", function()
	local function seeds(amount)
		return cards.amounts({ { resource = "water", amount = amount }, { resource = "soul_seed", amount = amount } })
	end
	test.equal({ seeds(1), seeds(2) }, { "1 Water, 1 Soul Seed", "2 Water, 2 Soul Seeds" })
	scene.open()
	for q, line in { "Cleanses 1 Decay tile", "Cleanses 2 Decay tiles" } do
		scene.decay(q + 1, 0)
		test.equal(preview.placement(scene.id("tiles", "wrath_grove"), 1, 0).lines, { line })
	end
end)

test.case("every category and tag that ships has a text", function()
	for _, id in engine_content.ids("tiles") do
		local tile = content.tiles[id]
		assert(content.texts[`category.{tile.category}`], `the category "{tile.category}" has no text`)
		for _, tag in tile.tags do
			assert(content.texts[`tag.{tag}`], `the tag "{tag}" has no text`)
		end
	end
end)

test.case("a refusal's list, a tag and a category follow their texts", function()
	scene.open()
	test.refuse("Nature x4 and Water x2", "level_up", { sprout = scene.sprout("grumbler") })
	test.equal({ cards.tag("forest"), cards.tag("unheard"), cards.category("Nest") }, { "Wald", "unheard", "Horst" })
end, {
	["texts/join.list"] = "{before} and {next}",
	["texts/join.amount"] = "{resource} x{amount}",
	["texts/tag.forest"] = "Wald",
	["texts/category.Nest"] = "Horst",
})

test.case("a card words its tags, categories, families and counts from the texts", function()
	test.equal(cards.tile("tile.nature.test"), {
		"Adjacent Wald or wet Horst tiles (not Grove) get +2 items per adjacent Wald tile each turn.",
		"+1 item each turn if next to at most 1 Wald tile.",
		"Grows Grove on 2 hexes within 2 hexes each turn if next to more than 2 Wald tiles.",
	})
	test.equal(cards.passive("pas.trog_kin"), { "+5% attack per Troll in the battle." })
end, {
	["texts/join.either"] = "{before} or {next}",
	["texts/tag.forest"] = "Wald",
	["texts/category.Nest"] = "Horst",
	["texts/family.trog"] = "Troll",
	["tiles/tile.nature.test"] = {
		name = "Test",
		category = "Nature",
		effects = {
			{
				op = "add",
				stat = "output.item_rolls",
				amount = 2,
				per_adjacent = "forest",
				target = {
					scope = "adjacent",
					has_tags_any = { "forest", "wet" },
					category_any = { "Nest" },
					include_grove = false,
				},
			},
			{
				op = "add",
				stat = "output.item_rolls",
				amount = 1,
				condition = { adjacent_count = { tag = "forest", op = "<=", value = 1 } },
			},
			{
				op = "spawn",
				amount = { tile_id = "tile.special.grove", count = 2 },
				target = { scope = "radius", radius = 2 },
				condition = { adjacent_count = { tag = "forest", op = ">", value = 2 } },
			},
		},
	},
})
