--!strict
-- Where the parts of the battle's screen are, on a desktop and on a phone.
local card_face = require("../parts/card_face")
local compact = require("@lib/compact")
local content = require("../../content")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local viewer = require("@lib/viewer")

type Rect = rect.Rect

--- The controls of a live duel. `hand` spans the `slots`. `gem` and `cells` show the mana.
export type Controls = {
	slots: { Rect },
	hand: Rect,
	gem: Rect,
	cells: Rect,
	pile: Rect,
	signature: Rect,
	hold: Rect,
	pause: Rect,
}

local SLOTS = content.tuning.hand_size
local DESKTOP_CARD, DESKTOP_GAP = 96, 8
local BUTTON = compact.TARGET

local layout = {}

--- The height of the strip with the bases' bars and the clock.
function layout.top(): number
	return compact.pick(BUTTON + 2, 56)
end

--- The height of the caption's strip below the field. A phone has none.
function layout.caption(): number
	return compact.pick(0, 62)
end

--- The bar along the bottom of the window.
function layout.bottom(): Rect
	local height = compact.pick(if replays.watching() then viewer.HEIGHT + 48 else 99, 124)
	return (rect.bottom(rect.window(), height))
end

--- The part of that bar which holds things.
function layout.bar(): Rect
	local bottom = layout.bottom()
	return rect.center(bottom, compact.pick(math.min(bottom.width - 12, 800), 1280), bottom.height)
end

--- The button that looks closer.
function layout.view(): Rect
	local bar = layout.bar()
	local desktop = rect.new(bar.x + 12, bar.y + 86, if replays.watching() then 178 else 250, 30)
	return compact.pick(rect.new(2, 1, BUTTON, BUTTON), desktop)
end

--- The room for the bases' bars and the clock. On a phone it lies between two buttons.
function layout.standings(): Rect
	return rect.inset((rect.top(rect.window(), layout.top())), compact.pick(BUTTON + 4, 0), 0)
end

local function desktop_controls(bar: Rect): Controls
	local width, height = SLOTS * (DESKTOP_CARD + DESKTOP_GAP) - DESKTOP_GAP, DESKTOP_CARD * card_face.SHAPE
	local hand = rect.new(bar.x + 466, bar.y + bar.height - height - 4, width, height)
	local gem, cells = rect.top(rect.new(bar.x + 278, bar.y + 14, 174, 96), 62, 6)
	local orders = rect.rows(rect.new(bar.x + 1094, bar.y + 14, 174, 96), 2, 8)
	return {
		slots = rect.columns(hand, SLOTS, DESKTOP_GAP),
		hand = hand,
		gem = gem,
		cells = cells,
		pile = rect.new(bar.x + 884, bar.y + 8, 72, 112),
		signature = rect.new(bar.x + 964, bar.y + 6, 116, 114),
		hold = orders[1],
		pause = orders[2],
	}
end

local function phone_controls(bar: Rect): Controls
	local hold, after_hold = rect.left(rect.inset(bar, 0, 3), 80, 6)
	local gem, after_gem = rect.left(after_hold, 62, 4)
	local signature, before_signature = rect.right(after_gem, 108, 2)
	local pile, middle = rect.right(before_signature, 60, 4)
	local cells, hand = rect.bottom(middle, 9, 2)
	return {
		slots = rect.columns(hand, SLOTS, 6),
		hand = hand,
		gem = gem,
		cells = cells,
		pile = pile,
		signature = signature,
		hold = rect.center(hold, hold.width, 76),
		pause = rect.new(rect.window().width - BUTTON - 2, 1, BUTTON, BUTTON),
	}
end

function layout.controls(): Controls
	return if compact.on() then phone_controls(layout.bar()) else desktop_controls(layout.bar())
end

--- In a replay, the places of the two open hands: the player's, and then the other's.
function layout.open_hands(): { Rect }
	local bar = layout.bar()
	if compact.on() then
		return rect.columns(rect.new(bar.x, bar.y + 4, bar.width, 42), 2, 40)
	end
	return { rect.new(bar.x + 210, bar.y + 4, 400, 49), rect.new(bar.x + 670, bar.y + 4, 400, 49) }
end

return table.freeze(layout)
