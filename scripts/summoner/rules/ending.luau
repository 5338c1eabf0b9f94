--!strict
--!native
-- Step 7 of a tick: exhaustion, and who has won.
local content = require("../content")
local game = require("@engine/game")
local happenings = require("./happenings")
local layers = require("./layers")
local orders = require("./orders")
local profile = require("@engine/profile")
local rules = require("@engine/rules")
local state = require("./state")
local units = require("./units")
local vision = require("./vision")
local world = require("@engine/world")

local LEFT, RIGHT = state.LEFT, state.RIGHT

local ending = {}

function ending.base_hp(side: number): number
	return world.need(state.side(side).base, state.Unit).hp
end

ending.is_spent = rules.define(
	"ending.is_spent",
	"Whether a side with an empty pile is exhausted.",
	function(side: number): boolean
		return orders.cards_left(side) == 0 and not units.any(side, layers.MOBILE)
	end
)

ending.tiebreak = rules.define(
	"ending.tiebreak",
	"The side that wins a match with no clear end, or 0.",
	function(): number
		local lead = ending.base_hp(LEFT) - ending.base_hp(RIGHT)
		if lead == 0 then
			lead = state.side(LEFT).base_damage - state.side(RIGHT).base_damage
		end
		return if lead > 0 then LEFT elseif lead < 0 then RIGHT else 0
	end
)

local function is_field_empty(): boolean
	local in_flight = world.count(state.Payload) + world.count(state.Spell) + world.count(state.Strike)
	return in_flight + #state.pending().hits == 0
		and not (units.any(LEFT, layers.SUMMONS) or units.any(RIGHT, layers.SUMMONS))
end

ending.judge = rules.define("ending.judge", "The match's result, or nil while it goes on.", function(): state.Result?
	local match, rows = state.match(), state.Unit.rows
	local left, right = match.sides[LEFT], match.sides[RIGHT]
	if rows[left.base].hp == 0 or rows[right.base].hp == 0 then
		return { winner = ending.tiebreak(), reason = "base" }
	elseif match.now >= content.tuning.match_ticks then
		return { winner = ending.tiebreak(), reason = "time" }
	elseif left.exhausted and right.exhausted and is_field_empty() then
		return { winner = ending.tiebreak(), reason = "dead_end" }
	end
	return nil
end)

local function outcome_for(side: number, result: state.Result): game.Outcome
	return if result.winner == 0 then "draw" elseif result.winner == side then "win" else "loss"
end

--- How the match went for the left side, or nil while it goes on.
function ending.outcome(): game.Outcome?
	local result = state.match().result
	return if result then outcome_for(LEFT, result) else nil
end

--- The engine pays each of these only to the player that it names.
local function award_players(result: state.Result)
	for side, owner in state.match().sides do
		profile.award(`result.{side}`, "settle_online", {
			player = side,
			hero = owner.hero,
			enemy = state.side(state.enemy_of(side)).hero,
			outcome = outcome_for(side, result),
			conceded = result.reason == "conceded" and result.winner ~= side,
		})
	end
end

--- Ends the match, and asks the profile to settle it.
function ending.finish(result: state.Result)
	local match = state.match()
	match.result = result
	happenings.ended.emit(table.clone(result))
	if match.mode == "online" then
		award_players(result)
	elseif match.ticket then
		local settlement = { ticket = match.ticket, outcome = ending.outcome(), conceded = result.reason == "conceded" }
		profile.award("result", "settle_match", settlement)
	end
end

local function exhaust(side: number)
	state.side(side).exhausted = true
	vision.forget_zones()
	for entity, unit in world.query(state.Unit) do
		units.fit(entity, unit)
	end
	happenings.exhausted.emit({ side = side })
end

function ending.tick()
	local match = state.match()
	for side, owner in match.sides do
		if #owner.pile == 0 and not owner.exhausted and ending.is_spent(side) then
			exhaust(side)
		end
	end
	local result = ending.judge()
	if result then
		ending.finish(result)
	else
		match.now += 1
	end
end

return table.freeze(ending)
