#pragma once

#include <algorithm>

#include "lib/time/duration.hpp"

namespace tactus {

/// How long a player's position may stand still while its music runs. Players move it in steps of 3 to 250
/// ms, and some in bursts, so this is learnt from the last five to ten seconds of playing.
class Patience {
 public:
  Duration usual() const { return std::max(longest_, before_); }
  Duration get() const { return scaled(usual(), 1.5) + std::chrono::milliseconds{25}; }

  /// The position was seen to stand for `stood`, in a step that took `step`.
  void learn(Duration stood, Duration step) {
    longest_ = std::max(longest_, stood);
    left_ -= step;
    if (left_ > Duration{}) return;
    before_ = longest_;
    longest_ = {};
    left_ = std::chrono::seconds{5};
  }

 private:
  Duration longest_{};
  Duration before_ = std::chrono::milliseconds{200};
  Duration left_ = std::chrono::milliseconds{500};
};

}  // namespace tactus
