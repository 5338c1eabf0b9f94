--!strict
require("./tour/walk")(require("@engine/player").shot)
