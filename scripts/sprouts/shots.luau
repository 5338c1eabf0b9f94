--!strict
require("./tour/shots")()
