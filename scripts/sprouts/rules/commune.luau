--!strict
-- The Totem's offer of tiles at the start of each turn.
local content = require("../content")
local happenings = require("./happenings")
local random = require("@engine/random")
local roster = require("./roster")
local rules = require("@engine/rules")
local state = require("./state")
local unlocks = require("./unlocks")
local world = require("@engine/world")

local function is_banned(tile: string): boolean
	return table.find(state.commune().banned or {}, tile) ~= nil
end

local pool = world.cache(function(): { string }
	local commons = {}
	for _, id in unlocks.open("tiles", state.commune().deeds) do
		if content.tiles[id].offered and not content.tiles[id].unique and not is_banned(id) then
			table.insert(commons, id)
		end
	end
	return commons
end)

local commune = {}

--- The common tiles that this run can be offered. Read only.
function commune.pool(): { string }
	return pool.get()
end

commune.weight = rules.define("commune.weight", "A common tile's weight in the draw.", function(tile: string): number
	local tuning, now = content.tuning.commune, state.commune()
	local weight: number = content.totems[state.run().totem].weights[content.tiles[tile].category] or 1
	if table.find(now.core, tile) then
		weight += tuning.core_bonus
	end
	return if now.last_picked == tile then weight * tuning.repeat_factor else weight
end)

local function draw_commons(): { string }
	local tiles, weights, cards = {}, {}, {}
	for _, tile in commune.pool() do
		local weight = commune.weight(tile)
		if weight > 0 then
			table.insert(tiles, tile)
			table.insert(weights, weight)
		end
	end
	while #tiles > 0 and #cards < content.tuning.commune.cards do
		local index = random.weighted("commune", weights)
		table.insert(cards, tiles[index])
		table.remove(tiles, index)
		table.remove(weights, index)
	end
	return cards
end

local draw_unique = rules.define(
	"commune.unique",
	"The unique tile that replaces the last card, if any.",
	function(): string?
		local run, tiers = state.run(), content.tuning.tiers
		local lucky = random.chance("commune", tiers[math.min(run.tier, #tiers)].unique_chance)
		local left: { string } = {}
		for _, tile in content.totems[run.totem].unique_tiles do
			local unique = content.tiles[tile].unique
			if unique and not is_banned(tile) and (state.commune().picked[tile] or 0) < unique.uses then
				table.insert(left, tile)
			end
		end
		return if lucky and #left > 0 then random.pick("commune", left) else nil
	end
)

local function needs_rescue(): boolean
	for _, tile in world.query(state.Tile) do
		if tile.id == content.tuning.board.overgrowth then
			return false
		end
	end
	return #roster.living() == 0
end

local draw = rules.define("commune.draw", "The cards on offer this turn.", function(): { string }
	local cards = draw_commons()
	local unique = draw_unique()
	if unique then
		cards[math.max(1, #cards)] = unique
	end
	local rescue = content.tuning.commune.rescue_tile
	if #cards == 0 or (needs_rescue() and not table.find(cards, rescue)) then
		cards[1] = rescue
	end
	return cards
end)

function commune.offer()
	local cards = draw()
	local offered = state.commune().offered
	if offered then
		for _, tile in cards do
			offered[tile] = (offered[tile] or 0) + 1
		end
	end
	state.commune().cards = cards
	state.run().phase = "commune"
	happenings.commune_offered.emit({ cards = table.clone(cards) })
end

function commune.choose(card: number)
	local now = state.commune()
	local tile = now.cards[card]
	now.cards, now.hand, now.last_picked = {}, tile, tile
	now.picked[tile] = (now.picked[tile] or 0) + 1
	state.run().phase = "player"
	happenings.card_chosen.emit({ tile = tile })
end

return table.freeze(commune)
