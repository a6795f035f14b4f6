-- "Was that press on the beat?", with no chart.
local native = require((...):gsub("beat_judge$", "native"))
local C, check, handle_of = native.C, native.check, native.handle_of

---@class tactus.BeatJudge
---@field handle ffi.cdata*
local BeatJudge, make = native.class("BeatJudge")
local judgement, score = native.struct("BeatJudgement"), native.struct("BeatScore")

--- Call after every poll.
---@param client tactus.Client
function BeatJudge:update(client) check(C.tactus_beat_judge_update(self.handle, handle_of(client))) end

---@param client tactus.Client
---@param stamp? number on the clock of `tactus.now`, and now if left out
---@return table? judgement or nil if there was no beat then, as in a pause
function BeatJudge:press(client, stamp)
  stamp = stamp or C.tactus_now()
  local result = C.tactus_beat_judge_press(self.handle, handle_of(client), stamp, judgement.data, judgement.size)
  return check(result) and judgement:read() or nil
end

---@return table
function BeatJudge:score()
  check(C.tactus_beat_judge_score(self.handle, score.data, score.size))
  return score:read()
end

function BeatJudge:restart() check(C.tactus_beat_judge_restart(self.handle)) end

return {
  --- Ticks are `numerator / denominator` beats apart.
  ---@type fun(numerator?: integer, denominator?: integer, rules?: string): tactus.BeatJudge
  create = function(numerator, denominator, rules)
    numerator, denominator = numerator or 1, denominator or 1
    if numerator % 1 ~= 0 or denominator % 1 ~= 0 then
      error("a division is two whole numbers, as in beat_judge(1, 2) for half beats", 0)
    end
    return make(function(place) return C.tactus_beat_judge_create(numerator, denominator, rules, place) end)
  end,
}
