// Where sounds start.
#pragma once

#include "daemon/detection/frame.hpp"

namespace tactus::charting {

using detect::sample_rate;

/// A moment at which the spectrum grows.
struct Rise {
  std::ptrdiff_t sample = 0;
  float clarity = 0;  ///< As in `Onset`.
};

/// In order, in mono audio at `sample_rate`.
std::vector<Rise> find_rises(std::span<const float> samples);

}  // namespace tactus::charting
