#pragma once

#include "daemon/detection/network.hpp"

namespace tactus::detect {

/// A forward filter over which beat of a 4/4 or 3/4 bar is sounding.
class BarFilter {
 public:
  BarFilter() { chances_.fill(1.0F / Evidence::bar_beats); }

  /// Returns the likeliest of `Evidence::bar_beats`, given how far into its beat the frame is.
  int next(const Evidence& evidence, double beat_phase);
  /// Starts afresh from a count that is known by other means. Evidence against it soon prevails.
  void assume(int bar_beat, double beat_phase);

 private:
  std::array<float, Evidence::bar_beats> chances_{};
  double phase_ = 0;
};

}  // namespace tactus::detect
