--!strict
-- Which art, colour and sound stand for a thing. Whatever a mod adds without a look of its own borrows one.
local cards = require("../../queries/cards")
local content = require("../../content")
local gfx = require("@engine/gfx")
local run = require("@engine/run")
local tween = require("@lib/tween")

type Colors = { [string]: string }

-- The colour in which parts draw their rim and cloth.
local RIM = "#00ffff"

local looks = {}

looks.THEME = "eclipse"

local COLORS = content.themes[looks.THEME].colors

--- The player's own side's colour, and the other's.
looks.SIDES = { COLORS.ally, COLORS.enemy }

-- The kit caches recoloured parts by these tables, so each is made once.
local SIDE_RIMS: { Colors } = { { [RIM] = COLORS.ally }, { [RIM] = COLORS.enemy } }
local RARITY_RIMS: { [content.RarityLook]: Colors } = {}
for _, look in content.rarity_looks do
	RARITY_RIMS[look] = { [RIM] = look.color }
end
local PALETTES: { [content.ElementLook]: Colors } = {}
for _, look in content.element_looks do
	PALETTES[look] = { main = look.color, accent = "#857fa3", detail = look.color, line = COLORS.ink }
end

function looks.element(id: string): content.ElementLook
	return content.element_looks[id] or content.element_looks.neutral
end

--- The parameters of the shader "element", for an area of this size on the field.
function looks.light(look: content.ElementLook, width: number, height: number): gfx.Params
	local light, time = look.light, tween.ambient()
	return {
		repeats = { width / light.width, height / light.height },
		flowed = { light.across * time, light.down * time },
		veins = light.veins,
	}
end

function looks.rarity(id: string?): content.RarityLook
	return content.rarity_looks[id or "common"] or content.rarity_looks.common
end

function looks.side(side: number): string
	return looks.SIDES[if side == run.player() then 1 else 2]
end

--- The `swap` that dresses a figure in a side's colour.
function looks.side_rim(side: number): Colors
	return SIDE_RIMS[if side == run.player() then 1 else 2]
end

function looks.rarity_rim(id: string?): Colors
	return RARITY_RIMS[looks.rarity(id)]
end

local function stand_in(kit: cards.Kit): string
	if kit.form == "base" then
		return "base"
	end
	local role: string = if kit.archetype then content.archetypes[kit.archetype].role else "assault"
	return (content.looks.stand_ins :: Colors)[if kit.flying then "air" else role] or "sigil"
end

--- A kit's entry in `creatures`, and the palette to draw it in if that entry is not its own.
function looks.figure(kit: cards.Kit): (string, Colors?)
	local figure = content.creatures[kit.variant or kit.token or ""] or content.creatures[kit.archetype or ""]
	if figure then
		return figure.id, nil
	end
	return stand_in(kit), PALETTES[looks.element(kit.element)]
end

--- The art of the aura and of the motes that a kit's card rolled.
function looks.rolled(kit: cards.Kit): (string, string)
	local auras, motes, look = content.looks.auras, content.looks.motes, kit.look
	return auras[if look then (look.aura - 1) % #auras + 1 else 1],
		motes[if look then (look.particle - 1) % #motes + 1 else 1]
end

--- The face of a hero, or of the rival who has that hero in a `duel`. Either may no longer be in the game.
function looks.portrait(id: string, duel: string?): string
	local hero = content.heroes[id]
	if duel and content.duels[duel] and gfx.has_art(`rivals/{duel}`) then
		return `rivals/{duel}`
	elseif hero and gfx.has_art(`heroes/{id}`) then
		return `heroes/{id}`
	end
	return looks.element(if hero then hero.affinity else "neutral").portrait
end

--- The name that goes with that face, or nil if the game has neither.
function looks.name(id: string, duel: string?): string?
	local hero: content.Hero?, rival: content.Duel? = content.heroes[id], content.duels[duel or ""]
	return rival and rival.rival or hero and hero.name
end

return table.freeze(looks)
