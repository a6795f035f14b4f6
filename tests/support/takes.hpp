#pragma once

#include "tests/support/catch.hpp"

namespace tactus::test {

/// A stalled machine makes the daemon drop late ticks, a sound server lose cycles, and a receiver run two
/// messages together. So this repeats `take` until what it gives `is_good`, and gives the last
/// result for the caller to check.
template <class Take, class Judge>
auto best_take(Take take, Judge is_good) {
  constexpr int most_takes = 10;
  for (int number = 1;; ++number) {
    auto result = take();
    if (is_good(result) || number == most_takes) return result;
    WARN("take " << number << " was spoiled: " << Catch::Detail::stringify(result));
  }
}

}  // namespace tactus::test
