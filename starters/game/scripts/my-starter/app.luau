--!strict
-- The screens' entry point. It runs after the rules, and only when something is drawn.
local app = require("@engine/app")

app.define(require("./screens/meadow"))
