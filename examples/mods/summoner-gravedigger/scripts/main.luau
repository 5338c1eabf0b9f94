--!strict
-- The fallen of both sides leave graves, and two ops turn a grave into a unit for whoever reaches it first.
local api = require("@summoner/api")
local effects = require("@engine/effects")
local game = require("@engine/game")
local graves = require("./graves")

api.events.died.on(graves.dig)
game.system("gravedigger.crumble", graves.crumble, { after = "timers" })

--- Opens the nearest grave in the effect's reach. A side with no room for another unit leaves it shut.
local function open(cast: effects.Cast): graves.Grave?
	if api.rules.units_room.call(api.casts.side(cast)) <= 0 then
		return nil
	end
	local x, y = api.casts.origin(cast)
	return graves.open(x, y, cast.effect.radius)
end

effects.op("gravedigger.raise", "Turns the nearest graves into tokens.", function(cast: effects.Cast)
	local effect = cast.effect
	local owner = assert(api.casts.details(cast), "raise belongs on a card, and not on a status")
	for _ = 1, effect.count do
		local grave = open(cast)
		if grave then
			local hp = math.ceil(grave.hp * effect.percent / 100)
			api.units.summon(api.match.token_key(owner.kit, effect.token, hp), 1, grave.x, grave.y)
		end
	end
end)

effects.op("gravedigger.revive", "Brings back whoever lies in the nearest grave.", function(cast: effects.Cast)
	local grave = open(cast)
	if grave then
		local key = api.match.add_card(api.casts.side(cast), api.cards.plain(grave.variant, grave.rarity))
		api.units.summon(key, 1, grave.x, grave.y)
	end
end)

return nil
