-- The patch that undoes balance tuning, for the worked examples.
local patch = {}

for index, health in { 10, 22, 40, 100, 180, 340, 540, 850, 1200, 1500, 1800 } do
	patch[`pacing/health/{index}/health`] = health
end

for _, stage in { "rookie", "champion", "ultimate", "mega", "ultra" } do
	patch[`stages/{stage}/damage_per_dp`] = 0
end

return patch
