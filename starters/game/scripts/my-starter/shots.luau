--!strict
require("./tour/shots")
