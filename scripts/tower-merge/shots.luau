--!strict
require("./tour/route")
