// What results are worth. A `count` of 1 puts one in a tally, and -1 takes it out again.
#pragma once

#include "lib/judge/scoresheet.hpp"
#include "lib/judge/windows.hpp"

namespace tactus::judging {

/// A rank past the last grade is a miss.
void count_grade(Tally& tally, const Rules& rules, int rank, int count);
void count_error(Tally& tally, Duration error, int count);
void count_hold(Tally& tally, const Rules& rules, bool kept, int count);
void count_explosion(Tally& tally, const Rules& rules, int count);

/// Takes out all that a finished judgement put in, but for the combo.
void withdraw(Tally& tally, const Rules& rules, const Windows& windows, const Judgement& judgement);

std::int64_t max_points(const Rules& rules, const Chart& chart);

}  // namespace tactus::judging
