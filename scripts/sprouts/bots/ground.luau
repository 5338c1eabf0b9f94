--!strict
--!native
-- The bot's model of the board. It is kept from look to look, and only the sites beside a change are worked out again.
local cards = require("./cards")
local content = require("../content")
local hex = require("@engine/hex")
local route = require("./route")
local sight = require("../queries/sight")

--- A hex's surroundings: the keys of its neighbouring tiles, and counts of tags, open hexes and Decay.
export type Site = {
	neighbours: { number },
	tags: { [string]: number },
	empty: number,
	rotten: number,
	fertility: number,
	to_guard: number,
	to_home: number,
}

export type Ground = {
	--- The look that it was last brought up to, and the way to the guard that its sites are measured from.
	view: sight.View,
	front: route.Front,
	--- Tiles, Decay and the sites looked at so far, by hex key.
	tiles: { [number]: cards.Card },
	decay: { [number]: boolean },
	sites: { [number]: Site },
	--- The keys of all those tiles and that Decay.
	taken: { number },
}

local STEPS = route.STEPS

local ground = {}

local function forget_around(sites: { [number]: Site }, key: number)
	for index = 1, #STEPS do
		sites[key + STEPS[index]] = nil
	end
end

local function forget_changes(old: Ground, new: Ground)
	for _, keys in { old.taken, new.taken } do
		for index = 1, #keys do
			local key = keys[index]
			if old.tiles[key] ~= new.tiles[key] or old.decay[key] ~= new.decay[key] then
				forget_around(new.sites, key)
			end
		end
	end
end

--- The model for a look. It takes over what still holds of the `last` one.
function ground.of(view: sight.View, front: route.Front, last: Ground?): Ground
	local kept = if last and last.front.field == front.field then last else nil
	local now: Ground =
		{ view = view, front = front, tiles = {}, decay = {}, taken = {}, sites = if kept then kept.sites else {} }
	-- Any change to the board gives a new list of Decay.
	if kept and kept.view.decay == view.decay then
		now.tiles, now.decay, now.taken = kept.tiles, kept.decay, kept.taken
		return now
	end
	for _, tile in view.tiles do
		now.tiles[tile.key] = cards[tile.id]
		table.insert(now.taken, tile.key)
	end
	for _, each in view.decay do
		now.decay[each.key] = true
		table.insert(now.taken, each.key)
	end
	if kept then
		forget_changes(kept, now)
	end
	return now
end

local function new_site(model: Ground, key: number): Site
	local view, guard, q, r = model.view, model.front.guard, hex.from_key(key)
	local terrain = view.land.terrain
	local tags: { [string]: number } = {}
	local site: Site = {
		neighbours = {},
		tags = tags,
		empty = 0,
		rotten = 0,
		fertility = if terrain[key] then content.terrains[terrain[key]].fertility else 1,
		to_guard = hex.distance(q, r, guard.q, guard.r),
		to_home = hex.distance(q, r, view.home.q, view.home.r),
	}
	for _, step in STEPS do
		local near = key + step
		local card = model.tiles[near]
		if card then
			table.insert(site.neighbours, near)
		elseif model.decay[near] then
			site.rotten += 1
			continue
		elseif model.front.field[near] then
			site.empty += 1
		end
		if card or terrain[near] then
			for _, tag in if card then card.piece.tags else content.terrains[terrain[near]].tags do
				tags[tag] = (tags[tag] or 0) + 1
			end
		end
	end
	return site
end

function ground.site(model: Ground, key: number): Site
	local site = model.sites[key] or new_site(model, key)
	model.sites[key] = site
	return site
end

return table.freeze(ground)
