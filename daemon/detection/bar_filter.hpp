#pragma once

#include "daemon/detection/evidence.hpp"

namespace tactus::detect {

/// The tracker's own rough count, in 4/4 or 3/4. It tells which beats to keep at half the tempo. The count
/// that is published comes from `BarCounter`.
class BarFilter {
 public:
  BarFilter() { chances_.fill(1.0F / Evidence::bar_beats); }

  /// The likeliest place, given how far into its beat the frame is.
  BarPlace next(const Evidence& evidence, double beat_phase);

 private:
  std::array<float, Evidence::bar_beats> chances_{};
  double phase_ = 0;
};

}  // namespace tactus::detect
