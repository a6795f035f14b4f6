// Which pulse fits a metre that the user states.
#pragma once

#include "daemon/analysis/beat_path.hpp"

namespace tactus::analysis {

struct Pulses {
  std::vector<HeardBeat> beats;
  int steps = 1;        ///< The metre's own beats in each: 3 for the dotted quarters of 6/8.
  bool by_ear = false;  ///< They come from the onsets alone, and not from the network.
};

/// Keeps the pulses that were `heard` if a bar is a whole number of them. Otherwise, as in a fast 7/8, it
/// finds the metre's own beats from how the onsets repeat.
Pulses fit_meter(std::vector<HeardBeat> heard, const EvidenceLog& log, Meter meter);

}  // namespace tactus::analysis
