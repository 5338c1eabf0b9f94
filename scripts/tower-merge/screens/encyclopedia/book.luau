--!strict
-- The encyclopedia. Open it with `{ species = id }` to start on that page.
local engine_content = require("@engine/content")

local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local browser = require("./browser")
local content = require("../../content")
local reference = require("./reference")
local tree = require("./tree")

type Args = { species: string?, tab: number?, query: browser.Query? }

local TABS = { "species", "tree", "dna", "marks" }

local function draw(args: Args)
	ui.scenery("backdrop", 0.72)
	local header, body = rect.top(rect.inset(rect.page(), 20, 14), 44, 12)
	local back, rest = rect.left(header, 140, 20)
	local tabs, title = rect.right(rest, 720, 20)
	local labels = {}
	for index, id in TABS do
		labels[index] = text(`book.tab_{id}`)
	end
	local asked = args.species or ""
	local species = if content.species[asked] or content.enemies[asked] then asked else engine_content.ids("species")[1]
	local tab, query = args.tab or 1, args.query or { words = "", filters = {} }
	ui.label(text("menu.encyclopedia"), title, { size = 30, font = "bold", color = "accent" })
	if TABS[tab] == "species" then
		species = browser.draw(species, query, body)
	elseif TABS[tab] == "tree" then
		species = tree.draw(species, body)
	elseif TABS[tab] == "dna" then
		local picked = reference.draw_dna(body)
		species, tab = picked or species, if picked then 1 else tab
	else
		reference.draw_marks(body)
	end
	args.species, args.query, args.tab = species, query, ui.tabs("tabs", tabs, labels, tab)
	if ui.button(text("ui.back"), back, { action = "back", size = 16 }) or ui.pressed("encyclopedia") then
		screens.pop()
	end
end

screens.define("encyclopedia", { draw = draw })

return nil
