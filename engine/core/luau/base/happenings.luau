--!strict
--!native
-- The events that have been emitted and wait for the screens, or a test, to take them.

--- Who events are kept for. "driver" is for a stretch that the screens skip, such as a test's bot playing.
export type Audience = "nobody" | "screens" | "driver"
export type Happening = { name: string, payload: any, is_skipped: boolean? }

local BACKLOG = 20_000

local happenings = { audience = "nobody" :: Audience }

local queue: { Happening } = {}
local has_overflowed = false

--- Keeps an event. If nobody takes them, the oldest are let go.
function happenings.add(name: string, payload: any)
	if #queue >= BACKLOG then
		queue, has_overflowed = table.move(queue, BACKLOG // 2, #queue, 1, {}), true
	end
	local happening: Happening = { name = name, payload = payload }
	if happenings.audience == "driver" then
		happening.is_skipped = true
	end
	table.insert(queue, happening)
end

--- Empties the queue. Returns what it held, and whether older events had been let go.
function happenings.take(): ({ Happening }, boolean)
	local taken, overflowed = queue, has_overflowed
	queue, has_overflowed = {}, false
	return taken, overflowed
end

--- Empties the queue, and returns what the screens should hear.
function happenings.take_for_screens(): { Happening }
	local heard = {}
	for _, happening in (happenings.take()) do
		if not happening.is_skipped then
			table.insert(heard, happening)
		end
	end
	return heard
end

return happenings
