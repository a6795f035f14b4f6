#pragma once

#include <tactus/time.hpp>

#include <algorithm>

namespace tactus {

/// How early to set a timer, so that it fires on time at the median. An idle core can take 0.1 ms to wake,
/// and the timers of Windows come in steps of 0.5 ms.
class WakeMargin {
 public:
  Duration get() const { return margin_; }

  /// Equal steps towards each timer's lateness settle on their median, however long the worst are.
  void learn(Duration lateness) {
    constexpr Duration step = std::chrono::microseconds{2};
    constexpr Duration most = std::chrono::microseconds{500};
    margin_ = std::clamp(margin_ + (lateness > margin_ ? step : -step), Duration{}, most);
  }

 private:
  Duration margin_ = std::chrono::microseconds{50};
};

}  // namespace tactus
