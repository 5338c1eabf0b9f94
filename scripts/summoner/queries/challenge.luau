--!strict
-- The opponent that a replay makes, and whether it may be fought.
local content = require("../content")
local lineup = require("../rules/cards/lineup")
local replays = require("@engine/replays")
local setup = require("../rules/setup")
local state = require("../rules/state")
local text = require("@lib/text")

local challenge = {}

--- The side of a replay that its maker played, which only online can be the right.
function challenge.played_side(entry: replays.Entry): number
	local summary = if type(entry.summary) == "table" then entry.summary else {}
	return if summary.mode == "online" and summary.side == state.RIGHT then state.RIGHT else state.LEFT
end

--- One side of a replay, which gave its orders as if from the left, mirrored to play on the right.
local function ghost_of(record: replays.Record, side: number): lineup.Contender
	local orders: { lineup.Order } = {}
	for _, command in record.commands do
		local is_order = command.name == "play" or command.name == "signature"
		if is_order and (command.args.player or state.LEFT) == side then
			local args, size = command.args, content.tuning.field
			local x, y = math.clamp(args.x or 0, 0, size.width), math.clamp(args.y or 0, 0, size.height)
			table.insert(
				orders,
				{ tick = command.tick + 1, slot = args.slot, x = size.width - x, y = y, hold = args.hold }
			)
		end
	end
	local played: lineup.Contender = record.setup.sides[side]
	local ghost: lineup.Ghost = { seed = record.seed, side = side, orders = orders }
	return { hero = played.hero, level = played.level, cards = played.cards, ghost = ghost }
end

--- Why a replay cannot be challenged, or nil.
function challenge.refusal(entry: replays.Entry): string?
	if not entry.unbroken then
		return text("refusal.broken_replay")
	end
	return if entry.same_rules then nil else text("refusal.other_rules")
end

--- The ghost of a replay, and the digest under which it pays once. Failing that, nil and the reason.
function challenge.ghost(entry: replays.Entry): (lineup.Contender?, string?)
	local refusal = challenge.refusal(entry)
	if refusal then
		return nil, refusal
	end
	local record, problem = replays.read(entry.id)
	local fault = if record then setup.fault(record.setup) else problem
	if fault or not record then
		return nil, fault
	end
	return ghost_of(record, challenge.played_side(entry)), record.digest
end

return table.freeze(challenge)
