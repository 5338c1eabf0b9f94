-- Content that could not be played is refused as it loads, with the remedy.
local test = require("@engine/test")

local function rejects(name, words, path, value)
	test.rejects(name, words, { [path] = value })
end

rejects("a range that shots cannot reach", "keep range within 270", "variants/archer.longbow/stats/range", 271)
rejects("a wind-up as long as the attack", "wind-up must be shorter", "archetypes/warrior/stats/windup_ticks", 60)
rejects("an attacker with no rate", "needs an attack_rate", "tokens/sprout/stats/attack_rate", 0)
rejects("a star on nothing", "is no number of this effect", "variants/mage.chill/effects/1/star", "radius")
rejects("a misspelt trigger", "summoned", "variants/golem.granite/effects/1/when", "sumoned")
rejects("a trait with a trigger", "is a trait", "variants/golem.warden/effects/1/when", "hit")
rejects("a splash with no attack", "needs an attack", "variants/golem.quaker/effects/1/when", "death")
rejects("a chain with no hop", "needs a hop", "variants/tide.ice/effects/1/target/scope", "chain")
rejects("pulses of a status that has none", "does not pulse", "variants/imps.cinder/effects/1/status", "root")
rejects("a spell that never fires", "does nothing", "variants/tide.rain/effects/1/when", "linger")
rejects("a campaign deck that is too small", "needs 12 cards", "duels/grove/deck/common", { "warrior.line" })
