// All that the notes need to know of a song's audio.
#pragma once

#include <vector>

#include "daemon/analysis/analysis.hpp"
#include "daemon/analysis/notes/onset.hpp"

namespace tactus::charting {

struct Hearing {
  static constexpr std::chrono::milliseconds power_step{20};

  std::vector<Onset> onsets;  ///< By time.
  std::vector<float> powers;  ///< The mean square of the samples of each step.
  Duration length{};
};

/// It reads all of `source`, so it belongs on a worker. Throws `Error` for audio that is too long.
Hearing hear(SampleSource& source, const Progress& progress = {});

}  // namespace tactus::charting
