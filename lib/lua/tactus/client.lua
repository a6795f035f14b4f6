local ffi = require("ffi")
local native = require((...):gsub("client$", "native"))
local charts = require((...):gsub("client$", "chart"))
local C, check, numbers = native.C, native.check, native.numbers

---@class tactus.Client
---@field handle ffi.cdata*
---@field frame table of the last poll
local Client, make = native.class("Client")
local frame, event = native.struct("Frame"), native.struct("Event")
local cue, distance = native.struct("Cue"), native.struct("Distance")
local song_time, sync, offsets = native.struct("SongTime"), native.struct("Sync"), native.struct("Offsets")
local argument, ticket = ffi.new("TactusArgument"), ffi.new("uint64_t[1]")

local function arguments_of(handle, index)
  local all = {}
  while check(C.tactus_client_event_argument(handle, index, #all, argument)) do
    all[#all + 1] = argument.type == C.TACTUS_ARGUMENT_TEXT and ffi.string(argument.text) or argument.number
  end
  return all
end

--- Call once a frame, before `poll`, with the position of your own audio player. An offline clock follows that
--- player, and a connected client leads its daemon, whose latest answer is the reply to ticket 0.
---@param position number
---@param speed? number 0 while it is paused or stopped
---@param heard_at? number when that position is at the speaker, if not now
function Client:follow(position, speed, heard_at)
  check(C.tactus_client_follow(self.handle, position, speed or 0 / 0, heard_at or C.tactus_now()))
end

--- The same for one of LÖVE's sources.
---@param source {tell: function, isPlaying: function, getPitch: function}
function Client:follow_source(source) self:follow(source:tell(), source:isPlaying() and source:getPitch() or 0) end

--- Call once a frame. Returns `self.frame`, which every poll fills again.
---@param now? number for an offline clock, any time from 0 that never falls
---@return table
function Client:poll(now)
  check(C.tactus_client_poll(self.handle, now or C.tactus_now(), frame.data, frame.size))
  local own = self.frame
  if own.chart_serial ~= frame.data.chart_serial then own.chart = charts.of_client(self.handle) end
  frame:read(own)
  own.events = event:list(C.tactus_client_event, self.handle)
  for index, one in ipairs(own.events) do
    if one.type == "cue" then one.arguments = arguments_of(self.handle, index - 1) end
  end
  return own
end

---@param name string
---@return boolean
function Client:on_division(name)
  for _, one in ipairs(self.frame.events) do
    if one.type == "division" and one.name == name then return true end
  end
  return false
end

local function with_distances(items, distance_at, handle, ahead)
  for index, one in ipairs(distance:list(distance_at, handle, ahead)) do items[index].distance = one end
  return items
end

--- Those that will be played, through loops and jumps, each with its `distance`.
---@param ahead number seconds
---@return table[]
function Client:upcoming_notes(ahead)
  local notes = charts.list_notes(C.tactus_client_upcoming_note, self.handle, ahead)
  return with_distances(notes, C.tactus_client_upcoming_note_distance, self.handle, ahead)
end

---@param ahead number seconds
---@return table[]
function Client:upcoming_cues(ahead)
  local cues = cue:list(C.tactus_client_upcoming_cue, self.handle, ahead)
  return with_distances(cues, C.tactus_client_upcoming_cue_distance, self.handle, ahead)
end

---@param position number
---@return {time: number, beats: number, scroll: number, after_jump: boolean}
function Client:distance_to(position)
  check(C.tactus_client_distance_to(self.handle, position, distance.data, distance.size))
  return distance:read()
end

---@param position number
---@return number? due nil if the music is at rest, or will not reach it
function Client:due_at(position)
  return check(C.tactus_client_due_at(self.handle, position, numbers)) and numbers[0] or nil
end

---@param position number
---@return number
function Client:beats_at(position)
  check(C.tactus_client_beats_at(self.handle, position, numbers))
  return numbers[0]
end

---@param beats number
---@return number
function Client:position_at(beats)
  check(C.tactus_client_position_at(self.handle, beats, numbers))
  return numbers[0]
end

---@param stamp? number on the clock of `tactus.now`
---@return table
function Client:song_time(stamp)
  check(C.tactus_client_song_time(self.handle, stamp or C.tactus_now(), song_time.data, song_time.size))
  return song_time:read()
end

---@return table
function Client:sync()
  check(C.tactus_client_sync(self.handle, sync.data, sync.size))
  return sync:read()
end

---@param given {audio: number?, visual: number?, input: number?, song: number?}
function Client:set_offsets(given) check(C.tactus_client_set_offsets(self.handle, offsets:write(given))) end
function Client:reset_counters() check(C.tactus_client_reset_counters(self.handle)) end

--- Any verb of `tactus ctl`. Never blocks.
---@param verb string
---@param arguments? (string|number)[]
---@param at? "once"|"beat"|"bar"
---@return integer ticket
function Client:send(verb, arguments, at)
  arguments = arguments or {}
  local array = ffi.new("TactusArgument[?]", #arguments)
  for index, value in ipairs(arguments) do
    local one = array[index - 1]
    if type(value) == "string" then
      one.text, one.type = value, C.TACTUS_ARGUMENT_TEXT
    elseif type(value) == "number" then
      local whole = value % 1 == 0 and math.abs(value) < 2 ^ 31
      one.number, one.type = value, whole and C.TACTUS_ARGUMENT_INTEGER or C.TACTUS_ARGUMENT_NUMBER
    else
      error("an argument must be a string or a number, not a " .. type(value), 0)
    end
  end
  check(C.tactus_client_send(self.handle, verb, array, #arguments, native.to_c("at", at or "once"), ticket))
  return tonumber(ticket[0])
end

--- Gives an offline clock another chart.
---@param chart tactus.Chart
---@param entrance? {start: number?, count_in: integer?}
---@param at? "once"|"beat"|"bar"
---@return integer ticket
function Client:load(chart, entrance, at)
  entrance = entrance or {}
  for name in pairs(entrance) do
    if name ~= "start" and name ~= "count_in" then error(("there is no setting '%s'"):format(tostring(name)), 0) end
  end
  check(C.tactus_client_load(self.handle, native.handle_of(chart), entrance.start or 0 / 0, entrance.count_in or 0,
    native.to_c("at", at or "once"), ticket))
  return tonumber(ticket[0])
end

--- Forgets a command, if it is still waiting.
---@param sent integer its ticket
---@return integer ticket
function Client:cancel(sent)
  check(C.tactus_client_cancel(self.handle, sent, ticket))
  return tonumber(ticket[0])
end

---@param sent integer a ticket
---@param patience? number seconds to wait
---@return {ok: boolean, text: string}? reply nil while there is none
function Client:reply(sent, patience)
  if not check(C.tactus_client_reply(self.handle, sent, patience or 0, native.integer, native.text)) then
    return nil
  end
  return {ok = native.integer[0] ~= 0, text = ffi.string(native.text[0])}
end

local function opener(open, struct)
  ---@param given? table
  ---@return tactus.Client
  return function(given)
    local options = {}
    for field, value in pairs(given or {}) do options[field] = value end
    options.chart = native.handle_of(options.chart)
    local divisions = options.divisions or {}
    options.divisions, options.division_count = ffi.new("TactusDivision[?]", #divisions), #divisions
    for index, one in ipairs(divisions) do
      options.divisions[index - 1] = {one.name, one.numerator or 1, one.denominator or 1}
    end
    local client = make(function(place)
      local data, size = struct:write(options)
      return open(data, size, place)
    end)
    frame:write({state = "stopped", length = 0 / 0, loop_begin = 0 / 0, loop_end = 0 / 0, counts_in_to = 0 / 0})
    client.frame = frame:read({events = {}})
    return client
  end
end

return {
  connect = opener(C.tactus_client_connect, native.struct("ConnectOptions")),
  offline = opener(C.tactus_client_offline, native.struct("OfflineOptions")),
}
