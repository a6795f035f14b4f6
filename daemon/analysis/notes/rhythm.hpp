// Which of a bar's sounds get a note.
#pragma once

#include "daemon/analysis/notes/level.hpp"
#include "daemon/analysis/notes/repeats.hpp"

namespace tactus::charting {

/// A note that a bar and its repeats ask for.
struct Pick {
  int step = 0;
  int held_steps = 0;  ///< 0 for a tap.
  bool is_chord = false;
  bool is_pitched = false;
  double height = 0;  ///< As in `Onset`.
  int lane = 0;       ///< The one that suits it best, once `choose_lanes` has run.
};

/// The most important first.
using Pattern = std::vector<Pick>;

Pattern choose_rhythm(const Repeats& repeats, const Level& level);

}  // namespace tactus::charting
