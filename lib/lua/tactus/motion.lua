-- Each helper is a table of its settings, which may change between calls.
local native = require((...):gsub("motion$", "native"))
local C, check, handle_of, numbers = native.C, native.check, native.handle_of, native.numbers

local pulse, approach, buoyancy = native.struct("Pulse"), native.struct("Approach"), native.struct("Buoyancy")
local placement, floater = native.struct("Placement"), native.struct("Floater")

---@class tactus.Pulse
local Pulse = {}

---@param client tactus.Client
---@return number
function Pulse:scale(client)
  check(C.tactus_pulse_scale(pulse:write(self), pulse.size, handle_of(client), numbers))
  return numbers[0]
end

---@param since number seconds after a moment of your choice
---@return number
function Pulse:scale_after(since)
  check(C.tactus_pulse_scale_after(pulse:write(self), pulse.size, since, numbers))
  return numbers[0]
end

---@class tactus.Approach
local Approach = {}

---@param client tactus.Client
---@param time number a note's
---@return number progress 0 as the note appears and 1 at its time
function Approach:progress(client, time)
  check(C.tactus_approach_progress(approach:write(self), approach.size, handle_of(client), time, numbers))
  return numbers[0]
end

---@param lane integer from 0
---@param progress number
---@return number x, number y, number scale
function Approach:place(lane, progress)
  local place = placement.data
  check(C.tactus_approach_place(approach:write(self), approach.size, lane, progress, place))
  return place.x, place.y, place.scale
end

---@class tactus.Buoyancy
local Buoyancy = {}

-- A floater may be a game's own object, with other fields too.
local function load_floater(own)
  local data = floater.data
  data.height, data.speed, data.wave_phase = own.height or 0, own.speed or 0, own.wave_phase or 0
  data.submerged = own.submerged or false
  return data
end

---@param own {height: number?, speed: number?} counted upwards
---@param client? tactus.Client for a wave in beats
---@param step number seconds
---@return number height to draw it at
function Buoyancy:move(own, client, step)
  check(C.tactus_buoyancy_move(buoyancy:write(self), buoyancy.size, handle_of(client), load_floater(own), step,
    numbers))
  floater:read(own)
  return numbers[0]
end

---@param own {height: number, speed: number} a physics body's, counted upwards
---@param client? tactus.Client for a wave in beats
---@param step number seconds
---@return number force upwards, number damping a rate a second
function Buoyancy:lift(own, client, step)
  check(C.tactus_buoyancy_lift(buoyancy:write(self), buoyancy.size, handle_of(client), load_floater(own), step,
    numbers, numbers + 1))
  floater:read(own)
  return numbers[0], numbers[1]
end

local function maker(class, struct, fill_defaults)
  class.__index = class
  ---@param given? table
  return function(given)
    check(fill_defaults(struct.data, struct.size))
    local settings = struct:read()
    for field, value in pairs(given or {}) do settings[field] = value end
    struct:write(settings)
    return setmetatable(settings, class)
  end
end

return {
  pulse = maker(Pulse, pulse, C.tactus_pulse_defaults),
  approach = maker(Approach, approach, C.tactus_approach_defaults),
  buoyancy = maker(Buoyancy, buoyancy, C.tactus_buoyancy_defaults),
}
