--!strict
-- What the player sees and hears on the field when a tower is bought, raised, moved or sold.
local audio = require("@engine/audio")

local format = require("@lib/format")
local fx = require("@lib/fx")
local play = require("@lib/play")
local text = require("@lib/text")
local tween = require("@lib/tween")

local content = require("../../content")
local geometry = require("./geometry")
local look = require("../look")
local motion = require("./motion")

type Change = { tower: number, species: string, x: number, y: number }
type Union = Change & { other_x: number, other_y: number }

local function mark(change: Change, emitter: string, words: string?, tint: string?)
	local x, y = geometry.point(change.x, change.y)
	local shade = tint or look.attribute_color(content.species[change.species].attribute)
	fx.burst(emitter, x, y, { space = "field", color = shade })
	if words then
		fx.float(
			words,
			x,
			y - geometry.CELL * 0.6,
			{ space = "field", color = shade, size = geometry.text_size(14), rise = 22 }
		)
	end
end

local function arrive(change: Change, sound: string, words: string?, tint: string?)
	motion.trace(change.tower).arrived = tween.now()
	mark(change, "ripple", words, tint)
	mark(change, "motes", nil, tint)
	audio.play(sound)
end

local function dissolve(union: Union)
	local x, y = geometry.point(union.other_x, union.other_y)
	fx.burst("pixels", x, y, { space = "field", color = "dp" })
end

play.hear("tower_spawned", function(change: Change)
	arrive(change, "spawn", content.species[change.species].name)
end)

play.hear("tower_levelled", function(change: Change & { level: number })
	mark(change, "motes", text("level", { level = change.level }), "good")
	audio.play("level")
end)

play.hear("tower_digivolved", function(change: Change)
	arrive(change, "digivolve", content.species[change.species].name)
end)

play.hear("towers_merged", function(union: Union & { dp: number })
	dissolve(union)
	arrive(union, "merge", text("dp", { dp = union.dp }), "dp")
end)

play.hear("towers_fused", function(union: Union)
	dissolve(union)
	arrive(union, "dna", content.species[union.species].name)
end)

play.hear("tower_moved", function(change: Change)
	mark(change, "dust", nil, "#b8e8d0")
	audio.play("place")
end)

play.hear("tower_sold", function(change: Change & { refund: number })
	motion.forget(change.tower)
	mark(change, "pixels", text("gain", { amount = format.count(change.refund) }), "money")
	audio.play("sell")
end)

return nil
