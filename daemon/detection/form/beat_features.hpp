// The beat network's input. tools/training/beat_features.py defines it, and a test holds the two together.
#pragma once

#include <memory>

#include "daemon/detection/form/beat_sound.hpp"
#include "daemon/detection/networks/network.hpp"

namespace tactus::detect {

/// Says how a beat sounds, and how alike it is to earlier ones. Allocates only when made.
class BeatFeatures {
 public:
  BeatFeatures();
  ~BeatFeatures();

  Network<OfBeats>::Input next(const BeatSound& sound, double seconds);
  void restart();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::detect
