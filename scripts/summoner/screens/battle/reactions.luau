--!strict
-- The sights and sounds that answer the events of a battle. Nothing under the fog is seen or heard.
local audio = require("@engine/audio")
local battle = require("../../queries/battle")
local camera = require("./camera")
local content = require("../../content")
local figures = require("./figures")
local flashes = require("./flashes")
local fx = require("@lib/fx")
local herald = require("./herald")
local looks = require("../parts/looks")
local play = require("@lib/play")
local run = require("@engine/run")
local seat = require("./seat")
local settings = require("@lib/settings")
local sight = require("./sight")
local spectacle = require("./spectacle")
local text = require("@lib/text")
local tween = require("@lib/tween")

-- In a crowd, sparks from blows are at least this far apart.
local SPARK_SECONDS = 0.03
-- Smaller blows, such as a zone's, would bury an army in numbers.
local LEAST_NUMBER = 30
-- A patch of the field shows one number, and one pulse of each colour, in this time. More would hide a crowd.
local PATCH_WIDTH, PATCH_HEIGHT, PATCH_SECONDS = 160, 110, 0.4
local ALARM_SECONDS = 20
local HEALING, WARDING = "#7dffb0", "#ffe9a8"

local function hear(event: string, listener: (payload: any) -> ())
	play.hear(event, function(payload: any)
		if run.active() then
			listener(payload)
		end
	end)
end

local function hear_seen(event: string, listener: (payload: any) -> ())
	hear(event, function(payload: battle.AtUnit)
		if sight.shows_event(payload) then
			listener(payload)
		end
	end)
end

--- Plays a sound from where it is on the field, and faintly if that is out of the window.
local function sound(name: string, x: number)
	local left, right = camera.span()
	local across = (seat.x(x) - left) / (right - left) * 2 - 1
	audio.play(name, { pan = math.clamp(across * 0.7, -1, 1), volume = if math.abs(across) > 1 then 0.45 else 1 })
end

local function burst(emitter: string, x: number, y: number, color: string?, scale: number?)
	fx.burst(emitter, seat.x(x), y, { space = "field", color = color, scale = scale })
end

hear("played", function(event: battle.Played)
	local kit = battle.kit(event.kit)
	if not event.slot then
		if event.side == seat.own() then
			-- It may only just have been announced as ready.
			herald.withdraw("good")
		end
		spectacle.begin(event)
		audio.play("signature")
		audio.play(looks.element(kit.element).spectacle_sound or "blast")
		fx.shake(9)
	elseif event.side == seat.own() or (sight.shows_point(event.x, event.y) and not kit.stealth) then
		sound(content.looks.cries[kit.archetype or ""] or if kit.form == "spell" then "cast" else "summon", event.x)
		if kit.emblem then
			flashes.emblem(event.x, event.y, kit.emblem, looks.rarity(kit.rarity).color)
		end
		if looks.rarity(kit.rarity).flourish then
			burst("flourish", event.x, event.y)
			sound("flourish", event.x)
		end
	end
	if event.slot and event.side == seat.own() then
		tween.start(`deal/{event.slot}`)
	end
end)

hear_seen("summoned", function(event: battle.AtUnit)
	local kit = battle.kit(event.kit)
	if kit.form ~= "base" and (event.side == seat.own() or not kit.stealth) then
		burst("summon", event.x, event.y, looks.element(kit.element).color)
	end
end)

local function strike_base(event: battle.Damaged)
	if event.side == seat.own() and tween.since("battle.alarm") > ALARM_SECONDS then
		tween.start("battle.alarm")
		herald.announce(text("battle.alarm"), "bad")
		audio.play("alarm")
	end
end

--- Takes the patch of the field at a point for one kind of flash. Returns false if another has just taken it.
local function claim_patch(kind: string, x: number, y: number): boolean
	local patch = `patch/{kind}/{x // PATCH_WIDTH}/{y // PATCH_HEIGHT}`
	local is_free = tween.since(patch) > PATCH_SECONDS
	if is_free then
		tween.start(patch)
	end
	return is_free
end

hear_seen("damaged", function(event: battle.Damaged)
	local victim, by_spell = battle.kit(event.kit), event.kind == "spell"
	local element = looks.element(if event.by then battle.kit(event.by).element else "fire")
	local y = event.y - figures.lift(victim)
	if tween.since(`hit/{event.entity}`) > 0.3 then
		tween.start(`hit/{event.entity}`)
	end
	if by_spell or tween.since("battle.spark") > SPARK_SECONDS then
		tween.start("battle.spark")
		burst(
			element.hit,
			event.x,
			y,
			if event.absorbed > 0 then WARDING else nil,
			if victim.form == "base" then 2 else 1
		)
		sound(element.sound, event.x)
	end
	local has_number = by_spell and event.amount >= LEAST_NUMBER and settings.get("damage_numbers")
	if has_number and claim_patch("number", event.x, y) then
		fx.float(
			tostring(event.amount),
			seat.x(event.x),
			y - 16,
			{ space = "field", color = element.color, seconds = 0.8, size = camera.legible(20) }
		)
	end
	if victim.form == "base" then
		strike_base(event)
	end
end)

hear_seen("healed", function(event: battle.Healed)
	if event.amount > 0 and tween.since(`healed/{event.entity}`) > 0.9 then
		tween.start(`healed/{event.entity}`)
		burst("heal", event.x, event.y - figures.lift(battle.kit(event.kit)))
	end
end)

hear_seen("died", function(event: battle.Died)
	flashes.body(event.kit, event.side, event.x, event.y)
	burst(looks.element(battle.kit(event.kit).element).hit, event.x, event.y - 10, nil, 1.5)
	sound("death", event.x)
end)

--- A spell or a death blast, as against an aura's pulse or a splash.
local function show_impact(event: battle.Burst, tint: string)
	local element = looks.element(battle.kit(event.kit).element)
	local radius = math.max(event.radius, 36)
	flashes.wave(event.x, event.y, radius, tint, 1)
	burst(element.blast, event.x, event.y, nil, radius / 100)
	sound(if event.op == "damage" then "blast" elseif event.op == "heal" then "heal" else element.sound, event.x)
	if event.op == "damage" and event.when ~= "death" then
		fx.shake(math.min(radius / 22, 6))
	end
end

local function show_targets(event: battle.Burst, tint: string)
	for _, point in event.points do
		if sight.shows_point(point.x, point.y) then
			flashes.wave(point.x, point.y, 28, tint, if event.scope == "random" then 1 else 0.35)
			if event.scope == "random" then
				flashes.fork({ point }, tint)
			end
		end
	end
end

hear("burst", function(event: battle.Burst)
	local kit = battle.kit(event.kit)
	local tint = if event.op == "heal"
		then HEALING
		elseif event.status == "shield" then WARDING
		else looks.element(kit.element).color
	if event.scope == "global" or event.scope == "random" then
		show_targets(event, tint)
	elseif event.side ~= seat.own() and not sight.shows_point(event.x, event.y) then
		return
	elseif
		event.scope ~= "chain" and (event.when ~= "land" and event.when ~= "aftershock" and event.when ~= "death")
	then
		if claim_patch(tint, event.x, event.y) then
			flashes.wave(event.x, event.y, event.radius, tint, if #event.points > 0 then 0.3 else 0.12)
		end
	elseif event.scope == "chain" then
		flashes.fork(if #event.points > 0 then event.points else { { x = event.x, y = event.y } }, tint)
		sound(if kit.form == "spell" then "blast" else looks.element(kit.element).sound, event.x)
	else
		show_impact(event, tint)
		if kit.element == "storm" then
			flashes.fork({ { x = event.x, y = event.y } }, tint)
		end
	end
end)

hear("charged", function(event: { side: number })
	local ours, signature = event.side == seat.own(), content.heroes[battle.side(event.side).hero].signature
	herald.announce(
		text(if ours then "battle.charged" else "battle.charged.theirs", signature),
		if ours then "good" else "warning"
	)
	if ours then
		audio.play("charged")
	end
end)

hear("swelled", function(event: { stage: number })
	local stage = content.tuning.swell[event.stage]
	herald.announce(text("battle.stage.begins", { name = stage.name, percent = stage.percent - 100 }), "warning")
	if event.stage == content.tuning.vanguard.from_stage then
		herald.announce(text("battle.vanguard.opens", content.tuning.vanguard), "good")
	end
	audio.play("horn")
end)

hear("rallied", function(event: { side: number })
	local ours, x, y = event.side == seat.own(), battle.base(event.side)
	local own_words = if battle.cards_left(event.side) > 0 then "battle.rallied" else "battle.rallied.spent"
	herald.announce(
		text(if ours then own_words else "battle.rallied.theirs", content.tuning.rally),
		if ours then "good" else "warning"
	)
	flashes.wave(x, y, content.tuning.rally.rout_radius, looks.side(event.side), 1)
	fx.shake(6)
	audio.play("march")
end)

hear("marched", function(event: { side: number })
	if event.side == seat.own() then
		audio.play("march")
	end
end)

hear("omen", function(event: battle.Played)
	local twist = battle.twist(event.side)
	if twist then
		herald.announce(twist.name, "warning")
	end
end)

hear("overtime", function()
	local overtime = content.tuning.overtime
	local values: { [string]: any } =
		{ mana = overtime.regen_percent - 100, damage = overtime.base_damage_percent - 100 }
	herald.announce(text("battle.overtime.begins", values), "bad")
	audio.play("horn")
end)

hear("exhausted", function(event: { side: number })
	local ours = event.side == seat.own()
	herald.announce(
		text(if ours then "battle.we_are_spent" else "battle.they_are_spent"),
		if ours then "bad" else "good"
	)
end)

hear("ended", function(result: battle.Result)
	if result.reason == "base" and result.winner > 0 then
		local loser = battle.enemy_of(result.winner)
		local x, y = battle.base(loser)
		burst(looks.element(content.heroes[battle.side(loser).hero].affinity).blast, x, y - 30, nil, 2.4)
		flashes.wave(x, y, 320, "#ffffff", 1)
		fx.shake(14)
		audio.play("collapse")
	end
end)

return nil
