--!strict
-- Project Summoner's screens.
local flow = require("./screens/flow")
local looks = require("./screens/parts/looks")
local shell = require("@lib/shell")

require("./screens/battle/pause")
require("./screens/battle/screen")
require("./screens/campaign")
require("./screens/collection")
require("./screens/deck")
require("./screens/fate")
require("./screens/help")
require("./screens/heroes")
require("./screens/home")
require("./screens/online")
require("./screens/replays")
require("./screens/resume")
require("./screens/skirmish")
require("./screens/summary")

shell.start({ first = "home", playing = "battle", theme = looks.THEME, compact = true, before = flow.follow })
