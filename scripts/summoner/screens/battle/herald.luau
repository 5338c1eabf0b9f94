--!strict
-- Announces the turns of a duel. A desktop shows toasts in the sky. On a phone those would hide the fight, so there the
-- messages take turns on one slim line at the top of the field.
local app = require("@engine/app")
local camera = require("./camera")
local compact = require("@lib/compact")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

type Message = { words: string, tone: notify.Tone, age: number }

-- How long a message shows, and how long while another is waiting.
local SECONDS, HURRIED_SECONDS = 3.5, 1.8
local MOST_WAITING = 3
local HEIGHT = 22

local view = app.state("summoner.herald", { messages = {} :: { Message } })

local herald = {}

function herald.announce(words: string, tone: notify.Tone)
	if not compact.on() then
		notify.toast(words, tone)
		return
	end
	local messages = view().messages
	table.insert(messages, { words = words, tone = tone, age = 0 })
	if #messages > MOST_WAITING then
		table.remove(messages, 1)
	end
end

--- Takes down the messages of a tone.
function herald.withdraw(tone: notify.Tone)
	notify.clear_toasts(tone)
	local messages = view().messages
	for index = #messages, 1, -1 do
		if messages[index].tone == tone then
			table.remove(messages, index)
		end
	end
end

function herald.clear()
	table.clear(view().messages)
end

function herald.draw(dt: number)
	local messages = view().messages
	local message: Message? = messages[1]
	if not message then
		return
	end
	local stage = camera.stage()
	local width = math.min(ui.measure(message.words, { size = 13, font = "bold" }) + 24, stage.width)
	local pill = rect.center((rect.top(stage, HEIGHT + 2)), width, HEIGHT)
	ui.box(pill, { fill = "#120d1fe8", stroke = theme.color(message.tone), radius = HEIGHT / 2 })
	ui.label(message.words, pill, { size = 13, font = "bold", color = message.tone, align = "center" })
	message.age += dt
	if message.age > (if #messages > 1 then HURRIED_SECONDS else SECONDS) then
		table.remove(messages, 1)
	end
end

return table.freeze(herald)
