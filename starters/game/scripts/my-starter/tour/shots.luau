--!strict
-- `trellis shots my-starter DIR` runs this, and writes each picture there.
local player = require("@engine/player")

player.wait(1)
player.shot("meadow")

return nil
