--!strict
-- The encyclopedia. Open it with `{ species = id }` to start on that page.
local engine_content = require("@engine/content")

local compact = require("@lib/compact")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local browser = require("./browser")
local content = require("../../content")
local entry = require("./entry")
local reference = require("./reference")
local tree = require("./tree")
local widgets = require("../widgets")

--- A phone shows either the list of species or, while `reading`, one's page. `section` is its part of the field guide.
type Args = { species: string?, tab: number?, query: browser.Query?, reading: boolean?, section: number? }

local TABS = { "species", "tree", "dna", "marks" }

-- Returns the areas of the Back button, the tabs and the body.
local function draw_header(): (rect.Rect, rect.Rect, rect.Rect)
	ui.scenery("backdrop", 0.72)
	if compact.on() then
		local header, body = rect.top(rect.inset(rect.page(), 6, 4), 50, 4)
		local back, tabs = rect.left(header, 100, 8)
		return rect.inset(back, 0, 3), tabs, body
	end
	local header, body = rect.top(rect.inset(rect.page(), 20, 14), 44, 12)
	local back, rest = rect.left(header, 140, 20)
	local tabs, title = rect.right(rest, 720, 20)
	ui.label(text("menu.encyclopedia"), title, { size = 30, font = "bold", color = "accent" })
	return back, tabs, body
end

local function draw_species(args: Args, species: string, query: browser.Query, area: rect.Rect): string
	if not compact.on() then
		return browser.draw(species, query, area)
	elseif args.reading then
		return entry.draw(species, widgets.panel(area)) or species
	end
	local chosen, pressed = browser.draw_list(species, query, widgets.panel(area))
	args.reading = pressed
	return chosen
end

local function draw(args: Args)
	local back, tabs, body = draw_header()
	local labels = {}
	for index, id in TABS do
		labels[index] = text(`book.tab_{id}`)
	end
	local asked = args.species or ""
	local species = if content.species[asked] or content.enemies[asked] then asked else engine_content.ids("species")[1]
	local tab, query = args.tab or 1, args.query or { words = "", filters = {} }
	args.reading = if args.query then args.reading else args.species ~= nil
	local is_reading = compact.on() and TABS[tab] == "species" and args.reading
	if TABS[tab] == "species" then
		species = draw_species(args, species, query, body)
	elseif TABS[tab] == "tree" then
		local shown = species
		species = tree.draw(species, body)
		args.reading = args.reading or species ~= shown
	elseif TABS[tab] == "dna" then
		local picked = reference.draw_dna(body)
		species, tab, args.reading = picked or species, if picked then 1 else tab, args.reading or picked ~= nil
	else
		args.section = reference.draw_marks(args.section or 1, body)
	end
	args.species, args.query, args.tab = species, query, ui.tabs("tabs", tabs, labels, tab)
	local is_back = ui.button(text("ui.back"), back, { action = "back", size = 16 })
	if is_back and is_reading then
		args.reading = false
	elseif is_back or ui.pressed("encyclopedia") then
		screens.pop()
	end
end

screens.define("encyclopedia", { draw = draw })

return nil
