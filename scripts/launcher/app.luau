--!strict
-- What bare `trellis` opens: the installed games, and the mods to turn on.
local shell = require("@lib/shell")

require("./games")
require("./mods")

shell.start({ first = "games", compact = true })
