--!strict
local app = require("@engine/app")

app.define(require("./screens/play"))
