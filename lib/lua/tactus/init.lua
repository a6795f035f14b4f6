-- Tactus for LuaJIT and LÖVE, over the C library. Times are seconds, and lanes and counts start at 0.
local folder = (...):gsub("%.init$", "")
local C = require(folder .. ".native").C
local chart, client = require(folder .. ".chart"), require(folder .. ".client")
local judge, motion = require(folder .. ".judge"), require(folder .. ".motion")

return {
  version = require("ffi").string(C.tactus_version()),
  now = function() return C.tactus_now() end,
  connect = client.connect,
  offline = client.offline,
  chart = chart.create,
  load_chart = chart.load,
  list_difficulties = chart.list_difficulties,
  judge = judge.create,
  beat_judge = require(folder .. ".beat_judge").create,
  load_replay = judge.load_replay,
  calibrator = judge.calibrator,
  pulse = motion.pulse,
  approach = motion.approach,
  buoyancy = motion.buoyancy,
}
