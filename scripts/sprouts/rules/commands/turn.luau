--!strict
-- The commands that move a turn along: choosing, placing, fighting and ending it.
local board = require("../board")
local commands = require("@engine/commands")
local commune = require("../commune")
local content = require("../../content")
local course = require("../battle/course")
local decay = require("../decay")
local deeds = require("../deeds")
local happenings = require("../happenings")
local life = require("../life")
local refusals = require("./refusals")
local roster = require("../roster")
local state = require("../state")
local text = require("@lib/text")
local turn = require("../turn")
local world = require("@engine/world")

local HEX = { q = "integer", r = "integer" }

commands.define("choose", {
	doc = "Takes one of the Commune's cards as the tile in hand.",
	args = { card = "integer" },
	check = function(args: { card: number }): string?
		return refusals.phase("commune") or if state.commune().cards[args.card] then nil else text("refuse.no_card")
	end,
	apply = function(args: { card: number })
		commune.choose(args.card)
	end,
})

local function placement_refusal(cell: board.Cell?): string?
	if not state.commune().hand then
		return text("refuse.no_hand")
	elseif not cell then
		return text("refuse.off_map")
	elseif life.can_place(cell) then
		return nil
	elseif cell.blocked then
		return text("refuse.terrain", { terrain = (cell.terrain :: content.Terrain).name })
	end
	return text(
		if board.decay(cell) then "refuse.on_decay" elseif cell.entity then "refuse.taken" else "refuse.too_far"
	)
end

commands.define("place", {
	doc = "Places the tile in hand.",
	args = HEX,
	check = function(at: state.Hex): string?
		return refusals.phase("player") or placement_refusal(board.cell(at.q, at.r))
	end,
	apply = function(at: state.Hex)
		local tile = state.commune().hand :: string
		state.commune().hand = nil
		life.place(tile, board.cell(at.q, at.r) :: board.Cell)
		life.settle()
	end,
})

commands.define("end_turn", {
	doc = "Resolves the turn, as far as the first defence or the next Commune.",
	check = function(): string?
		local must_place = state.commune().hand and #life.legal() > 0
		return refusals.phase("player") or if must_place then text("refuse.place_first") else nil
	end,
	apply = function()
		local hand = state.commune().hand
		if hand then
			state.commune().hand = nil
			happenings.tile_discarded.emit({ tile = hand })
		end
		turn.resolve()
	end,
})

local function formation_refusal(): string?
	return if #roster.formation() == 0 then text("refuse.no_formation") else nil
end

local function target_refusal(cell: board.Cell?): string?
	if not cell or not board.decay(cell) then
		return text("refuse.not_decay")
	elseif state.run().attacked then
		return text("refuse.attacked")
	end
	return if course.footholds()[cell] then nil else text("refuse.out_of_reach")
end

commands.define("attack", {
	doc = "Sends the formation against the Decay on a hex.",
	args = HEX,
	check = function(at: state.Hex): string?
		return refusals.action() or target_refusal(board.cell(at.q, at.r)) or formation_refusal()
	end,
	apply = function(at: state.Hex)
		state.run().attacked = true
		course.start({ foe = (board.cell(at.q, at.r) :: board.Cell).entity :: world.Entity })
	end,
})

commands.define("defend", {
	doc = "Meets the Decay's attack with the formation.",
	check = function(): string?
		return refusals.phase("defence") or formation_refusal()
	end,
	apply = function()
		course.start(course.contest())
	end,
})

commands.define("yield", {
	doc = "Gives up the tile under attack without a fight.",
	check = function(): string?
		return refusals.phase("defence")
	end,
	apply = function()
		local tile = course.contest().tile :: world.Entity
		state.battle().contest = nil
		decay.overtake(board.cell_of(tile))
		turn.resolve()
	end,
})

commands.define("close_battle", {
	doc = "Leaves a battle that is over, and applies its outcome.",
	check = function(): string?
		return refusals.phase("battle_over")
	end,
	apply = function()
		course.close()
		if state.run().phase == "resolving" then
			turn.resolve()
		else
			life.settle()
		end
	end,
})

commands.define("abandon", {
	doc = "Gives up the run.",
	check = function(): string?
		return refusals.phase("commune", "player", "defence")
	end,
	apply = function()
		state.battle().contest = nil
		deeds.finish("loss", "abandoned")
	end,
})

return table.freeze({})
