-- Stamps are on the clock of `tactus.now`, and one that is left out is now.
local ffi = require("ffi")
local native = require((...):gsub("judge$", "native"))
local C, check, handle_of = native.C, native.check, native.handle_of
local numbers, integer, text = native.numbers, native.integer, native.text

---@class tactus.Judge
---@field handle ffi.cdata*
local Judge, make_judge = native.class("Judge")
local judgement, score = native.struct("Judgement"), native.struct("Score")

local function changes(judge, result)
  check(result)
  return judgement:list(C.tactus_judge_change, judge.handle)
end

---@param client tactus.Client
---@param lane integer from 0
---@param down boolean
---@param stamp? number
function Judge:input(client, lane, down, stamp)
  check(C.tactus_judge_input(self.handle, handle_of(client), lane, down, stamp or C.tactus_now()))
end

--- Call after every poll.
---@param client tactus.Client
---@return table[] judgements of the notes whose outcome has changed
function Judge:update(client) return changes(self, C.tactus_judge_update(self.handle, handle_of(client))) end

---@param lane integer
---@param down boolean
---@param position number
function Judge:input_at(lane, down, position) check(C.tactus_judge_input_at(self.handle, lane, down, position)) end
---@param position number
---@return table[]
function Judge:advance(position) return changes(self, C.tactus_judge_advance(self.handle, position)) end
---@return table[]
function Judge:finish() return changes(self, C.tactus_judge_finish(self.handle)) end
---@param from number
---@param to number
function Judge:jump(from, to) check(C.tactus_judge_jump(self.handle, from, to)) end
---@param from number
---@param to number
function Judge:seek(from, to) check(C.tactus_judge_seek(self.handle, from, to)) end
---@param from number
---@param to number
function Judge:wrap(from, to) check(C.tactus_judge_wrap(self.handle, from, to)) end
---@param from number
---@param music number earlier notes are not judged on this pass
function Judge:count_in(from, music) check(C.tactus_judge_count_in(self.handle, from, music)) end
---@param rewind "keep"|"rejudge" what becomes of the notes that a seek brings round again
function Judge:set_rewind(rewind) check(C.tactus_judge_set_rewind(self.handle, native.to_c("rewind", rewind))) end
---@param from number
---@param speed number
function Judge:set_speed(from, speed) check(C.tactus_judge_set_speed(self.handle, from, speed)) end
---@param from number earlier notes do not count
function Judge:restart(from) check(C.tactus_judge_restart(self.handle, from)) end
---@return table[]
function Judge:judgements() return judgement:list(C.tactus_judge_judgement, self.handle) end

---@param note {index: integer}
---@return string
function Judge:outcome_of(note)
  local known = check(C.tactus_judge_outcome(self.handle, note.index, integer))
  return known and native.from_c("outcome", integer[0]) or "pending"
end

---@return table score whose `grades` lists a name and a count for each, best first
function Judge:score()
  check(C.tactus_judge_score(self.handle, score.data, score.size))
  local grades = {}
  while check(C.tactus_judge_grade(self.handle, #grades, text, integer)) do
    grades[#grades + 1] = {name = ffi.string(text[0]), count = integer[0]}
  end
  return score:read({grades = grades})
end

---@return string csv which `tactus judge` reads
function Judge:replay()
  check(C.tactus_judge_replay(self.handle, text))
  return ffi.string(text[0])
end

---@class tactus.Calibrator
---@field handle ffi.cdata*
local Calibrator, make_calibrator = native.class("Calibrator")

---@param client tactus.Client
---@param stamp? number
function Calibrator:tap(client, stamp)
  check(C.tactus_calibrator_tap(self.handle, handle_of(client), stamp or C.tactus_now()))
end

---@param seconds number an error that is known, such as a judgement's
function Calibrator:add(seconds) check(C.tactus_calibrator_add(self.handle, seconds)) end

---@return integer
function Calibrator:taps()
  check(C.tactus_calibrator_taps(self.handle, integer))
  return integer[0]
end

---@return {change: number?, spread: number?, refusal: string?}
function Calibrator:suggest()
  local result = C.tactus_calibrator_suggest(self.handle, numbers, numbers + 1)
  if result == C.TACTUS_REFUSED then return {refusal = ffi.string(C.tactus_error_message())} end
  check(result)
  return {change = numbers[0], spread = numbers[1]}
end

return {
  ---@type fun(rules?: string, chart?: tactus.Chart): tactus.Judge
  create = function(rules, chart)
    return make_judge(function(place) return C.tactus_judge_create(rules, handle_of(chart), place) end)
  end,
  ---@type fun(rules: string?, chart: tactus.Chart, path: string): tactus.Judge
  load_replay = function(rules, chart, path)
    return make_judge(function(place) return C.tactus_judge_load_replay(rules, handle_of(chart), path, place) end)
  end,
  ---@type fun(): tactus.Calibrator
  calibrator = function() return make_calibrator(C.tactus_calibrator_create) end,
}
