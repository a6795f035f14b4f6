// The bars of a whole file, once its beats are known.
#pragma once

#include "daemon/analysis/beat_path.hpp"
#include "daemon/detection/form/arrangement.hpp"

namespace tactus::analysis {

struct CountedBeat {
  detect::BarPlace place;
  detect::BeatEvidence evidence{};
  detect::BeatWeight weight;
};

/// What is known of the bars beforehand.
struct BarHints {
  std::optional<int> beats;
  bool by_ear = false;  ///< The networks did not hear these beats, and say nothing of their bars.
  std::span<const HeardClick> clicks;  ///< Where there are some, their accents tell.
};

/// For each of `times`, of which there are at least two.
std::vector<CountedBeat> decode_bars(const EvidenceLog& log, std::span<const double> times,
                                     const BarHints& hints);

}  // namespace tactus::analysis
