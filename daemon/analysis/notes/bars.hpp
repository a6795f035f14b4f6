// A song's onsets on its grid, bar by bar.
#pragma once

#include <tactus/tempo_map.hpp>

#include "daemon/analysis/notes/hearing.hpp"

namespace tactus::charting {

/// The grid has twelve steps to a beat, for halves, quarters, triplets and swing.
inline constexpr int steps_a_beat = 12;

struct GridOnset {
  int step = 0;  ///< From the start of its bar.
  /// From 0 to 1: how many of the beats around it have an onset at the same step.
  double habit = 0;
  const Onset* onset = nullptr;
};

struct HeardBar {
  std::int64_t first_beat = 0;
  int steps = 0;
  Duration length{};
  double energy = 0;              ///< 1 where the song is loudest, and half as much for each 10 dB less.
  std::vector<GridOnset> onsets;  ///< By step, and at most one at each.

  Position time_of(int step, const TempoMap& tempo) const;
  /// Null if there is none.
  const GridOnset* at(int step) const;
};

/// The bars that have onsets, in order. They point into `hearing`. An onset that is not near a step is left
/// out.
std::vector<HeardBar> bars_of(const Hearing& hearing, const TempoMap& tempo);

}  // namespace tactus::charting
