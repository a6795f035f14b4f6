#pragma once

#include <tactus/chart.hpp>

#include "daemon/media/demo/instruments.hpp"

namespace tactus::demo {

struct Hit {
  int step = 0;
  Tone tone;
  float gain = 0;
  float pan = 0;  ///< From -1, left, to 1.
};

/// The music and its chart are written together, so that every note to play is a note that sounds.
struct Score {
  std::vector<Hit> hits;  ///< By step.
  int steps = 0;
  Chart chart;
};

Score compose();

}  // namespace tactus::demo
