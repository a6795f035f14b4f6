#pragma once

#include "tests/detection/synthesis.hpp"

namespace tactus::test {

inline constexpr double dance_bpm = 124;
inline constexpr double dance_bar = 240 / dance_bpm;

inline Section groove(int bars, double bpm = dance_bpm) {
  return {.bpm = bpm, .bars = bars, .drums = "k.h.k.hsk.h.k.hs"};
}

/// A groove up to bar 16, a break with a swell in its second half, and a drop on bar 24.
inline Recording dance_track(int bars_after = 16) {
  return Recording{24000}
      .play(groove(16))
      .play({.bpm = dance_bpm, .drums = "h...h...h...h..."})
      .swell(4 * dance_bar)
      .play(groove(bars_after));
}

inline std::vector<double> times_of(MusicSignal signal, std::span<const Cue> cues) {
  std::vector<double> times;
  for (const Cue& cue : cues) {
    if (signal_of(cue.id) == signal) times.push_back(to_seconds(cue.time));
  }
  return times;
}

}  // namespace tactus::test
