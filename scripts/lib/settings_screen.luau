--!strict
-- The screen "settings": a tab for each section of the content kind `settings`, and a row for each entry.
-- The tab "Controls" follows them, if any action may be rebound.
local app = require("@engine/app")
local bindings = require("./bindings")
local bindings_tab = require("./bindings_tab")
local compact = require("./compact")
local content = require("@engine/content")
local dialog = require("./dialog")
local menu = require("./menu")
local rect = require("./rect")
local screens = require("./screens")
local settings = require("./settings")
local text = require("./text")
local ui = require("./ui")

type Language = { tag: string, name: string }

local LANGUAGE = "language"

-- A row for choosing among English and the languages that packages supply, or nil if they supply none.
local function language_row(): settings.Setting?
	local languages: { [string]: Language } = content.kind("languages")
	local options, seen = { { id = "en", label = "English" } }, { en = true } :: { [string]: boolean }
	for _, id in content.ids("languages") do
		local language = languages[id]
		if not seen[language.tag] then
			seen[language.tag] = true
			table.insert(options, { id = language.tag, label = language.name })
		end
	end
	local label, help = text("ui.settings.language"), text("ui.settings.language.help")
	return if #options > 1
		then {
			id = LANGUAGE,
			kind = "choice",
			section = label,
			label = label,
			help = help,
			start = "en",
			options = options,
		}
		else nil
end

local function by_section(): ({ string }, { [string]: { settings.Setting } })
	local names: { string } = {}
	local sections: { [string]: { settings.Setting } } = {}
	local rows, language = settings.all(), language_row()
	if language then
		table.insert(rows, language)
	end
	for _, setting in rows do
		if not sections[setting.section] then
			sections[setting.section] = {}
			table.insert(names, setting.section)
		end
		table.insert(sections[setting.section], setting)
	end
	return names, sections
end

local function edit(setting: settings.Setting, area: rect.Rect, value: any): any
	local options: ui.Options = { id = setting.id }
	-- A phone has no room for the line of help.
	options.tooltip = if compact.on() and setting.help ~= "" then setting.help else nil
	if setting.kind == "toggle" then
		return ui.toggle(setting.label, area, value, options)
	elseif setting.kind == "slider" then
		return ui.slider(setting.label, area, value, options)
	end
	local choices: { settings.Option } = setting.options or {}
	local labels, chosen = {}, 1
	for index, choice in choices do
		labels[index] = choice.label
		chosen = if choice.id == value then index else chosen
	end
	local picked = ui.choice(setting.label, area, labels, chosen, options)
	return if picked == chosen then value else choices[picked].id
end

local function draw_rows(section: string, rows: { settings.Setting }, area: rect.Rect)
	local help, list = rect.bottom(area, 44, 12)
	local shape: ui.Shape = { count = #rows, height = compact.pick(compact.TARGET, 48), gap = compact.pick(4, 8) }
	ui.list(section, compact.pick(area, list), shape, function(index: number, cell: rect.Rect)
		local setting = rows[index]
		local is_language = setting.id == LANGUAGE
		local value = if is_language then content.language() else settings.get(setting.id)
		local edited = edit(setting, cell, value)
		if edited ~= value and is_language then
			app.set_language(edited)
		elseif edited ~= value then
			settings.set(setting.id, edited)
		end
	end)
	for _, setting in rows do
		if ui.focused() == setting.id and not compact.on() then
			ui.paragraph(setting.help, help, { size = 15, color = "dim", valign = "middle" })
		end
	end
end

local function draw_buttons(area: rect.Rect, reset_label: string, reset: () -> ())
	local entries = menu.added("settings")
	local cells = rect.columns(area, math.max(#entries + 2, 3), 12)
	if ui.button(reset_label, cells[1], { size = 16 }) then
		reset()
	end
	for index, entry in entries do
		if ui.button(entry.label, cells[index + 1], { size = 16 }) then
			entry.choose()
		end
	end
	if ui.button(text("ui.back"), cells[#cells], { action = "back", style = "primary" }) then
		screens.pop()
	end
end

screens.define("settings", {
	overlay = true,
	lingers = true,
	draw = function(args: { tab: number? })
		local names, sections = by_section()
		local offered, labels = bindings.offered(), table.clone(names)
		if offered[1] then
			table.insert(labels, text("ui.controls"))
		end
		local frame = dialog.frame(text("ui.settings.title"), 760, 560)
		local tabs, rest = rect.top(frame, compact.pick(compact.TARGET, 42), compact.pick(8, 18))
		local footer, body = rect.bottom(rest, 46, 8)
		local tab = ui.tabs("sections", tabs, labels, math.min(args.tab or 1, #labels))
		local rows = if tab <= #names then sections[names[tab]] else nil
		if tab ~= (args.tab or 1) then
			ui.focus(if rows then rows[1].id else `{offered[1].id}/keys`)
			ui.scroll_to(names[tab] or "ui.controls", 0)
		end
		args.tab = tab
		if rows then
			draw_rows(names[tab], rows, body)
			draw_buttons(footer, text("ui.settings.reset"), settings.reset)
		else
			bindings_tab.draw(offered, rect.new(body.x, body.y, body.width, body.height - 6))
			draw_buttons(footer, text("ui.controls.reset"), bindings.reset)
		end
	end,
})

return nil
