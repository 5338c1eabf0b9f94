--!strict
-- Enemies that the world has lost, each standing until the shot that killed it lands, and then falling.
local app = require("@engine/app")
local audio = require("@engine/audio")
local gfx = require("@engine/gfx")

local creature = require("@lib/creature")
local settings = require("@lib/settings")
local tween = require("@lib/tween")

local geometry = require("./geometry")

--- In field points. `at` is when the shot lands, and `sound` is played then.
export type Body = {
	id: number,
	figure: string,
	x: number,
	y: number,
	size: number,
	flip: boolean,
	at: number,
	sound: string?,
}

local FALL_SECONDS = 0.3
local MOST_BODIES = 40

local view = app.state("tower_merge.fallen", { bodies = {} :: { Body } })

local fallen = {}

function fallen.add(body: Body)
	if #view().bodies < MOST_BODIES then
		table.insert(view().bodies, body)
	end
end

function fallen.clear()
	table.clear(view().bodies)
end

local function draw(body: Body, share: number)
	local pose: creature.Pose = { size = body.size, flip = body.flip, rigid = true, phase = body.id }
	local feet = body.y + geometry.CELL * 0.3
	if share >= 0 then
		pose.hit, pose.alpha = 0.3 + share, 1 - share
		pose.rotation = if settings.calm() then 0 else share * (if body.flip then 1.2 else -1.2)
	end
	creature.draw(body.figure, body.x, feet, pose)
	gfx.label(if share >= 0 then "falling enemy" else "doomed enemy", body.x, feet, 1, 1)
end

function fallen.draw()
	local now, kept = tween.now(), {}
	for _, body in view().bodies do
		local share = (now - body.at) / FALL_SECONDS
		if share >= 0 and body.sound then
			audio.play(body.sound)
			body.sound = nil
		end
		if share < 1 then
			table.insert(kept, body)
			draw(body, share)
		end
	end
	view().bodies = kept
end

return table.freeze(fallen)
