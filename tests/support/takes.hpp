// Tests on the real clock, on a machine that may stall.
#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/stall_watch.hpp"

namespace tactus::test {

/// Shorter than a period of the tests' JACK server and a frame of QLC+, either of which a stall can lose.
inline constexpr Duration stall_that_loses_a_cycle = std::chrono::milliseconds{15};
/// The daemon drops a tick that is 100 ms late, and it may be kept waiting twice on the way to one.
inline constexpr Duration stall_that_loses_a_tick = std::chrono::milliseconds{50};
inline constexpr int most_takes = 10;

/// Gives the result of `take`, for the caller to check. A result that is not `is_good` is thrown away only if
/// the machine was measured to stall for `harmful` during that very take, so a fault that shows one time in
/// ten still fails.
template <class Watch = StallWatch, class Take, class Judge>
auto best_take(Take take, Judge is_good, Duration harmful = stall_that_loses_a_cycle) {
  for (int number = 1;; ++number) {
    Watch watch;
    auto result = take();
    const Duration stall = watch.finish();
    if (is_good(result)) return result;
    WARN("take " << number << " gave " << Catch::Detail::stringify(result) << ", and its longest stall was "
                 << to_milliseconds(stall) << " ms");
    if (stall < harmful || number == most_takes) return result;
  }
}

}  // namespace tactus::test
