#pragma once

#include <memory>

#include "daemon/detection/evidence.hpp"

namespace tactus::detect {

/// A forward filter over a grid of tempos and beat phases. It weighs the network's evidence against the
/// pulse so far, and keeps every rival pulse in play. Allocates only when made.
class BeatFilter {
 public:
  /// It takes the evidence of one frame in so many.
  static constexpr int step_frames = 3;

  struct Belief {
    double phase = 0;
    Bpm bpm;
  };

  BeatFilter();
  ~BeatFilter();

  Belief next(const Evidence& evidence);
  /// Starts afresh from a pulse that is known by other means. Evidence against it soon prevails.
  void assume(Belief belief);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::detect
