// What is kept of each frame for finding bars, phrases and sections.
#pragma once

#include "daemon/detection/evidence.hpp"

namespace tactus::detect {

/// Twelve each of levels, their rises, the chroma and the bass notes.
using Texture = std::array<float, 48>;

struct Weight {
  float kick = 0;  ///< As in `Evidence`.
  // Levels in dB: up to 130 Hz, from 300 Hz to 3 kHz, and from 5 kHz on.
  float bass = 0;
  float middle = 0;
  float treble = 0;
};

struct Detail {
  Texture texture{};
  Weight weight;
  std::array<float, Evidence::bar_beats> bar{};
};

}  // namespace tactus::detect
