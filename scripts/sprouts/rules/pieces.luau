--!strict
-- What content says of a Life tile, be it an ordinary tile or the Totem.
local content = require("../content")
local effects = require("@engine/effects")
local engine_content = require("@engine/content")

export type Piece = {
	name: string,
	art: string,
	totem: boolean,
	category: string?,
	tags: { string },
	effects: { effects.Effect },
	recipes: { string },
	fragile: boolean,
	holds_post: boolean,
	converter: boolean,
	--- The resources whose caps it raises: those that it adds to its own output.
	produces: { [string]: boolean },
}

local function from_tile(tile: content.Tile): Piece
	local list: { effects.Effect } = tile.effects
	local piece: Piece = {
		name = tile.name,
		art = tile.art,
		totem = false,
		category = tile.category,
		tags = tile.tags,
		effects = list,
		recipes = tile.recipes,
		fragile = tile.fragile,
		holds_post = tile.holds_post,
		converter = false,
		produces = {},
	}
	for _, effect in list do
		local own = not effect.target or effect.target.scope == "self"
		local resource = effect.op == "add" and own and content.stats[effect.stat].resource
		if resource then
			piece.produces[resource] = true
		end
		piece.converter = piece.converter or effect.op == "convert"
	end
	return piece
end

local function from_totem(totem: content.Totem): Piece
	return {
		name = totem.name,
		art = totem.art,
		totem = true,
		tags = {},
		effects = totem.effects,
		recipes = content.tuning.economy.totem_recipes,
		fragile = false,
		holds_post = false,
		converter = false,
		produces = {},
	}
end

local pieces: { [string]: Piece } = {}
for _, id in engine_content.ids("tiles") do
	pieces[id] = from_tile(content.tiles[id])
end
for _, id in engine_content.ids("totems") do
	pieces[id] = from_totem(content.totems[id])
end

return table.freeze(pieces)
