// Low sounds go to the left and high ones to the right.
#pragma once

#include "daemon/analysis/notes/rhythm.hpp"

namespace tactus::charting {

/// Sets the lane of each pick of a song's patterns. Within a pattern the same sound has the same lane, and a
/// higher one is never further left. Different sounds share a lane only if there are too few.
void choose_lanes(std::span<Pattern> patterns, int lanes);

}  // namespace tactus::charting
