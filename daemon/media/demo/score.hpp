#pragma once

#include <tactus/chart.hpp>

#include "daemon/media/demo/instruments.hpp"

namespace tactus::demo {

struct DemoNote {
  int step = 0;
  Tone tone;
  float gain = 0;
  float pan = 0;  ///< From -1, left, to 1.
};

/// The music and its chart are written together, so that every note to play is a note that sounds.
struct Arrangement {
  std::vector<DemoNote> hits;  ///< By step.
  int steps = 0;
  Chart chart;
};

Arrangement compose();

}  // namespace tactus::demo
