local native = require((...):gsub("chart$", "native"))
local C, check = native.C, native.check

---@class tactus.Chart
---@field handle ffi.cdata*
local Chart, make = native.class("Chart")
local info, note, cue = native.struct("ChartInfo"), native.struct("Note"), native.struct("Cue")
local scroll, speed = native.struct("ScrollChange"), native.struct("SpeedChange")
local _, make_difficulties = native.class("Difficulties")

--- As `Struct:list`, with nil for what a note lacks, and its sample as a place in `Chart:samples`.
---@return table[]
local function list_notes(...)
  local notes = note:list(...)
  for _, one in ipairs(notes) do
    if one.velocity == 0 then one.velocity = nil end
    if one.colour == "none" then one.colour = nil end
    if not one.has_place then one.x, one.y = nil, nil end
    one.sample = one.has_sample and one.sample + 1 or nil
    one.has_place, one.has_sample = nil, nil
  end
  return notes
end

--- The fields of `TactusChartInfo`.
---@return table
function Chart:info()
  check(C.tactus_chart_info(self.handle, info.data, info.size))
  return info:read()
end

--- A copy that knows how long its audio is, so that an offline clock ends or loops there.
---@param length number
---@return tactus.Chart
function Chart:with_length(length)
  return make(function(place) return C.tactus_chart_with_length(self.handle, length, place) end)
end

---@return table[]
function Chart:notes() return list_notes(C.tactus_chart_note, self.handle) end
---@return table[]
function Chart:cues() return cue:list(C.tactus_chart_cue, self.handle) end
---@return {time: number, factor: number}[]
function Chart:scrolls() return scroll:list(C.tactus_chart_scroll, self.handle) end
---@return {time: number, factor: number, ramp: number}[]
function Chart:speeds() return speed:list(C.tactus_chart_speed, self.handle) end
---@return string[]
function Chart:samples() return native.texts(C.tactus_chart_sample, self.handle) end
--- What a loaded file holds that was not read as written.
---@return string[]
function Chart:warnings() return native.texts(C.tactus_chart_warning, self.handle) end

local known = {
  bpm = true, meter_beats = true, meter_unit = true, first_beat = true, notes = true, cues = true, tempos = true,
}

---@param given {bpm: number?, meter_beats: integer?, meter_unit: integer?, first_beat: number?,
---  notes: table[]?, cues: table[]?, tempos: table[]?}
---@return tactus.Chart
local function create(given)
  for field in pairs(given) do
    if not known[field] then error(("a chart has no '%s'"):format(tostring(field)), 0) end
  end
  local chart = make(function(place)
    return C.tactus_chart_create(given.bpm or 120, given.meter_beats or 4, given.meter_unit or 4,
      given.first_beat or 0, place)
  end)
  local missing = 0 / 0
  for _, one in ipairs(given.notes or {}) do
    local kind = native.to_c("kind", one.kind or (one["end"] and "hold" or "tap"))
    check(C.tactus_chart_add_note(chart.handle, one.time or missing, one.lane or 0, kind, one["end"] or missing))
  end
  for _, one in ipairs(given.cues or {}) do
    local time = one.time or missing
    check(C.tactus_chart_add_cue_range(chart.handle, time, one.id, one["end"] or time))
  end
  for _, one in ipairs(given.tempos or {}) do
    check(C.tactus_chart_add_tempo(chart.handle, one.quarter or missing, one.bpm or missing))
  end
  return chart
end

---@param path string
---@param difficulty? string
---@return tactus.Chart
local function load(path, difficulty)
  return make(function(place) return C.tactus_chart_load(path, difficulty, place) end)
end

---@param path string
---@return string[]
local function list_difficulties(path)
  local list = make_difficulties(function(place) return C.tactus_difficulties_load(path, place) end)
  local names = native.texts(C.tactus_difficulties_name, list.handle)
  list:close()
  return names
end

---@param client ffi.cdata*
---@return tactus.Chart?
local function of_client(client)
  return make(function(place) return C.tactus_client_chart(client, place) end)
end

return {
  create = create, load = load, list_difficulties = list_difficulties, of_client = of_client, list_notes = list_notes,
}
