-- The numbers that balance tuning has changed, as they were when the worked examples were computed.
local patch = {}

for index, health in { 10, 22, 40, 100, 180, 340, 540, 850, 1200, 1500, 1800 } do
	patch[`pacing/health/{index}/health`] = health
end
patch["waves/wave_8/health"] = 1
patch["waves/wave_16/health"] = 1
patch["waves/wave_45/health"] = 1

return patch
