#pragma once

#include "daemon/detect/network.hpp"

namespace tactus::detect {

/// A forward filter over a grid of tempos and beat phases. It weighs the network's evidence against the
/// pulse so far, and keeps every rival pulse in play. Allocates only when made.
class BeatFilter {
 public:
  struct Belief {
    double phase = 0;
    Bpm bpm;
  };

  BeatFilter();
  ~BeatFilter();

  Belief next(const Evidence& evidence);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::detect
