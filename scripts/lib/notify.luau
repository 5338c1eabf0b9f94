--!strict
-- Messages that pass by themselves: toasts at the top of the window, and banners across it.
local app = require("@engine/app")
local gfx = require("@engine/gfx")

local color = require("./color")
local compact = require("./compact")
local ease = require("./ease")
local lettering = require("./widgets/lettering")
local paint = require("./widgets/paint")
local rect = require("./rect")
local settings = require("./settings")
local theme = require("./theme")
local tween = require("./tween")

export type Tone = "info" | "good" | "warning" | "bad"
export type BannerStyle = { detail: string?, color: string?, seconds: number? }

type Toast = { words: string, tone: Tone, at: number, ends: number }
type Banner = { words: string, style: BannerStyle, age: number }
type State = { toasts: { Toast }, banners: { Banner }, top: number? }

local MOST_TOASTS = 3
local ICONS: { [string]: string } = { info = "ui/info", good = "ui/check", warning = "ui/warning", bad = "ui/warning" }

local state = app.state("ui.notify", { toasts = {}, banners = {} } :: State)

local notify = {}

--- Shows a short message for as long as it takes to read. Saying it again keeps it up longer.
function notify.toast(words: string, tone: Tone?)
	local toasts, ends = state().toasts, tween.now() + 2 + #words / 25
	for _, toast in toasts do
		if toast.words == words then
			toast.ends = ends
			return
		end
	end
	local toast: Toast = { words = words, tone = tone or "info", at = tween.now(), ends = ends }
	table.insert(toasts, toast)
	if #toasts > MOST_TOASTS then
		table.remove(toasts, 1)
	end
end

--- Tells the player why something cannot be done, with the theme's sound for that.
function notify.refuse(reason: string?)
	theme.sound("refuse")
	if reason then
		notify.toast(reason, "warning")
	end
end

--- Announces something in large letters. Banners wait their turn, and a waiting one hurries the one before it.
function notify.banner(words: string, style: BannerStyle?)
	table.insert(state().banners, { words = words, style = style or {}, age = 0 })
end

--- Takes down the toasts of a tone.
function notify.clear_toasts(tone: Tone)
	for _, toast in state().toasts do
		toast.ends = if toast.tone == tone then 0 else toast.ends
	end
end

--- Takes down every banner.
function notify.clear_banners()
	table.clear(state().banners)
end

--- Sets how far down the window toasts begin, to keep them off a game's HUD.
function notify.set_top(y: number)
	state().top = y
end

local function draw_toast(toast: Toast, y: number): number
	local style: gfx.TextStyle = { size = compact.pick(14, 16), width = compact.pick(520, 620) }
	local width, height = lettering.measure(toast.words, style)
	local shown = ease.out((tween.now() - toast.at) / 0.2) * ease.out((toast.ends - tween.now()) / 0.3)
	local area = rect.new((rect.window().width - width - 66) / 2, y, width + 66, height + 22)
	gfx.group({ alpha = shown, y = if settings.calm() then 0 else (shown - 1) * 12 }, function()
		paint.surface(area, { color = "popup", edge = color.alpha(theme.color(toast.tone), 0.7), radius = 12 }, 8)
		paint.icon(ICONS[toast.tone], area.x + 25, y + area.height / 2, 22, toast.tone)
		lettering.text(toast.words, area.x + 46, y + 11, style)
	end)
	return area.height + 8
end

local function draw_banner(banner: Banner, seconds: number)
	local window, tint = rect.window(), theme.color(banner.style.color or "accent")
	local arrived, staying = ease.out(banner.age / 0.3), ease.out((seconds - banner.age) / 0.3)
	local title_height, margin = compact.pick(40, 64), compact.pick(6, 12)
	local height = title_height + 2 * margin + (if banner.style.detail then 28 else 0)
	local band = rect.new(0, window.height * 0.3 - height / 2, window.width, height)
	local slide = if settings.calm() then 0 else (staying - arrived) * 90
	gfx.group({ alpha = arrived * staying }, function()
		paint.box(band, { fill = theme.color("popup"), alpha = 0.92 })
		for _, y in { band.y, band.y + height - 2 } do
			gfx.rect(window.width * (1 - arrived) / 2, y, window.width * arrived, 2, { fill = tint, alpha = 0.8 })
		end
		local title, rest = rect.top(rect.move(rect.inset(band, compact.pick(24, 120), margin), slide, 0), title_height)
		lettering.label(
			banner.words,
			title,
			{ size = compact.pick(28, 42), font = theme.current().heading_font, color = tint, align = "center" }
		)
		if banner.style.detail then
			lettering.label(banner.style.detail, rest, { size = 18, align = "center", valign = "top" })
		end
	end)
end

function notify.draw()
	local current = state()
	local banner = current.banners[1]
	if banner then
		local seconds = banner.style.seconds or 1.8
		banner.age += tween.dt() * #current.banners
		draw_banner(banner, seconds)
		if banner.age >= seconds then
			table.remove(current.banners, 1)
		end
	end
	local y, kept = current.top or compact.pick(8, 76), {}
	for _, toast in current.toasts do
		if toast.ends > tween.now() then
			y += draw_toast(toast, y)
			table.insert(kept, toast)
		end
	end
	current.toasts = kept
end

return table.freeze(notify)
