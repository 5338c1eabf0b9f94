--!strict
-- The lobby outside a room: the ways to open one, and to enter a friend's.
local app = require("@engine/app")
local online = require("@engine/online")

local compact = require("./compact")
local dialog = require("./dialog")
local rect = require("./rect")
local screens = require("./screens")
local text = require("./text")
local theme = require("./theme")
local ui = require("./ui")

--- `relay` and `link` are what the player has typed, and `problem` is why the last try was refused. The rest is read
--- from the disk as the door opens.
export type Door = { relay: string, link: string, problem: string?, interrupted: string? }

local PREFERENCES = "online"
local LONGEST_RELAY, LONGEST_LINK = 130, 400

local door = {}

function door.open(): Door
	local stored = app.recall(PREFERENCES)
	local relay = if type(stored) == "table" and type(stored.relay) == "string" then stored.relay else ""
	return { relay = relay, link = "", interrupted = online.interrupted() }
end

--- Notes how a call to `online` went, and returns whether it worked.
local function note(own: Door, worked: boolean, problem: string?): boolean
	own.problem = problem
	if not worked then
		theme.sound("refuse")
	end
	return worked
end

local function rows_under(heading: string, area: rect.Rect): () -> rect.Rect
	local row = rect.stack(area, compact.pick(5, 10))
	ui.label(text(heading), row(compact.pick(20, 28)), { size = compact.pick(15, 19), font = "bold" })
	return function(): rect.Rect
		return row(compact.pick(compact.TARGET, 48))
	end
end

local function draw_hosting(own: Door, area: rect.Rect)
	local row, places = rows_under("ui.online.host", area), online.places()
	local named = places.relay
	if named then
		local label = text("ui.online.host.named", { relay = string.match(named, "://([^/]*)") or named })
		if ui.button(label, row(), { id = "host", style = "primary", size = 16 }) then
			note(own, online.host(named))
		end
	end
	if places.can_host_here then
		local options: ui.Options = { style = if named then nil else "primary", size = 16 }
		if ui.button(text("ui.online.host.here"), row(), options) then
			note(own, online.host(nil))
		end
	end
	own.relay = ui.entry(text("ui.online.relay"), row(), own.relay, LONGEST_RELAY, { id = "relay" })
	if ui.button(text("ui.online.host.typed"), row(), { size = 16 }) and note(own, online.host(own.relay)) then
		app.remember(PREFERENCES, { relay = own.relay })
	end
end

--- Where no relay is named, a bare code is looked for on the one that the player has typed.
local function whole_link(own: Door): string
	local is_bare = not string.find(own.link, "/", 1, true)
	return if is_bare and own.relay ~= "" and not online.places().relay then `{own.relay}/{own.link}` else own.link
end

local function draw_joining(own: Door, area: rect.Rect)
	local row, interrupted = rows_under("ui.online.join", area), own.interrupted
	local takes_code = online.places().relay ~= nil or own.relay ~= ""
	local prompt = text(if takes_code then "ui.online.join.code" else "ui.online.join.link")
	own.link = ui.entry(prompt, row(), own.link, LONGEST_LINK, { id = "link" })
	if ui.button(text("ui.online.join.go"), row(), { style = "primary", size = 16 }) then
		note(own, online.join(whole_link(own)))
	end
	local rejoin: ui.Options = { style = "primary", size = 16, icon = "ui/restart", first = true }
	if interrupted and ui.button(text("ui.online.rejoin"), row(), rejoin) then
		note(own, online.join(interrupted))
	end
end

function door.draw(own: Door)
	local body = dialog.frame(text("ui.online.title"), 800, 440)
	local footer, columns = rect.bottom(body, compact.pick(compact.TARGET + 8, 52), compact.pick(6, 14))
	local halves = rect.columns(columns, 2, compact.pick(16, 32))
	draw_hosting(own, halves[1])
	draw_joining(own, halves[2])
	local back, words = rect.left(footer, 140, 16)
	local is_plain = not (own.problem or own.interrupted)
	ui.paragraph(own.problem or text(if is_plain then "ui.online.help" else "ui.online.interrupted"), words, {
		size = compact.pick(14, 16),
		color = if own.problem then "bad" elseif is_plain then "dim" else "warning",
		valign = "middle",
	})
	if ui.button(text("ui.back"), rect.center(back, back.width, 46), { action = "back", size = 16 }) then
		screens.pop()
	end
end

return table.freeze(door)
