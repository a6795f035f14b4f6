// Measures how long the machine keeps a program waiting that is ready to run.
#pragma once

#include <sched.h>

#include <algorithm>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

#include "tests/support/waiting.hpp"

namespace tactus::test {

/// While it lives, a thread on each core takes short sleeps. One core can be held up while the others run.
class StallWatch {
 public:
  StallWatch() {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    oversleeps_.resize(CPU_COUNT(&allowed));
    for (int core = 0; threads_.size() < oversleeps_.size(); ++core) {
      if (!CPU_ISSET(core, &allowed)) continue;
      threads_.emplace_back(watch, core, now(), std::ref(oversleeps_[threads_.size()]));
    }
  }

  /// Ends the watch, and gives the most by which any sleep was too long.
  Duration finish() {
    threads_.clear();
    return std::ranges::max(oversleeps_);
  }

 private:
  static void watch(const std::stop_token& stop, int core, LocalTime woke, Duration& longest) {
    constexpr Duration nap = std::chrono::milliseconds{2};
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    sched_setaffinity(0, sizeof only, &only);
    // The stop is read before the clock, so that a stall just before the end is counted too.
    for (bool last = false; !last;) {
      std::this_thread::sleep_for(nap);
      last = stop.stop_requested();
      const LocalTime before = std::exchange(woke, now());
      longest = std::max(longest, woke - before - nap);
    }
  }

  std::vector<Duration> oversleeps_;  ///< Each is its thread's until that has ended.
  std::vector<std::jthread> threads_;
};

}  // namespace tactus::test
