--!strict
-- The mod's rules. `require("@its-game/api")` gives the game's own rules, events, commands and state, with types.
-- All mods share one set of names, so each name here holds this mod's id.
local commands = require("@engine/commands")
local content = require("@engine/content")
local rules = require("@engine/rules")
local text = require("@lib/text")
local world = require("@engine/world")

local tuning: { limit: number } = content.kind("wishes_my-starter")

-- State lives in the world, so that saves, replays and reloads keep it. The last argument lists the fields that hold
-- ids of content, such as `{ favourite = "sounds" }`; this has none.
local well = world.resource("my-starter.well", { wishes = 0 }, {})

local wishes_left = rules.define("my-starter.wishes_left", "How many wishes remain.", function(): number
	return math.max(tuning.limit - well().wishes, 0)
end)

commands.define("my-starter.wish", {
	doc = "Makes a wish.",
	check = function(): string?
		return if wishes_left() == 0 then text("my-starter.none") else nil
	end,
	apply = function()
		well().wishes += 1
	end,
})

return { wishes_left = wishes_left }
