-- Loads the C library, and carries results, constants and structs between it and Lua.
local ffi = require("ffi")
local declarations = require((...):gsub("native$", "declarations"))

-- LuaJIT refuses a second declaration, which a game that reloads its code would make.
if not pcall(ffi.typeof, "TactusFrame") then ffi.cdef(declarations) end

local function load_library()
  local file = ({Windows = "tactus.dll", OSX = "libtactus.dylib"})[ffi.os] or "libtactus.so"
  local places = {file == "libtactus.so" and "libtactus.so.1" or file}
  if love and love.filesystem then
    table.insert(places, 1, love.filesystem.getSourceBaseDirectory() .. "/" .. file)
    table.insert(places, 1, love.filesystem.getSource() .. "/" .. file)
  end
  if os.getenv("TACTUS_LIBRARY") then places = {os.getenv("TACTUS_LIBRARY")} end
  local faults = {}
  for _, place in ipairs(places) do
    local loaded, library = pcall(ffi.load, place)
    if loaded then return library end
    faults[#faults + 1] = library
  end
  error("cannot load " .. file .. ": put it beside the game, or its path in TACTUS_LIBRARY ("
    .. table.concat(faults, "; ") .. ")", 0)
end

local C = load_library()
local native = {C = C}

--- Raises a failure, and is false if there was nothing to give.
---@param result integer
---@return boolean
function native.check(result)
  if result < 0 then error(ffi.string(C.tactus_error_message()), 0) end
  return result == 0
end

-- The fields and parameters that hold a constant, and the start of that constant's name.
local prefixes = {
  kind = "NOTE", lock = "LOCK", state = "STATE", type = "EVENT", outcome = "OUTCOME", at = "AT", on = "TICK",
  layout = "LAYOUT", wave_unit = "WAVE_UNIT", colour = "COLOUR", rewind = "REWIND",
}
local flags = {
  on_beat = true, on_bar = true, playing = true, paused = true, loop = true, stop_at_surface = true,
  submerged = true, big = true, has_place = true, has_sample = true, repeated = true, after_jump = true,
}
local names, values = {}, {}
for field, prefix in pairs(prefixes) do
  names[field], values[field] = {}, {}
  for constant, name in declarations:gmatch("(TACTUS_" .. prefix .. "_([%u_]+))") do
    names[field][C[constant]], values[field][name:lower()] = name:lower(), C[constant]
  end
end

--- A field's value as C takes it.
---@param field string
---@param value any
function native.to_c(field, value)
  if not values[field] then return value end
  return values[field][value]
    or error(("%s cannot be '%s', only %s"):format(field, tostring(value), table.concat(names[field], ", ", 0)), 0)
end

--- A field's value as Lua has it: constants are strings, flags booleans, and NaN is nil.
---@param field string
---@param value any
function native.from_c(field, value)
  if names[field] then return names[field][value] or "unknown" end
  if flags[field] then return value ~= 0 end
  if field == "boot" then return tostring(value) end
  if ffi.istype("const char*", value) then return ffi.string(value) end
  value = tonumber(value)
  return value == value and value or nil
end

--- Room for one struct, which every call shares.
---@class tactus.Struct
---@field data ffi.cdata*
---@field size integer
---@field fields string[]
---@field known table<string, boolean>
local Struct = {}
Struct.__index = Struct

---@param name string without the prefix Tactus
---@return tactus.Struct
function native.struct(name)
  local struct = {data = ffi.new("Tactus" .. name), size = ffi.sizeof("Tactus" .. name), fields = {}, known = {}}
  for field in declarations:match("struct Tactus" .. name .. " {(.-)}"):gmatch("([%w_]+);") do
    if field ~= "unused" then struct.fields[#struct.fields + 1], struct.known[field] = field, true end
  end
  return setmetatable(struct, Struct)
end

---@param into? table
---@return table
function Struct:read(into)
  into = into or {}
  for _, field in ipairs(self.fields) do into[field] = native.from_c(field, self.data[field]) end
  return into
end

--- Clears the struct and fills it. A misspelt field is an error. The caller keeps `given` alive.
---@param given table<string, any>
---@return ffi.cdata* data, integer size
function Struct:write(given)
  ffi.fill(self.data, self.size)
  for field, value in pairs(given) do
    if not self.known[field] then error(("there is no setting '%s'"):format(tostring(field)), 0) end
    local converted = native.to_c(field, value)
    if not pcall(Struct.set, self, field, converted) then
      error(("%s cannot be a %s"):format(field, type(value)), 0)
    end
  end
  return self.data, self.size
end

---@private
function Struct:set(field, value) self.data[field] = value end

--- Every item that a function of the form (handle, [ahead,] index, struct, size) gives.
---@return table[]
function Struct:list(item_at, handle, ahead)
  local items = {}
  while true do
    local result = ahead and item_at(handle, ahead, #items, self.data, self.size)
      or item_at(handle, #items, self.data, self.size)
    if not native.check(result) then return items end
    items[#items + 1] = self:read()
  end
end

--- Every text that a function of the form (handle, index, place) gives.
---@return string[]
function native.texts(text_at, handle)
  local texts = {}
  while native.check(text_at(handle, #texts, native.text)) do texts[#texts + 1] = ffi.string(native.text[0]) end
  return texts
end

--- A class whose objects own a handle, and a function that makes one from `fill(place_for_the_handle)`.
---@param name string without the prefix Tactus
---@return table class, fun(fill: fun(place: ffi.cdata*): integer): table? make
function native.class(name)
  local class, place_type = {}, ffi.typeof("Tactus" .. name .. "*[1]")
  local destroy = C["tactus" .. name:gsub("%u", "_%0"):lower() .. "_destroy"]
  class.__index = class
  function class:close()
    if self.handle then destroy(ffi.gc(self.handle, nil)) end
    self.handle = nil
  end
  return class, function(fill)
    local place = place_type()
    if not native.check(fill(place)) then return nil end
    -- This finalizer holds the library, which would otherwise be unloaded before it when Lua closes.
    local handle = ffi.gc(place[0], function(own) return C and destroy(own) end)
    return setmetatable({handle = handle}, class)
  end
end

--- The handle of an object that may be left out. One that was closed is an error.
---@param object? {handle: ffi.cdata*?}
function native.handle_of(object)
  return object and (object.handle or error("an object was used after it was closed", 0))
end

-- Places for single results.
native.numbers = ffi.new("double[2]")
native.integer = ffi.new("int32_t[1]")
native.text = ffi.new("const char*[1]")

return native
